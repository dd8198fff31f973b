"""The words around a proof: where to look, what to do, and what to try when nothing is safe."""

from ...core.text import sentences, tr, tr_in, tr_n
from . import percent

MORE = tr_in("a link to the next step of a hint", "More")
SEE_WHY = tr("See why")
MUST_GUESS = {
    True: tr("You have to guess here."),
    False: tr("You do not have to guess here."),
    None: tr("This position is too large to tell whether you have to guess."),
}
NONE_FOUND = tr("No safe square was found in this large position.")
OPEN_IT = tr("The ticked square is safe. Open it.")
UNFLAG_IT = tr("The ticked square is safe. Take your flag off it, and open it.")


def numbered(text: str, step: int, steps: int) -> str:
    return sentences(tr("Step {step} of {steps}.", step=step, steps=steps), text) if steps > 1 else text


def where_to_look(numbers: int, counts: bool) -> str:
    return sentences(tr("There is a safe square."), look_at(numbers, counts))


def look_at(numbers: int, counts: bool) -> str:
    if not counts:
        return tr_n("Look at the outlined number.", "Look at the outlined numbers.", numbers)
    if not numbers:
        return tr("Look at how many mines are left.")
    return tr_n(
        "Look at the outlined number and how many mines are left.",
        "Look at the outlined numbers and how many mines are left.",
        numbers,
    )


def wrong_flags(flags: int) -> str:
    wrong = tr_n(
        "Your flag on the ticked square is wrong.", "Your flags on the {n} ticked squares are wrong.", flags
    )
    return sentences(wrong, tr("The numbers show that there is no mine there."))


def too_many_flags(number: int, flags: int) -> str:
    touches = tr_n(
        "The outlined {number} touches {n} flag, which is too many.",
        "The outlined {number} touches {n} flags, which is too many.",
        flags,
        number=number,
    )
    return sentences(touches, tr("At least one of those flags is wrong."))


def best_guess(chance: float, exact: bool, why: str) -> str:
    none = tr("No square is certainly safe.") if exact else NONE_FOUND
    return sentences(none, starred(chance, exact), why)


def starred(chance: float, exact: bool) -> str:
    if exact:
        return tr("The star marks the best guess; its chance of a mine is {chance}.", chance=percent(chance))
    return tr(
        "The star marks the best guess; its chance of a mine is an estimated {chance}.",
        chance=percent(chance),
    )
