"""Shrinks a picture so that its level and upright edges stay sharp, as hinting does for a font.

The picture is cut at those edges into strips, and each strip is smoothed to a whole number of pixels.
A unit is a sixteenth of a square.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import pygame

# `smoothscale` rounds down, and so darkens even a flat color by as much as this.
_ROUNDING_LOSS = (6, 6, 6)

Cuts = list[tuple[int, int]]  # pixels along one axis, in the master and in the result


class Edges(NamedTuple):
    """Where a drawing's straight edges lie along one axis, in units."""

    start: float = 0
    bands: tuple[float, ...] = ()  # widths from there: a space, a stroke, a space and so on
    minor: tuple[float, ...] = ()  # edges that go to the nearest pixel, whatever width that leaves


class Hints(NamedTuple):
    side: tuple[int, int]  # width and height, in units
    rim: tuple[int, int]  # units of bevel or grid line, at the start and at the end of each axis
    across: Edges = Edges()
    down: Edges = Edges()

    def pixels(self, size: int) -> tuple[int, int]:
        return self.side[0] * size // 16, self.side[1] * size // 16


def shrink(picture: pygame.Surface, hints: Hints, master: int, size: int) -> pygame.Surface:
    """A picture that was drawn for squares of `master` pixels, for squares of `size`."""
    across = _cuts(hints.side[0], hints.rim, hints.across, master, size)
    down = _cuts(hints.side[1], hints.rim, hints.down, master, size)
    smooth = _scale_strips(picture, across, down, pygame.transform.smoothscale)
    # Unsmoothed pixels have the exact colors, so they make up what was lost in rounding, and no more.
    exact = _scale_strips(picture, across, down, pygame.transform.scale)
    exact.blit(smooth, special_flags=pygame.BLEND_RGB_SUB)
    exact.fill(_ROUNDING_LOSS, special_flags=pygame.BLEND_RGB_MIN)
    smooth.blit(exact, special_flags=pygame.BLEND_RGB_ADD)
    return smooth


def _scale_strips(
    picture: pygame.Surface, across: Cuts, down: Cuts, scale: Callable[..., pygame.Surface]
) -> pygame.Surface:
    width, height = across[-1][1], down[-1][1]
    shorter = pygame.Surface((picture.width, height), depth=32)
    for (start, top), (end, bottom) in pairwise(down):
        strip = shorter.subsurface(0, top, picture.width, bottom - top)
        scale(picture.subsurface(0, start, picture.width, end - start), strip.size, strip)
    result = pygame.Surface((width, height), depth=32)
    for (start, left), (end, right) in pairwise(across):
        strip = result.subsurface(left, 0, right - left, height)
        scale(shorter.subsurface(start, 0, end - start, height), strip.size, strip)
    return result


@lru_cache(maxsize=64)
def _cuts(side: int, rim: tuple[int, int], edges: Edges, master: int, size: int) -> Cuts:
    def in_master(units: float) -> int:
        return int(round(units * master / 16, 6))

    length = side * size // 16
    cuts = {0: 0, in_master(side): length}
    cuts[in_master(rim[0])] = rim[0] * size // 16
    cuts[in_master(side - rim[1])] = length - rim[1] * size // 16
    if edges.bands:
        widths = _band_widths(edges.bands, size / 16)
        # Centered as it is between the rims, whose widths were rounded.
        middle = _scaled_place(cuts, (edges.start + sum(edges.bands) / 2) * master / 16)
        places = accumulate(widths, initial=int(middle - sum(widths) / 2 + 0.5))
        cuts |= zip(map(in_master, accumulate(edges.bands, initial=edges.start)), places, strict=True)
    for edge in map(in_master, edges.minor):
        if (place := round(_scaled_place(cuts, edge))) not in cuts.values():
            cuts[edge] = place
    return sorted(cuts.items())


def _band_widths(bands: tuple[float, ...], unit: float) -> list[int]:
    """Equal bands get equal widths. Strokes are rounded first, and the spaces share what is left."""
    widths = [int(band * unit + 0.5) for band in bands]
    stretch = (sum(bands) * unit - sum(widths[1::2])) / sum(bands[::2])
    widths[::2] = [max(1, int(space * stretch + 0.5)) if space else 0 for space in bands[::2]]
    return widths


def _scaled_place(cuts: dict[int, int], pixel: float) -> float:
    """Where a place in the master lands, between the cuts on each side of it."""
    before, after = max(cut for cut in cuts if cut <= pixel), min(cut for cut in cuts if cut > pixel)
    return cuts[before] + (cuts[after] - cuts[before]) * (pixel - before) / (after - before)
