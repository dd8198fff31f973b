"""Reading and writing whole files: bounded on the way in, and all or nothing on the way out."""

import contextlib
import os
from pathlib import Path
from typing import BinaryIO

from ..core.errors import GameError, reason
from ..core.text import tr

MAX_BYTES = 16 * 1024 * 1024
TOO_LARGE = tr("it is larger than 16 MB")
MAX_BMP_BYTES = 64 * 1024 * 1024  # a BMP is not compressed, and a 5K screen takes 59 MB


def read_file(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise GameError(tr("it is a folder, not a file"))
        with path.open("rb") as stream:
            return read_stream(stream)
    except (OSError, ValueError) as error:
        raise GameError(tr("cannot read it: {cause}", cause=reason(error))) from error


def read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    if len(data) <= MAX_BYTES:
        return data
    if not data.startswith(b"BM") or data[15:18] != bytes(3):  # a text has no zeros for a header's size
        raise GameError(TOO_LARGE)
    data += stream.read(MAX_BMP_BYTES - MAX_BYTES)
    if len(data) > MAX_BMP_BYTES:
        raise GameError(tr("it is a BMP picture larger than 64 MB; save it as a PNG"))
    return data


def write_file(path: Path, data: bytes) -> None:
    """Write beside the target and then rename, so that a failure leaves the old file or none."""
    draft = path.parent / f".minesweeper-{os.getpid()}.part"
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except (OSError, ValueError) as error:
        raise GameError(tr("cannot write it: {cause}", cause=reason(error))) from error
    finally:
        with contextlib.suppress(OSError, ValueError):
            draft.unlink()
