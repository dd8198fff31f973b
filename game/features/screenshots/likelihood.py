"""How likely a game is to show a board, and the search for the meanings of groups that make it likeliest.

A *meaning* is a number, `COVERED`, or `MINED` for a flag or a mine. Scores are logarithms of chances.
"""

from functools import cache
from math import comb

import numpy as np

from ...core.grid import Mask, count_neighbors
from ...core.position import Tile, in_full_view
from .groups import Group, Indexes
from .lattice import Floats
from .rules import Clues

COVERED, MINED = Tile.COVERED, Tile.FLAG
MEANINGS = MINED + 1
# A square's neighbors make a number in base 9, whose digits count the blanks, numbers, covered and mined.
# So one matrix product gives every square's place in `_scores`.
_DIGIT_VALUES = np.array([9**3, *[9**2] * 8, 9, 1], "f")
_WEIGHT = 0.8  # of the squares' scores, which are not independent
_SECOND_LOOK = 3.5  # what each square costs that has another look than the usual one for its meaning
_SAME_LOOK = 2.5  # what a group gains by meaning the same as its twin
_NO_LAYOUT = 30  # what it costs if the solver finds that none fits
_CLEAR = 5.5  # a lead by its looks that the rules do not overturn
_MOST_TRIED = 8


@cache
def _scores() -> Floats:
    """For each meaning of a square, by how many neighbors have each. The constants are rough guesses."""
    blanks, numbers, covered, mined = np.indices((9,) * 4).reshape(4, -1)
    closed_chance = (blanks == 0) / (1 + np.exp(0.3 - 0.5 * covered + 0.15 * (numbers - mined)))
    mined_chance = np.array([0.03, 0.15, 0.15, *[0.5] * 6])[numbers]
    shown = np.arange(9)[:, None]
    ways = np.array([[comb(squares, mines) for squares in range(9)] for mines in range(9)])
    weights = np.where(shown < mined, 0.02, ways[(shown - mined).clip(0), covered] * 0.67 ** (shown - mined))
    weights += 0.3 * ((mined <= shown) & (shown <= mined + covered))  # mines come in clumps
    weights[0] = covered + mined == 0
    chances = np.vstack(
        [(1 - closed_chance) * weights / weights.sum(0), closed_chance * [1 - mined_chance, mined_chance]]
    )
    scores: Floats = _WEIGHT * np.log(chances + 0.001).astype("f").ravel()
    return scores


class Search:
    """Climbs from several starts, changing one group's meaning at a time."""

    def __init__(self, groups: list[Group], clues: Clues) -> None:
        self._owners, self._unseen = np.zeros(clues.tiles.shape, np.intp), clues.unseen
        for number, group in enumerate(groups):
            self._owners.flat[group.squares] = number
        judged = in_full_view(clues.tiles.shape, clues.unseen)
        self._around = np.array([count_neighbors(self._owners == n)[judged] for n in range(len(groups))], "f")
        self._judged = self._owners[judged]
        self._sizes = np.array([len(group) for group in groups])
        self._larger = np.tri(len(groups), k=-1, dtype=bool)

    def run(self, by_appearance: Floats, alike: Mask, twins: Mask) -> Floats:
        """For each group and meaning, how far the likeliest board that has it is behind the best.

        For each group, `alike` has the larger ones that may mean the same, and `twins` those that should.
        """
        possible = by_appearance > by_appearance.max(1, keepdims=True) - _CLEAR
        self._by_appearance, self._alike, self._twins = (
            np.where(possible, by_appearance, -np.inf),
            alike,
            twins,
        )
        unclear = np.flatnonzero(possible.sum(1) > 1).tolist()
        trials = [self._improve(by_appearance.argmax(1), unclear)]
        # A large group's meaning may only change together with those of others.
        for group in [group for group in unclear if self._sizes[group] > 2][:_MOST_TRIED]:
            best = np.max(trials, axis=0)
            others = [each for each in (-best[group]).argsort()[1:].tolist() if possible[group, each]]
            free = [each for each in unclear if each != group][: 2 * _MOST_TRIED]
            for meaning in sorted(others, key=bool)[:4]:  # a blank first, since that settles most
                start = (best if meaning else by_appearance).argmax(1)
                start[group] = meaning
                trials.append(self._improve(start, free))
        best = np.max([*trials, self._improve(np.max(trials, axis=0).argmax(1), unclear)], axis=0)
        behind: Floats = (best.max() - best).clip(0, 99)
        return behind

    def _improve(self, meanings: Indexes, free: list[int]) -> Floats:
        """Give each free group in turn its best meaning, until none changes. Return the best scores met."""
        best, groups = np.full(self._by_appearance.shape, -np.inf), np.arange(len(meanings))
        best[groups, meanings] = self._score(meanings[None])
        for _ in range(4):
            before = meanings.copy()
            for group in free:
                boards = np.tile(meanings, (MEANINGS, 1))
                boards[:, group] = range(MEANINGS)
                scores = self._score(boards)
                np.maximum.at(best, (groups, boards), scores[:, None])
                meanings[group] = scores.argmax()
            if (before == meanings).all():
                break
        tiles = np.where(self._sizes > 2, meanings.clip(0, COVERED), COVERED).astype(np.uint8)[self._owners]
        best -= _NO_LAYOUT * bool(Clues(tiles, self._unseen).contradiction())
        return best

    def _score(self, boards: Indexes) -> Floats:
        """Each row gives every group a meaning."""
        groups, places = np.arange(boards.shape[1]), (_DIGIT_VALUES[boards] @ self._around).astype(np.intp)
        is_same = boards[:, :, None] == boards[:, None]
        is_second = (is_same & self._larger).any(2) & ~(is_same & self._alike).any(2) & (boards != MINED)
        scores: Floats = (
            _scores()[boards[:, self._judged] * 9**4 + places].sum(1)
            + self._by_appearance[groups, boards].sum(1)
            + _SAME_LOOK * (is_same & self._twins).any(2).sum(1)
            - _SECOND_LOOK * (is_second @ (self._sizes + 0.4))
        )
        return scores
