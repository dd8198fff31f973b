"""The formats by extension. A name's extension chooses its format, since few of them have a signature."""

from pathlib import PurePath

from ..core.record import Record
from . import text
from .errors import CannotExportError

BOARD_EXTENSIONS = (".txt", ".mbf", ".abf")
REPLAY_EXTENSIONS = (".avf", ".evf", ".mvf", ".rawvf", ".rmv")
WRITABLE_REPLAY_EXTENSIONS = (".evf", ".rawvf")


def is_replay(name: str) -> bool:
    return PurePath(name).suffix.lower() in REPLAY_EXTENSIONS


def load(name: str, data: bytes) -> Record:
    return text.read_board(data)


def dump(name: str, record: Record) -> bytes:
    if record.layout is None:
        raise CannotExportError("the board is not dealt until the first square is opened")
    return text.write_board(record.layout, None).encode()
