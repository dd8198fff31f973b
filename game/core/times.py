"""Dates and durations, as the player's language writes them."""

from datetime import date, datetime

from .text import Text, figure, tr_in


def date_text(day: date) -> Text:
    return tr_in("a date", "{day:%Y-%m-%d}", day=day)


def date_and_time_text(moment: datetime) -> Text:
    return tr_in("a date and a time", "{day:%Y-%m-%d %H:%M}", day=moment)


def seconds_text(seconds: float, spec: str = ".1f") -> Text:
    return tr_in("a time in seconds", "{seconds}\u00a0s", seconds=figure(seconds, spec))
