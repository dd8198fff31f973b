"""What the study board asks of the coach. Unlike a game's, its position may be impossible."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...coach import questions, winning
from ...coach.hint import hint_by_numbers
from ...coach.last_click import judge_last_click
from ...coach.slides import Slide, hint_slides, verdict_highlights, verdict_slides
from ...coach.wording import percent
from ...coach.wording.hints import NONE_FOUND
from ...core.board import Board
from ...core.errors import GameError
from ...core.grid import Mask, Square, count_neighbors, squares_of
from ...core.highlights import Highlights
from ...core.moves import Action, Move
from ...core.position import Ending, Position
from ...core.progress import Report, part_of, reporting
from ...core.record import Record
from ...core.rules import Rules
from ...core.session import Session
from ...core.text import sentences, tr
from ...solver.odds import ImpossiblePosition, Odds, TooMuchWork, odds
from ...solver.odds.contradiction import contradiction
from ...solver.odds.number_chances import number_chances
from ...solver.odds.probabilities import proven_by_numbers
from ...solver.odds.sampling import random_layout
from . import wording

MOST_RIVALS = 5  # guesses beside the best whose chance to win is shown on the board
CANNOT_PLAY = tr("Cannot play it out: {cause}.")


class Assessment(NamedTuple):
    text: str
    probabilities: NDArray[np.float64] | None = None  # None if no layout fits
    highlights: Highlights = Highlights()
    blames_count: bool = False
    has_outlook: bool = False  # `outlook` may have more to say
    cleared: bool = False  # only mines are covered
    reasons: Sequence[Slide] = ()  # for the verdict on a lost game


class Outlook(NamedTuple):
    text: str
    highlights: Highlights
    wins: dict[Square, float]  # the chance to win by opening that square next


class WhatIf(NamedTuple):
    text: str
    numbers: dict[int, str]  # each that the square may show, and a label with its chance


def assess(position: Position, lost: Ending | None = None) -> Assessment:
    try:
        known = odds(position)
    except ImpossiblePosition:
        return _impossible(position)
    if lost:
        return _assess_loss(position, known, lost.hit)
    safe = int(np.count_nonzero(known.safe))
    if not known.exact:
        return Assessment(wording.ESTIMATE, known.probabilities)
    if np.array_equal(known.mines, position.covered):
        return Assessment(wording.CLEARED, known.probabilities, cleared=True)
    text = wording.certainties(safe, int(np.count_nonzero(known.safe & position.flagged)))
    return Assessment(text, known.probabilities, has_outlook=True)


def _assess_loss(position: Position, known: Odds, hit: Sequence[Square]) -> Assessment:
    if isinstance(click := judge_last_click(position, known, hit), str):
        return Assessment(click, known.probabilities)
    text = sentences(wording.lost_at(len(hit), click.risk), click.text)
    marks = verdict_highlights(click.verdict)._replace(noted=click.hit)
    return Assessment(text, known.probabilities, marks, reasons=verdict_slides(click.verdict, click.hit))


def outlook(position: Position) -> Outlook:
    """The chance to win where it is known, and the best guess if one is needed."""
    found = winning.describe(position)
    if not found.guess:
        return Outlook(sentences(*found.sentences), Highlights(), found.by_square)
    best = found.guess.square
    rivals = sorted(found.by_square.keys() - {best}, key=lambda each: (-found.by_square[each], each))
    figures = [(each, min(round(100 * found.by_square[each]), 99)) for each in rivals[:MOST_RIVALS]]
    text = sentences(*found.sentences, wording.RIVALS if figures else "")
    return Outlook(text, Highlights(best=[best], remaining=figures), found.by_square)


def advise(position: Position, near: Square) -> list[Slide]:
    try:
        return questions.advise(position, near)
    except ImpossiblePosition:
        found = _impossible(position)
        return [Slide(found.text, found.highlights)]


def advise_by_numbers(position: Position, trusted: Mask, near: Square) -> list[Slide]:
    """For a part of a board, or one whose mines are not counted."""
    try:
        found = hint_by_numbers(position, proven_by_numbers(position.tiles, trusted), trusted, near)
    except ImpossiblePosition:
        return [Slide(tr("These numbers cannot all be right."), Highlights())]
    if found.steps:
        return hint_slides(found)
    none = tr("The numbers alone show no safe square.") if found.exact else NONE_FOUND
    return [Slide(sentences(none, tr("The best guess needs the whole board and its mines.")), Highlights())]


def what_if(position: Position, square: Square) -> WhatIf:
    if not position.covered[square]:
        return WhatIf(wording.IS_OPEN, {})
    try:
        mine, chances = number_chances(position, square)
    except ImpossiblePosition:
        return WhatIf(_impossible(position).text, {})
    numbers: dict[int, str] = {
        # Translators: a number that a square may show, and how likely that is.
        number: tr("{number} ({chance})", number=number, chance=percent(chance))
        for number, chance in enumerate(chances)
        if chance
    }
    return WhatIf(wording.risk(mine, bool(numbers)), numbers)


def deal(position: Position, seed: int, report: Report) -> Session:
    """A game that has reached the position, on any layout that fits it. It counts as a board seen before."""
    try:
        layout = random_layout(position, np.random.default_rng(seed))
    except ImpossiblePosition as error:
        raise GameError(CANNOT_PLAY.fill(cause=tr("no layout of mines fits it"))) from error
    except TooMuchWork as error:
        raise GameError(CANNOT_PLAY.fill(cause=str(error))) from error
    (rows, columns), flags = layout.shape, squares_of(position.flagged)
    rules = Rules(rows, columns, position.mines, flag_limit=len(flags) <= position.mines)
    board, opened = Board(rules, layout), squares_of(~position.covered)
    # Flags come first, so that a zero does not spread under one.
    moves = [Move(Action.FLAG, each) for each in flags] + [Move(Action.REVEAL, each) for each in opened]
    given = [
        move for move in reporting(moves, len(moves), part_of(report, 0, 0.5)) if board.play(move).cells.size
    ]
    if board.over:
        raise GameError(CANNOT_PLAY.fill(cause=tr("nothing is left to open")))
    return Session(Record(rules, layout=layout).restarted(given), part_of(report, 0.5, 1))


def _impossible(position: Position) -> Assessment:
    found = contradiction(position)
    assert found
    numbers, marks = found.numbers, Highlights(clues=found.numbers)
    if count := found.mine_count:
        text = wording.wrong_count(count.mines, count.least, count.most)
        return Assessment(text, None, marks, blames_count=True)
    around = count_neighbors(position.covered)
    number, covered = position.tiles.item(numbers[0]), around.item(numbers[0])
    if len(numbers) == 1 and number > covered:
        # A mine that was entered as a number leaves its neighbors short, and together they point to it.
        near = np.zeros(around.shape, np.bool_)
        near[tuple(slice(max(0, middle - 2), middle + 3) for middle in numbers[0])] = True
        if len(short := squares_of(near & ~position.covered & (position.tiles > around))) > 1:
            text = tr("Each of the outlined numbers touches too few covered squares.")
            return Assessment(text, None, Highlights(clues=short))
        return Assessment(wording.too_few_around(number, covered), None, marks)
    return Assessment(wording.numbers_clash(len(numbers)), None, marks)
