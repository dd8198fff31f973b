"""What the study board says of a position."""

from ...coach.wording import percent
from ...core.text import sentences, tr, tr_n

CLEARED = tr("Nothing is left to open: every covered square is a mine.")
ESTIMATE = tr("This position is too large to work out, so these odds are an estimate.")
# Translators: of the numbers that are drawn on some squares.
RIVALS = tr("Small figures: other guesses' chances to win.")
IS_OPEN = tr("That square is open. To change it, type a digit or choose a tile above.")


def certainties(safe: int, wrong_flags: int) -> str:
    flags = tr_n("One flag is certainly wrong.", "{n:,} flags are certainly wrong.", wrong_flags)
    squares = tr_n("One square is certainly safe.", "{n:,} squares are certainly safe.", safe)
    return sentences(flags if wrong_flags else "", squares if safe else tr("No square is certainly safe."))


def lost_at(squares: int, risk: float) -> str:
    # Translators: a diamond marks each square that exploded. The count is not shown.
    return tr_n(
        "This game was lost at the diamond (risk {chance}). Here it is before that click.",
        "This game was lost at the diamonds (risk {chance}). Here it is before that click.",
        squares,
        chance=percent(risk),
    )


def risk(mine: float, may_be_safe: bool) -> str:
    if not may_be_safe:
        return tr("This square is certainly a mine.")
    if not mine:
        return tr("This square is certainly safe.")
    return tr("This square's chance of a mine is {chance}.", chance=percent(mine))


def wrong_count(mines: int, least: int, most: int) -> str:
    if mines < least:
        return tr_n(
            "The numbers need at least {n:,} mine, but the count is {mines:,}.",
            "The numbers need at least {n:,} mines, but the count is {mines:,}.",
            least,
            mines=mines,
        )
    if mines > most:
        return tr_n(
            "There is room for at most {n:,} mine, but the count is {mines:,}.",
            "There is room for at most {n:,} mines, but the count is {mines:,}.",
            most,
            mines=mines,
        )
    return tr_n(
        "No layout with exactly {n:,} mine fits the numbers.",
        "No layout with exactly {n:,} mines fits the numbers.",
        mines,
    )


def too_few_around(number: int, covered: int) -> str:
    return tr_n(
        "The outlined {number} is impossible: it touches {n} covered square.",
        "The outlined {number} is impossible: it touches {n} covered squares.",
        covered,
        number=number,
    )


def numbers_clash(numbers: int) -> str:
    return tr_n(
        "No layout of mines fits the outlined number.",
        "No layout of mines fits the {n} outlined numbers together.",
        numbers,
    )
