"""Two small convolutional networks: one finds a board among the cells of a lattice, and one names drawings.

`tests/training` makes their weights.
"""

from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .lattice import Floats, Pixels

WEIGHTS = Path(__file__).with_name("weights.npz")
CELL_SAMPLES, SQUARE_SAMPLES = 8, 32  # along the side of a cell, for the first network and the second
_BAND = 32  # rows at a time, which bounds the memory
_AT_ONCE = 32  # squares, which then stay in the processor's cache


class Shape(IntEnum):
    """What is drawn on a square. The values 0 to 8, below these, are the digits."""

    PLAIN = 9
    FLAG = 10
    QUESTION = 11
    MINE = 12
    CROSS = 13  # alone, or over a mine or a flag
    OTHER = 14
    HIDDEN = 15  # by a pointer or a window


class Survey(NamedTuple):
    """By row and column of a lattice. The first three are the logarithms of odds."""

    on_board: Floats
    covered: Floats
    hidden: Floats
    phases: Floats  # the cosine and sine of how far down the squares lie, in turns; and then how far across


class Layer(NamedTuple):
    """One that keeps the shape of its input is added to it."""

    channels: int
    size: int = 3
    stride: int = 1
    spread: int = 1  # between the places that it looks at

    @property
    def span(self) -> int:
        return self.spread * (self.size - 1) + 1

    @property
    def padding(self) -> int:
        return (self.span - self.stride) // 2


LAYERS = {
    "cells": (
        *(Layer(channels, 4, 2) for channels in (16, 32, 48)),
        *(Layer(48, spread=spread) for spread in (1, 2, 4, 1, 3, 1)),
        Layer(7, 1),
    ),
    "shapes": (
        *(Layer(32, 4, 2), Layer(48, 4, 2), Layer(48), Layer(48), Layer(80, 4, 2), Layer(80)),
        *(Layer(96, 4, 4), Layer(max(Shape) + 1, 1)),
    ),
}


def survey(cells: Floats) -> Survey:
    """`cells` is a picture of them."""
    found = _run("cells", cell_inputs(cells[None]))[0]
    return Survey(found[..., 0], found[..., 1], found[..., 2], found[..., 3:])


def shape_chances(squares: Pixels) -> Floats:
    """For each square, the chance of each digit and `Shape`."""
    parts = (square_inputs(squares[at : at + _AT_ONCE]) for at in range(0, len(squares), _AT_ONCE))
    scores = np.concatenate([_run("shapes", part)[:, 0, 0] for part in parts])
    odds = np.exp(scores - scores.max(1, keepdims=True))
    chances: Floats = odds / odds.sum(1, keepdims=True)
    return chances


def cell_inputs(pictures: Floats) -> Floats:
    """The colors, and how the brightness differs from the next sample's and the next cell's, both ways."""
    inputs = np.zeros((*pictures.shape[:3], 7), "f")
    inputs[..., :3], gray = pictures / 128 - 1, pictures @ np.array([0.3, 0.55, 0.15], "f")
    for channel, lag in ((3, 1), (5, CELL_SAMPLES)):
        # The logarithm lets a faint line count nearly as much as a bold one.
        inputs[:, lag:, :, channel] = np.arcsinh(gray[:, lag:] - gray[:, :-lag]) / 3
        inputs[:, :, lag:, channel + 1] = np.arcsinh(gray[:, :, lag:] - gray[:, :, :-lag]) / 3
    return inputs


def square_inputs(squares: Pixels) -> Floats:
    """The colors as they are, and at full contrast."""
    colors = squares.astype("f") / 128 - 1
    changes = colors - np.einsum("nyxc->nc", colors)[:, None, None] / SQUARE_SAMPLES**2
    contrast = np.sqrt(np.einsum("nyxc,nyxc->n", changes, changes) / changes[0].size)
    return np.concatenate([colors, changes / (contrast[:, None, None, None] + 0.06)], 3)


def _run(name: str, values: Floats) -> Floats:
    """By picture, row, column and channel."""
    for number, layer in enumerate(LAYERS[name]):
        weights, padding = _weights()[f"{name}{number}"], (layer.padding,) * 2
        padded = np.pad(values, ((0, 0), padding, padding, (0, 0)))
        seen = sliding_window_view(padded, (layer.span,) * 2, axis=(1, 2))
        seen = np.moveaxis(
            seen[:, :: layer.stride, :: layer.stride, :, :: layer.spread, :: layer.spread], 3, 5
        )
        bands = (seen[:, top : top + _BAND] for top in range(0, seen.shape[1], _BAND))
        rows = [
            (band.reshape(-1, len(weights) - 1) @ weights[1:]).reshape(*band.shape[:3], -1) for band in bands
        ]
        sums = np.concatenate(rows, axis=1) + weights[0]
        if layer is not LAYERS[name][-1]:
            np.maximum(sums, 0, out=sums)
        values = values + sums if values.shape == sums.shape else sums
    return values


@cache
def _weights() -> dict[str, Floats]:
    """By layer, a matrix whose first row is the bias."""
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype("f") for name in stored}
