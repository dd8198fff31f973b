"""The grades of reasoning: how much it takes to prove a square safe, from the position alone.

Flags count as covered squares. Each rule is applied again and again, with what has been proved so far.
Unlike `proof`, this keeps no evidence, which makes it quick enough for every move of thousands of games.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Generic, TypeVar

from ..core.grid import Mask, Square, unpad
from ..core.position import Position, Tile
from .odds.first_pass import Constraint, FirstPass

Place = TypeVar("Place", bound=Hashable)  # a square, or its cell

_COVERED = Tile.COVERED.value
_NEAR_CLUES = 10  # enough for most pairs


class Reasoning(StrEnum):
    SINGLE = "single"  # a clue has all its mines, or needs all its undecided squares
    PAIR = "pair"  # that, or one clue exceeds another by all the room that it has to itself
    DEEPER = "deeper"  # whatever else is certain: three or more clues at once, or the mine count


def grade_move(position: Position, squares: Sequence[Square], most_clues: int | None = None) -> Reasoning:
    """The lowest reasoning that proves all the squares safe. If the rules do not, only odds can tell
    whether the move is `DEEPER` or a guess.

    Clues are read outward from the squares until they suffice, or until `most_clues` have been read.
    """
    facts: _Facts[Square] = _Facts()
    for covered, number in islice(_linked_clues(position, squares), most_clues):
        facts.add_clue(covered, number)
        if facts.safe.issuperset(squares):
            return Reasoning.SINGLE
    facts.apply_pairs()
    return Reasoning.PAIR if facts.safe.issuperset(squares) else Reasoning.DEEPER


class MoveGrader:
    """`grade_move` for the moves of one game, in order.

    What single clues prove stays proved as more opens. So each clue is read once, and not for every move.
    """

    def __init__(self, position: Position, most_clues: int) -> None:
        """The position starts covered, and its tiles are a view that follows the game."""
        self._position, self._most_clues = position, most_clues
        self._facts: _Facts[Square] = _Facts()
        self._has_every_clue = True

    def opened(self, squares: Sequence[Square]) -> None:
        """Take the squares that a move opened."""
        tiles, shape = self._position.tiles.data, self._position.tiles.shape
        self._facts.add_safe(squares)
        for square in squares:
            if number := tiles[square]:
                self._facts.add_clue(
                    [near for near in _block(square, shape) if tiles[near] >= _COVERED], number
                )

    def forget(self) -> None:
        """Squares were covered again."""
        self._facts, self._has_every_clue = _Facts(), False

    def grade(self, squares: Sequence[Square]) -> Reasoning:
        if self._facts.safe.issuperset(squares):
            return Reasoning.SINGLE
        if self._has_every_clue and grade_move(self._position, squares, _NEAR_CLUES) is Reasoning.PAIR:
            return Reasoning.PAIR
        return grade_move(self._position, squares, self._most_clues)


def safe_by(position: Position, reasoning: Reasoning) -> Mask:
    """Every square that `SINGLE` or `PAIR` proves safe. For `DEEPER`, ask for the odds."""
    assert reasoning is not Reasoning.DEEPER
    first_pass = FirstPass(position)
    first_pass.apply_one_clue_rule(rounds=position.tiles.size)
    safe = first_pass.safe
    if reasoning is Reasoning.PAIR:
        safe[list(safe_by_pairs(first_pass.clues(first_pass.clue_cells())))] = True
    return unpad(safe, first_pass.stride)


def safe_by_pairs(clues: Iterable[Constraint]) -> set[int]:
    """The cells that `PAIR` proves safe, for a caller that has clues and no position."""
    facts: _Facts[int] = _Facts()
    for cells, wanted in clues:
        facts.add_clue(cells, wanted)
    facts.apply_pairs()
    return facts.safe


def _linked_clues(position: Position, squares: Sequence[Square]) -> Iterator[tuple[list[Square], int]]:
    """The covered neighbors and number of each clue that covered squares join to these, nearest first."""
    tiles, shape = position.tiles.data, position.tiles.shape
    waiting, seen = list(squares), set(squares)
    for square in waiting:
        for clue in _block(square, shape):
            if clue not in seen and (number := tiles[clue]) < _COVERED:
                covered = [near for near in _block(clue, shape) if tiles[near] >= _COVERED]
                waiting += [near for near in covered if near not in seen]
                seen.update(covered, [clue])
                yield covered, number


def _block(square: Square, shape: tuple[int, ...]) -> list[Square]:
    row, column = square
    across = range(column and column - 1, min(column + 2, shape[1]))
    return [(r, c) for r in range(row and row - 1, min(row + 2, shape[0])) for c in across]


@dataclass(slots=True, eq=False)
class _Need(Generic[Place]):
    """What is left of a clue: its undecided squares, and the mines among them."""

    undecided: set[Place]
    mines: int


class _Facts(Generic[Place]):
    """All that single clues prove, kept up to date as clues are added."""

    def __init__(self) -> None:
        self.safe: set[Place] = set()
        self._mines: set[Place] = set()
        self._touching: dict[Place, list[_Need[Place]]] = {}  # for each undecided square
        self._unpaired: list[_Need[Place]] = []  # only a clue that has changed can give a new pair

    def add_clue(self, covered: Iterable[Place], number: int) -> None:
        unsafe = set(covered) - self.safe
        need = _Need(unsafe - self._mines, number - len(unsafe & self._mines))
        for place in need.undecided:
            self._touching.setdefault(place, []).append(need)
        self._apply_singles([need])

    def add_safe(self, places: Iterable[Place]) -> None:
        self._apply_singles(self._decide({place for place in places if place in self._touching}, mine=False))

    def apply_pairs(self) -> None:
        while self._unpaired:
            need = self._unpaired.pop()
            for other in {other for place in need.undecided for other in self._touching[place]}:
                high, low = (need, other) if need.mines >= other.mines else (other, need)
                if high.mines == low.mines and len(high.undecided) > len(low.undecided):
                    high, low = low, high
                if high.mines - low.mines == len(mines := high.undecided - low.undecided):
                    safe = low.undecided - high.undecided
                    self._apply_singles(self._decide(mines, mine=True) + self._decide(safe, mine=False))

    def _apply_singles(self, changed: list[_Need[Place]]) -> None:
        for need in changed:
            if need.mines in (0, len(need.undecided)):
                changed += self._decide(need.undecided, mine=need.mines > 0)
            else:
                self._unpaired.append(need)

    def _decide(self, places: set[Place], *, mine: bool) -> list[_Need[Place]]:
        """Return the clues that this changes."""
        (self._mines if mine else self.safe).update(places)
        changed = []
        for place in list(places):
            for need in self._touching.pop(place):
                need.undecided.remove(place)
                need.mines -= mine
                changed.append(need)
        return changed
