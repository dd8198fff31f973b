"""Boards whose squares are little paintings, with no lines between them and no plain digits.

Nothing is known of such a look but that the paintings repeat, so the rules alone must name them.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise, permutations

import numpy as np

from ...core.grid import Mask, count_neighbors, label_groups
from ...core.position import Tile, Tiles
from .blanks import Indexes
from .lattice import Floats, Lattice, Lines, Pixels, Steps
from .squares import details, distances

_LEAST_PITCH, _MOST_PITCH, _LEAST_SIDE = 16, 130, 5
_MOST_CELLS, _MOST_KINDS = 5000, 16
_MOST_BESIDE_BLANK = 5  # mines that a neighbor of a blank can touch
_ALIKE = 0.45  # of the detail in a painting
_BARE = 25  # less detail than this is no painting


def find_paintings(pixels: Pixels, gray: Pixels) -> tuple[Lattice, Indexes] | None:
    """The board, and each square's kind. Kind 0 is the plainest."""
    skip = max(3, len(gray) // 150)
    slopes = np.diff(gray[::skip].astype(np.int16)).clip(-20, 20)
    pitches = range(_LEAST_PITCH, min(_MOST_PITCH, min(gray.shape) // _LEAST_SIDE))
    pitch = max(pitches, key=lambda pitch: np.count_nonzero(_repeats(slopes, pitch)), default=0)
    if gray.size > _MOST_CELLS * pitch**2 or len(places := np.argwhere(_repeats(slopes, pitch))) < 100:
        return None
    starts, stops = (np.quantile(places, [0.15, 0.85], axis=0) * (skip, 1)).astype(int).tolist()
    core = gray[starts[0] : stops[0], starts[1] : stops[1] + pitch]
    if min(core.shape) < 2 * pitch:
        return None
    rows, columns = _lines(core.T, starts[0], len(gray), pitch), _lines(core, starts[1], len(gray.T), pitch)
    looks = np.concatenate([details(pixels, np.array(ys), columns.places) for ys in pairwise(rows.places)])
    kinds = _kinds(looks).reshape(rows.squares, columns.squares)
    # A fence repeats along one line only, and a sky has no detail.
    inner = np.zeros(kinds.shape, np.bool_)
    for kind in np.flatnonzero(np.bincount(kinds.ravel())[1:] > 2) + 1:
        inner |= (kinds == kind) & all((kinds == kind).any(axis).sum() > 1 for axis in (0, 1))
    clumps, count = label_groups(inner)
    if not count:
        return None
    clump = clumps == np.bincount(clumps[inner]).argmax()
    (top, bottom), (left, right) = (np.flatnonzero(clump.any(axis))[[0, -1]].tolist() for axis in (1, 0))
    board = Lattice(rows.part(top, bottom + 1), columns.part(left, right + 1))
    kinds, looks = kinds[top : bottom + 1, left : right + 1], looks.reshape(*kinds.shape, -1)
    names, firsts, kinds = np.unique(kinds, return_index=True, return_inverse=True)
    if min(board.shape) < _LEAST_SIDE or len(names) > _MOST_KINDS or not names.all():
        return None
    examples = looks[top : bottom + 1, left : right + 1].reshape(board.squares, -1)[firsts]
    # An outer row that overlaps the frame is like no other, but still holds the same paintings.
    held = np.abs(looks @ examples.T / (examples**2).sum(1) - 1) < 0.4
    around = np.pad(held.any(2), 1)[top : bottom + 3, left : right + 3]
    if max(np.rot90(around, turns)[0, 1:-1].mean() for turns in range(4)) > 0.5:
        return None
    return board, np.argsort(np.argsort(np.linalg.norm(examples, axis=1)))[kinds]


def _repeats(slopes: Steps, pitch: int) -> Mask:
    same: Mask = (np.abs(slopes[:, pitch:] - slopes[:, :-pitch]) < 2) & (np.abs(slopes[:, pitch:]) > 3)
    return same


def _lines(core: Pixels, first: int, length: int, pitch: int) -> Lines:
    """They run where a square differs least from its neighbors, and far from where it differs most."""
    some = core[:: 1 + len(core) // 1000].astype(np.int16)
    unlike = np.abs(some[:, pitch:] - some[:, :-pitch]).mean(0)
    nearness = np.cos(np.pi * (first + np.arange(len(unlike)) - np.arange(pitch)[:, None]) / pitch) ** 2
    weights = nearness**8 + 0.2 * nearness
    return Lines(np.arange((weights @ unlike / weights.sum(1)).argmin(), length + 1.0, pitch), pitch)


def _kinds(looks: Floats) -> Indexes:
    """Those that look alike have one number, and bare ones 0."""
    sizes, kinds = np.linalg.norm(looks, axis=1), np.zeros(len(looks), np.intp)
    left = np.flatnonzero(sizes > _BARE)
    while len(left):
        is_near = distances(looks[left], looks[left[:1]])[:, 0] < _ALIKE * sizes[left[0]]
        kinds[left[is_near]] = kinds.max() + 1
        left = left[~is_near]
    return kinds


def name_paintings(kinds: Indexes, fits: Callable[[Tiles], bool]) -> tuple[Tiles, list[Indexes]] | None:
    """The tiles and the doubtful groups, if just one kind can be the open blank."""
    each = [kinds == kind for kind in range(kinds.max() + 1)]
    ways = [
        (blank, names)
        for blank in range(1, len(each))
        if each[blank].sum() > 2
        for names in _numberings(kinds, each[blank])
        if fits(names[kinds])
    ]
    if len({blank for blank, _ in ways}) != 1:
        return None
    names, known = ways[0][1], np.array([names for _, names in ways])
    is_sure = (known == names).all(0)
    settled = np.where(is_sure, names, Tile.COVERED).astype(np.uint8)
    for kind in np.flatnonzero(names == Tile.COVERED)[1:]:
        fitting = [
            tile
            for tile in (Tile.FLAG, *sorted(set(range(1, 9)) - set(settled.tolist())))
            if fits(np.where(each[kind], tile, settled[kinds]).astype(np.uint8))
        ]
        names[kind] = (*fitting, Tile.COVERED)[0]
        is_sure[kind] = len(fitting) == 1 and each[kind].sum() > 3  # a few may be question marks
    # The mines of a lost game fit as flags do, but come with an explosion, which is like no other square.
    if not is_sure.all() or (names == Tile.FLAG).sum() > 1:
        is_sure &= names != Tile.FLAG
    return names[kinds], [np.flatnonzero(each[kind]) for kind in np.flatnonzero(~is_sure)]


def _numberings(kinds: Indexes, blanks: Mask) -> Iterator[Tiles]:
    """By kind, the tiles that may be. What touches a blank is a number, and the rest is left covered."""
    numbers = np.unique(kinds[(count_neighbors(blanks) > 0) & ~blanks])
    room = count_neighbors(~np.isin(kinds, numbers) & ~blanks)
    if len(numbers) < 2 or not numbers.all():
        return
    most = np.array([room[kinds == kind].min() for kind in numbers])
    for values in permutations(range(1, _MOST_BESIDE_BLANK + 1), len(numbers)):
        if (most >= values).all():
            names = np.full(kinds.max() + 1, Tile.COVERED, np.uint8)
            names[kinds[blanks][0]], names[numbers] = 0, values
            yield names
