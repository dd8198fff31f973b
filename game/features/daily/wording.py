"""A day's result in words. None of them says anything about a square."""

from datetime import date

from ...core.plural import fill
from ...core.rules import Level
from ...shell.figures import seconds
from ...storage.one_game.first_tries import DayResult
from .tries import FirstTry

MONTHS = "January February March April May June July August September October November December"
_RESULTS = {
    None: "Not played yet.",
    DayResult.SOLVED: "Solved in {time}.",
    DayResult.HELPED: "Cleared with help in {time}.",
    DayResult.LOST: "Lost with {percent}% open.",
    DayResult.GIVEN_UP: "Given up with {percent}% open.",
    DayResult.UNFINISHED: "Begun, and waiting for you.",
}


def month_name(day: date) -> str:
    return MONTHS.split()[day.month - 1]


def describe(tried: FirstTry | None) -> str:
    if not tried:
        return _RESULTS[None]
    return _RESULTS[tried.result].format(time=seconds(tried.time_ms), percent=tried.percent)


def describe_run(days: int) -> str:
    return fill("{days:,} {days:day|days} in a row.", days=days) if days else ""


def result_line(day: date, level: Level, tried: FirstTry, run: int) -> str:
    result = f"{describe(tried)} {describe_run(run if run > 1 else 0)}"
    line = f"Minesweeper daily {day.isoformat()}, {level.title}: {result}"
    return line.replace("\u00a0", " ").strip()
