"""Playing a daily board, and passing its result on."""

from datetime import date
from functools import partial

from ...core.errors import GameError
from ...core.highlights import Highlights
from ...core.record import Origin, Record
from ...core.rules import Grade, Level, Rules
from ...core.session import Session
from ...core.text import sentences, tr, tr_in, translated
from ...core.times import date_text
from ...play.screen import the_game
from ...shell.shell import Shell
from ...storage.one_game.first_tries import DayResult
from ...ui.system.clipboard import copy_text
from ...ui.widgets.message import Link
from .boards import daily_board
from .calendar import CalendarDialog
from .tries import FirstTry, first_tries, run_of_days
from .wording import describe, result_line

_FIRST = tr("It needs no guess, and your first try counts. A click opens the star and starts the clock.")
# Translators: the result is a whole sentence, such as "Solved in 9 s."
_AGAIN = tr("Your first try stands: {result} A click opens the star.")


def play_today(shell: Shell) -> None:
    play_day(shell, date.today(), _level(shell))


def open_calendar(shell: Shell) -> None:
    the_game(shell).save()
    shell.open(
        CalendarDialog(
            shell.services.database, date.today, _day(shell), _level(shell), partial(play_day, shell)
        )
    )


def copy_result(shell: Shell) -> None:
    day, level = _day(shell), _level(shell)
    tries = _tries(shell, level)
    if day not in tries or tries[day].result is DayResult.UNFINISHED:
        raise GameError(tr("There is no result to copy until you have finished the daily board."))
    copy_text(translated(result_line(day, level, tries[day], run_of_days(tries, day))))
    shell.screens.current.tell(tr_in("the daily board's result", "Copied."))


def play_day(shell: Shell, day: date, level: Level) -> None:
    """A first try that is still waiting goes on. Any other game so far waits."""
    if shell.services.database.uses_spare:
        raise GameError(tr("Your first tries cannot be read until the saved games are repaired."))
    play, tried = the_game(shell), _tries(shell, level).get(day)
    if tried and tried.result is DayResult.UNFINISHED:
        play.go_on_with(tried.game_id)
        return
    record = Record(
        Rules(*level.value, grade=Grade.STANDARD), Origin.RETRY if tried else Origin.DAILY, day=day
    )
    play.come_forward().begin(Session(record), abandon=False)
    # It stays covered until a click, or its opening could be studied with the clock stopped.
    play.dealer.preset = _, play.input.cursor = daily_board(day, level)
    # Translators: which daily board this is. The day is a date.
    board = tr("Daily {level}, {day}.", level=level.title, day=date_text(day))
    text = sentences(board, _AGAIN.fill(result=describe(tried)) if tried else _FIRST)
    play.say(text, [Link(tr("Calendar"), "calendar")], Highlights(best=[play.input.cursor]))


def _day(shell: Shell) -> date:
    """That of the daily board on the screen, or else today."""
    return the_game(shell).session.record.day or date.today()


def _level(shell: Shell) -> Level:
    return the_game(shell).board.rules.level or Level.BEGINNER


def _tries(shell: Shell, level: Level) -> dict[date, FirstTry]:
    the_game(shell).save()
    return first_tries(shell.services.database, level)
