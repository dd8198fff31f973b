"""The names of the chapters, and the replies to an answer."""

from ...coach.wording import percent
from ...core.text import joined, tr
from ...ui.widgets.message import task

RIGHT = tr("Right! That square is certainly safe.")
OPEN_ALREADY = tr("That square is open already. Choose a covered one.")
A_MINE = tr("Not that one: the numbers show that it is a mine.")
TOPIC_NAMES = {
    "numbers": tr("Numbers and flags"),
    # Translators: the counter of mines, and the smiling face above the board.
    "counter": tr("The counter and the face"),
    "chords": tr("Chords and wrong flags"),
    "1-1": tr("The 1-1 pattern"),
    "1-2": tr("The 1-2 pattern"),
    "subtracting": tr("Subtracting found mines"),
    "1-2-1": tr("1-2-1 and 1-2-2-1"),
    "several": tr("Several numbers at once"),
    "counting": tr("Counting the mines left"),
    "guessing": tr("When you must guess"),
}


def with_task(text: str, what: str) -> str:
    """The task has a line of its own, which the message area sets off."""
    return joined("\n", [text, task(what)]) if what else text


def learn(topic: str) -> str:
    # Translators: a link to a chapter of the course, with its title.
    return tr("Learn: {name}", name=TOPIC_NAMES[topic])


def a_guess(chance: float) -> str:
    text = tr("That square is a guess: its chance of a mine is {chance}. Another one is certainly safe.")
    return text.fill(chance=percent(chance))


def safest_guess(chance: float) -> str:
    return tr("Right! Its chance of a mine is {chance}, and no square is safer.", chance=percent(chance))


def riskier_guess(chance: float, lowest: float) -> str:
    text = tr("That square's chance of a mine is {chance}. The safest has only {lowest}.")
    return text.fill(chance=percent(chance), lowest=percent(lowest))
