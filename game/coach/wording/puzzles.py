"""The puzzles' titles, and the replies to an answer."""

from ...core.plural import fill
from . import percent

RIGHT = "Right: the ticked square is certainly safe."
OPEN_ALREADY = "That square is open already. Choose a covered one."
A_MINE = "No: the numbers prove that square a mine."


def a_guess(chance: float) -> str:
    return fill("No: that square is a guess. Its chance of a mine is {chance}.", chance=percent(chance))


def title(kind: str) -> str:
    titles = {"single": "A single clue", "counting": "Counting the mines left"}
    return fill(titles.get(kind, "The {pattern} pattern"), pattern=kind)
