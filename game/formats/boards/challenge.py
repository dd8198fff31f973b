"""A *challenge*: a board, its start and a rival, as one line that can be sent in a chat.

It is in base 32, since a chat may take the signs of base 64 for markup. docs/formats.md gives the bytes.
"""

import base64
import re
import struct
import zlib

import numpy as np

from ...core.pace import SPLITS
from ...core.printable import printable
from ...core.record import NO_NAME, Record, Rival
from ...core.rules import MAX_SIDE
from ...core.timeline import start_square
from ..errors import BadFileError

VERSION = 1
LONGEST_NAME = 36  # bytes, which keeps an Expert line under 280 characters
_PREFIX = "minesweeper-race-"
_WRAPPING = r"[\s>\u00ad\u200b]"  # what mail and chat programs put into a long word
_MARKER = re.compile(f"{_WRAPPING}*+".join([*_PREFIX, "([0-9]{1,6})", "-"]), re.IGNORECASE)
_DIGITS = re.compile("[A-Za-z2-7]*")
_HEAD = struct.Struct(f">4HI{SPLITS - 1}HB")  # rows, columns, start, time, splits, length of the name
_WHOLE_TIME = 0xFFFF  # a split is stored as a part of this
_CHECK_BYTES = 4
_CUT = "the challenge is cut short or damaged; copy the whole line again"
_DAMAGED = "the challenge is damaged; copy the whole line again"


def write(race: Record) -> str:
    rival, start = race.rival, start_square(race)
    assert rival and start and race.layout is not None
    name = rival.name.encode(errors="replace")[:LONGEST_NAME].decode(errors="ignore").encode()
    splits = (round(split * _WHOLE_TIME / max(rival.time_ms, 1)) for split in rival.splits[:-1])
    body = _HEAD.pack(*race.rules.shape, *start, rival.time_ms, *splits, len(name))
    body += name + np.packbits(race.layout).tobytes()
    body += bytes(-(len(body) + _CHECK_BYTES) % 5)  # so that no digit has bits that the check would miss
    return f"{_PREFIX}{VERSION}-{base64.b32encode(body + _check(body)).decode().lower()}"


def find(text: str) -> Record | None:
    """The race that a text holds, among whatever else, or None if nothing in it begins as a challenge.

    Of several it is the last that is whole, since a reply quotes what came before, often only in part.
    """
    if "-" not in text:  # many times quicker than the pattern, on a large board
        return None
    _, *parts = _MARKER.split(text)
    refusals = []
    for version, rest in zip(parts[-2::-2], parts[::-2], strict=True):
        try:
            return _race(_body(int(version), rest))
        except BadFileError as error:
            refusals.append(error)
    if refusals:
        raise refusals[0]
    return None


def _check(body: bytes) -> bytes:
    return zlib.crc32(body, VERSION).to_bytes(_CHECK_BYTES)


def _body(version: int, text: str) -> bytes:
    """The head gives the length, so the words that follow are never taken for a part of it."""
    if version != VERSION:
        raise BadFileError(f"the challenge is of version {version}, which this Minesweeper cannot read")
    found = _DIGITS.match(re.sub(f"{_WRAPPING}+", "", text))
    digits = found[0] if found else ""
    rows, columns, *_, name_length = _HEAD.unpack_from(_decoded(digits, _HEAD.size))
    data = _decoded(digits, _HEAD.size + name_length + -(-rows * columns // 8) + _CHECK_BYTES)
    body = data[:-_CHECK_BYTES]
    if data[-_CHECK_BYTES:] != _check(body):
        raise BadFileError(_DAMAGED)
    return body


def _decoded(digits: str, least_bytes: int) -> bytes:
    count = -(-least_bytes // 5) * 8
    if len(digits) < count:
        raise BadFileError(_CUT)
    return base64.b32decode(digits[:count], casefold=True)


def _race(body: bytes) -> Record:
    """Anyone can make a line with a right check, so its content is not trusted either."""
    rows, columns, row, column, time_ms, *parts, name_length = _HEAD.unpack_from(body)
    if not (row < rows <= MAX_SIDE and column < columns <= MAX_SIDE) or parts != sorted(parts):
        raise BadFileError(_DAMAGED)
    bits = np.frombuffer(body, np.uint8, offset=_HEAD.size + name_length)
    layout = np.unpackbits(bits, count=rows * columns).view(np.bool_).reshape(rows, columns)
    if layout[row, column]:
        raise BadFileError(_DAMAGED)
    name = printable(body[_HEAD.size :][:name_length].decode(errors="replace"))
    race = Record.of_layout(layout, (row, column))
    race.rival = Rival(name or NO_NAME, (*(round(part * time_ms / _WHOLE_TIME) for part in parts), time_ms))
    return race
