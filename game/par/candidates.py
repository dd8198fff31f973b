"""The chords worth trying in one part of the board, while those outside it stay as they are."""

from collections.abc import Iterable
from typing import NamedTuple

from ..core.grid import Square, neighbors
from .cost import CostModel


class Candidate(NamedTuple):
    mines: set[Square]  # those that it needs, and no fixed chord does
    units: set[Square]  # those that it clears, and no fixed chord does
    links: set[Square]  # the candidates that it would be in a group with, itself included


Candidates = dict[Square, Candidate]


def candidates(model: CostModel, numbers: Iterable[Square], fixed: set[Square]) -> Candidates:
    """They keep the order of `numbers`, and some cheapest set consists of them alone.

    A group of fixed chords counts as an opening, named by its first chord. Like one, it takes a click unless
    a candidate reaches it, and it links all that do.
    """
    flagged, left = model.flags(fixed), model.units_left(fixed)
    opening_of = {opening: opening for opening in model.openings}
    for group in model.groups(fixed):
        for chord in group:
            opening_of |= dict.fromkeys([chord, *model.units_cleared[chord] & model.openings], group[0])
    found: Candidates = {}
    rims: dict[Square, set[Square]] = {}
    for number in numbers:
        around, cleared = set(neighbors(number, model.shape)), model.units_cleared[number]
        openings = {opening_of[each] for each in around & fixed | cleared & model.openings}
        found[number] = Candidate(model.mines_beside[number] - flagged, cleared & left | openings, around)
        for opening in openings:
            rims.setdefault(opening, set()).add(number)
    for number, (_, units, links) in found.items():
        links.intersection_update(found)
        links.update([number], *(rims.get(unit, ()) for unit in units))
    while _drop_needless(found):
        pass
    return found


def _drop_needless(found: Candidates) -> bool:
    before = len(found)
    for number, (mines, units, links) in list(found.items()):
        others = links - {number}
        rivals = (found[other] for other in others)
        outdone = any(
            units <= rival.units and mines >= rival.mines and links <= rival.links for rival in rivals
        )
        # With no flag to place, a chord still costs its own click, and that of its group.
        if outdone or not _can_save(3, units, others, found):
            del found[number]
            for other in others:
                found[other].links.remove(number)
    return len(found) < before


def _can_save(clicks: int, units: set[Square], links: set[Square], found: Candidates) -> bool:
    """A chord saves a click for each group that it joins, and for each unit that those do not clear."""
    return len(units) >= clicks or any(
        _can_save(clicks - 1, units - found[other].units, links - found[other].links, found)
        for other in links
    )
