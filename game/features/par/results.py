"""The one line that a win's result gains."""

from ...core.board import Outcome
from ...core.text import changed, sentences, tr, tr_n
from ...jobs.jobs import Job
from ...play.ending import Result
from ...shell.figures import unbroken
from ...shell.services import Services
from .routes import is_comparable, search_for


def against_par(clicks: int, par: int) -> str:
    # Translators: par, as in golf, is the fewest clicks that were found to clear the board.
    line = tr_n("{n:,} click, par {par:,}.", "{n:,} clicks, par {par:,}.", clicks, par=par)
    beaten = tr("You beat par, which is only the best found.")
    return sentences(changed(unbroken, line), beaten if clicks < par else tr("Par is the fewest found."))


def report(services: Services, result: Result) -> None:
    def start() -> Job | None:
        if not is_comparable(record):
            return None
        # Nobody asked for it, so a failure is not worth a word.
        search = search_for(services, record)
        search.when_found(lambda route: add_later(against_par(clicks, len(route))))
        return search.job

    record, add_later = result.session.record, result.add_later
    if result.session.result is Outcome.WON and not services.settings.just_xp:
        clicks = result.session.clicks().total
        result.work.append(start)
