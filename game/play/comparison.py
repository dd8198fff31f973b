"""How a win compares with the player's others, and what to try next."""

from datetime import date

from ..core.rules import Level
from ..core.session import FRESH_ORIGINS, Session
from ..features.daily.tries import first_tries
from ..storage.database import Database
from ..storage.history import best_time, wins_in_a_row
from ..storage.one_game.first_tries import DayResult, FirstTry, run_of_days
from ..ui.widgets.message_area import Link

NEW_GAME = Link("New game (F2)", "new")
DAILY_LINKS = (Link("Copy result", "copy_result"), Link("Calendar", "calendar"))
READY_AFTER = 3  # wins in a row, for the next level
_NEXT_LEVEL = {Level.BEGINNER: Level.INTERMEDIATE, Level.INTERMEDIATE: Level.EXPERT}
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def compare_win(database: Database, session: Session, game_id: int) -> tuple[list[str], list[Link]]:
    """Sentences and links. The win itself is not stored yet, and no query here waits for the writer."""
    record = session.record
    if record.day and record.rules.level:
        return _of_daily(database, session, game_id, record.day, record.rules.level), list(DAILY_LINKS)
    if session.aided or record.origin not in FRESH_ORIGINS:
        return [], [NEW_GAME]
    streak = wins_in_a_row(database, record.rules, but=game_id) + 1
    return [*_against_best(database, session), *_of_streak(streak)], [
        NEW_GAME,
        _next_step(database, session, streak),
    ]


def _against_best(database: Database, session: Session) -> list[str]:
    rules = session.record.rules
    if not (session.ranked and rules.level and database.working):
        return []
    if not (best := best_time(database, rules.level, rules.grade, fresh=False)):
        return ["That is your first best time here."]
    gap_ms = session.record.time_ms - best.time_ms
    gap = f"{abs(gap_ms) / 1000:.{1 if abs(gap_ms) >= 100 else 3}f}\u00a0s"
    if gap_ms < 0:
        return [f"A new best, by {gap}!"]
    return [f"That is {gap} off your best." if gap_ms else "That equals your best."]


def _of_streak(streak: int) -> list[str]:
    if streak - 2 in range(len(_ORDINALS)):
        return [f"Your {_ORDINALS[streak - 2]} win in a row."]
    return [f"{streak:,} wins in a row."] if streak > 1 else []


def _next_step(database: Database, session: Session, streak: int) -> Link:
    rules = session.record.rules
    harder = _NEXT_LEVEL.get(rules.level) if rules.level else None
    if harder and streak >= READY_AFTER and not best_time(database, harder, rules.grade, fresh=False):
        return Link(f"Try {harder.title}", harder.name.lower())
    return Link("Review (R)", "review")


def _of_daily(database: Database, session: Session, game_id: int, day: date, level: Level) -> list[str]:
    tries = first_tries(database, level, fresh=False)
    if day in tries and tries[day].game_id != game_id:
        return ["Only the first try counts for the calendar."]
    if session.aided:
        return ["With help, it does not add to your run of days."]
    today, solved = date.today(), "The daily board is solved."
    before = run_of_days({each: tried for each, tried in tries.items() if each != day}, today)
    run = run_of_days(tries | {day: FirstTry(game_id, DayResult.SOLVED, 0, 100)}, today)
    # A past day may lie beyond a gap, and so add nothing to the run.
    return [solved, f"That is {run:,} days in a row."] if run > max(before, 1) else [solved]
