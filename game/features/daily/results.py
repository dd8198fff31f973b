"""What is said of a daily board in the game: while it is played, and when it ends."""

from datetime import date

from ...core.board import Outcome
from ...core.record import Origin
from ...core.session import Session
from ...play.ending import Result
from ...play.occasion import Occasion
from ...shell.services import Services
from ...storage.one_game.first_tries import DayResult
from ...ui.widgets.message import Link
from .tries import FirstTry, first_tries, run_of_days

GIVES_UP = "Only your first try at the daily board counts, and another game would give it up."
AIDS = "Only your first try at the daily board counts, and with this help it cannot count as solved."


def occasion(session: Session) -> Occasion | None:
    if not (day := session.record.day):
        return None
    welcome = f"Your daily board of {day.isoformat()} is back. Starting a new game gives it up."
    if session.record.origin is Origin.RETRY:
        return Occasion("Daily, not counted", welcome)
    if session.aided and not session.lost_unaided:
        return Occasion("Daily, with help", welcome)
    at_stake = session.result is Outcome.UNFINISHED
    return Occasion("Daily, first try", welcome, GIVES_UP * at_stake, AIDS * at_stake)


def report(services: Services, result: Result) -> None:
    record = result.session.record
    if record.day and record.rules.level:
        result.links.append(Link("Copy Result", "copy_result"))
        if result.session.result is Outcome.WON:
            result.links.append(Link("Calendar", "calendar"))
            tries = first_tries(services.database, record.rules.level, fresh=False)
            result.sentences.extend(_of_win(result, record.day, tries))
        elif record.origin is Origin.DAILY:
            result.sentences.append("That was the day's counted try.")


def _of_win(result: Result, day: date, tries: dict[date, FirstTry]) -> list[str]:
    if day in tries and tries[day].game_id != result.game_id:
        return ["Only the first try counts for the calendar."]
    if result.session.aided:
        return ["With help, it does not add to your run of days."]
    today, solved = date.today(), "The daily board is solved."
    before = run_of_days({each: tried for each, tried in tries.items() if each != day}, today)
    run = run_of_days(tries | {day: FirstTry(result.game_id, DayResult.SOLVED, 0, 100)}, today)
    # A past day may lie beyond a gap, and so add nothing to the run.
    if run <= before or (run == 1 and day != today):
        return [solved]
    return [solved, f"That is {run:,} days in a row." if run > 1 else "Solve tomorrow's to make it a run."]
