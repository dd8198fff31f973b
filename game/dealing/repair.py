"""Repairing a deal: solve it as far as it goes, move mines from where it is stuck, and go on."""

from random import Random

from ..core.progress import Report
from ..core.rules import Rules
from .bitboard import Bitboards

REPAIR_WORK = 4_000_000_000  # squares swept by the rules
ROUND_OVERHEAD = 80_000  # the squares that each round is charged on top, so that small boards give up soon
# Solving spreads a square or two a round, so a huge board needs thousands of rounds however easy it is. Up to
# this share of mines it gets them; a denser one may well be hopeless, and is better refused soon.
PROMISED_DENSITY = 0.2
ROUNDS_PER_SIDE = 60  # for each square of the shorter side
MOVED_ONE_IN = 16  # of the mines in the way; moving more at once is quicker, but disturbs the deal more
PATIENCE = 3  # moves that decide nothing, before going back
KEPT_STOPS = 100  # bounds the memory on huge boards


def round_budget(rules: Rules) -> int:
    """The rounds of the rules after which dealing gives up."""
    rounds = REPAIR_WORK // (rules.squares + ROUND_OVERHEAD)
    if rules.mines <= PROMISED_DENSITY * rules.squares:
        return max(rounds, ROUNDS_PER_SIDE * min(rules.shape))
    return rounds


class Repair:
    """Moves mines until a layout is solvable.

    A rule looks only at the squares that it decides and at those decided before. So moving mines among
    the unknown squares spoils no deduction made so far, and solving goes on from where it stopped. When the
    unknown squares leave no room for that, it goes back to an earlier stop, where more were unknown.
    """

    def __init__(self, boards: Bitboards, unknown: int, allowed: int, random: Random) -> None:
        """Solving starts with `unknown`. Mines move only from and to the squares that are `allowed`."""
        self.boards, self.allowed, self.random = boards, allowed, random
        self.stops = [unknown]  # what was unknown each time that solving stopped

    def run(self, mines: int, last_round: int, report: Report) -> int | None:
        """A solvable layout made from `mines`, or None if the work runs out or no mine can move."""
        boards, stops = self.boards, self.stops
        fruitless = setbacks = 0
        while (stuck := boards.deduce(mines, stops[-1], last_round)) & ~mines:
            if boards.rounds == last_round:
                return None
            fruitless = fruitless + 1 if stuck == stops[-1] else 0
            if not fruitless:
                stops.append(stuck)
                del stops[1:-KEPT_STOPS]
            # The number of rounds left is unknown: the last few squares may take most of them.
            report(boards.rounds / (boards.rounds + boards.rows + boards.stride))
            if not (leaving := self._in_the_way(mines, stuck)):
                return None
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
        boards, movable = self.boards, mines & self.allowed
        candidates = stuck & movable & boards.around(boards.everything ^ (stuck | mines))
        if not candidates:
            wall = movable & ~stuck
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
