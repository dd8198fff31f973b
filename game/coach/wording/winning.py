"""The words for the chance to win, and for what makes a guess the best."""

from ...core.text import sentences, tr
from ...solver.guess import Guess, GuessReason
from . import percent
from .hints import starred

NOTHING_LEFT = tr("Nothing is left to open.")
UNKNOWN = tr("The chance to win is too hard to work out.")
SAFE_FIRST = tr("Open the safe squares before you guess.")

_REASONS = {
    GuessReason.WINS_MOST: tr("No guess wins more often: {wins}, with perfect play."),
    GuessReason.FIFTY_FIFTY: tr("It is in a 50/50 that no number can resolve, so take it now."),
    GuessReason.SAFE_OR_FIFTY_FIFTY: tr("It is safe or in a 50/50 that nothing can resolve: take it now."),
    GuessReason.SAFEST: tr("No square is safer."),
    GuessReason.TELLING_AMONG_SAFEST: tr("None is safer, and of its equals it should tell you the most."),
    GuessReason.MORE_TELLING: tr("Another is safer, but this one should tell you more."),
    GuessReason.AVERTS_FIFTY_FIFTY: tr("Another is safer, but this one may head off a 50/50."),
}


def chance_to_win(chance: float) -> str:
    if chance == 1:
        return tr("Perfect play always wins from here, with no guess.")
    return tr("With perfect play, the chance to win from here is {chance}.", chance=percent(chance))


def winning_guess(wins: float, chance: float) -> str:
    return sentences(
        tr("The star marks the best guess: with perfect play it wins {wins}.", wins=percent(wins)),
        tr("Its chance of a mine is {chance}.", chance=percent(chance)),
    )


def why_best(guess: Guess) -> str:
    return _REASONS[guess.reason].fill(wins=percent(guess.win_chance or 0))


def starred_guess(guess: Guess, chance: float, exact: bool) -> str:
    return sentences(starred(chance, exact), why_best(guess) if exact else "")
