"""The words around a proof: where to look, what to do, and what to try when nothing is safe."""

from ...core.plural import fill
from . import percent

MORE = "More"
SEE_WHY = "See why"
MUST_GUESS = {
    True: "You have to guess here.",
    False: "You do not have to guess here.",
    None: "This position is too large to tell whether you have to guess.",
}
OPEN_IT = "The ticked square is safe. Open it."
UNFLAG_IT = "The ticked square is safe. Take your flag off it, and open it."


def numbered(text: str, step: int, steps: int) -> str:
    return fill("Step {step} of {steps}.", "{text}", step=step, steps=steps, text=text) if steps > 1 else text


def where_to_look(numbers: int, counts: bool) -> str:
    text = "Look at the outlined {numbers:number|numbers}."
    if counts and numbers:
        text = "Look at the outlined {numbers:number|numbers} and how many mines are left."
    elif counts:
        text = "Look at how many mines are left."
    return fill("There is a safe square.", text, numbers=numbers)


def wrong_flags(flags: int) -> str:
    text = "Your {flags:flag on the ticked square is|flags on the {flags:word} ticked squares are} wrong."
    return fill(text, "The numbers show that there is no mine there.", flags=flags)


def too_many_flags(number: int, flags: int) -> str:
    text = (
        "The outlined {number} touches {flags:word} flags, which is too many. At least one of them is wrong."
    )
    return fill(text, number=number, flags=flags)


def best_guess(chance: float, exact: bool, why: str) -> str:
    text = (
        "No square is certainly safe. The star marks the best guess; its chance of a mine is {chance}."
        if exact
        else "No safe square was found in this large position. "
        "The star marks the best guess; its chance of a mine is an estimated {chance}."
    )
    return fill(text, "{why}", chance=percent(chance), why=why).rstrip()
