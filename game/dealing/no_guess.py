"""Dealing boards that can be finished from the first click without a guess.

Where solvable boards are common, *re-deal* until one comes up, which favors none of them. Where they are
too rare for that, *repair* one deal. Hard boards take more than that, and have a module of their own.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np

from ..core.deal import spared_squares
from ..core.errors import GameError
from ..core.grid import Mask, Square
from ..core.progress import Report, unreported
from ..core.rules import Grade, Level, Rules
from ..core.text import tr_n
from . import hard
from .bitboard import Bitboards, pack, pack_each
from .layouts import batch_size, draw_layouts, is_no_worse, random_layouts
from .repair import Repair, round_budget
from .stack import solvable_each

REDEALS = 1000  # Expert from a corner, the worst standard case, needs more less than once in 10**15
MANY = 40  # boards; fewer are quicker dealt one by one
_LAST_REDEALT = {Grade.GENTLE: Level.INTERMEDIATE, Grade.STANDARD: Level.EXPERT}


def deal_no_guess(
    rules: Rules, first: Square, random: "np.random.Generator", report: Report = unreported
) -> Mask:
    """A layout of the rules' grade, or a standard one if they have none, to be solved from `first`.

    A lone number proves nothing, so `first` gets an opening even when the rules promise only a safe square.
    """
    grade = rules.grade or Grade.STANDARD
    spared = _opening(rules, first)
    boards = Bitboards(*rules.shape, pairs=grade is not Grade.GENTLE)
    if grade is Grade.HARD:
        mines = hard.deal_hard(rules, boards, first, spared, random, report)
    else:
        mines = _deal_by_rules(rules, boards, first, spared, random, report)
    if mines is None:
        raise GameError(_not_found(rules))
    return boards.unpack(mines)


def deal_many(rules: Rules, first: Square, random: "np.random.Generator", count: int) -> Iterator[Mask]:
    """The layouts that `count` calls of `deal_no_guess` give, but sooner where each takes many re-deals."""
    many_redeals = is_no_worse(rules, Level.EXPERT) and not is_no_worse(rules, Level.INTERMEDIATE)
    while count:
        together = rules.grade is Grade.STANDARD and many_redeals and count >= MANY
        layouts = _redeal_together(rules, first, random, count) if together else []
        yield from (layouts := layouts or [deal_no_guess(rules, first, random)])
        count -= len(layouts)


def _redeal_together(rules: Rules, first: Square, random: "np.random.Generator", most: int) -> list[Mask]:
    """Re-dealing takes the first solvable layout of a batch and drops the rest, so batches are independent.

    No more are tried than one board may take, and `random` is left as it was after the last that served.
    """
    size, state = batch_size(rules.squares), random.bit_generator.state
    boards, spared = Bitboards(*rules.shape), _opening(rules, first)
    layouts = np.concatenate(
        [draw_layouts(size, rules.mines, spared, random) for _ in range(REDEALS // size)]
    )
    start = boards.bit(first)
    good = np.array(
        [
            each.bit_count() == rules.mines and not boards.has_fifty_fifty(each, start)
            for each in pack_each(layouts)
        ]
    )
    good[good] = solvable_each(layouts[good], first)
    batches = good.reshape(-1, size)
    served = np.flatnonzero(batches.any(axis=1))[:most].tolist()
    random.bit_generator.state = state
    if served:
        random.bit_generator.advance((served[-1] + 1) * size * rules.squares)  # type: ignore[attr-defined]
    return [layouts[batch * size + batches[batch].argmax()] for batch in served]


def _not_found(rules: Rules) -> str:
    """No board of the grade turned up within the work budget."""
    sides = {"rows": rules.rows, "columns": rules.columns}
    if rules.grade is Grade.GENTLE:
        return tr_n(
            "found no gentle {rows} by {columns} board with {n} mine; try a larger board",
            "found no gentle {rows} by {columns} board with {n} mines; try fewer mines or another grade",
            rules.mines,
            **sides,
        )
    if rules.grade is Grade.HARD:
        return tr_n(
            "found no hard {rows} by {columns} board with {n} mine; "
            "try another grade, or a larger board with a mine on one square in five",
            "found no hard {rows} by {columns} board with {n} mines; "
            "try another grade, or a larger board with a mine on one square in five",
            rules.mines,
            **sides,
        )
    return tr_n(
        "found no {rows} by {columns} board with {n} mine that needs no guess; try a larger board",
        "found no {rows} by {columns} board with {n} mines that needs no guess; try fewer mines",
        rules.mines,
        **sides,
    )


def _opening(rules: Rules, first: Square) -> Mask:
    return spared_squares(rules if rules.opening else Rules(*rules.size), first)


def _deal_by_rules(
    rules: Rules,
    boards: Bitboards,
    first: Square,
    spared: Mask,
    random: "np.random.Generator",
    report: Report,
) -> int | None:
    start, layouts = boards.bit(first), random_layouts(rules.mines, spared, random)
    if is_no_worse(rules, _LAST_REDEALT[rules.grade or Grade.STANDARD]):
        for mines in islice(layouts, REDEALS):
            if not boards.has_fifty_fifty(mines, start) and boards.solvable(mines, start):
                return mines
    repair = Repair(boards, boards.everything ^ start, pack(~spared), Random(random.bytes(8)))
    return repair.run(next(layouts), boards.rounds + round_budget(rules), report)
