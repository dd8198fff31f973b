"""The names of the chapters, and the replies to an answer."""

from ...coach.wording import percent
from ...core.plural import fill
from ...core.text import joined
from ...ui.widgets.message import task

RIGHT = "Right! That square is certainly safe."
OPEN_ALREADY = "That square is open already. Choose a covered one."
A_MINE = "Not that one: the numbers show that it is a mine."
TOPIC_NAMES = {  # as a title, and within a link
    "numbers": ("Numbers and flags", "numbers"),
    "counter": ("The counter and the face", "the counter"),
    "chords": ("Chords and wrong flags", "wrong flags"),
    "1-1": ("The 1-1 pattern", "1-1"),
    "1-2": ("The 1-2 pattern", "1-2"),
    "subtracting": ("Subtracting found mines", "subtracting"),
    "1-2-1": ("1-2-1 and 1-2-2-1", "1-2-1"),
    "several": ("Several numbers at once", "several numbers"),
    "counting": ("Counting the mines left", "counting"),
    "guessing": ("When you must guess", "guessing"),
}


def with_task(text: str, what: str) -> str:
    """The task has a line of its own, which the message area sets off."""
    return joined("\n", [text, task(what)]) if what else text


def learn(topic: str) -> str:
    return fill("Learn: {name}", name=TOPIC_NAMES[topic][1])


def a_guess(chance: float) -> str:
    text = "That square is a guess: its chance of a mine is {chance}. Another one is certainly safe."
    return fill(text, chance=percent(chance))


def safest_guess(chance: float) -> str:
    return fill("Right! Its chance of a mine is {chance}, and no square is safer.", chance=percent(chance))


def riskier_guess(chance: float, lowest: float) -> str:
    text = "That square's chance of a mine is {chance}. The safest has only {lowest}."
    return fill(text, chance=percent(chance), lowest=percent(lowest))
