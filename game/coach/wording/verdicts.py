"""The words for one move: the verdict in a line, and what there was to see before the move."""

from ...core.text import figure, sentences, tr, tr_n
from ..review import GuessWins, MoveKind
from . import percent
from .hints import look_at

FIRST_CLICK = tr("The first click: there were no numbers to go by yet.")
FIRST_CLICK_LOST = tr("Bad luck: the first click was a mine, and nothing could have warned you.")
LAST_CLICK_UNKNOWN = tr("This game is lost, but its last click cannot be told. Its mines are covered again.")
LAST_CLICK_WAS_SAFE = tr(
    "This game is lost, but no mine fits where one exploded. A square or the mine count must be wrong."
)
MAY_BE_A_CHORD = tr("If that was a chord, it also opened some of these numbers.")

_LOST = {
    MoveKind.BLUNDER: tr("That mine could have been avoided: the numbers showed it was there."),
    MoveKind.NEEDLESS: tr("You did not need to guess."),
    MoveKind.FORCED: tr("Bad luck: you had to guess."),
    MoveKind.UNKNOWN: tr("This position is too complex to say whether that move was a guess."),
}
_SURVIVED = _LOST | {
    MoveKind.SAFE: tr("A safe move: the numbers ruled out a mine there."),
    MoveKind.NEEDLESS: tr("It worked, but no guess was needed."),
    MoveKind.FORCED: tr("You had to guess, and it worked."),
}
_AFTER_WRONG_FLAG = {
    MoveKind.BLUNDER: tr("That mine could have been avoided."),
    MoveKind.NEEDLESS: tr("You did not need to guess."),
    MoveKind.FORCED: tr("You had to guess (risk {chance}, safest {lowest})."),
    MoveKind.UNKNOWN: tr("The rest is too complex to judge."),
}
_WRONG_FLAG = {
    (-1, -1): tr("The flag above and left of the outlined {number} was wrong."),
    (-1, 0): tr("The flag above the outlined {number} was wrong."),
    (-1, 1): tr("The flag above and right of the outlined {number} was wrong."),
    (0, -1): tr("The flag left of the outlined {number} was wrong."),
    (0, 1): tr("The flag right of the outlined {number} was wrong."),
    (1, -1): tr("The flag below and left of the outlined {number} was wrong."),
    (1, 0): tr("The flag below the outlined {number} was wrong."),
    (1, 1): tr("The flag below and right of the outlined {number} was wrong."),
}


def judged(kind: MoveKind, lost: bool, rash: bool, chance: float, lowest: float) -> str:
    said = [(_LOST if lost else _SURVIVED)[kind]]
    if rash:
        said = [
            tr(
                "You had to guess, but took a big risk: "
                "{chance} for a mine, against {lowest} on the safest square."
            )
        ]
    elif kind is MoveKind.NEEDLESS:
        said.append(tr("Your chance of a mine was {chance}; another square was certainly safe."))
    elif kind is MoveKind.FORCED and percent(chance) == percent(lowest):
        said.append(tr("Your chance of a mine was {chance}, and no square was safer."))
    elif kind is MoveKind.FORCED:
        said.append(tr("Your chance of a mine was {chance}; on the safest square it was {lowest}."))
    return sentences(*said).fill(chance=percent(chance), lowest=percent(lowest))


def judged_by_wins(lost: bool, rash: bool, chance: float, wins: GuessWins) -> str:
    """For a forced guess whose chance to win is known."""
    opening = (_LOST if lost else _SURVIVED)[MoveKind.FORCED]
    # Translators: a guess "wins 40%" if that share of games is won after it.
    text = tr("It was the best guess, and wins {best}.")
    if wins.given_up:
        if rash:
            opening = tr("You had to guess, but took a big risk.")
        elif lost:
            opening = tr("You had to guess.")
        text = tr("That guess wins {played}; the best, {best}.")
    risk = tr("Your chance of a mine was {chance}.", chance=percent(chance))
    return sentences(opening, risk, text.fill(**_percents_apart(wins)))


def _percents_apart(wins: GuessWins) -> dict[str, str]:
    """Both chances, with as many decimals as it takes to tell them apart."""
    played, best, decimals = percent(wins.played), percent(wins.best), 0
    while wins.given_up and played == best:
        decimals += 1
        played, best = (figure(chance, f".{decimals}%") for chance in (wins.played, wins.best))
    return {"played": played, "best": best}


def misled(kind: MoveKind, number: int, flags: list[tuple[int, int]], chance: float, lowest: float) -> str:
    """For a loss to wrong `flags`, each given in rows and columns from the `number` that they completed."""
    text = tr("A flag next to the outlined {number} was wrong.")
    if len(flags) > 1:
        text = tr("More than one flag next to the outlined {number} was wrong.")
    elif flags:
        text = _WRONG_FLAG[flags[0]]
    return sentences(text, _AFTER_WRONG_FLAG[kind]).fill(
        number=number, chance=percent(chance), lowest=percent(lowest)
    )


def why_misled(flags: int) -> str:
    text = tr_n(
        "But the ticked flag was wrong, so one of the number's mines was still hidden.",
        "But the ticked flags were wrong, so one of the number's mines was still hidden.",
        flags,
    )
    if not flags:
        text = tr("But one of the number's flags was wrong, so one of its mines was still hidden.")
    return sentences(tr("The outlined number looked complete, so the move looked safe."), text)


def marked_move(squares: int, text: str) -> str:
    return sentences(tr_n("The diamond marks the move.", "The diamonds mark the move.", squares), text)


def before_blunder(numbers: int, counts: bool) -> str:
    return sentences(tr("The numbers showed that it was a mine."), look_at(numbers, counts))


def before_needless_guess(chance: float, numbers: int, counts: bool) -> str:
    return sentences(_a_guess(chance), tr("The ticked square was certainly safe."), look_at(numbers, counts))


def before_searched_guess(chance: float, wins: GuessWins) -> str:
    text = tr("No square was certainly safe, and no guess wins more often ({best}).")
    if wins.given_up:
        text = tr("With perfect play it wins {played} of games, but the starred guess wins {best}.")
    return sentences(_a_guess(chance), text.fill(**_percents_apart(wins)))


def before_best_guess(chance: float) -> str:
    return sentences(_a_guess(chance), tr("No square was certainly safe, and none was safer."))


def before_worse_guess(chance: float, lowest: float, rash: bool) -> str:
    text = tr("No square was certainly safe, but the starred one was safer, at {lowest}.")
    if rash:
        text = tr("No square was certainly safe, but the starred one was far safer, at {lowest}.")
    return sentences(_a_guess(chance), text.fill(lowest=percent(lowest)))


def _a_guess(chance: float) -> str:
    # Translators: "it" is a move, whose squares have diamonds.
    return tr("Its chance of a mine was {chance}.", chance=percent(chance))
