"""The slow steps into the viewer and out of it, which the worker can take."""

from ...core.errors import GameError
from ...core.playback import Playback
from ...core.progress import Report, part_of
from ...core.session import Session
from ...storage.database import Database
from ...storage.one_game.games import load_game

NOT_BEGUN = "That game has not begun, so there is nothing to watch."


def stored_playback(database: Database, game_id: int, report: Report) -> Playback:
    record = load_game(database, game_id).record
    if record.layout is None:
        raise GameError(NOT_BEGUN)
    return Playback(record, report)


def branched(playback: Playback, report: Report) -> Session:
    return Session(playback.branch(part_of(report, 0, 0.5)), part_of(report, 0.5, 1))
