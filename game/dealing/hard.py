"""Dealing hard boards: logic clears them, and clues taken one or two at a time do not.

A deal is solved by the cheap rules of `bitboard`, and the odds are counted only at a *stop*, where those
rules end. A *hard stop* is one where the odds prove a safe square and no pair of clues does.

Most deals with a hard stop come to a guess later. Rather than lose the work, they are repaired, moving only
mines that no number touched at the hard stop. The player then comes to the very same position.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from random import Random
from typing import NamedTuple

import numpy as np

from ..core.grid import Mask, Square, count_neighbors, neighbor_offsets
from ..core.progress import Report
from ..core.rules import Level, Rules
from ..solver.grades import safe_by_pairs
from ..solver.odds.first_pass import Constraint
from ..solver.odds.fronts import split
from ..solver.odds.sweep import sweep
from ..solver.odds.weights import SHORT_SPAN, span_of, weigh
from .bitboard import Bitboards, pack
from .layouts import BATCH_SQUARES, is_no_worse, random_layouts
from .repair import Repair, round_budget

DEALS = 1000  # of each kind, before the next is tried
SWEEP_LIMIT = 1500  # for one front; far below what a hint may use, so hints prove whatever the dealer does
ODDS_ROUNDS = 20  # what counting the odds is charged, in rounds of the rules
SMALL_REPAIR = 200  # rounds; on a board that is mostly solvable, a new deal is quicker than a longer repair
REPAIRS = 10  # share a small board's work, since the mines that must stay can make one hopeless
CROWDED = 0.22  # the share of mines at which hard stops are common
REACHES = (6, 4, 3, 2)  # of the crowded patch; the fewer the mines, the closer they must lie to make a stop


class _HardStop(NamedTuple):
    opened: int
    unknown: int  # once the odds have decided what they can
    movable: int  # those of the unknown squares that no number touched


def deal_hard(
    rules: Rules,
    boards: Bitboards,
    first: Square,
    spared: Mask,
    random: "np.random.Generator",
    report: Report,
) -> int | None:
    """A hard layout, or None if the work runs out."""
    start, last_round = boards.bit(first), round_budget(rules)
    small, mostly_solvable = rules.squares <= BATCH_SQUARES, is_no_worse(rules, Level.EXPERT)
    repair_rounds = SMALL_REPAIR if mostly_solvable else last_round // REPAIRS if small else last_round
    uniform = islice(random_layouts(rules.mines, spared, random), DEALS if small else 0)
    for mines in chain(uniform, _crowded_layouts(rules, first, spared, random)):
        if boards.rounds >= last_round:
            break
        if mostly_solvable and boards.has_fifty_fifty(mines, start):
            continue
        # A large board's second stop may have thousands of fronts, too many to count again and again.
        for stop in islice(_hard_stops(boards, mines, start), None if small else 1):
            if _is_repairable(boards, mines, stop) and boards.rounds < last_round:
                repair = Repair(boards, stop.unknown, stop.movable, Random(random.bytes(8)))
                if repaired := repair.run(mines, min(boards.rounds + repair_rounds, last_round), report):
                    return repaired
                break
    return None


def _hard_stops(boards: Bitboards, mines: int, start: int) -> Iterator[_HardStop]:
    """Play the layout by logic, until it is cleared or needs a guess."""
    unknown = boards.everything ^ start
    while (unknown := boards.deduce(mines, unknown)) & ~mines:
        boards.rounds += ODDS_ROUNDS
        opened = boards.everything ^ (unknown | mines)
        clues, touched = _clues(boards, mines, unknown), boards.around(opened)
        certain = _certain(clues, unknown & ~touched, (unknown & mines).bit_count())
        if not certain & ~mines:
            return
        if by_pairs := safe_by_pairs(clues):  # the cheap rules lack the diagonal pairs
            unknown ^= _bits(by_pairs)
        else:
            unknown ^= certain
            yield _HardStop(opened, unknown, unknown & ~touched)


def _clues(boards: Bitboards, mines: int, unknown: int) -> list[Constraint]:
    """What the open squares say of the unknown ones. A cell here is the index of a bit."""
    stride, clues = boards.stride, {}
    block = 7 | 7 << stride | 7 << 2 * stride
    left = (boards.everything ^ (unknown | mines)) & boards.around(unknown)
    unknown, mines = unknown << stride + 1, mines << stride + 1  # so a block begins at its clue's own bit
    while left:
        cell = left.bit_length() - 1
        left ^= 1 << cell
        near = unknown >> cell & block
        clues[tuple([cell + step for step in _steps(near, stride)])] = (mines >> cell & near).bit_count()
    return list(clues.items())


@lru_cache(maxsize=512)
def _steps(block: int, stride: int) -> list[int]:
    """From the middle of a 3 x 3 block to each of its set bits."""
    return [step for step in neighbor_offsets(stride) if block >> step + stride + 1 & 1]


def _certain(clues: list[Constraint], untouched: int, mines_left: int) -> int:
    """The squares that the clues and the mine count decide, or none if the fronts are too hard to count.

    These are the steps of `odds`, less the reading of a position, which would take as long again.
    """
    fronts = split(clues)
    tallies = [tally for front in fronts if (tally := sweep(front, SWEEP_LIMIT).tally)]
    if len(tallies) < len(fronts) or span_of(tallies) > SHORT_SPAN:
        return 0
    weighed = weigh(tallies, untouched.bit_count(), mines_left)
    assert weighed, "the layout itself fits"
    certain = untouched if weighed[1] in (0, 1) else 0
    for front, tally, weights in zip(fronts, tallies, weighed[0], strict=True):
        for box, chance in zip(front.boxes, tally.chances(weights), strict=True):
            if chance in (0, 1):
                certain |= _bits(box)
    return certain


def _bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def _is_repairable(boards: Bitboards, mines: int, stop: _HardStop) -> bool:
    """Whether the squares that must stay as they are can be solved, given all the others."""
    return not boards.deduce(mines, stop.unknown ^ stop.movable) & ~mines


def _crowded_layouts(
    rules: Rules, first: Square, spared: Mask, random: "np.random.Generator"
) -> Iterator[int]:
    """Layouts with a hard stop in a *patch* around the first square, which gets more mines if it needs them.

    They serve boards that are too sparse to have a stop by chance, or too large to be dealt again and again.
    """
    for reach in REACHES:
        top, left = max(first[0] - reach, 0), max(first[1] - reach, 0)
        patch = np.s_[top : first[0] + reach + 1, left : first[1] + reach + 1]
        outside = np.ones(rules.shape, np.bool_)
        outside[patch] = False
        elsewhere, room = np.flatnonzero(outside), int(np.count_nonzero(~spared[patch]))
        share = max(CROWDED, rules.mines / (room + len(elsewhere)))
        inside = max(min(round(share * room), rules.mines), rules.mines - len(elsewhere))
        boards = Bitboards(*spared[patch].shape)
        start = boards.bit((first[0] - top, first[1] - left))
        rim = pack(count_neighbors(outside)[patch] > 0)  # its numbers depend on the rest of the board
        for mines in islice(random_layouts(inside, spared[patch], random), DEALS):
            if (stop := next(_hard_stops(boards, mines, start), None)) and not stop.opened & rim:
                layout = np.zeros(rules.shape, np.bool_)
                layout[patch] = boards.unpack(mines)
                layout.flat[random.choice(elsewhere, rules.mines - inside, replace=False)] = True
                yield pack(layout)
