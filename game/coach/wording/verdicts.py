"""The words for one move: the verdict in a line, and what there was to see before the move."""

from ...core.plural import fill
from ..review import MoveKind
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
    MoveKind.NEEDLESS: "It worked, but you did not need to guess.",
    MoveKind.FORCED: "You had to guess, and it worked.",
}
_AFTER_WRONG_FLAG = {
    MoveKind.BLUNDER: "That mine could have been avoided.",
    MoveKind.NEEDLESS: "You did not need to guess.",
    MoveKind.FORCED: "You had to guess (risk {chance}, lowest {lowest}).",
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
_A_GUESS = "It was a guess, with a risk of {chance}."


def judged(kind: MoveKind, lost: bool, rash: bool, chance: float, lowest: float) -> str:
    sentences = [(_LOST if lost else _SURVIVED)[kind]]
    if rash:
        sentences = [
            "You had to guess, but took a big risk: your move had {chance}, the safest square only {lowest}."
        ]
    elif kind is MoveKind.NEEDLESS:
        sentences.append("Your move had a risk of {chance}; another square was certainly safe.")
    elif kind is MoveKind.FORCED and percent(chance) == percent(lowest):
        sentences.append("Your move had a risk of {chance}, as low as any.")
    elif kind is MoveKind.FORCED:
        sentences.append("Your move had a risk of {chance}, the safest square {lowest}.")
    return fill(*sentences, chance=percent(chance), lowest=percent(lowest))


def misled(kind: MoveKind, number: int, flags: list[tuple[int, int]], chance: float, lowest: float) -> str:
    """For a loss to wrong `flags`, each given in rows and columns from the `number` that they completed."""
    text = "A flag by the outlined {number} was wrong."
    if len(flags) > 1:
        text = "More than one flag by the outlined {number} was wrong."
    elif flags:
        text = _WRONG_FLAG[flags[0]]
    return fill(text, _AFTER_WRONG_FLAG[kind], number=number, chance=percent(chance), lowest=percent(lowest))


def why_misled(flags: int) -> str:
    text = "The ticked {flags:flag was|flags were} wrong: a flag proves nothing."
    if not flags:
        text = "One of its flags was wrong: a flag proves nothing."
    return fill("The outlined number looked complete, so the move looked safe.", text, flags=flags)


def marked_move(squares: int, text: str) -> str:
    return fill("The {squares:diamond marks|diamonds mark} the move.", "{text}", squares=squares, text=text)


def before_blunder(numbers: int, counts: bool) -> str:
    text = "To see that coming, look at the outlined {numbers:number|numbers}."
    if counts and numbers:
        text = (
            "To see that coming, look at the outlined {numbers:number|numbers} and how many mines are left."
        )
    elif counts:
        text = "To see that coming, look at how many mines are left."
    return fill("It opened a provable mine.", text, numbers=numbers)


def before_needless_guess(chance: float, numbers: int, counts: bool) -> str:
    text = "To see why, look at the outlined {numbers:number|numbers}."
    if counts and numbers:
        text = "To see why, look at the outlined {numbers:number|numbers} and how many mines are left."
    elif counts:
        text = "To see why, look at how many mines are left."
    return fill(
        _A_GUESS, "The ticked square had no risk at all.", text, chance=percent(chance), numbers=numbers
    )


def before_best_guess(chance: float) -> str:
    text = "The numbers proved no square safe, and none had a lower risk."
    return fill(_A_GUESS, text, chance=percent(chance))


def before_worse_guess(chance: float, lowest: float, rash: bool) -> str:
    text = "The numbers proved no square safe, but the starred one was safer, at {lowest}."
    if rash:
        text = "The numbers proved no square safe, but the starred one was far safer, at {lowest}."
    return fill(_A_GUESS, text, chance=percent(chance), lowest=percent(lowest))
