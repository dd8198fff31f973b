"""The chance of winning from a position, and why its best guess is best."""

from typing import NamedTuple

from ..core.grid import Square, squares_of
from ..core.position import Position
from ..solver.guess import Guess, GuessReason, best_guess
from ..solver.guess.win_chance import MOST_SQUARES, WinChances, win_chances
from ..solver.odds import Odds, odds
from .wording import winning


class Prospects(NamedTuple):
    sentences: list[str]  # on the chance to win and on the guess, which they call starred
    win_chance: float | None  # with perfect play; None unless exact
    by_square: dict[Square, float]  # the same if that square is opened next: exact, and absent if unknown
    guess: Guess | None  # None if a square is safe, or only mines are left


def describe(position: Position) -> Prospects:
    """Raises `ImpossiblePosition` as `odds` does."""
    known = odds(position)
    candidates = position.covered & ~known.mines
    if not candidates.any():
        return Prospects([winning.NOTHING_LEFT], 1.0, {}, None)
    # Safe squares need no search. If the budget runs out among the rest, the riskiest are left out.
    few = (candidates & ~known.safe).sum() <= MOST_SQUARES
    wins = win_chances(
        position, known, sorted(squares_of(candidates), key=known.probabilities.item) if few else ()
    )
    sentences = [winning.chance_to_win(wins.best) if wins else winning.UNKNOWN]
    if guess := None if known.safe.any() else _improved(best_guess(position, known), wins):
        chance = known.probabilities.item(guess.square)
        if wins and guess.reason is GuessReason.WINS_MOST:  # its chance to win is the position's
            sentences = [winning.winning_guess(wins.best, chance)]
        else:
            sentences.append(winning.starred_guess(guess, chance, known.exact))
    elif not wins or wins.best < 1:
        sentences.append(winning.SAFE_FIRST)
    return Prospects(sentences, wins.best if wins else None, wins.after if wins else {}, guess)


def advised_guess(position: Position, known: Odds) -> Guess | None:
    """The guess of `describe`, without the figures of the other squares. No square may be known safe."""
    guess = best_guess(position, known)
    if guess is None or guess.reason is GuessReason.WINS_MOST:
        return guess
    return _improved(guess, win_chances(position, known))


def _improved(guess: Guess | None, wins: WinChances | None) -> Guess | None:
    """The search here is longer than the guesser's own, so it may know a better square."""
    if guess is None or guess.reason is GuessReason.WINS_MOST or wins is None or wins.square is None:
        return guess
    return Guess(wins.square, GuessReason.WINS_MOST, wins.best)
