"""A game's *surplus* clicks: those that the same game, played a little differently, would have done without.

No click is of two kinds, and nothing here searches. A *better way* is a change that the player could have
seen: it opens only squares that single numbers proved safe at that moment, and so flags only proven mines.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from ..core.board import Board, Effect
from ..core.grid import Mask, Square, count_neighbors, neighbors
from ..core.measures import Terrain
from ..core.moves import Action
from ..core.position import Position, Tile
from ..core.record import Record
from ..solver.grades import Reasoning, safe_by
from .review import Review


class Kind(StrEnum):
    EMPTY = "empty"  # clicks that changed nothing
    UNUSED_FLAGS = "unused_flags"
    COSTLY_CHORDS = "costly_chords"  # with their flags, they took more clicks than they saved
    OPENED_ANYWAY = "opened_anyway"  # numbers on the edge of an opening
    MISSED_CHORDS = "missed_chords"


class BetterWay(NamedTuple):
    entry: int  # the click that it would have replaced
    opens: list[Square]
    chord: Square | None = None  # with None, each square is opened by a click of its own
    mines: Sequence[Square] = ()  # around the chord
    clicks: int = 0  # that the chord takes, with the flags that no other chord needs


class Surplus(NamedTuple):
    kind: Kind
    entries: Sequence[int]  # a click each
    better_way: BetterWay | None = None  # which saves them all
    long_shot: bool = False  # the click was bound to show a number, and another might have found the opening


_Unit = Square | int  # what takes a click: a number, or an opening by its label


class _Step(NamedTuple):
    """A click that opened something."""

    entry: int
    square: Square
    targets: list[Square]
    flags: list[Square] | None  # for a chord, those around it
    units: set[_Unit]  # those that the changed game still needs it for


def surplus(record: Record, found: Review) -> list[Surplus]:
    """For a game with no undo, given its review. To play without flags is a style, which misses no chords."""
    game = _Game(record)
    every = [
        Surplus(Kind.EMPTY, found.empty_clicks),
        Surplus(Kind.UNUSED_FLAGS, found.unused_marks),
        # In this order, since the others go by the chords that are left.
        *game.costly_chords(),
        *game.opened_anyway(),
        *(game.missed_chords() if game.has_flags else ()),
    ]
    return [each for each in every if each.entries]


class _Game:
    """The player's game, from which one kind of surplus after another is taken."""

    def __init__(self, record: Record) -> None:
        assert record.layout is not None
        self.layout, self.rules, self.terrain = record.layout, record.rules, Terrain(record.layout)
        self.numbers = count_neighbors(record.layout)
        self.opened_by = np.full(record.rules.shape, len(record.entries))  # an entry for each square
        self.flagged_by: dict[Square, int] = {}  # the entry, for each flag that a chord used
        self.steps: list[_Step] = []
        self.chorded_early: set[Square] = set()  # numbers that a chord needed before an opening showed them
        self.step_for: dict[_Unit, _Step] = {}
        board, placed_by = Board(record.rules, record.layout), {}
        for entry, (_, move, _) in enumerate(record.entries):
            square, targets, change = move.square, board.targets(move), board.play(move)
            if square and move.action is Action.FLAG and change.cells.size:
                placed_by[square] = entry
            if square and targets and change.effect is not Effect.LOST:
                self.opened_by[(board.tiles < Tile.COVERED.value) & (self.opened_by > entry)] = entry
                flags = self.around(square, self.layout) if move.action is Action.CHORD else None
                self.flagged_by.update((flag, placed_by[flag]) for flag in flags or ())
                if entry >= record.given:
                    self.steps.append(_Step(entry, square, targets, flags, set()))
        self.has_flags = bool(placed_by)
        self.uses = Counter(flag for step in self.steps for flag in step.flags or ())

    def around(self, square: Square, mask: Mask) -> list[Square]:
        return [near for near in neighbors(square, self.rules.shape) if mask[near]]

    def proven_safe(self, entry: int) -> Mask:
        tiles = np.where(self.opened_by < entry, self.numbers, np.uint8(Tile.COVERED))
        return safe_by(Position(tiles, self.rules.mines), Reasoning.SINGLE)

    def proven_mines(self, entry: int, safe: Mask) -> Mask:
        """Those beside a number whose other neighbors are all open or `safe`."""
        is_open = self.opened_by < entry
        settled = is_open & (count_neighbors(~(self.layout | is_open | safe)) == 0)
        return self.layout & (count_neighbors(settled) > 0)

    def units(self, squares: list[Square]) -> set[_Unit]:
        numbers = {each for each in squares if self.terrain.lone_numbers[each] or each in self.chorded_early}
        return {*numbers, *filter(None, map(self.terrain.opening_labels.item, squares))}

    def is_dispensable(self, square: Square, entry: int) -> bool:
        """Whether this number is open only by a surplus click, ahead of the openings that it borders."""
        zeros = self.around(square, self.terrain.zeros)
        return not self.units([square]) and all(self.opened_by[zero] >= entry for zero in zeros)

    def clicks(self, step: _Step, uses: Counter[Square]) -> list[int]:
        """A chord pays for the flags that no other needs."""
        return [step.entry, *(self.flagged_by[flag] for flag in step.flags or () if uses[flag] == 1)]

    def costly_chords(self) -> Iterator[Surplus]:
        """The last comes first, since a chord that stays needs its number opened by an earlier step."""
        for step in reversed(self.steps):
            step.units.update(self.units(step.targets))
            clicks = self.clicks(step, self.uses)
            if step.flags is not None and len(clicks) > len(step.units):
                self.uses.subtract(step.flags)
                lost = self.replace_by_reveals(step, clicks)
                plain = max(len(clicks) - len(step.targets), 0)  # lost, whatever the squares turn out to be
                if plain and not all(map(self.proven_safe(step.entry).item, step.targets)):
                    plain = 0
                yield Surplus(Kind.COSTLY_CHORDS, lost[:plain], BetterWay(step.entry, step.targets))
                yield Surplus(Kind.COSTLY_CHORDS, lost[plain:])
                continue
            self.step_for.update(dict.fromkeys(step.units, step))
            if step.flags is not None and self.is_dispensable(step.square, step.entry):
                self.chorded_early.add(step.square)

    def replace_by_reveals(self, step: _Step, clicks: list[int]) -> list[int]:
        """Spend one of its clicks on each of its units, and return the others."""
        for unit, entry in zip(sorted(step.units, key=str), reversed(clicks), strict=False):
            self.step_for[unit] = _Step(entry, step.square, [], None, {unit})
        return clicks[: len(clicks) - len(step.units)]

    def opened_anyway(self) -> Iterator[Surplus]:
        """Such a click is often the only way on, or looks as good as any. There is a better way only if a
        square beside it had to be blank, since that square and all around it were proven safe.
        """
        labels = self.terrain.opening_labels
        for entry, square, _, flags, units in self.steps:
            if units or flags is not None:
                continue
            safe, zeros = self.proven_safe(entry), self.around(square, self.terrain.zeros)
            unproven = ~safe & (self.opened_by >= entry)
            blank = [zero for zero in zeros if safe[zero] and not self.around(zero, unproven)]
            in_reach = np.isin(labels[safe], [labels[zero] for zero in zeros]).any()
            long_shot = bool(in_reach and self.around(square, self.proven_mines(entry, safe)))
            yield Surplus(
                Kind.OPENED_ANYWAY, [entry], BetterWay(entry, blank[:1]) if blank else None, long_shot
            )

    def missed_chords(self) -> Iterator[Surplus]:
        """At each step, the chord that would have opened one of the same squares and saved the most."""
        for entry, _, targets, _, _ in self.steps:
            is_open, ways = self.opened_by < entry, []
            covered = ~self.layout & ~is_open
            for number in sorted({near for each in targets for near in self.around(each, is_open)}):
                mines = self.around(number, self.layout)
                clicks = 1 + sum(not self.uses[mine] for mine in mines)
                way = BetterWay(entry, self.around(number, covered), number, mines, clicks)
                if (saved := len(self.try_chord(way)[0])) and not self.is_dispensable(number, entry):
                    ways.append((saved, way))
            safe = self.proven_safe(entry) if ways else covered
            if proven := [(saved, way) for saved, way in ways if all(map(safe.item, way.opens))]:
                yield self.make_chord(max(proven)[1])

    def try_chord(self, way: BetterWay) -> tuple[list[int], list[tuple[_Step, list[int]]]]:
        """The clicks that it would save, and the steps that would no longer pay, each with its clicks."""
        units, uses, freed, dropped = self.units(way.opens), self.uses.copy(), [], []
        uses.update(way.mines)
        steps = {step.entry: step for unit in units if (step := self.step_for.get(unit))}
        for _, step in sorted(steps.items()):
            clicks = self.clicks(step, uses)
            if (spare := len(clicks) - len(step.units - units)) > 0:
                uses.subtract(step.flags or ())
                freed += clicks[:spare]
                dropped.append((step, clicks))
        return sorted(freed)[way.clicks :], dropped

    def make_chord(self, way: BetterWay) -> Surplus:
        saved, dropped = self.try_chord(way)
        for unit in self.units(way.opens) & self.step_for.keys():
            self.step_for.pop(unit).units.remove(unit)
        self.uses.update(way.mines)
        for step, clicks in dropped:
            self.uses.subtract(step.flags or ())
            self.replace_by_reveals(step, clicks)
        return Surplus(Kind.MISSED_CHORDS, saved, way)
