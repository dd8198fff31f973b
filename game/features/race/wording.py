"""What is said of a race. A rival's name only ever fills a blank, so whatever it holds stays text."""

from ...core.printable import printable
from ...core.record import Rival
from ...shell.figures import span

LONGEST_NAME = 36


def name_of(rival: Rival) -> str:
    return printable(rival.name)[:LONGEST_NAME].strip() or "Anonymous"


def gap(behind_ms: float) -> str:
    if abs(behind_ms) < 100:
        return "Level"
    return f"{span(behind_ms)} behind" if behind_ms > 0 else f"{span(behind_ms)} ahead"


def finish(rival: Rival, time_ms: int) -> str:
    name, behind_ms = name_of(rival), time_ms - rival.time_ms
    if behind_ms < 0:
        return f"You beat {name} by {span(behind_ms)}!"
    return f"You finished {span(behind_ms)} behind {name}." if behind_ms else f"You tied with {name}."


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
