"""A beam search that takes or passes over each candidate in turn, keeping only the most promising states.

A *state* is all that the choices so far mean for those to come: which mines and units are *done* (flagged or
cleared) among those that a later candidate touches, and for each group the later candidates that it links
to. Choices that lead to one state are merged, so the search is exact while the beam has room for them all.

A state's *score* is the clicks that it would take with no more chords, corrected by what later ones are
likely to make of it: they may share its flags, join its groups, or clear the same units anyway. Scores are
whole numbers and no two states tie, so every machine finds the same set. Sets are the bits of an integer.
"""

from collections.abc import Callable
from functools import cache, partial
from operator import itemgetter
from typing import NamedTuple

from ..core.grid import Square
from ..core.progress import Report
from .candidates import Candidate, Candidates

CLICK = 100  # in a score. The figures below are hundredths too, and were tuned on random Expert boards.
# The most that a correction comes to, with many candidates to come.
MINE_LIMIT, UNIT_LIMIT, GROUP_LIMIT = 90, 95, 60

Groups = tuple[int, ...]
State = tuple[int, Groups]


class Touch(NamedTuple):
    """A mine or unit of one candidate, with what it adds to a score."""

    bit: int
    clicks: int  # for getting it done
    correction_before: int  # while it is done; this is 0 once no candidate is left to touch it
    correction_after: int


def cheapest_chords(found: Candidates, width: int, report: Report) -> set[Square]:
    bit_of = {number: 1 << index for index, number in enumerate(found)}
    chances = [_chance(candidate) for candidate in found.values()]

    @cache
    def group_score(links: int) -> int:
        if not links:
            return CLICK
        first = links & -links
        without = CLICK - group_score(links ^ first)
        return CLICK - _correction(without, chances[first.bit_length() - 1], GROUP_LIMIT)

    beam: list[tuple[State, tuple[int, int]]] = [((0, ()), (0, 0))]  # each with its score and chords
    for index, (candidate, touches) in enumerate(zip(found.values(), _touches(found), strict=True)):
        report(index / len(found))
        bit = 1 << index
        later_links = sum(bit_of[link] for link in candidate.links if bit_of[link] > bit)
        touched = sum(touch.bit for touch in touches)
        kept = ~sum(touch.bit for touch in touches if not touch.correction_after)
        regroup = cache(partial(_regroup, bit, later_links, group_score))
        rescore = cache(partial(_rescore, touches))
        best: dict[State, tuple[int, int]] = {}
        for (done, groups), (score, chords) in beam:
            passed_groups, passed_change, taken_groups, taken_change = regroup(groups)
            passing, taking = rescore(done & touched)
            state, way = (done & kept, passed_groups), (score + passed_change + passing, chords)
            if way < best.setdefault(state, way):
                best[state] = way
            state, way = (
                ((done | touched) & kept, taken_groups),
                (score + taken_change + taking, chords | bit),
            )
            if way < best.setdefault(state, way):
                best[state] = way
        beam = sorted(best.items(), key=itemgetter(1))[:width]
    _, (_, chords) = beam[0]
    return {number for number in found if chords & bit_of[number]}


def _chance(candidate: Candidate) -> int:
    """Roughly how likely it is to be taken."""
    return min(max(11 * len(candidate.units) - 12 * len(candidate.mines) - 4, 8), 100)


def _correction(without: int, chance: int, limit: int) -> int:
    """One more candidate takes a correction part of the way to its limit."""
    return without + (limit - without) * chance // 100


def _touches(found: Candidates) -> list[list[Touch]]:
    bits: dict[Square, int] = {}
    corrections: dict[Square, int] = {}
    backward = []
    for candidate in reversed(found.values()):
        touches = []
        for square in candidate.mines | candidate.units:
            clicks, limit = (CLICK, -MINE_LIMIT) if square in candidate.mines else (-CLICK, UNIT_LIMIT)
            after = corrections.get(square, 0)
            corrections[square] = _correction(after, _chance(candidate), limit)
            touches.append(Touch(bits.setdefault(square, 1 << len(bits)), clicks, corrections[square], after))
        backward.append(touches)
    return backward[::-1]


def _rescore(touches: list[Touch], done: int) -> tuple[int, int]:
    """What mines and units add to the score if the candidate is passed over, and if it is taken."""
    passing, taking = 0, CLICK
    for bit, clicks, before, after in touches:
        if done & bit:
            passing += after - before
        else:
            taking += clicks + after
    return passing, passing + taking


def _regroup(
    bit: int, links: int, score: Callable[[int], int], groups: Groups
) -> tuple[Groups, int, Groups, int]:
    """The groups and their change in score if the candidate is passed over, and the same if it is taken."""
    passed, taken, passing, taking = [], [], 0, 0
    for group in groups:
        if group & bit:
            rest = group ^ bit
            links |= rest
            passing += score(rest) - score(group)
            taking -= score(group)
            if rest:
                passed.append(rest)
        else:
            passed.append(group)
            taken.append(group)
    if links:
        taken.append(links)
    return tuple(sorted(passed)), passing, tuple(sorted(taken)), taking + score(links)
