"""Dates that are typed into the filter."""

from datetime import date
from gettext import NullTranslations

from game.core import text
from game.features.my_games.filters import _read_date


class DayFirst(NullTranslations):
    def pgettext(self, context, message):
        return "{day:%d.%m.%Y}" if context == "a date" else message


def test_a_date_is_read_as_the_language_shows_it_and_in_the_iso_form(monkeypatch):
    assert _read_date("03.04.2024") is None
    monkeypatch.setattr(text, "_current", text.Language("xx", DayFirst()))
    assert _read_date("03.04.2024") == _read_date("3.4.2024") == _read_date("2024-04-03") == date(2024, 4, 3)
    assert _read_date("31.04.2024") is None
