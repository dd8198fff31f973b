"""The running count of a game's clicks, which can be read as it stood after any entry.

Every click counts, whether or not it achieved anything. The *effective* ones are the reveals and chords that
opened a safe square, and the first flag on each true mine.
"""

from array import array
from bisect import bisect_left
from typing import NamedTuple

from .board import OPENING_EFFECTS, Change, Effect
from .grid import Mask, Square
from .moves import MARKING_ACTIONS, Action, Move
from .rules import Rules

_BUTTON = {Action.REVEAL: 0, Action.CHORD: 2} | dict.fromkeys(MARKING_ACTIONS, 1)  # a field of `Clicks`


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
        self.openings = array("i")  # the entries that opened a square, be it a mine
        self._by_button = array("i"), array("i"), array("i")
        self._effective = array("i")
        self._first_flag: int | None = None
        self._columns, self._flagged = rules.columns, bytearray(rules.squares)
        self._undecided: list[tuple[int, Square]] = []  # first flags from before the mines were laid
        self._entries = 0

    def add(self, move: Move, change: Change, layout: Mask | None) -> None:
        """Take the next entry's move, and what it did."""
        index, (action, square) = self._entries, move
        self._entries += 1
        if (button := _BUTTON.get(action)) is None:
            return
        self._by_button[button].append(index)
        if action is Action.FLAG and change.effect is Effect.MARKED and square is not None:
            if self._first_flag is None:
                self._first_flag = index
            if not self._flagged[place := square[0] * self._columns + square[1]]:
                self._flagged[place] = True
                self._undecided.append((index, square))
        if self._undecided and layout is not None:
            self._effective.extend(entry for entry, flagged in self._undecided if layout[flagged])
            self._undecided.clear()
        if change.effect in OPENING_EFFECTS:
            self.openings.append(index)
            if change.counts_after.safe_left < change.counts_before.safe_left:
                self._effective.append(index)

    def clicks(self, made: int | None = None) -> Clicks:
        """After the first `made` entries, or after all."""
        made = self._entries if made is None else made
        left, right, double = (bisect_left(entries, made) for entries in self._by_button)
        no_flag = self._first_flag is None or self._first_flag >= made
        return Clicks(left, right, double, bisect_left(self._effective, made), no_flag)
