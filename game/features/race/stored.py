"""What races read from the database and add to it."""

import json
from contextlib import suppress

from ...core.errors import GameError
from ...core.record import Record
from ...storage.database import READ_PATIENCE_S, Database
from ...storage.one_game.codec import Packed, unpack
from ...storage.one_game.fingerprints import layout_fingerprint
from ...storage.one_game.identity import board_of
from ...storage.one_game.summaries import HELPED

_RIVAL = """
    SELECT rivals.details, rivals.layout, rivals.entries, rivals.track
    FROM games JOIN rivals USING (id) JOIN records USING (id)
    WHERE board = ? AND instr(records.details, ?) LIMIT 1
"""
# A game that was played on from the middle of a replay has no time to compare.
_BEST = f"""
    SELECT id, time_ms + 0 FROM games JOIN records USING (id)
    WHERE board = ? AND id != ? AND outcome = 'won' AND NOT ({HELPED} OR interrupted)
      AND details GLOB '*"given": [01],*'
    ORDER BY time_ms, played_at LIMIT 1
"""
# Watching or playing the board would have put another value in place of the imported game's id.
_FORGET = """
    DELETE FROM seen WHERE fingerprint = ? AND EXISTS (
        SELECT 1 FROM games JOIN settings ON settings.name = 'player.' || games.name
        WHERE id = game AND imported AND value = 'false'
    )
"""


def save_rival(database: Database, race_id: int, rival: Packed) -> None:
    sql = "REPLACE INTO rivals VALUES (?, ?, ?, ?, ?)"
    database.writer.submit_sql(("rival", race_id), sql, (race_id, *rival))


def packed_rival(database: Database, race: Record) -> Packed | None:
    """None for a challenge, which holds no moves."""
    rows = database.query(_RIVAL, (board_of(race), json.dumps(race.rival)))
    return Packed(*rows[0]) if rows else None


def rivals_record(database: Database, race: Record) -> Record | None:
    """If it is spoiled, the splits still serve."""
    with suppress(ValueError, GameError):
        if packed := packed_rival(database, race):
            return unpack(packed)
    return None


def best_on_board(database: Database, record: Record, but: int) -> tuple[int, int] | None:
    """The id and time of the fastest win without help. It does not wait for the writer."""
    rows = database.query(_BEST, (board_of(record), but), fresh=False)
    return (rows[0][0], rows[0][1]) if rows else None


def forget_if_only_imported(database: Database, race: Record) -> None:
    """An import counts its boards as seen, though nobody here need have looked at another player's game."""
    assert race.layout is not None
    values = (layout_fingerprint(race.layout),)
    database.writer.submit_sql(("unseen", values), _FORGET, values)
    database.writer.wait(READ_PATIENCE_S)
