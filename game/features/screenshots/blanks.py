"""Which squares with no drawing are covered, and which are open.

An open blank touches no covered square, so a *patch* of neighbors that look alike is all one or all the
other, however it is checkered or shaded. The numbers need mines in some patches, which shows how covered
squares look. The numbers' own grounds show how open ones may look.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.grid import Mask, count_neighbors
from ...core.position import Tile, Tiles
from .lattice import Floats
from .squares import Squares, distances, nearest

Indexes = NDArray[np.intp]

_NOISE = 5  # the least difference in color that can mean something

_AROUND = [(down, across) for down in range(3) for across in range(3) if (down, across) != (1, 1)]


class Blanks(NamedTuple):
    """In reading order."""

    patches: Indexes
    opened: Mask
    unsure: Mask


def read_blanks(squares: Squares, numbers: Tiles, repeated: Mask, flags: list[int]) -> Blanks:
    """`numbers` is the board with all but its clear numbers covered. Only `repeated` drawings are trusted."""
    plain, count = ~squares.drawn, numbers.size
    padded = np.pad(np.arange(count).reshape(numbers.shape), 1, constant_values=count)
    around = np.stack([padded[y:, x:][: len(numbers), : numbers.shape[1]].ravel() for y, x in _AROUND], 1)
    these, sides = np.nonzero(plain[:, None] & np.append(plain, False)[around[:, :4]])
    those = around[these, sides]
    # What differs even between neighbors, such as a rim that falls on other pixels, counts for less.
    changes = np.abs(squares.grounds[these] - squares.grounds[those]) if len(these) else np.zeros((1, 1), "f")
    weights = 1 / (1 + np.quantile(changes, 0.8, axis=0) / 2)
    grounds, apart = squares.grounds * weights, np.linalg.norm(changes * weights, axis=1)
    alike = _NOISE + 2 * float(np.quantile(apart, 0.75))
    patches = _join(count, *(each[apart[: len(these)] < alike] for each in (these, those)))
    is_number = numbers.ravel() < Tile.COVERED
    sizes = np.bincount(patches)[patches]

    def by_patch(values: Floats | Mask) -> Floats:
        means: Floats = np.bincount(patches, values)[patches] / sizes
        return means

    def touching(mask: Mask) -> Mask:
        return count_neighbors(mask.reshape(numbers.shape)).ravel() > 0

    far = by_patch(nearest(grounds, grounds[repeated & is_number]))
    firsts = np.unique(patches[plain])
    against, clues = _try_opening(
        numbers.ravel(), repeated & ~is_number, patches, around, firsts[np.argsort(far[firsts])]
    )
    # Patches that look alike are judged together, so that one hidden number cannot make a blank look covered.
    kin = distances(grounds[firsts], grounds[firsts]) < np.minimum(1.5 * alike, 0.6 * far[firsts, None] + 1)
    against[firsts[kin @ against[firsts] < 0.15 * (kin @ clues[firsts])]] = 0
    covered = plain & ((against > 0.1 * clues)[patches] | ~is_number.any())
    if covered.any() and is_number.any():  # a misread number may seem to need an open patch
        noise = min(_NOISE, 1.5 + 1.5 * float(far[plain].min()))
        is_needed = (against > np.maximum(1, 0.5 * clues))[patches]
        covered &= far > np.maximum(noise, 0.4 * np.quantile(far[covered], 0.75) * ~is_needed)
    near = by_patch(nearest(grounds, grounds[covered if covered.any() else flags]))
    like_open = plain & (far < 0.5 * near) & (far < 2 * alike)
    covered |= plain & (near < np.clip(alike, 0.3 * far, far))
    # What is like neither is a tinted covered square, or a blank in a look that colors its numbers' faces.
    known, rest = covered.copy(), plain & ~covered & ~like_open
    while (tinted := rest & (by_patch(touching(covered)) > 0.3 * by_patch(touching(is_number)))).any():
        covered, rest = covered | tinted, rest & ~tinted
    # With no bevel the face decides, since a line that falls on other pixels can spoil a rim.
    if covered.any() and min((rim := np.median(squares.relief[covered], axis=0)).max(), -rim.min()) < 10:
        off_face = np.linalg.norm(squares.faces - np.median(squares.faces[covered], axis=0), axis=1)
        covered &= (off_face < 25) | (nearest(squares.faces, squares.faces[is_number]) > _NOISE)
    opened = plain & ~covered
    unsure = opened & touching(covered)
    # Beside a flag or a mine, a blank must look like others.
    odd = opened & touching(squares.drawn & ~is_number)
    unsure[odd] |= nearest(grounds[odd], grounds[is_number | opened & ~odd]) > 2 * alike
    # A patch like no other may be hidden. A tint or a highlight leaves its rim.
    rimless = by_patch(_has_rim_of(squares.relief, known)) < 0.5
    for patch in np.unique(patches[covered & rimless & (sizes <= covered.sum() / 2)]):
        own = patches == patch
        others = covered & ~rimless if (covered & ~rimless).sum() > covered.sum() / 2 else covered & ~own
        unsure[own] = nearest(grounds[own], grounds[others]).min() > max(2 * alike, 20)
    return Blanks(patches, opened, unsure)


def _join(count: int, these: Indexes, those: Indexes) -> Indexes:
    """For each square, the first one that a chain of these pairs leads to."""
    patches = np.arange(count)
    while (patches[these] != patches[those]).any():
        ends = patches[these], patches[those]
        np.minimum.at(patches, np.maximum(*ends), np.minimum(*ends))
        while (patches != patches[patches]).any():
            patches = patches[patches]
    return patches


def _try_opening(
    numbers: Tiles, marked: Mask, patches: Indexes, around: Indexes, order: Indexes
) -> tuple[Floats, Floats]:
    """Open the likeliest patches first. For each, count the neighbors that forbid it, and the numbers."""
    mines = np.append(np.where(numbers < Tile.COVERED, numbers, 0), 0)
    spare = np.append(np.append(numbers >= Tile.COVERED, False)[around].sum(1), 0) - mines
    is_marked = np.append(marked, False)
    against, clues = np.zeros((2, len(numbers)))
    for patch in order.tolist():
        near, taken = np.unique(around[patches == patch], return_counts=True)
        is_clue = (mines[near] > 0) & (spare[near] >= 0)  # one with too little room may be at a cropped edge
        against[patch] = (is_clue & (taken > spare[near]) | is_marked[near]).sum()
        clues[patch] = is_clue.sum()
        if against[patch] <= 0.1 * clues[patch]:
            spare[near] -= taken
    return against, clues


def _has_rim_of(relief: Floats, examples: Mask) -> Mask:
    """Whether a rim is light and dark where theirs are, as under a tint but not under a patch of paint."""
    usual = np.median(relief[examples], axis=0) if examples.any() else 0 * relief[0]
    usual -= usual.mean()  # a mark that fills the face shifts all of the rim alike
    same: Mask = relief @ usual > 0.35 * (usual @ usual) + 50
    return same
