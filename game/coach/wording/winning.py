"""The words for the chance to win, and for what makes a guess the best."""

from ...core.plural import fill
from ...solver.guess import Guess, GuessReason
from . import percent

NOTHING_LEFT = "Nothing is left to open."
UNKNOWN = "The chance to win is too hard to work out."
SAFE_FIRST = "Open the safe squares before you guess."

_REASONS = {
    GuessReason.WINS_MOST: "No guess wins more often: {wins}, with perfect play.",
    GuessReason.FIFTY_FIFTY: "It is in a 50/50 that no number can resolve, so take it now.",
    GuessReason.SAFE_OR_FIFTY_FIFTY: "It is safe or in a 50/50 that nothing can resolve: take it now.",
    GuessReason.SAFEST: "No square is safer.",
    GuessReason.TELLING_AMONG_SAFEST: "None is safer, and of its equals it should tell you the most.",
    GuessReason.MORE_TELLING: "Another is safer, but this one should tell you more.",
    GuessReason.AVERTS_FIFTY_FIFTY: "Another is safer, but this one may head off a 50/50.",
}


def chance_to_win(chance: float) -> str:
    if chance == 1:
        return "Perfect play always wins from here, with no guess."
    return fill("With perfect play, the chance to win from here is {chance}.", chance=percent(chance))


def winning_guess(wins: float, chance: float) -> str:
    text = (
        "The star marks the best guess: with perfect play it wins {wins}. Its chance of a mine is {chance}."
    )
    return fill(text, wins=percent(wins), chance=percent(chance))


def why_best(guess: Guess) -> str:
    return fill(_REASONS[guess.reason], wins=percent(guess.win_chance or 0))


def starred_guess(guess: Guess, chance: float, exact: bool) -> str:
    if not exact:
        text = "The star marks the best guess; its chance of a mine is an estimated {chance}."
        return fill(text, chance=percent(chance))
    text = "The star marks the best guess; its chance of a mine is {chance}."
    return fill(text, "{why}", chance=percent(chance), why=why_best(guess))
