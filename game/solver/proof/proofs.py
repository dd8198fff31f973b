"""The search for the simplest proof: single clues, then pairs, then a group, then the mine count.

A flag is never trusted. One that is provably right is *given*, so the player is not told what they know.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...core.grid import Cells, Mask, Square, cell_of, count_neighbors, neighbor_offsets, pad, square_of
from ...core.position import Position
from .deductions import NO_CLUE, Clue, Facts, Inference, Reasoner, replay
from .groups import ClueGroup, MineCount, Prover
from .patterns import Pattern, find_pattern
from .suppositions import LONGEST, Refutation, Sum, refute, unknown_squares

MOST_CLUES = 12_000  # on a huge board, only this many around the square in question are read
MOST_GROUPS = 8  # how many squares get a group, for the smallest to be chosen from
MOST_COUNTS = 3  # the same, with the mine count
LONGEST_LEAD = 8  # a longer chain before a group is folded into it: nobody would read it
LONGEST_PRUNED = 60


class Proof(NamedTuple):
    """Perhaps many `plain` mines at one go, then a chain, then perhaps a group with what it `found`."""

    chain: list[Inference]
    group: ClueGroup | None
    found: Facts
    plain: Sequence[Inference] = ()  # numbers that have only as many covered squares as mines
    pattern: Pattern | None = None  # that the group forms
    refutation: Refutation | None = None  # of the opposite of what the group found, if one is short
    by_sum: bool = False  # its ending alone proves all that is found, with nothing supposed


class ClueMap:
    """A position as cells and clues, seen from one square."""

    def __init__(
        self, position: Position, proven_flags: Mask, center: Square, trusted: Mask | None = None
    ) -> None:
        """With `trusted`, the numbers on those squares are all the evidence: the mine count is none."""
        covered = position.covered
        numbers = ~covered if trusted is None else trusted & ~covered
        self.position = position
        self.stride: int = covered.shape[1] + 2
        self.center = self.cell(center)
        self.mine_count = (
            MineCount(position.mines, int(np.count_nonzero(covered))) if trusted is None else None
        )
        self.given: Facts = dict.fromkeys(np.flatnonzero(pad(proven_flags)).tolist(), True)
        self.all_clues = np.flatnonzero(pad(numbers & (count_neighbors(covered & ~proven_flags) > 0)))
        cells = self.nearest(self.all_clues, MOST_CLUES)
        around = cells[:, np.newaxis] + neighbor_offsets(self.stride)
        around *= pad(covered)[around]  # an open neighbor becomes cell 0, which is off the board
        rows = zip(cells.tolist(), pad(position.tiles)[cells].tolist(), around.tolist(), strict=True)
        self.clues = [Clue(cell, number, frozenset(filter(None, near))) for cell, number, near in rows]

    @cached_property
    def by_cell(self) -> dict[int, Clue]:
        return {clue.cell: clue for clue in self.clues}

    def cell(self, square: Square) -> int:
        return cell_of(square, self.stride)

    def square(self, cell: int) -> Square:
        return square_of(cell, self.stride)

    def distance(self, cell: int) -> int:
        (row, column), (center_row, center_column) = self.square(cell), self.square(self.center)
        return (row - center_row) ** 2 + (column - center_column) ** 2

    def nearest(self, cells: Cells, most: int) -> Cells:
        rows, columns = np.divmod(cells, self.stride)
        distances = (rows - self.center // self.stride) ** 2 + (columns - self.center % self.stride) ** 2
        nearest: Cells = cells[distances.argsort(kind="stable")[:most]]
        return nearest


def prove_by_rules(
    clue_map: ClueMap, reasoner: Reasoner, is_goal: Callable[[int, bool], bool]
) -> Proof | None:
    """The shortest chain of the first wave that reaches a goal, and of those the nearest."""
    while wave := reasoner.wave():
        ends = [(end, cell) for end in wave for cell, mine in end.found.items() if is_goal(cell, mine)]
        if ends:
            chains = [([*reasoner.chain(end.premises), end], cell) for end, cell in ends]
            chain, goal = min(chains, key=lambda each: _effort(clue_map, *each))
            chain = _shortened(clue_map, chain, goal)
            return _by_long_pattern(clue_map, chain, is_goal) or Proof(chain, None, chain[-1].found)
    return None


def _effort(clue_map: ClueMap, chain: list[Inference], goal: int) -> tuple[int, ...]:
    """Pairs that lie far apart or on a slant are harder to see than neighbors."""
    pairs = [abs(step.high.cell - step.low.cell) for step in chain if len(step.clues) == 2]
    awkward = sum(gap not in (1, clue_map.stride) for gap in pairs)
    return len(pairs), len(chain), awkward, clue_map.distance(goal)


def _shortened(clue_map: ClueMap, chain: list[Inference], goal: int) -> list[Inference]:
    return _pruned(chain, clue_map.given, lambda facts: goal in facts)


def _by_long_pattern(
    clue_map: ClueMap, chain: list[Inference], is_goal: Callable[[int, bool], bool]
) -> Proof | None:
    """The proof that ends in a whole 1-2-1 or 1-2-2-1, if the chain's last pair starts one with a goal."""
    pairs = [index for index, step in enumerate(chain) if len(step.clues) == 2]
    if not pairs:
        return None
    pair, lead = chain[pairs[-1]], chain[: pairs[-1]]

    def match(facts: Facts) -> tuple[Pattern, list[Clue]] | None:
        found = find_pattern(pair, facts, clue_map.by_cell, clue_map.stride)
        return found if found and len(found[1]) > 2 else None

    if not (matched := match(replay(lead, clue_map.given)[1])):
        return None
    pattern, line = matched
    lead = _pruned(lead, clue_map.given, lambda facts: match(facts) == matched)
    reasoner = Reasoner(line, replay(lead, clue_map.given)[1])
    while reasoner.wave():
        pass
    found = {cell: mine for cell, mine in reasoner.facts.items() if cell not in reasoner.given}
    # Several numbers together may prove all that without the lead, which would then be an idle step.
    prover, group = Prover(), ClueGroup(line)
    needed = _pruned(
        lead, clue_map.given, lambda facts: all(prover.proves(group, facts, *each) for each in found.items())
    )
    if needed != lead or not any(is_goal(*each) for each in found.items()):
        return None
    return Proof(lead, group, found, pattern=pattern)


