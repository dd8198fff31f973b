"""What the drawings on squares that are not open mean: flags, mines, someone's marks, or nothing.

A program may draw its flags and mines as anything, so their places count beside their shapes. Flags lie
beside numbers, on squares that these show to be mines. A loss shows mines anywhere, and leaves none unshown.
Scores are logarithms of chances, which were set by hand and tuned on screenshots.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from ...core.grid import Mask, count_neighbors
from ...core.position import Tile, Tiles
from .groups import Group, Indexes, kinds_of
from .lattice import Floats
from .networks import Shape
from .squares import Trust

# The roles of a drawing. A program has one usual look for each of the first four.
_BARE, _FLAG, _MINE, _EXPLODED, _WRONG, _MARK = range(6)
_TILES = np.array([Tile.COVERED, Tile.FLAG, Tile.MINE, Tile.EXPLODED, Tile.WRONG_FLAG, Tile.COVERED])
# A crossed-out flag was a flag to the player, so no question is asked between the two.
_BEFORE = np.where(_TILES == Tile.WRONG_FLAG, Tile.FLAG, _TILES)
# A row for each role: how readily it is drawn plain, as a flag, question mark, mine, cross, other, or digit.
_SHAPES = np.array(
    [
        (1, 0, 0, 0, 0, 0.1, 0.02),
        (0.001, 1, 0, 0.002, 0.005, 0.01, 0.001),
        (0, 0, 0, 1, 0.02, 0.05, 0.02),
        (0.001, 0, 0, 1, 0.02, 0.2, 0.02),
        (0, 0.02, 0, 0.02, 1, 0.02, 0),
        (1, 0.0005, 0.3, 0.03, 0.6, 0.6, 0.3),
    ]
)
_ROLE_BY_PLACE = np.array(
    [
        (0.7, 1, 1, 1, 0.01, 1),  # a proved mine
        (1, 0.03, 0.002, 0.01, 1, 1),  # a proved safe square
        (1, 0.4, 0.8, 1, 0.7, 1),  # another beside a number
        (1, 0.03, 0.6, 0.4, 0.05, 0.5),  # away from the numbers
    ]
)
_OTHER_COLOR = 35
_MOST_TRIED = 3  # kinds, as each usual look


class _Kind:
    """Groups of one shape and color, and how well they suit each role."""

    def __init__(self, groups: list[Group], places: Indexes, by_place: Floats, trust: Trust) -> None:
        counts = np.bincount(places[np.concatenate([group.squares for group in groups])], minlength=4)
        self.groups, self.size, self.on_mines = groups, counts.sum(), counts[0]
        self.chances = np.average([group.chances for group in groups], 0, [len(group) for group in groups])
        if trust.is_high:  # it is then more often right than it claims
            self.chances = self.chances**1.5 / (self.chances**1.5).sum()
        self.is_odd = self.chances[[Shape.PLAIN, Shape.QUESTION, Shape.FLAG]].sum() < 0.5
        (self.face, ink), covered = groups[0].colors, groups[0].covered
        self.redness, self.is_blue_or_green = (
            (self.face + ink) @ (1, 0, -1),
            ink[1:].max() - ink[0] > _OTHER_COLOR,
        )
        shown = _SHAPES @ np.r_[self.chances[Shape.PLAIN : Shape.HIDDEN], self.chances[:9].sum()]
        shown[_MARK] += (
            0.7 * self.is_blue_or_green * self.chances[Shape.FLAG]
        )  # a blue flag may be a question mark
        shown[_FLAG] += 0.03 * (self.size > 2) * self.chances[Shape.PLAIN]  # some only color the square
        self.scores = trust.score(shown) + counts @ by_place * min(1, (10 / self.size) ** 0.5)
        is_drawn = self.chances[[Shape.PLAIN, Shape.QUESTION]].sum() < 0.5
        # Marks are few, and lie on covered squares. A lone mine seldom does.
        self.scores[_MARK] += 0.7 * np.clip(covered - 1, -5, 0) - 0.4 * is_drawn * min(12, self.size - 1)
        self.scores[[_MINE, _EXPLODED]] -= 0.4 * max(0, covered) * (self.size < 3)
        self.scores[[_EXPLODED, _WRONG]] -= 4 * (self.size - 1), self.size

    def scores_given(self, usual: "_Usual") -> Floats:
        """Its scores where those are the usual looks. A second look for a role needs the same shape."""
        if self in usual:
            return np.where(np.arange(len(_TILES)) == usual.index(self), self.scores, -np.inf)
        (_, flag, mine, hit), added = usual, np.full(len(_TILES), -np.inf)
        added[[_MARK, _WRONG]] = (-2 * self.is_odd, 0) if mine or hit else (0, -np.inf)
        if flag:
            added[_FLAG] = self._shares(flag, Shape.FLAG) - (
                4 if self.is_blue_or_green != flag.is_blue_or_green else 2
            )
            added[_MARK] -= 4 * (self.is_blue_or_green and flag.is_blue_or_green) * self.chances[Shape.FLAG]
        if mine:
            stands_out = (
                max(self.redness - mine.redness, np.linalg.norm(self.face - mine.face)) > _OTHER_COLOR
            )
            added[_MINE] = self._shares(mine, Shape.MINE) - 4 * stands_out
        scores: Floats = self.scores + added
        return scores

    def _shares(self, other: "_Kind", shape: Shape) -> float:
        return float(np.log(self.chances[shape] * other.chances[shape] + 0.01))


_Usual = tuple[_Kind | None, ...]  # by role


def places_of(tiles: Tiles, mines: Mask, safe: Mask) -> Indexes:
    """In reading order, each square's row of `_ROLE_BY_PLACE`."""
    return np.select([mines, safe, count_neighbors(tiles != Tile.COVERED).ravel() > 0], [0, 1, 2], 3)


