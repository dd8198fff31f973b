"""The running count of a game's clicks, which can be read as it stood after any entry.

Every click counts, whether or not it achieved anything. The *effective* ones are the reveals and chords that
opened a safe square, and the first flag on each true mine.
"""

from array import array
from bisect import bisect_left
from typing import Any, NamedTuple

import numpy as np

from .board import Change, Effect
from .grid import Mask, Square
from .moves import MARKING_ACTIONS, Action, Move
from .rules import Rules

_BUTTON: dict[int, int] = {Action.REVEAL: 0, **dict.fromkeys(MARKING_ACTIONS, 1), Action.CHORD: 2}
_FLAG, _MARKED, _LOST = Action.FLAG, Effect.MARKED, Effect.LOST  # an enum's members are slow to look up


class Clicks(NamedTuple):
    left: int
    right: int
    double: int
    effective: int
    no_flag: bool  # no flag was placed

    @property
    def total(self) -> int:
        return self.left + self.right + self.double


class Tally:
    """Keeps the indices of the entries of each kind, so a count at any moment is one bisection."""

    def __init__(self, rules: Rules) -> None:
        self.openings = array("i")  # the entries that opened a square, even a mine
        self._by_button = [array("i"), array("i"), array("i")]
        self._effective = array("i")
        self._first_flag: int | None = None
        self._columns, self._flagged = rules.columns, bytearray(rules.squares)
        self._undecided: list[tuple[int, Square]] = []  # first flags from before the mines were laid
        self._entries = 0

    def __getstate__(self) -> dict[str, Any]:
        """As numpy arrays the long parts pass between processes as separate buffers."""
        lists = self.openings, self._effective, *self._by_button
        parts = {"openings": [np.array(each) for each in lists], "_flagged": np.array(self._flagged)}
        return vars(self) | parts | {"_effective": None, "_by_button": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.openings, self._effective, *by_button = (
            array("i", each.tobytes()) for each in state["openings"]
        )
        self._by_button, self._flagged = by_button, bytearray(state["_flagged"].data)

    def add(self, move: Move, change: Change, layout: Mask | None) -> None:
        """Take the next entry's move, and what it did."""
        opened_safe = change.counts_after.safe_left < change.counts_before.safe_left
        self.count(*move, change.effect, opened_safe, layout)

    def count(
        self, action: int, square: Square | None, effect: Effect, opened_safe: bool, layout: Mask | None
    ) -> None:
        """The same, for a caller that makes no objects of its moves."""
        index = self._entries
        self._entries += 1
        if (button := _BUTTON.get(action)) is None:
            return
        self._by_button[button].append(index)
        if effect is _MARKED and action == _FLAG and square is not None:
            if self._first_flag is None:
                self._first_flag = index
            if not self._flagged[place := square[0] * self._columns + square[1]]:
                self._flagged[place] = True
                self._undecided.append((index, square))
        if self._undecided and layout is not None:
            self._effective.extend(entry for entry, flagged in self._undecided if layout[flagged])
            self._undecided.clear()
        if opened_safe:
            self._effective.append(index)
        if opened_safe or effect is _LOST:
            self.openings.append(index)

    def clicks(self, made: int | None = None) -> Clicks:
        """After the first `made` entries, or after all."""
        made = self._entries if made is None else made
        left, right, double = (bisect_left(entries, made) for entries in self._by_button)
        no_flag = self._first_flag is None or self._first_flag >= made
        return Clicks(left, right, double, bisect_left(self._effective, made), no_flag)
