"""The slow halves of opening, watching and saving. They need no window, so the worker can run them."""

from collections.abc import Callable
from pathlib import Path

from ..core.errors import GameError
from ..core.playback import Playback
from ..core.position import Draft
from ..core.progress import Report, part_of
from ..core.record import Origin, Record
from ..core.session import Session
from ..features.screenshots import reading
from ..features.screenshots.clipboard import clipboard_picture
from ..features.screenshots.header import is_picture
from ..formats import registry
from ..formats.boards.text import read_any
from ..formats.files import read_file, write_file
from ..storage.database import Database
from ..storage.one_game.games import load_game

Loaded = Session | Playback | Draft


def decode(name: str, data: bytes, report: Report, mines: int | None = None) -> Record | Draft:
    """Whatever the window can open. `mines` is the count for a position that does not give its own."""
    return (
        reading.read_picture(data, mines)
        if is_picture(data)
        else registry.load_any(name, data, report, mines)
    )


def from_file(path: Path, report: Report, mines: int | None = None) -> Loaded:
    try:
        record = decode(path.name, read_file(path), part_of(report, 0, 0.5), mines)
    except GameError as error:
        raise GameError(f"{path.name}: {error}.") from error
    return from_record(record, part_of(report, 0.5, 1))


def from_text(text: str, report: Report) -> Loaded:
    try:
        record = read_any(text)
    except GameError as error:
        raise GameError(f"Cannot paste a board: {error}.") from error
    return from_record(record, report)


def from_clipboard_picture(driver: str, report: Report) -> Loaded:
    try:
        record = decode("-", clipboard_picture(driver), report)
    except GameError as error:
        raise GameError(f"Cannot paste a board: {error}.") from error
    return from_record(record, report)


def from_record(record: Record | Draft, report: Report) -> Loaded:
    """A replay is to be watched, a board to be played, and a position to be studied."""
    if isinstance(record, Draft):
        return record
    return Playback(record, report) if record.origin is Origin.REPLAY else Session(record, report)


def stored_playback(database: Database, game_id: int, report: Report) -> Playback:
    record = load_game(database, game_id).record
    if record.layout is None:
        raise GameError("That game has not begun, so there is nothing to watch.")
    return Playback(record, report)


def branched(playback: Playback, report: Report) -> Session:
    return Session(playback.branch(part_of(report, 0, 0.5)), part_of(report, 0.5, 1))


def to_file(path: Path, encode: Callable[[str, Report], bytes], report: Report) -> None:
    try:
        write_file(path, encode(path.name, report))
    except GameError as error:
        raise GameError(f"{path.name}: {error}.") from error


def encode_record(record: Record, name: str, report: Report) -> bytes:
    return registry.dump(name, record, report)


def encode_text(text: str, name: str, report: Report) -> bytes:
    return text.encode()