def read_markings(groups: list[Group], places: Indexes, trust: Trust) -> None:
    """`groups` are those that are not open."""
    for group in groups:
        if group.hidden:
            group.tile, group.sure = Tile.FLAG if group.shape == Shape.FLAG else Tile.COVERED, False
    if not (kinds := _kinds([group for group in groups if not group.hidden], places, trust)):
        return
    best = np.max([_scores(kinds, usual) for usual in _choices(kinds)], axis=0)
    has_flags = _FLAG in best.argmax(1)
    for kind, scores in zip(kinds, best, strict=True):
        tile = _TILES[role := scores.argmax()]
        is_clear = scores[role] - scores[np.not_equal(_BEFORE, _BEFORE[role])].max() > trust.lead(kind.size)
        is_clear &= role != _MARK or kind.groups[0].covered > _least_odds_of_mark(kind, trust, has_flags)
        for group in kind.groups:
            is_guess = (
                tile == Tile.COVERED and len(group) < 3 and group.covered < 0.5 and group.chances.max() < 0.9
            )
            group.tile, group.sure = tile, group.sure and is_clear and not is_guess
    _doubt_faint_explosion(groups)


def _least_odds_of_mark(kind: _Kind, trust: Trust, has_flags: bool) -> float:
    """A mark may as well be a rare number or an odd flag, unless its square is plainly covered."""
    if kind.is_odd and not (trust.is_high and (has_flags or kind.chances[Shape.FLAG] < 0.02)):
        return 2
    return 1 if (kind.is_odd and kind.size > 1) or kind.groups[0].shape == Shape.PLAIN else -2


def _doubt_faint_explosion(groups: list[Group]) -> None:
    """It may differ from the other mines by very little."""
    mines = [group for group in groups if group.tile == Tile.MINE]
    lone = [group for group in mines[1:] if len(group) == 1]
    if lone and not any(group.sure and group.tile == Tile.EXPLODED for group in groups):
        odd = max(lone, key=lambda group: np.linalg.norm((group.thumbnail - mines[0].thumbnail).mean((0, 1))))
        odd.tile, odd.sure = Tile.EXPLODED, False


def _kinds(groups: list[Group], places: Indexes, trust: Trust) -> list[_Kind]:
    shares = 1 + sum((np.bincount(places[group.squares], minlength=4) for group in groups), np.zeros(4))
    by_place = 0.8 * np.log(_ROLE_BY_PLACE / (shares / shares.sum() @ _ROLE_BY_PLACE))
    kinds = kinds_of(groups)
    odd = [kind for kind in kinds if kind[0].shape in (Shape.MINE, Shape.OTHER)]
    alike = [kind for kind in odd if kind[0].likeness(odd[0][0]) > 0.75]
    if len(alike) > 3:  # some programs give each mine a color of its own
        kinds = [*(kind for kind in kinds if kind not in alike), [group for kind in alike for group in kind]]
    return [_Kind(kind, places, by_place, trust) for kind in kinds]


def _choices(kinds: list[_Kind]) -> Iterator[_Usual]:
    def likeliest(role: int) -> list[_Kind | None]:
        return [None, *sorted(kinds, key=lambda kind: kind.scores[_MARK] - kind.scores[role])[:_MOST_TRIED]]

    plain = [kind for kind in kinds if kind.chances[Shape.PLAIN] > 0.6]
    for usual in product(plain[:1] or likeliest(_BARE), *map(likeliest, (_FLAG, _MINE, _EXPLODED))):
        if all(usual.count(kind) == 1 for kind in usual if kind):
            yield usual


def _scores(kinds: list[_Kind], usual: _Usual) -> Floats:
    """By kind and role, the score of the whole board with those usual looks."""
    scores, (bare, _, mine, hit) = np.array([kind.scores_given(usual) for kind in kinds]), usual
    roles = list(zip(kinds, scores.argmax(1), strict=True))
    whole = scores.max(1).sum() - 3 * any(kind.is_odd and role == _MARK for kind, role in roles)
    if mine or hit:
        whole -= 2 if mine and hit else 8 if mine and mine.size == 1 else 4
    if hit and not mine:
        whole -= 2.5 * (1 - hit.chances[Shape.MINE])
    if hit:
        whole += np.clip((hit.redness - (mine or bare or kinds[0]).redness) / 40, -2, 2.5)
    if mine:
        left = [kind for kind, role in roles if _TILES[role] == Tile.COVERED]
        whole -= min(10, 4 * sum(kind.on_mines for kind in left))
        whole -= 6 * (sum(kind.size for kind in left) > 0.94 * sum(kind.size for kind in kinds))
    found: Floats = whole + scores - scores.max(1, keepdims=True)
    return found
