"""What is said of a race. A rival's name only ever fills a blank, so whatever it holds stays text."""

from ...core.printable import printable
from ...core.record import NO_NAME, Rival, shown_name
from ...core.text import Text, tr, tr_in
from ...shell.figures import seconds, span

LONGEST_NAME = 36

# Each is said first of another player, and then of the player's own earlier game.
READY = tr("Get ready to race {name}, who took {time}."), tr("Get ready to race yourself. You took {time}.")
STANDING = (
    # Translators: how much of the board each has opened. The name is a rival's.
    tr("You have {yours:.0%}, and {name} has {theirs:.0%}."),
    tr("You have {yours:.0%}, and your earlier game had {theirs:.0%}."),
)
BACK = tr("Your race against {name} is back."), tr("Your race against yourself is back.")
LOST = tr("The race goes to {name}."), tr("The race goes to your earlier game.")
CURVES = (
    # Translators: the key to a chart.
    tr("The line is you, and the dots are {name}."),
    tr("The line is this race, and the dots are your earlier game."),
)
# Translators: the gap is a time, such as "1.5 s".
_AHEAD = tr("You beat {name} by {gap}!"), tr("You beat your earlier game by {gap}!")
_BEHIND = tr("You finished {gap} behind {name}."), tr("You finished {gap} behind your earlier game.")
_TIED = tr("You tied with {name}."), tr("You tied with your earlier game.")


def name_of(rival: Rival) -> str:
    if not rival.name:
        return tr_in("a short name for the player's earlier game, as their rival", "Before")
    return shown_name(printable(rival.name)[:LONGEST_NAME].strip() or NO_NAME)


def about(rival: Rival, texts: tuple[Text, Text], **blanks: object) -> str:
    return texts[not rival.name].fill(name=name_of(rival), time=seconds(rival.time_ms), **blanks)


def gap(behind_ms: float) -> str:
    if abs(behind_ms) < 100:
        return tr_in("neither ahead nor behind in a race", "Level")
    return (tr("{gap} behind") if behind_ms > 0 else tr("{gap} ahead")).fill(gap=span(behind_ms))


def finish(rival: Rival, time_ms: int) -> str:
    behind_ms = time_ms - rival.time_ms
    return about(rival, _AHEAD if behind_ms < 0 else _BEHIND if behind_ms else _TIED, gap=span(behind_ms))


def against_best(behind_ms: int) -> str:
    if behind_ms < 0:
        return tr("That is the best on this board, by {gap}.", gap=span(behind_ms))
    if behind_ms:
        return tr("That is {gap} off the best on this board.", gap=span(behind_ms))
    return tr("That equals the best on this board.")


def difference(lost_ms: float) -> str:
    # Translators: time lost or gained against a rival, such as "1.5 s".
    return (tr("Lost {gap}") if lost_ms > 0 else tr("Gained {gap}")).fill(gap=span(lost_ms))


def difference_at(lost_ms: float, row: int, column: int) -> str:
    lost = tr("You lost {gap} around row {row}, column {column}.")
    gained = tr("You gained {gap} around row {row}, column {column}.")
    return (lost if lost_ms > 0 else gained).fill(gap=span(lost_ms), row=row + 1, column=column + 1)
