"""Setting up a race, which grows with the rival's game and so needs no window."""

from pathlib import Path
from typing import NamedTuple

from ...core.errors import GameError, blaming
from ...core.pace import race_against
from ...core.progress import Report, part_of
from ...core.record import Origin, Record, Rival
from ...core.session import Session
from ...formats import registry
from ...formats.files import read_file
from ...storage.database import Database
from ...storage.one_game.codec import Packed, pack
from ...storage.one_game.games import load_game
from .stored import packed_rival


class Race(NamedTuple):
    session: Session
    rival: Packed | None  # its record, unless it is a challenge


def against_record(record: Record, report: Report) -> Race:
    with blaming("Cannot race", "."):
        race = race_against(record, report)
        if race.rival and record.origin is not Origin.REPLAY:
            race.rival = race.rival._replace(name="")
        session = Session(race)
        if session.board.over:
            raise GameError("the first square clears this board")
    return Race(session, pack(record))


def against_stored(database: Database, game_id: int, report: Report) -> Race:
    return against_record(load_game(database, game_id).record, report)


def against_file(path: Path, report: Report) -> Race:
    with blaming(path.name, "."):
        record = registry.load(path.name, read_file(path), part_of(report, 0, 0.5))
    return Race(Session(record), None) if record.rival else against_record(record, part_of(report, 0.5, 1))


def once_more(database: Database, race: Record, rival: Rival, report: Report) -> Race:
    again = race.restarted([race.entries[0].move])
    again.rival = rival
    return Race(Session(again, report), packed_rival(database, race))


def challenge_of(record: Record, report: Report) -> Record:
    with blaming("Cannot copy a challenge", "."):
        return race_against(record, report)
