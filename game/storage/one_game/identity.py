"""A game's *identity*: a number by which it is known again, whatever format it has been through.

Formats differ over the pointer, the marks, idle clicks and the clock's origin. All keep the layout, the
squares that were clicked open, and the time from the first of those to the last. That time is added to a hash
of the rest, so that a copy whose times were rounded lies close by in the index.
"""

import hashlib
from collections.abc import Sequence

import numpy as np

from ...core.entries import COLUMN, ROW, TIME
from ...core.record import Record

ROUNDING_MS = 10  # identities no further apart are one game's
UNKNOWN = 0  # of a game that has no layout, or cannot be read


def game_identity(record: Record, openings: Sequence[int]) -> int:
    """The `openings` are the indices of the entries that opened a square, up to the result."""
    if record.layout is None:
        return UNKNOWN
    moves = record.entries.table().take(np.asarray(openings, np.intp), axis=0)
    digest = hashlib.blake2b(b"%d %d " % record.rules.shape, digest_size=8)
    digest.update(np.packbits(record.layout).tobytes())
    digest.update(moves[:, ROW : COLUMN + 1].astype("<i4").tobytes())
    span_ms = moves.item(-1, TIME) - moves.item(0, TIME) if len(moves) else 0
    return (int.from_bytes(digest.digest()) >> 2) + span_ms


def board_key(columns: int, packed_layout: bytes) -> int:
    """What the games on one layout share. A turned board is another, since its squares do not compare."""
    digest = hashlib.blake2b(f"{columns} ".encode() + packed_layout, digest_size=8)
    return int.from_bytes(digest.digest(), signed=True)


def board_of(record: Record) -> int | None:
    if record.layout is None:
        return None
    return board_key(record.rules.columns, np.packbits(record.layout).tobytes())
