"""What the game says of a race, and what is added to the result of any win."""

from ...core.board import Outcome
from ...core.record import Origin
from ...core.session import Session
from ...lazy import at_first_use
from ...play.ending import Result
from ...play.occasion import Occasion
from ...shell.services import Services
from ...ui.widgets.message import Link
from .wording import BACK, LOST, about, against_best, finish

with at_first_use():
    from . import stored


def occasion(session: Session) -> Occasion | None:
    if not (rival := session.record.rival):
        return None
    label = "Race, with help" if session.helped else "Race" if session.aided else "Race, first try"
    return Occasion(label, about(rival, BACK))


def report(services: Services, result: Result) -> None:
    session, record = result.session, result.session.record
    won = session.result is Outcome.WON
    if record.given > 1:
        return
    if record.rival:
        result.links[:0] = Link("Compare", "compare"), Link("Race Again", "race_again")
        if won:
            result.sentences.append(finish(record.rival, session.result_ms))
            result.links.insert(2, Link("Copy Challenge", "copy_challenge"))
        else:
            result.sentences.append(about(record.rival, LOST))
    if not won:
        return
    compared = record.origin is Origin.RETRY and not session.helped
    best = stored.best_on_board(services.database, record, result.game_id) if compared else None
    if best and not (record.rival and record.rival.time_ms == best[1]):
        result.sentences.append(against_best(session.result_ms - best[1]))
    if record.rival:
        return
    if best and best[1] < session.result_ms:
        result.links.append(Link("Race the Best", f"race_stored:{best[0]}"))
    result.links.append(Link("Race…", "race"))
