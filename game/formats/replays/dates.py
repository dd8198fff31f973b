"""When a game began, in the forms that replays give it. An invalid date gives None."""

import re
from contextlib import suppress
from datetime import datetime

_YEARS = range(1971, 3000)  # which every system can turn into a Unix time; an unset clock says 1970
_DOTTED = re.compile(rb"(\d\d?)\.(\d\d?)\.(\d{4})\.(\d\d?):(\d\d?):(\d\d?)(?!\d)")


def from_fields(year: int, month: int, day: int, hour: int, minute: int, second: int) -> datetime | None:
    with suppress(ValueError):
        return _if_likely(datetime(year, month, day, hour, minute, second))
    return None


def from_unix_time(seconds: int) -> datetime | None:
    """The file does not say where it was played, so this is in the reader's time zone."""
    with suppress(ValueError, OverflowError, OSError):
        return _if_likely(datetime.fromtimestamp(seconds))
    return None


def from_arbiter(text: bytes) -> datetime | None:
    """The first `day.month.year.hour:minute:second` in the text."""
    if not (found := _DOTTED.search(text)):
        return None
    day, month, year, hour, minute, second = map(int, found.groups())
    return from_fields(year, month, day, hour, minute, second)


def from_text(text: bytes) -> datetime | None:
    """Arbiter's form, ISO 8601, or a Unix time in seconds, milliseconds or microseconds."""
    if text.isdigit() and 9 <= len(text) <= 17:
        return from_unix_time(int(text) // 1000 ** ((len(text) - 9) // 3))
    with suppress(ValueError):
        return _if_likely(datetime.fromisoformat(text.decode()).replace(microsecond=0))
    return from_arbiter(text)


def _if_likely(moment: datetime) -> datetime | None:
    return moment if moment.year in _YEARS else None
