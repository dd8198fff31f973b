"""Dealing boards that can be finished from the first click without a guess.

Where solvable boards are common, *re-deal* until one comes up, which favours none of them. Where they are
too rare for that, *repair* one deal: solve it as far as it goes, move mines from where it is stuck, go on.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np

from ..core.deal import spared_squares
from ..core.errors import GameError
from ..core.grid import Mask, Square
from ..core.plural import fill
from ..core.progress import Report, unreported
from ..core.rules import Level, Rules
from .bitboard import Bitboards, pack, pack_each

BATCH_SQUARES = 4000  # layouts are drawn several at a time, since a numpy call costs more than its work
REDEALS = 1000  # Expert from a corner, the worst standard case, needs more less than once in 10**15
REPAIR_WORK = 4_000_000_000  # squares swept by the rules
ROUND_OVERHEAD = 80_000  # the squares that each round is charged on top, so that small boards give up soon
# Solving spreads a square or two a round, so a huge board needs thousands of rounds however easy it is. Up to
# this share of mines it gets them; a denser one may well be hopeless, and is better refused soon.
PROMISED_DENSITY = 0.2
ROUNDS_PER_SIDE = 60  # for each square of the shorter side
MOVED_ONE_IN = 16  # of the mines in the way; moving more at once is quicker, but disturbs the deal more
PATIENCE = 3  # moves that decide nothing, before going back
KEPT_STOPS = 100  # bounds the memory on huge boards


class NoBoardFound(GameError):
    """No solvable board turned up within the work budget."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.rules = rules

    def __str__(self) -> str:
        text = (
            "found no {rules.rows} by {rules.columns} board with {rules.mines} {rules.mines:mine|mines} "
            "that needs no guess; try {rules.mines:a larger board|fewer mines}"
        )
        return fill(text, rules=self.rules)


def deal_no_guess(
    rules: Rules, first: Square, random: "np.random.Generator", report: Report = unreported
) -> Mask:
    """A layout that clues taken one or two at a time solve from `first`.

    A lone number proves nothing, so `first` gets an opening even when the rules promise only a safe square.
    """
    spared = spared_squares(replace(rules, opening=True), first)
    boards = Bitboards(*rules.shape)
    start = 1 << first[0] * boards.stride + first[1]
    layouts = _random_layouts(rules, spared, random)
    if rules.squares <= BATCH_SQUARES and _rarity(*rules.size) <= _rarity(*Level.EXPERT.value):
        for mines in islice(layouts, REDEALS):
            if not boards.has_fifty_fifty(mines, start) and boards.solvable(mines, start):
                return boards.unpack(mines)
    repair = _Repair(boards, start, pack(~spared), Random(random.bytes(8)))
    last_round = boards.rounds + _repair_rounds(rules)
    if (repaired := repair.run(next(layouts), last_round, report)) is None:
        raise NoBoardFound(rules)
    return boards.unpack(repaired)


def _repair_rounds(rules: Rules) -> int:
    rounds = REPAIR_WORK // (rules.squares + ROUND_OVERHEAD)
    if rules.mines <= PROMISED_DENSITY * rules.squares:
        return max(rounds, ROUNDS_PER_SIDE * min(rules.shape))
    return rounds


def _rarity(rows: int, columns: int, mines: int) -> float:
    """Grows with the number of places where a deal may get stuck: a mine with a few others close by."""
    return mines * (mines / (rows * columns)) ** 3


def _random_layouts(rules: Rules, spared: Mask, random: "np.random.Generator") -> Iterator[int]:
    """Uniform layouts without end: every square draws a key, and the lowest keys are the mines."""
    count = max(BATCH_SQUARES // rules.squares, 1)
    while True:
        keys = random.random((count, rules.squares))
        keys[:, spared.ravel()] = 2
        lowest_safe = np.partition(keys, rules.mines)[:, rules.mines, np.newaxis]
        for mines in pack_each((keys < lowest_safe).reshape(count, *rules.shape)):
            if mines.bit_count() == rules.mines:  # not so if two keys tie
                yield mines


class _Repair:
    """Moves mines until a layout is solvable.

    A rule looks only at the squares that it decides and at those decided before. So moving mines among
    the unknown squares spoils no deduction made so far, and solving goes on from where it stopped. When the
    unknown squares leave no room for that, it goes back to an earlier stop, where more were unknown.
    """

    def __init__(self, boards: Bitboards, start: int, allowed: int, random: Random) -> None:
        self.boards, self.allowed, self.random = boards, allowed, random
        self.stops = [boards.everything ^ start]  # what was unknown each time that solving stopped

    def run(self, mines: int, last_round: int, report: Report) -> int | None:
        """A solvable layout made from `mines`, or None if the work runs out."""
        boards, stops = self.boards, self.stops
        fruitless = setbacks = 0
        while (stuck := boards.deduce(mines, stops[-1], last_round)) & ~mines:
            if boards.rounds == last_round:
                return None
            fruitless = fruitless + 1 if stuck == stops[-1] else 0
            if not fruitless:
                stops.append(stuck)
                del stops[1:-KEPT_STOPS]
            # Nobody knows how many rounds are left: the last few squares may take most of them.
            report(boards.rounds / (boards.rounds + boards.rows + boards.stride))
            leaving = self._in_the_way(mines, stuck)
            elsewhere = self.allowed & ~(mines | boards.around(leaving))
            if fruitless > PATIENCE or leaving & ~stuck or not stuck & elsewhere:
                fruitless, setbacks = 0, setbacks + 1
                del stops[max(len(stops) - setbacks, 1) :]
                while len(stops) > 1 and (leaving & ~stops[-1] or not stops[-1] & elsewhere):
                    stops.pop()
            arriving = self._some(stops[-1] & elsewhere or self.allowed & ~mines, leaving.bit_count())
            mines ^= self._some(leaving, arriving.bit_count()) | arriving
        return mines

    def _in_the_way(self, mines: int, stuck: int) -> int:
        """Some of the unknown mines that touch a number or, failing that, of those that wall the rest in."""
        boards = self.boards
        candidates = stuck & mines & boards.around(boards.everything ^ (stuck | mines))
        if not candidates:
            wall = mines & ~stuck
            candidates = wall & boards.around(stuck & ~mines) or wall & boards.around(stuck)
        return self._some(candidates, 1 + candidates.bit_count() // MOVED_ONE_IN)

    def _some(self, bits: int, count: int) -> int:
        """`count` of the set bits, or all if there are no more, chosen evenly by tossing a coin for each."""
        chosen, size = 0, bits.bit_length()
        if bits.bit_count() <= count:
            return bits
        while count:
            heads = bits & self.random.getrandbits(size)
            if (tossed := heads.bit_count()) > count:
                bits = heads
            else:
                chosen, bits, count = chosen | heads, bits ^ heads, count - tossed
        return chosen
