"""A small rasterizer that gives the same pixels on every machine.

A mask says which sample points of a square lie inside a shape; masks combine with `|`, `&` and
`~`. A drawing is a list of masks, each with its ink, painted in order. Only arithmetic that IEEE
754 rounds exactly is used, so there is no trigonometry.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .looks import Ink

SAMPLES = 8  # along each side of a pixel

Point = tuple[float, float]
Mask = NDArray[np.bool_]
Drawing = list[tuple[Ink, Mask]]


class Plane:
    """The sample points of a square `pixels` wide, in units of `unit` pixels from `origin`."""

    def __init__(self, pixels: int, origin: float = 0, unit: float = 1) -> None:
        steps = ((np.arange(pixels * SAMPLES) + 0.5) / SAMPLES - origin) / unit
        self.x, self.y = np.meshgrid(steps, steps, sparse=True)
        self._shape = len(steps), len(steps)

    def box(self, left: float, top: float, right: float, bottom: float) -> Mask:
        return (left <= self.x) & (self.x < right) & (top <= self.y) & (self.y < bottom)

    def disc(self, x: float, y: float, radius: float) -> Mask:
        inside: Mask = np.square(self.x - x) + np.square(self.y - y) <= radius * radius
        return inside

    def ring(self, x: float, y: float, radius: float, width: float) -> Mask:
        return self.disc(x, y, radius) & ~self.disc(x, y, radius - width)

    def polygon(self, *corners: Point) -> Mask:
        """A point is inside when an odd number of edges lie to its right."""
        inside = np.zeros(self._shape, bool)
        for (x0, y0), (x1, y1) in pairwise((*corners, corners[0])):
            if y0 != y1:
                crossing = x0 + (self.y - y0) * (x1 - x0) / (y1 - y0)
                inside ^= ((y0 <= self.y) != (y1 <= self.y)) & (self.x < crossing)
        return inside

    def stroke(self, path: Sequence[Point], width: float) -> Mask:
        """The trace of a round pen along straight lines."""
        inside = np.zeros(self._shape, bool)
        for (x0, y0), (x1, y1) in pairwise(path):
            # A curve is many short lines, so only the samples near each are tried.
            columns = slice(*self.x[0].searchsorted([min(x0, x1) - width, max(x0, x1) + width]))
            rows = slice(*self.y[:, 0].searchsorted([min(y0, y1) - width, max(y0, y1) + width]))
            dx, dy, x, y = x1 - x0, y1 - y0, self.x[:, columns] - x0, self.y[rows] - y0
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
            inside[rows, columns] |= (
                np.square(x - along * dx) + np.square(y - along * dy) <= width * width / 4
            )
        return inside


def coverage(mask: Mask) -> NDArray[np.int64]:
    """How many of each pixel's samples are inside."""
    side = len(mask) // SAMPLES
    counts: NDArray[np.int64] = (
        mask.reshape(side, SAMPLES, side, SAMPLES).sum(axis=1, dtype=np.uint8).sum(axis=2, dtype=np.int64)
    )
    return counts
