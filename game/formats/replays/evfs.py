"""EVFS, a set of EVF files one after another."""

from collections.abc import Iterator

from ..binary import Cursor
from ..errors import BadFileError


def members(data: bytes) -> Iterator[bytes]:
    """Each game's bytes. Those before any damage are given before it is reported."""
    cursor = Cursor(data)
    if version := cursor.number(1):
        raise BadFileError(f"EVFS version {version} is not supported, only 0")
    checksum_length, count = cursor.number(2), 0
    while cursor.place < len(data):
        count += 1
        cursor.part = f"game {count}"
        cursor.until()  # its file name
        yield cursor.counted(4)
        cursor.take(checksum_length)
    if not count:
        raise BadFileError("it is a set with no games in it")
