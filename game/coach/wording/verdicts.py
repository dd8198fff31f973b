"""The words for one move: the verdict in a line, and what there was to see before the move."""

from ...core.plural import fill
from ..review import GuessWins, MoveKind
from . import percent

FIRST_CLICK = "The first click: there were no numbers to go by yet."
FIRST_CLICK_LOST = "Bad luck: the first click was a mine, and nothing could have warned you."

_LOST = {
    MoveKind.BLUNDER: "That mine could have been avoided: the numbers showed it was there.",
    MoveKind.NEEDLESS: "You did not need to guess.",
    MoveKind.FORCED: "Bad luck: you had to guess.",
    MoveKind.UNKNOWN: "This position is too complex to say whether that move was a guess.",
}
_SURVIVED = _LOST | {
    MoveKind.SAFE: "A safe move: the numbers ruled out a mine there.",
    MoveKind.NEEDLESS: "It worked, but no guess was needed.",
    MoveKind.FORCED: "You had to guess, and it worked.",
}
_AFTER_WRONG_FLAG = {
    MoveKind.BLUNDER: "That mine could have been avoided.",
    MoveKind.NEEDLESS: "You did not need to guess.",
    MoveKind.FORCED: "You had to guess (risk {chance}, safest {lowest}).",
    MoveKind.UNKNOWN: "The rest is too complex to judge.",
}
_WRONG_FLAG = {
    (-1, -1): "The flag above and left of the outlined {number} was wrong.",
    (-1, 0): "The flag above the outlined {number} was wrong.",
    (-1, 1): "The flag above and right of the outlined {number} was wrong.",
    (0, -1): "The flag left of the outlined {number} was wrong.",
    (0, 1): "The flag right of the outlined {number} was wrong.",
    (1, -1): "The flag below and left of the outlined {number} was wrong.",
    (1, 0): "The flag below the outlined {number} was wrong.",
    (1, 1): "The flag below and right of the outlined {number} was wrong.",
}
_A_GUESS = "Its chance of a mine was {chance}."


def judged(kind: MoveKind, lost: bool, rash: bool, chance: float, lowest: float) -> str:
    sentences = [(_LOST if lost else _SURVIVED)[kind]]
    if rash:
        sentences = [
            "You had to guess, but took a big risk: "
            "{chance} for a mine, against {lowest} on the safest square."
        ]
    elif kind is MoveKind.NEEDLESS:
        sentences.append("Your chance of a mine was {chance}; another square was certainly safe.")
    elif kind is MoveKind.FORCED and percent(chance) == percent(lowest):
        sentences.append("Your chance of a mine was {chance}, and no square was safer.")
    elif kind is MoveKind.FORCED:
        sentences.append("Your chance of a mine was {chance}; on the safest square it was {lowest}.")
    return fill(*sentences, chance=percent(chance), lowest=percent(lowest))


def judged_by_wins(lost: bool, rash: bool, chance: float, wins: GuessWins) -> str:
    """For a forced guess whose chance to win is known."""
    opening = (_LOST if lost else _SURVIVED)[MoveKind.FORCED]
    text = "Your chance of a mine was {chance}. It was the best guess, and wins {best}."
    if wins.given_up:
        if rash:
            opening = "You had to guess, but took a big risk."
        elif lost:
            opening = "You had to guess."
        text = "Your chance of a mine was {chance}. That guess wins {played}; the best, {best}."
    return fill(opening, text, chance=percent(chance), **_percents_apart(wins))


def _percents_apart(wins: GuessWins) -> dict[str, str]:
    """Both chances, with as many decimals as it takes to tell them apart."""
    played, best, decimals = percent(wins.played), percent(wins.best), 0
    while wins.given_up and played == best:
        decimals += 1
        played, best = (
            fill("{chance:.{decimals}%}", chance=chance, decimals=decimals)
            for chance in (wins.played, wins.best)
        )
    return {"played": played, "best": best}


def misled(kind: MoveKind, number: int, flags: list[tuple[int, int]], chance: float, lowest: float) -> str:
    """For a loss to wrong `flags`, each given in rows and columns from the `number` that they completed."""
    text = "A flag next to the outlined {number} was wrong."
    if len(flags) > 1:
        text = "More than one flag next to the outlined {number} was wrong."
    elif flags:
        text = _WRONG_FLAG[flags[0]]
    return fill(text, _AFTER_WRONG_FLAG[kind], number=number, chance=percent(chance), lowest=percent(lowest))


def why_misled(flags: int) -> str:
    text = "But the ticked {flags:flag was|flags were} wrong, so one of its mines was still hidden."
    if not flags:
        text = "But one of its flags was wrong, so one of its mines was still hidden."
    return fill("The outlined number looked complete, so the move looked safe.", text, flags=flags)


def marked_move(squares: int, text: str) -> str:
    return fill("The {squares:diamond marks|diamonds mark} the move.", "{text}", squares=squares, text=text)


def before_blunder(numbers: int, counts: bool) -> str:
    text = "To see why, look at the outlined {numbers:number|numbers}."
    if counts and numbers:
        text = "To see why, look at the outlined {numbers:number|numbers} and how many mines are left."
    elif counts:
        text = "To see why, look at how many mines are left."
    return fill("The numbers showed that it was a mine.", text, numbers=numbers)


def before_needless_guess(chance: float, numbers: int, counts: bool) -> str:
    text = "To see why, look at the outlined {numbers:number|numbers}."
    if counts and numbers:
        text = "To see why, look at the outlined {numbers:number|numbers} and how many mines are left."
    elif counts:
        text = "To see why, look at how many mines are left."
    return fill(
        _A_GUESS, "The ticked square was certainly safe.", text, chance=percent(chance), numbers=numbers
    )


def before_searched_guess(chance: float, wins: GuessWins) -> str:
    text = "No square was certainly safe, and no guess wins more often ({best})."
    if wins.given_up:
        text = "With perfect play it wins {played} of games, but the starred guess wins {best}."
    return fill(_A_GUESS, text, chance=percent(chance), **_percents_apart(wins))


def before_best_guess(chance: float) -> str:
    text = "No square was certainly safe, and none was safer."
    return fill(_A_GUESS, text, chance=percent(chance))


def before_worse_guess(chance: float, lowest: float, rash: bool) -> str:
    text = "No square was certainly safe, but the starred one was safer, at {lowest}."
    if rash:
        text = "No square was certainly safe, but the starred one was far safer, at {lowest}."
    return fill(_A_GUESS, text, chance=percent(chance), lowest=percent(lowest))
