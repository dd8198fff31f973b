"""Reasoning from a *group* of clues at once, perhaps with the mine count, where pairs are not enough.

A group proves a fact if no layout fits both the group and the opposite of that fact.
"""

from typing import NamedTuple

from ..odds.fronts import split
from ..odds.sweep import sweep
from .deductions import Clue, Facts, Reasoner

SWEEP_LIMIT = 100_000
CLUE_WORK = 20  # what setting up a clue costs, in states of a sweep


class MineCount(NamedTuple):
    """The whole board's mines, and the covered squares that they lie among."""

    mines: int
    covered: int


class ClueGroup(NamedTuple):
    clues: list[Clue]
    mine_count: MineCount | None = None


class Prover:
    """Answers within a work budget. Once that is spent it proves nothing more."""

    budget = 1_000_000  # for each part of a search, in the units of `odds`

    def proves(self, group: ClueGroup, facts: Facts, cell: int, mine: bool) -> bool:
        totals = self.totals(group, facts | {cell: not mine})
        if totals is None:
            return False
        return not (totals >> group.mine_count.mines & 1 if group.mine_count else totals)

    def totals(self, group: ClueGroup, facts: Facts) -> int | None:
        """An integer with bit k set if k mines in all can fit, or None if the budget does not reach."""
        self.budget -= CLUE_WORK * len(group.clues) + len(facts) // CLUE_WORK + 1
        if self.budget < 0:
            return None
        left = [(tuple(sorted(clue.unknown(facts))), clue.wants(facts)) for clue in group.clues]
        if not all(0 <= wanted <= len(cells) for cells, wanted in left):
            return 0
        totals, settled = 1 << sum(facts.values()), len(facts)
        for front in split([clue for clue in left if clue[0]]):
            swept = sweep(front, SWEEP_LIMIT)
            self.budget -= swept.work
            if not (tally := swept.tally):
                return None
            totals = tally.added_to(totals)
            settled += sum(map(len, front.boxes))
        return _add_up_to(totals, group.mine_count.covered - settled) if group.mine_count else totals

    def nearby_group(self, reasoner: Reasoner, cell: int, mine: bool) -> ClueGroup | None:
        """A small group that proves the fact without the count: widen a circle until it does, then trim."""
        linked = linked_clues(reasoner, cell)
        size = 0
        while size < len(linked):
            size = 2 * size + 4
            if self.proves(group := ClueGroup(linked[:size]), reasoner.facts, cell, mine):
                return self.trimmed(group, reasoner.facts, cell, mine)
        return None

    def trimmed(self, group: ClueGroup, facts: Facts, cell: int, mine: bool) -> ClueGroup:
        """The group less every clue that the proof can spare, the last ones first."""
        for clue in reversed(group.clues):
            if self.budget < 0:
                break
            smaller = ClueGroup([other for other in group.clues if other is not clue], group.mine_count)
            if self.proves(smaller, facts, cell, mine):
                group = smaller
        return group


def linked_clues(reasoner: Reasoner, cell: int) -> list[Clue]:
    """The clues joined to a cell through unknown squares, nearest first."""
    linked = list(reasoner.touching.get(cell, []))
    seen = set(linked)
    for clue in linked:
        fresh = [other for other in reasoner.overlapping(clue) if other not in seen]
        seen.update(fresh)
        linked += fresh
    return linked


def _add_up_to(totals: int, most: int) -> int:
    """The totals with any amount from 0 to `most` added, doubling the range that is covered each time."""
    covered = 0
    while covered < most:
        step = min(covered + 1, most - covered)
        totals |= totals << step
        covered += step
    return totals
