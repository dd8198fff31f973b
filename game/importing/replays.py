"""Reading a lot of replay files, and storing the games that are new."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..core.board import Outcome
from ..core.entries import ACTION
from ..core.errors import GameError, reason
from ..core.measures import Terrain
from ..core.moves import Action
from ..core.progress import Report
from ..formats.files import read_file
from ..formats.registry import games_in, play_through
from ..storage.all_games.imports import Batch, note_batch
from ..storage.file.transactions import writing
from ..storage.one_game.codec import Packed, pack
from ..storage.one_game.games import new_game_id
from ..storage.one_game.identity import ROUNDING_MS, game_identity
from ..storage.one_game.summaries import ABANDONED, GRADE_CODES, level_name
from .sources import LOT_FILES
from .totals import Refusal, Totals

_ADD_SUMMARY = f"""
    INSERT INTO games (id, batch, identity, rows, columns, mines, level, no_guess, outcome, time_ms, bbbv,
                       solved_bbbv, clicks, effective, no_flag, aided, name, played_at,
                       ranked, defeat, imported)
    SELECT ?1, ?2, ?3, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, 1
    WHERE NOT EXISTS (SELECT 1 FROM games WHERE identity BETWEEN ?3 - {ROUNDING_MS} AND ?3 + {ROUNDING_MS})
"""
_ADD_RECORD = """
    INSERT INTO records (id, details, layout, entries, track, waiting, in_play, scroll_x, scroll_y)
    VALUES (?, ?, ?, ?, ?, 0, 0, 0, 0)
"""


class _GameToStore(NamedTuple):
    summary: tuple[object, ...]  # from `identity` on
    record: Packed


def import_replays(database: Path, batch: Batch, paths: Sequence[str], report: Report) -> Totals:
    totals, games = Totals(), []
    for done, path in enumerate(paths):
        for game, share in _read(path, totals.refused):
            games.append(game)
            report((done + share) / len(paths))
            if len(games) >= 2 * LOT_FILES:  # a set may hold thousands
                totals.include(_store(database, batch, games))
                games = []
    if games:
        totals.include(_store(database, batch, games))
    return totals


def _read(path: str, refused: list[Refusal]) -> Iterator[tuple[_GameToStore, float]]:
    """Each game of a file, and the share of the file that is read by then."""
    try:
        data, read = read_file(file := Path(path)), 0
        changed_ms = file.stat().st_mtime_ns // 1_000_000
        for game in games_in(path, data):
            read += len(game.data)
            try:
                yield _rows(game.name, game.data, changed_ms), read / len(data)
            except GameError as error:
                refused.append(Refusal(path, game.blamed(error)))
    except (GameError, OSError) as error:
        refused.append(Refusal(path, reason(error)))


def _rows(name: str, data: bytes, changed_ms: int) -> _GameToStore:
    """The history lists a game by its end. A file that gives no date was most likely saved just then."""
    record, outcome, tiles, tally = play_through(name, data)
    assert record.layout is not None
    rules, terrain, clicks, start = record.rules, Terrain(record.layout), tally.clicks(), record.played_at
    summary = (
        *(game_identity(record, tally.openings), *rules.size, level_name(rules), GRADE_CODES[rules.grade]),
        *(ABANDONED if outcome is Outcome.UNFINISHED else outcome.value, record.time_ms),
        *(terrain.bbbv, terrain.solved_bbbv(tiles), clicks.total, clicks.effective, clicks.no_flag),
        *(Action.AID.value in record.entries.table()[:1, ACTION], record.player),
        changed_ms if start is None else round(start.timestamp() * 1000) + record.time_ms,
    )
    return _GameToStore(summary, pack(record))


def _store(database: Path, batch: Batch, games: list[_GameToStore]) -> Totals:
    """Duplicates are looked for under the write lock, so no two processes can add one game."""
    added = 0
    with writing(database) as connection:
        for game_id, game in enumerate(games, new_game_id()):  # ids in a row fill the pages in order
            if connection.execute(_ADD_SUMMARY, (game_id, batch.id, *game.summary)).rowcount:
                connection.execute(_ADD_RECORD, (game_id, *game.record))
                added += 1
        if added:
            note_batch(connection, batch)
    return Totals(added, len(games) - added)
