"""The replays in a zip. They are read straight from it, and nothing is unpacked to the disk."""

import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from ...core.errors import GameError, reason
from ...core.text import tr
from ...formats.files import MAX_BYTES, TOO_LARGE

ZIP_EXTENSION = ".zip"
MOST_UNPACKED = 2 * 1024**3
TOO_MUCH = tr("its replays unpack to more than 2 GB")
_ENCRYPTED = 1


def members(path: str) -> list[zipfile.ZipInfo]:
    with _refusing(), zipfile.ZipFile(path) as archive:
        return archive.infolist()


def read_member(path: str, changed_ns: int, number: int) -> tuple[bytes, int]:
    """Its bytes, and its date in milliseconds."""
    with _refusing():
        archive = _opened(path, changed_ns)
        member = archive.infolist()[number]
        if member.file_size > MAX_BYTES:
            raise GameError(TOO_LARGE)
        if member.flag_bits & _ENCRYPTED:
            raise GameError(tr("it needs a password; unpack the zip first"))
        # Python unpacks the rarer methods without a bound, whatever size the zip states.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise GameError(tr("it is packed in an unusual way; unpack the zip first"))
        with archive.open(member) as stream:
            return stream.read(MAX_BYTES), int(time.mktime((*member.date_time, 0, 0, -1))) * 1000


@lru_cache(maxsize=1)
def _opened(path: str, changed_ns: int) -> zipfile.ZipFile:
    """Kept open, since reading its list for every member would take time by the square of their number."""
    return zipfile.ZipFile(path)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GameError(tr("cannot read it: {cause}", cause=reason(error))) from error
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, IndexError, NotImplementedError) as error:
        raise GameError(tr("it is a damaged zip, or none")) from error
