"""The verdict on a lost game of which only the final board is known, as from a screenshot."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.grid import Square, neighbors
from ..core.moves import Action, Move
from ..core.position import Position
from ..core.text import sentences
from ..solver.odds import Odds
from .review import chorded_flags
from .verdict import Verdict, verdict
from .wording import verdicts


class LastClick(NamedTuple):
    hit: list[Square]
    risk: float  # the chance of a mine, on the riskiest of them
    verdict: Verdict
    text: str  # the verdict, and how far it can be trusted


def judge_last_click(position: Position, known: Odds, hit: Sequence[Square]) -> LastClick | str:
    """From the position with the mines covered again. Where there is no verdict, a sentence says why."""
    chords = _chords_that_hit(position, hit) if hit else []
    if len(hit) != 1 and not chords:
        return verdicts.LAST_CLICK_UNKNOWN
    if any(known.safe[square] for square in hit):
        return verdicts.LAST_CLICK_WAS_SAFE
    found = verdict(position, Move(Action.REVEAL, hit[0]) if len(hit) == 1 else chords[0], list(hit))
    text = sentences(found.text, verdicts.MAY_BE_A_CHORD if chords else "")
    return LastClick(list(hit), max(known.probabilities.item(square) for square in hit), found, text)


def _chords_that_hit(position: Position, hit: Sequence[Square]) -> list[Move]:
    """On a number with all its flags, whose only other covered neighbors are these."""
    shape, closed = position.tiles.shape, position.covered & ~position.flagged
    chords = {number: Move(Action.CHORD, number) for number in neighbors(hit[0], shape)}
    return [
        chord
        for number, chord in chords.items()
        if len(chorded_flags(position, chord)) == position.tiles[number]
        and {near for near in neighbors(number, shape) if closed[near]} == set(hit)
    ]
