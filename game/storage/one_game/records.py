"""A record in the database, stored so that a save costs only what has changed.

The *base*, in `records`, is the whole record as it stood at some moment. Each *part*, in `parts`, holds the
entries and pointer events that came next, and the clock and the sitting as they then stood.

A write asks the database where the stored record stops, and remembers nothing itself. So it is right whatever
became of the writes before it, and whichever file it finds.
"""

import json
import sqlite3
import zlib
from dataclasses import asdict, replace
from datetime import datetime
from typing import NamedTuple

import numpy as np

from ...core.printable import printable
from ...core.record import Entries, Record
from ...core.text import tr
from ...core.track import Track
from .codec import Packed, check_entries, pack, pack_table, unpack, unpack_table

Scroll = tuple[int, int]  # the view's top left corner, in sixteenths of a square

LARGEST_FOLDED = 30_000  # a finished game up to this `size` is packed anew, which takes less room than parts


class Sitting(NamedTuple):
    """How the player left a game."""

    waiting: bool  # to be continued
    in_play: bool  # a window shows it, or was killed while it did
    scroll: Scroll


def size(entries: int, events: int, squares: int) -> int:
    """In proportion to the work of loading a game."""
    return entries + events + squares // 10


def start_time(until_ms: int, time_ms: int) -> datetime:
    """When a game began, in local time, if its clock ran up to that date without a pause."""
    return datetime.fromtimestamp(max(until_ms - time_ms, 0) // 1000)


def write_record(connection: sqlite3.Connection, game_id: int, record: Record, sitting: Sitting) -> None:
    end, state = (len(record.entries), len(record.track)), (sitting.waiting, sitting.in_play, *sitting.scroll)
    fold = not sitting.waiting and size(*end, record.rules.squares) <= LARGEST_FOLDED
    start = None if fold else _stored_end(connection, game_id, record)
    if start is None:
        delete_record(connection, game_id)
        sql = """
            INSERT INTO records (id, details, layout, entries, track, waiting, in_play, scroll_x, scroll_y)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
        """
        connection.execute(sql, (game_id, *pack(record), *state))
        start = end
    if not fold:
        news = pack_table(record.entries.table(start[0])), pack_table(record.track.table(start[1]))
        # A part with nothing in it starts where the next one will, and so is replaced by it.
        span = *start, *end, _seam(record, *end)
        row = game_id, *span, record.time_ms, printable(record.player), *state, *news
        connection.execute("REPLACE INTO parts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def read_record(connection: sqlite3.Connection, game_id: int) -> tuple[Record, Sitting]:
    """Call it inside a transaction. Raises ValueError if the rows do not make a record."""
    sql = """
        SELECT details, layout, entries, track, waiting, in_play, scroll_x, scroll_y FROM records WHERE id = ?
    """
    if (base := connection.execute(sql, (game_id,)).fetchone()) is None:
        raise ValueError(tr("it is no longer stored"))
    record, state = unpack(Packed(*base[:4])), base[4:]
    entries, events = [record.entries.table()], [record.track.table()]
    end = len(record.entries), len(record.track)
    sql = """
        SELECT first_entry, first_event, entries, track, time_ms, player, waiting, in_play, scroll_x, scroll_y
        FROM parts WHERE id = ? ORDER BY first_entry, first_event
    """
    try:
        for part in connection.execute(sql, (game_id,)).fetchall():
            if part[:2] != end:
                raise ValueError(tr("some of its moves are missing"))
            entries.append(unpack_table(part[2], 5))
            events.append(unpack_table(part[3], 4))
            end = end[0] + len(entries[-1]), end[1] + len(events[-1])
            record.time_ms, record.player, state = int(part[4]), str(part[5]), part[6:]
        waiting, in_play, x, y = state
        sitting = Sitting(bool(waiting), bool(in_play), (int(x), int(y)))
    except (zlib.error, TypeError) as error:
        raise ValueError(str(error)) from error
    check_entries(table := np.concatenate(entries), record.rules)
    track = Track(np.concatenate(events), record.track.resolution)
    return replace(record, entries=Entries(table), track=track), sitting


def delete_record(connection: sqlite3.Connection, game_id: int) -> None:
    connection.execute("DELETE FROM parts WHERE id = ?", (game_id,))
    connection.execute("DELETE FROM records WHERE id = ?", (game_id,))


def drop_parts_after_a_gap(connection: sqlite3.Connection, game_id: int) -> None:
    """Keep as much of a damaged record as is unbroken. It is left as a kill would have left it."""
    base = connection.execute("SELECT entries, track FROM records WHERE id = ?", (game_id,)).fetchone()
    if base is None:
        return
    try:
        end = len(unpack_table(base[0], 5)), len(unpack_table(base[1], 4))
    except (zlib.error, TypeError) as error:
        raise ValueError(str(error)) from error
    sql = "SELECT first_entry, first_event, end_entry, end_event FROM parts WHERE id = ? ORDER BY 1, 2"
    for part in connection.execute(sql, (game_id,)).fetchall():
        if part[:2] != end:
            sql = "DELETE FROM parts WHERE id = ? AND (first_entry, first_event) >= (?, ?)"
            connection.execute(sql, (game_id, *part[:2]))
            for table in ("records", "parts"):
                connection.execute(f"UPDATE {table} SET in_play = 1 WHERE id = ?", (game_id,))
            return
        end = part[2:]


def _stored_end(connection: sqlite3.Connection, game_id: int, record: Record) -> tuple[int, int] | None:
    """How many entries and events are stored, or None unless they are known to be this record's first."""
    # `typeof` does not read the layout, which may be long.
    sql = """
        SELECT details, typeof(layout) = 'blob', end_entry, end_event, seam FROM records JOIN parts USING (id)
        WHERE id = ? ORDER BY first_entry DESC, first_event DESC LIMIT 1
    """
    if (row := connection.execute(sql, (game_id,)).fetchone()) is None:
        return None
    text, laid, entries, events, seam = row
    try:
        details = json.loads(text)
        same_game = (details["rules"], details["origin"]) == (asdict(record.rules), record.origin.value)
        same_game &= bool(details.get("played_at")) == bool(record.played_at)
        within = entries <= len(record.entries) and events <= len(record.track)
        if same_game and laid == (record.layout is not None) and within:
            return (entries, events) if seam == _seam(record, entries, events) else None
    except (ValueError, KeyError, TypeError):
        pass  # a spoiled row is written anew
    return None


def _seam(record: Record, entries: int, events: int) -> int:
    """A checksum of the last entry and event so far, which tells a copy that was played on differently."""
    last = record.entries.table()[:entries][-1:], record.track.table()[:events][-1:]
    return zlib.crc32(b"".join(row.astype("<i4").tobytes() for row in last))