def prove_by_group(clue_map: ClueMap, reasoner: Reasoner, goals: list[int], mine: bool) -> Proof | None:
    """Prove one of the `goals`, which come nearest first, once the reasoner's rules are spent."""
    prover = Prover()
    groups: list[tuple[ClueGroup, int]] = []
    for goal in goals:
        if len(groups) < MOST_GROUPS and (group := prover.nearby_group(reasoner, goal, mine)):
            groups.append((group, goal))
    if not groups and goals:
        # A square that touches no clue has the plainest argument: the numbers use up the mines.
        untouched = [goal for goal in goals if goal not in reasoner.touching]
        group = ClueGroup(
            [clue for clue in clue_map.clues if clue.unknown(reasoner.facts)], clue_map.mine_count
        )
        prover = Prover()
        for goal in untouched[:1] or goals[:MOST_COUNTS]:
            if prover.proves(group, reasoner.facts, goal, mine):
                groups.append((prover.trimmed(group, reasoner.facts, goal, mine), goal))
    smallest = min((len(group.clues) for group, _ in groups), default=0)
    leads = [_lead_up(clue_map, reasoner, *each, mine) for each in groups if len(each[0].clues) == smallest]
    return min((_by_lead(clue_map, lead, goals, mine) for lead in leads), key=_group_effort, default=None)


def _by_lead(clue_map: ClueMap, lead: _Lead, goals: list[int], mine: bool) -> Proof:
    """The proof claims only what its refutation shows, so that none of it must be taken on trust."""
    plain, chain, group, goal = lead
    facts = replay([*plain, *chain], clue_map.given)[1]
    if not (refutation := refute(group, facts | {goal: not mine})):
        return Proof(chain, group, dict.fromkeys(_also_proven(group, facts, goal, goals, mine), mine), plain)
    if isinstance(total := refutation.ending, Sum) and not refutation.chain and total.too_many != mine:
        counted = unknown_squares(total.clues, facts)
        if goal not in counted:
            found = {cell: mine for cell in goals if cell not in counted and cell not in facts}
            return Proof(chain, group, found, plain, refutation=refutation, by_sum=True)
    return Proof(chain, group, {goal: mine}, plain, refutation=refutation)


def _group_effort(proof: Proof) -> tuple[int, int]:
    assert proof.group
    walk = proof.refutation.length if proof.refutation else 2 * LONGEST
    return walk + len(proof.chain), len(proof.group.clues)


class _Lead(NamedTuple):
    plain: list[Inference]
    chain: list[Inference]
    group: ClueGroup
    goal: int


def _lead_up(clue_map: ClueMap, reasoner: Reasoner, group: ClueGroup, goal: int, mine: bool) -> _Lead:
    """What a group needs before it. A chain that is too long even without its plain mines joins the group."""

    def suffices(facts: Facts) -> bool:
        return prover.proves(group, facts, goal, mine)

    prover = Prover()
    if group.mine_count:
        chain = reasoner.chain(reasoner.facts)  # all of it, so that few mines are left to count
    else:
        touched = [cell for clue in group.clues for cell in clue.covered]
        chain = _pruned(reasoner.chain(touched), clue_map.given, suffices)
        if len(chain) <= LONGEST_LEAD:
            return _Lead([], chain, group, goal)
    plain, given = replay(
        [step for step in chain if step.low is NO_CLUE and not step.premises], clue_map.given
    )
    chain = _pruned(replay(chain, given)[0], given, suffices)
    if len(chain) > LONGEST_LEAD:
        clues = dict.fromkeys(group.clues + [clue for inference in chain for clue in inference.clues])
        chain, group = [], Prover().trimmed(ClueGroup(list(clues), group.mine_count), given, goal, mine)
    unaided, facts = replay(chain, clue_map.given)
    if Prover().proves(group, facts, goal, mine):
        return _Lead([], unaided, group, goal)
    return _Lead(plain, chain, group, goal)


def _also_proven(group: ClueGroup, facts: Facts, goal: int, goals: list[int], mine: bool) -> list[int]:
    """The goal, and the others that the same group proves. Those that it does not touch are all alike."""
    prover = Prover()
    touched = {cell for clue in group.clues for cell in clue.covered}
    proven = [cell for cell in goals if cell in touched and prover.proves(group, facts, cell, mine)]
    untouched = [cell for cell in goals if cell not in touched]
    if goal not in touched or (untouched and prover.proves(group, facts, untouched[0], mine)):
        proven += untouched
    return [goal, *proven]


def _pruned(chain: list[Inference], given: Facts, suffices: Callable[[Facts], bool]) -> list[Inference]:
    """The chain without the inferences that its purpose can do without."""
    for index in reversed(range(len(chain) if len(chain) <= LONGEST_PRUNED else 0)):
        shorter = chain[:index] + chain[index + 1 :]
        if suffices(replay(shorter, given)[1]):
            chain = shorter
    return replay(chain, given)[0]
