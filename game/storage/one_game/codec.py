"""A record as the four columns that store it: details as JSON, and layout, entries and track as blobs."""

import json
import zlib
from dataclasses import asdict
from datetime import date, datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.entries import ACTION, COLUMN, ROW, Entries
from ...core.moves import Action
from ...core.record import Origin, Record, Rival
from ...core.rules import Grade, Rules
from ...core.text import tr
from ...core.track import Track


class Packed(NamedTuple):
    details: str
    layout: bytes | None
    entries: bytes
    track: bytes


def pack(record: Record) -> Packed:
    details: dict[str, object] = {
        "rules": asdict(record.rules),
        "origin": record.origin.value,
        "given": record.given,
        "time_ms": record.time_ms,
        "player": record.player,
        "resolution": record.track.resolution,
        "day": record.day and record.day.isoformat(),
        "played_at": record.played_at and record.played_at.isoformat(),
    }
    if record.rival:
        details["rival"] = record.rival
    return Packed(
        json.dumps(details),
        None if record.layout is None else np.packbits(record.layout).tobytes(),
        pack_table(record.entries.table()),
        pack_table(record.track.table()),
    )


def unpack(packed: Packed) -> Record:
    """Raises ValueError if the columns do not make a record."""
    try:
        details = json.loads(packed.details)
        grade = details["rules"]["grade"]
        rules = Rules(**details["rules"] | {"grade": grade and Grade(grade)})
        record = Record(rules, Origin(details["origin"]), given=int(details["given"]))
        record.time_ms, record.player = int(details["time_ms"]), str(details["player"])
        record.day = date.fromisoformat(details["day"]) if details["day"] else None
        record.played_at = datetime.fromisoformat(details["played_at"]) if details["played_at"] else None
        if "rival" in details:
            name, (first, *later) = details["rival"]
            record.rival = Rival(str(name), tuple(map(int, (first, *later))))
        record.track = Track(unpack_table(packed.track, 4), int(details["resolution"]))
        check_entries(entries := unpack_table(packed.entries, 5), rules)
        record.entries = Entries(entries)
        if packed.layout is not None:
            bits = np.unpackbits(np.frombuffer(packed.layout, np.uint8), count=rules.squares)
            record.layout = bits.view(np.bool_).reshape(rules.shape)
    except (zlib.error, KeyError, TypeError) as error:
        raise ValueError(str(error)) from error
    if record.layout is None:
        if record.origin not in (Origin.DEALT, Origin.SEEDED, Origin.RETRY) or record.time_ms:
            raise ValueError(tr("the layout is missing"))
    elif record.layout.sum() != rules.mines:
        raise ValueError(tr("the layout has the wrong number of mines"))
    return record


def check_entries(table: NDArray[np.int32], rules: Rules) -> None:
    if (table[:, ROW] >= rules.rows).any() or (table[:, COLUMN] >= rules.columns).any():
        raise ValueError(tr("a move is off the board"))
    if not np.isin(table[:, ACTION], list(Action)).all():
        raise ValueError(tr("a move is of no known kind"))


def pack_table(table: NDArray[np.int32]) -> bytes:
    """Rows differ little, so store the differences, with the sign in the lowest bit.

    Laid out column by column and byte by byte, they are mostly long runs of zeros, which zlib removes.
    Looking for runs alone is several times quicker than looking for every repeat, for a fifth more bytes.
    """
    steps = np.diff(table.T, prepend=np.int32(0))
    folded = np.ascontiguousarray((steps << 1) ^ (steps >> 31), "<i4")
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    return packer.compress(folded.ravel().view(np.uint8).reshape(-1, 4).T.tobytes()) + packer.flush()


def unpack_table(blob: bytes, width: int) -> NDArray[np.int32]:
    planes = np.frombuffer(zlib.decompress(blob), np.uint8).reshape(4, -1)
    folded = np.frombuffer(planes.T.tobytes(), "<u4").astype(np.int64)
    steps = (folded >> 1) ^ -(folded & 1)
    return np.cumsum(steps.reshape(width, -1), axis=1).T.astype(np.int32)
