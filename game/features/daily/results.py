"""What is said of a daily board in the game: while it is played, and when it ends."""

from datetime import date

from ...core.board import Outcome
from ...core.record import Origin
from ...core.session import Session
from ...core.text import tr, tr_n
from ...core.times import date_text
from ...play.ending import Result
from ...play.occasion import Occasion
from ...shell.services import Services
from ...storage.one_game.first_tries import DayResult
from ...ui.widgets.message import Link
from .tries import FirstTry, first_tries, run_of_days

GIVES_UP = tr("Only your first try at the daily board counts, and another game would give it up.")
AIDS = tr("Only your first try at the daily board counts, and with this help it cannot count as solved.")


def occasion(session: Session) -> Occasion | None:
    if not (day := session.record.day):
        return None
    # Translators: the day is a date.
    welcome = tr("Your daily board of {day} is back. Starting a new game gives it up.", day=date_text(day))
    if session.record.origin is Origin.RETRY:
        return Occasion(tr("Daily, not counted"), welcome)
    if session.aided and not session.lost_unaided:
        return Occasion(tr("Daily, with help"), welcome)
    questions = (GIVES_UP, AIDS) if session.result is Outcome.UNFINISHED else ()
    return Occasion(tr("Daily, first try"), welcome, *questions)


def report(services: Services, result: Result) -> None:
    record = result.session.record
    if record.day and record.rules.level:
        result.links.append(Link(tr("Copy Result"), "copy_result"))
        if result.session.result is Outcome.WON:
            result.links.append(Link(tr("Calendar"), "calendar"))
            tries = first_tries(services.database, record.rules.level, fresh=False)
            result.sentences.extend(_of_win(result, record.day, tries))
        elif record.origin is Origin.DAILY:
            result.sentences.append(tr("That was the day's counted try."))


def _of_win(result: Result, day: date, tries: dict[date, FirstTry]) -> list[str]:
    if day in tries and tries[day].game_id != result.game_id:
        return [tr("Only the first try counts for the calendar.")]
    if result.session.aided:
        return [tr("With help, it does not add to your run of days.")]
    today, solved = date.today(), tr("The daily board is solved.")
    before = run_of_days({each: tried for each, tried in tries.items() if each != day}, today)
    run = run_of_days(tries | {day: FirstTry(result.game_id, DayResult.SOLVED, 0, 100)}, today)
    # A past day may lie beyond a gap, and so add nothing to the run.
    if run <= before or (run == 1 and day != today):
        return [solved]
    if run > 1:
        return [solved, tr_n("That is {n:,} day in a row.", "That is {n:,} days in a row.", run)]
    # Translators: tomorrow's daily board. A run is a streak of days.
    return [solved, tr("Solve tomorrow's to make it a run.")]
