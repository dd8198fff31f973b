"""From the paths that the player names to *lots*: the files that one process reads and stores at a time."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ...core.errors import GameError, reason
from ...core.progress import Report
from ...core.text import tr
from ...formats.files import MAX_BYTES
from ...formats.registry import REPLAY_EXTENSIONS, SET_EXTENSION
from ...storage.database import FILE_NAME, Database
from ...storage.file.faults import SPARE_NAME
from . import zips
from .zips import ZIP_EXTENSION

DATABASE_EXTENSION = ".db"
REPLAYS = (*REPLAY_EXTENSIONS, SET_EXTENSION)
IMPORTED_EXTENSIONS = (*REPLAYS, ZIP_EXTENSION, DATABASE_EXTENSION)
# A lot is one transaction: long enough to be worth a sync, short enough never to keep a game's save waiting.
LOT_FILES, LOT_BYTES = 125, 4 << 20
_SQLITE = b"SQLite format 3\0"


class Refusal(NamedTuple):
    path: str
    cause: str


@dataclass
class Totals:
    added: int = 0
    duplicates: int = 0
    refused: list[Refusal] = field(default_factory=list)
    ended_by: Exception | None = None  # before it was done

    def include(self, other: "Totals") -> None:
        self.added += other.added
        self.duplicates += other.duplicates
        self.refused += other.refused


class ReplayFile(NamedTuple):
    name: str  # its path, which may lead into a zip
    in_zip: tuple[str, int] | None = None  # the zip's path, and its place there


@dataclass
class Lot:
    files: list[ReplayFile] = field(default_factory=list)
    size: int = 0  # in bytes


@dataclass
class Sources:
    lots: list[Lot] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)

    def add_replay(self, file: ReplayFile, size: int) -> None:
        if not self.lots or len(self.lots[-1].files) >= LOT_FILES or self.lots[-1].size >= LOT_BYTES:
            self.lots.append(Lot())
        self.lots[-1].files.append(file)
        self.lots[-1].size += size

    def add_zip(self, path: str) -> None:
        listed = [
            (number, each) for number, each in enumerate(zips.members(path)) if _is_wanted(each.filename)
        ]
        if sum(min(each.file_size, MAX_BYTES) for _, each in listed) > zips.MOST_UNPACKED:
            raise GameError(zips.TOO_MUCH)
        for number, member in listed:
            name = f"{path}{os.sep}{member.filename}"
            if name.lower().endswith(REPLAYS):
                self.add_replay(ReplayFile(name, (path, number)), member.file_size)
            else:
                self.refused.append(Refusal(name, tr("it is inside a zip; unpack that first")))


def is_for_importing(path: Path) -> bool:
    """Whether it holds many games, and so cannot just be opened."""
    many = (SET_EXTENSION, ZIP_EXTENSION, DATABASE_EXTENSION)
    return os.path.isdir(path) or path.name.lower().endswith(many)  # noqa: PTH112


def histories_among(paths: Sequence[str], database: Database) -> list[str]:
    """The databases to merge: those that are named, and those of the data folders that are."""
    inside = ([os.path.join(path, name) for name in (FILE_NAME, SPARE_NAME)] for path in paths)  # noqa: PTH118
    files = (file for path, two in zip(paths, inside, strict=True) for file in (path, *two))
    return [file for file in files if not database.owns(Path(file)) and _is_database(file)]


def find_replays(paths: Sequence[str], database: Database, report: Report) -> Sources:
    found, merged = Sources(), set(histories_among(paths, database))
    for named in paths:
        is_folder = os.path.isdir(named)  # noqa: PTH112
        for path in _wanted_in(named, found.refused, report) if is_folder else [named]:
            try:
                if path not in merged:
                    _add_file(found, path, database, is_named=not is_folder)
            except GameError as error:
                found.refused.append(Refusal(path, str(error)))
            except (OSError, ValueError) as error:
                found.refused.append(Refusal(path, tr("cannot read it: {cause}", cause=reason(error))))
    return found


def _add_file(found: Sources, path: str, database: Database, *, is_named: bool) -> None:
    details, is_history = os.stat(path), path.endswith(FILE_NAME)  # noqa: PTH116
    if not stat.S_ISREG(details.st_mode):  # reading a pipe could wait for ever
        raise GameError(tr("it is not an ordinary file"))
    if (is_named or is_history) and database.owns(Path(path)):
        if is_named:
            raise GameError(tr("it is where this game keeps your history already"))
    elif is_history:  # which may be anybody's
        raise GameError(tr("it is a history; to merge it with yours, import it by itself"))
    elif path.lower().endswith(ZIP_EXTENSION):
        found.add_zip(path)
    else:
        found.add_replay(ReplayFile(path), details.st_size)


def _wanted_in(folder: str, refused: list[Refusal], report: Report) -> Iterator[str]:
    """Links to folders are followed, but into each folder only once."""

    def refuse(error: OSError) -> None:
        refused.append(Refusal(error.filename, tr("cannot read it: {cause}", cause=reason(error))))

    visited = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        report(0)
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders.sort()
        yield from (os.path.join(parent, name) for name in sorted(names) if _is_wanted(name))  # noqa: PTH118


def _is_wanted(path: str) -> bool:
    name = path.replace("\\", "/").rpartition("/")[2]
    # On a disk that is not its own, and in a zip, macOS puts a "._" file of attributes beside each file.
    return name == FILE_NAME or (
        name.lower().endswith((*REPLAYS, ZIP_EXTENSION)) and not name.startswith("._")
    )


def _is_database(path: str) -> bool:
    with suppress(OSError, ValueError):
        if os.path.isfile(path):  # noqa: PTH113
            with Path(path).open("rb") as file:
                return file.read(len(_SQLITE)) == _SQLITE or path.lower().endswith(DATABASE_EXTENSION)
    return False
