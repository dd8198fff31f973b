"""The daily board's offer under a fresh board."""

from datetime import date

from ...core.rules import Level, Rules
from ...core.text import tr
from ...shell.services import Services
from ...storage.one_game.first_tries import DayResult
from ...ui.widgets.message import Link
from .tries import first_tries, run_of_days
from .wording import describe, describe_run


def tile(services: Services, rules: Rules) -> Link:
    """Once the day's first try is over, it leads to the calendar."""
    today, tries = date.today(), first_tries(services.database, rules.level or Level.BEGINNER, fresh=False)
    tried, run = tries.get(today), run_of_days(tries, today)
    if tried and tried.result is DayResult.UNFINISHED:
        return Link(tr("Daily board"), "daily", tr("Waiting for you"), "calendar")
    if not tried:
        return Link(tr("Daily board"), "daily", describe_run(run) or tr("New today"), "calendar")
    note = describe_run(run) if run > 1 else describe(tried)
    return Link(tr("Daily board"), "calendar", note, "tick" if run else "calendar")
