"""How a result compares with the player's others, and what to try next."""

from ..core.board import Outcome
from ..core.rules import Level
from ..core.session import FRESH_ORIGINS, Session
from ..core.text import tr, tr_n
from ..shell.figures import span
from ..storage.database import Database
from ..storage.history import best_time, wins_in_a_row
from ..ui.widgets.message import Link

READY_AFTER = 3  # wins in a row, for the next level
_NEXT_LEVEL = {Level.BEGINNER: Level.INTERMEDIATE, Level.INTERMEDIATE: Level.EXPERT}


def compare(database: Database, session: Session, game_id: int) -> tuple[list[str], list[Link], bool]:
    """Sentences, links, and whether it is a best time. The game is not stored yet, and no query waits."""
    record = session.record
    if session.result is Outcome.LOST:
        # Translators: so much of the board, when the game was lost.
        return [tr("{percent}% was open.", percent=session.percent_open())], [], False
    if session.aided or record.origin not in FRESH_ORIGINS:
        return [], [], False
    streak = wins_in_a_row(database, record.rules, but=game_id) + 1
    sentences, is_best = _against_best(database, session)
    if streak > 1:
        sentences.append(tr_n("{n:,} win in a row.", "{n:,} wins in a row.", streak))
    return sentences, _next_level(database, session, streak), is_best


def _against_best(database: Database, session: Session) -> tuple[list[str], bool]:
    rules = session.record.rules
    if not (session.ranked and rules.level and database.working):
        return [], False
    if not (best := best_time(database, rules.level, rules.grade, fresh=False)):
        return [tr("That is your first best time here.")], True
    gap_ms = session.record.time_ms - best.time_ms
    if gap_ms < 0:
        return [tr("A new best, by {time}!", time=span(gap_ms))], True
    said = tr("That is {time} off your best.", time=span(gap_ms)) if gap_ms else tr("That equals your best.")
    return [said], False


def _next_level(database: Database, session: Session, streak: int) -> list[Link]:
    rules = session.record.rules
    harder = _NEXT_LEVEL.get(rules.level) if rules.level else None
    if harder and streak >= READY_AFTER and not best_time(database, harder, rules.grade, fresh=False):
        return [Link(tr("Try {level}", level=harder.title), harder.name.lower())]
    return []
