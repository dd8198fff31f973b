"""What is said of a race. A rival's name only ever fills a blank, so whatever it holds stays text."""

from ...core.printable import printable
from ...core.record import NO_NAME, Rival
from ...shell.figures import seconds, span

LONGEST_NAME = 36

# Each is said first of another player, and then of the player's own earlier game.
NAME = "{name}", "Before"
READY = "Get ready to race {name}, who took {time}.", "Get ready to race yourself. You took {time}."
STANDING = (
    "You have {yours:.0%}, and {name} has {theirs:.0%}.",
    "You have {yours:.0%}, and your earlier game had {theirs:.0%}.",
)
BACK = "Your race against {name} is back.", "Your race against yourself is back."
LOST = "The race goes to {name}.", "The race goes to your earlier game."
CURVES = (
    "The line is you, and the dots are {name}.",
    "The line is this race, and the dots are your earlier game.",
)
_AHEAD = "You beat {name} by {gap}!", "You beat your earlier game by {gap}!"
_BEHIND = "You finished {gap} behind {name}.", "You finished {gap} behind your earlier game."
_TIED = "You tied with {name}.", "You tied with your earlier game."


def about(rival: Rival, texts: tuple[str, str], **blanks: object) -> str:
    name = printable(rival.name)[:LONGEST_NAME].strip() or NO_NAME
    return texts[not rival.name].format(name=name, time=seconds(rival.time_ms), **blanks)


def gap(behind_ms: float) -> str:
    if abs(behind_ms) < 100:
        return "Level"
    return f"{span(behind_ms)} behind" if behind_ms > 0 else f"{span(behind_ms)} ahead"


def finish(rival: Rival, time_ms: int) -> str:
    behind_ms = time_ms - rival.time_ms
    return about(rival, _AHEAD if behind_ms < 0 else _BEHIND if behind_ms else _TIED, gap=span(behind_ms))


def against_best(behind_ms: int) -> str:
    if behind_ms < 0:
        return f"That is the best on this board, by {span(behind_ms)}."
    if behind_ms:
        return f"That is {span(behind_ms)} off the best on this board."
    return "That equals the best on this board."


def difference(lost_ms: float) -> str:
    return f"Lost {span(lost_ms)}" if lost_ms > 0 else f"Gained {span(lost_ms)}"


def difference_at(lost_ms: float, row: int, column: int) -> str:
    if lost_ms > 0:
        return f"You lost {span(lost_ms)} around row {row + 1}, column {column + 1}."
    return f"You gained {span(lost_ms)} around row {row + 1}, column {column + 1}."
