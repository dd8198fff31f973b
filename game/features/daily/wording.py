"""A day's result in words. None of them says anything about a square."""

from datetime import date

from ...core.rules import Level
from ...core.text import changed, sentences, tr, tr_in, tr_n, translated
from ...core.times import date_text
from ...shell.figures import seconds
from ...storage.one_game.first_tries import DayResult
from .tries import FirstTry

MONTHS = (
    tr_in("a month, above a calendar", "January"),
    tr_in("a month, above a calendar", "February"),
    tr_in("a month, above a calendar", "March"),
    tr_in("a month, above a calendar", "April"),
    tr_in("a month, above a calendar", "May"),
    tr_in("a month, above a calendar", "June"),
    tr_in("a month, above a calendar", "July"),
    tr_in("a month, above a calendar", "August"),
    tr_in("a month, above a calendar", "September"),
    tr_in("a month, above a calendar", "October"),
    tr_in("a month, above a calendar", "November"),
    tr_in("a month, above a calendar", "December"),
)
WEEKDAYS = (
    tr_in("a weekday, in at most three letters", "Mon"),
    tr_in("a weekday, in at most three letters", "Tue"),
    tr_in("a weekday, in at most three letters", "Wed"),
    tr_in("a weekday, in at most three letters", "Thu"),
    tr_in("a weekday, in at most three letters", "Fri"),
    tr_in("a weekday, in at most three letters", "Sat"),
    tr_in("a weekday, in at most three letters", "Sun"),
)
_FIRST_WEEKDAY = tr_in("the first day of the week: write 1 for Monday, 6 for Saturday or 7 for Sunday", "7")
_RESULTS = {
    None: tr("Not played yet."),
    DayResult.SOLVED: tr("Solved in {time}."),
    DayResult.HELPED: tr("Cleared with help in {time}."),
    # Translators: so much of the board had been opened.
    DayResult.LOST: tr("Lost with {percent}% open."),
    DayResult.GIVEN_UP: tr("Given up with {percent}% open."),
    DayResult.UNFINISHED: tr("Begun, and waiting for you."),
}


def week() -> list[int]:
    """The `WEEKDAYS` by number, in the language's order. A setting that names no day means Monday."""
    first = {str(day + 1): day for day in range(7)}.get(translated(_FIRST_WEEKDAY).strip(), 0)
    return [(first + day) % 7 for day in range(7)]


def month_title(day: date) -> str:
    return tr_in("above a calendar", "{month} {year}", month=MONTHS[day.month - 1], year=day.year)


def describe(tried: FirstTry | None) -> str:
    if not tried:
        return _RESULTS[None]
    return _RESULTS[tried.result].fill(time=seconds(tried.time_ms), percent=tried.percent)


def describe_day(day: date, tried: FirstTry | None) -> str:
    # Translators: write a day and its month in numbers, as {day:%d.%m.}. The result is a whole sentence.
    return tr_in("a date without its year", "{day:%B} {day.day}: {result}", day=day, result=describe(tried))


def describe_run(days: int) -> str:
    return tr_n("{n:,} day in a row.", "{n:,} days in a row.", days) if days else ""


def result_line(day: date, level: Level, tried: FirstTry, run: int) -> str:
    # Translators: it begins a line to send to a friend. The day is a date, and the result follows.
    board = tr("Minesweeper daily {day}, {level}:", day=date_text(day), level=level.title)
    return changed(_with_plain_spaces, sentences(board, describe(tried), describe_run(run if run > 1 else 0)))


def _with_plain_spaces(text: str) -> str:
    return text.replace("\u00a0", " ")
