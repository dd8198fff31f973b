"""Keeps what a kill left beside the database from spoiling a backup that has been copied over it.

SQLite plays back any journal that it finds, without asking whose it is. Every commit raises a counter in the
file's first page by one, and a journal holds that page as it was before. The write-ahead log
of an earlier release has no such mark, so one that may be another file's is set aside to be merged in.
"""

import shutil
import sqlite3
import struct
from contextlib import closing, suppress
from pathlib import Path

from .faults import READ_ERRORS

_JOURNAL = struct.Struct(">8s12xII")  # its mark, where its pages begin, and their size
_MARK = bytes.fromhex("d9d505f920a163d7")  # written once the journal is whole, before the file is changed
_COUNTER, _USES_LOG = slice(24, 28), slice(18, 19)


def clear_side_files(path: Path, spare: Path) -> None:
    """Only while no program has the database open."""
    journal, log = (path.with_name(f"{path.name}-{kind}") for kind in ("journal", "wal"))
    if not (journal.exists() or log.exists()):
        return
    with path.open("rb") as file:
        header = file.read(100)
    if header[_USES_LOG] == b"\1":
        log.unlink(missing_ok=True)
    elif log.exists() and not _games(path, "immutable=1") <= _games(path, "mode=ro"):
        shutil.copyfile(path, spare)
        log.replace(spare.with_name(f"{spare.name}-wal"))
        path.with_name(f"{path.name}-shm").unlink(missing_ok=True)
    before = _counter_before(journal) if journal.exists() else None
    if before is not None and int.from_bytes(header[_COUNTER]) - before not in (0, 1):
        journal.unlink()


def _games(path: Path, mode: str) -> set[tuple[int]]:
    """Those that have ended. An `immutable` file is read without its log."""
    with (
        suppress(*READ_ERRORS),
        closing(sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)) as file,
    ):
        return set(file.execute("SELECT id FROM games JOIN records USING (id) WHERE outcome != 'unfinished'"))
    return set()


def _counter_before(journal: Path) -> int | None:
    with journal.open("rb") as file:
        mark, start, size = _JOURNAL.unpack(file.read(_JOURNAL.size).ljust(_JOURNAL.size))
        file.seek(start)
        # Each page stands between its number and a checksum.
        while mark == _MARK and (entry := file.read(4 + min(size, 2**16) + 4)):
            if int.from_bytes(entry[:4]) == 1:
                return int.from_bytes(entry[4:][_COUNTER])
    return None
