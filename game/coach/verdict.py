"""One line on one move: was it safe, a guess or a mistake, and why."""

from typing import NamedTuple

import numpy as np

from ..core.grid import Square, neighbors
from ..core.moves import Action, Move
from ..core.position import Position, Tile
from ..solver.guess.win_chance import WIN_BUDGET
from ..solver.odds import Odds, odds
from .hint import explain, nearest, simplest_steps
from .review import GuessWins, MoveKind, chorded_flags, classify, guess_wins
from .wording import Step, verdicts

_AVOIDABLE = {MoveKind.BLUNDER: True, MoveKind.NEEDLESS: True, MoveKind.UNKNOWN: None}
SAME_CHANCE = 1e-9
RASH_FACTOR, RASH_MARGIN = 1.75, 0.15  # a guess this far above the lowest chance is more than bad luck


class Verdict(NamedTuple):
    kind: MoveKind
    text: str
    steps: list[Step]  # why the square was a mine or safe or, after a needless guess, why `best` was safe
    wrong_flags: list[Square]  # those that led to the mine
    best: Square | None  # the safest square on offer, unless the move was safe or cannot be judged
    avoidable: bool | None  # whether the numbers could have spared the player this risk; None if unknown
    misled: Square | None = None  # the number that a wrong flag made look complete
    chance: float = 0.0  # that the move would hit a mine
    best_chance: float = 0.0
    wins: GuessWins | None = None  # for a forced guess, where they are known; `best` is then the best guess

    @property
    def rash(self) -> bool:
        """Whether it was a forced guess, but far riskier than the best on offer."""
        if self.wins:
            return self.wins.given_up >= RASH_MARGIN
        bound = max(self.best_chance * RASH_FACTOR, self.best_chance + RASH_MARGIN)
        return self.kind is MoveKind.FORCED and self.chance >= bound


def verdict(position: Position, move: Move, hit: list[Square]) -> Verdict:
    """Judge a move that opens something, from the `position` before it. `hit` is the mines that it struck."""
    assert move.square is not None
    if position.covered.all():
        text = verdicts.FIRST_CLICK_LOST if hit else verdicts.FIRST_CLICK
        return Verdict(MoveKind.FORCED if hit else MoveKind.SAFE, text, [], [], None, False)

    known = odds(position)
    squares = _opened_by(position, move.action, move.square)
    judgment = classify(position, known, move, squares)
    kind = judgment.kind
    steps, best = _why(position, known, kind, squares)
    misled, wrong_flags = _misleading_flags(position, known, move, hit)
    chances = judgment.chance or 0.0, judgment.best_chance or 0.0
    found = Verdict(kind, "", steps, wrong_flags, best, _AVOIDABLE.get(kind, False), misled, *chances)
    if kind is MoveKind.FORCED and (wins := guess_wins(position, known, squares, WIN_BUDGET)):
        found = found._replace(wins=wins, best=wins.square)
    return found._replace(text=_text(found, position, bool(hit)))


def _text(found: Verdict, position: Position, lost: bool) -> str:
    if not (number := found.misled):
        if found.wins:
            return verdicts.judged_by_wins(lost, found.rash, found.chance, found.wins)
        return verdicts.judged(found.kind, lost, found.rash, found.chance, found.best_chance)
    flags = [(row - number[0], column - number[1]) for row, column in found.wrong_flags]
    return verdicts.misled(found.kind, position.tiles.item(number), flags, found.chance, found.best_chance)


def _opened_by(position: Position, action: Action, square: Square) -> list[Square]:
    if action is not Action.CHORD:
        return [square]
    around = neighbors(square, position.tiles.shape)
    return [near for near in around if position.tiles[near] in (Tile.COVERED, Tile.QUESTION)]


def _why(
    position: Position, known: Odds, kind: MoveKind, squares: list[Square]
) -> tuple[list[Step], Square | None]:
    """The steps that explain the verdict, and the square that was best to open."""
    if kind is MoveKind.UNKNOWN or not squares:
        return [], None
    if kind is MoveKind.SAFE:
        return explain(position, squares[0], known), None
    if kind is MoveKind.NEEDLESS:
        steps = simplest_steps(position, squares[0], known)
        return steps, steps[-1].safe[0]
    best = nearest(known.probabilities <= np.nanmin(known.probabilities) * (1 + SAME_CHANCE), squares[0])
    mine = next((square for square in squares if known.mines[square]), None)
    return explain(position, mine, known) if mine else [], best


def _misleading_flags(
    position: Position, known: Odds, move: Move, hit: list[Square]
) -> tuple[Square | None, list[Square]]:
    """A number whose flags made the struck mine look safe, and those of the flags that are surely wrong."""
    if hit:
        around = neighbors(hit[0], position.tiles.shape)
        for number in [move.square] if move.action is Action.CHORD and move.square else around:
            flags = chorded_flags(position, Move(Action.CHORD, number))
            if len(flags) == position.tiles[number]:
                # At least one of them is wrong, so a lone doubtful one is.
                doubtful = [flag for flag in flags if not known.mines[flag]]
                if wrong := doubtful if len(doubtful) == 1 else [flag for flag in flags if known.safe[flag]]:
                    return number, wrong
        if move.action is Action.CHORD:  # the numbers cannot tell which of its flags
            return move.square, []
    return None, []
