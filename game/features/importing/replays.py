"""Reading a lot of replay files, and storing the games that are new."""

import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.board import Outcome
from ...core.entries import ACTION
from ...core.errors import GameError, reason
from ...core.measures import Terrain
from ...core.moves import Action
from ...core.progress import Report
from ...formats.files import read_file
from ...formats.registry import games_in, play_through
from ...storage.file.writer import writing
from ...storage.one_game.codec import Packed, pack
from ...storage.one_game.fingerprints import NOTE, layout_fingerprint
from ...storage.one_game.identity import ROUNDING_MS, board_of, game_identity
from ...storage.one_game.summaries import ABANDONED, GRADE_CODES, level_name, new_game_id
from . import zips
from .batches import Batch, note_batch
from .sources import LOT_FILES, Refusal, ReplayFile, Totals

_SAME_GAME = f"""
    SELECT id, imported FROM games WHERE identity BETWEEN ?1 - {ROUNDING_MS} AND ?1 + {ROUNDING_MS}
"""
_ADD_SUMMARY = """
    INSERT INTO games (id, identity, rows, columns, mines, level, no_guess, outcome, time_ms, bbbv,
                       solved_bbbv, clicks, effective, no_flag, aided, board, name, played_at,
                       ranked, defeat, imported, origin)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, 1, 'replay')
"""
_ADD_RECORD = """
    INSERT INTO records (id, details, layout, entries, track, waiting, in_play, scroll_x, scroll_y)
    VALUES (?, ?, ?, ?, ?, 0, 0, 0, 0)
"""


class _GameToStore(NamedTuple):
    summary: tuple[object, ...]  # from `identity` on
    record: Packed
    fingerprint: int


def import_replays(database: Path, batch: Batch, files: Sequence[ReplayFile], report: Report) -> Totals:
    totals, games = Totals(), []
    for done, file in enumerate(files):
        for game, share in _read(file, totals.refused):
            games.append(game)
            report((done + share) / len(files))
            if len(games) >= 2 * LOT_FILES:  # a set may hold thousands
                totals.include(_store(database, batch, games))
                games = []
    if games:
        totals.include(_store(database, batch, games))
    return totals


def _read(file: ReplayFile, refused: list[Refusal]) -> Iterator[tuple[_GameToStore, float]]:
    """Each game of a file, and the share of the file that is read by then."""
    path, read = file.name, 0
    try:
        data, changed_ms = _bytes_and_date(file)
        for game in games_in(path, data):
            read += len(game.data)
            try:
                yield _rows(game.name, game.data, changed_ms), read / len(data)
            except GameError as error:
                refused.append(Refusal(path, game.blamed(error)))
    except (GameError, OSError) as error:
        refused.append(Refusal(path, reason(error)))


def _bytes_and_date(file: ReplayFile) -> tuple[bytes, int]:
    if file.in_zip:
        archive, number = file.in_zip
        return zips.read_member(archive, Path(archive).stat().st_mtime_ns, number)
    return read_file(path := Path(file.name)), path.stat().st_mtime_ns // 1_000_000


def _rows(name: str, data: bytes, changed_ms: int) -> _GameToStore:
    """The history lists a game by its end. A file that gives no date was most likely saved just then."""
    record, outcome, tiles, tally = play_through(name, data)
    assert record.layout is not None
    rules, terrain, clicks, start = record.rules, Terrain(record.layout), tally.clicks(), record.played_at
    summary = (
        *(game_identity(record, tally.openings), *rules.size, level_name(rules), GRADE_CODES[rules.grade]),
        *(ABANDONED if outcome is Outcome.UNFINISHED else outcome.value, record.time_ms),
        *(terrain.bbbv, terrain.solved_bbbv(tiles), clicks.total, clicks.effective, clicks.no_flag),
        *(Action.AID.value in record.entries.table()[:1, ACTION], board_of(record), record.player),
        changed_ms if start is None else round(start.timestamp() * 1000) + record.time_ms,
    )
    return _GameToStore(summary, pack(record), layout_fingerprint(record.layout))


def _store(database: Path, batch: Batch, games: list[_GameToStore]) -> Totals:
    """Duplicates are looked for under the write lock, so no two processes can add one game."""
    added, held = 0, []
    with writing(database) as connection:
        for game_id, game in enumerate(games, new_game_id()):  # ids in a row fill the pages in order
            if same := connection.execute(_SAME_GAME, game.summary[:1]).fetchall():
                held += [stored_id for stored_id, imported in same if imported]
                _mend_name(connection, same[0][0], game)
                continue
            connection.execute(_ADD_SUMMARY, (game_id, *game.summary))
            connection.execute(_ADD_RECORD, (game_id, *game.record))
            connection.execute(NOTE, (game.fingerprint, game_id))
            added += 1
            held.append(game_id)
        note_batch(connection, batch, held)
    return Totals(added, len(games) - added)


def _mend_name(connection: sqlite3.Connection, game_id: int, game: _GameToStore) -> None:
    """A name whose accents were once misread as Chinese is shorter than the true one."""
    sql = """
        UPDATE games SET name = ?1 WHERE id = ?2 AND imported AND length(name) < length(?1)
                                     AND length(name) < length(CAST(name AS BLOB))
    """
    if connection.execute(sql, (game.summary[-2], game_id)).rowcount:
        sql = "UPDATE records SET (details, layout, entries, track) = (?, ?, ?, ?) WHERE id = ?"
        connection.execute(sql, (*game.record, game_id))
