"""From the paths that the player names to *lots*: the files that one process reads and stores at a time."""

import os
import stat
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..core.errors import reason
from ..formats.registry import REPLAY_EXTENSIONS, SET_EXTENSION
from ..storage.database import FILE_NAME, Database
from .totals import Refusal

DATABASE_EXTENSION = ".db"
REPLAYS = (*REPLAY_EXTENSIONS, SET_EXTENSION)
# A lot is one transaction: long enough to be worth a sync, short enough never to keep a game's save waiting.
LOT_FILES, LOT_BYTES = 125, 4 << 20
_SQLITE = b"SQLite format 3\0"


@dataclass
class Lot:
    paths: list[str] = field(default_factory=list)
    size: int = 0  # in bytes


@dataclass
class Sources:
    lots: list[Lot] = field(default_factory=list)
    databases: list[Lot] = field(default_factory=list)  # of one file each
    refused: list[Refusal] = field(default_factory=list)

    def add_replay(self, path: str, size: int) -> None:
        if not self.lots or len(self.lots[-1].paths) >= LOT_FILES or self.lots[-1].size >= LOT_BYTES:
            self.lots.append(Lot())
        self.lots[-1].paths.append(path)
        self.lots[-1].size += size


def is_for_importing(path: Path) -> bool:
    """Whether it holds many games, and so cannot just be opened."""
    return os.path.isdir(path) or path.name.lower().endswith((SET_EXTENSION, DATABASE_EXTENSION))  # noqa: PTH112


def find_sources(paths: Sequence[str], database: Database, cancelled: Callable[[], bool]) -> Sources:
    found = Sources()
    for named in paths:
        is_folder = os.path.isdir(named)  # noqa: PTH112
        for path in _replays_in(named, found.refused, cancelled) if is_folder else [named]:
            try:
                details = os.stat(path)  # noqa: PTH116
                if not stat.S_ISREG(details.st_mode):  # reading a pipe could wait for ever
                    found.refused.append(Refusal(path, "it is not an ordinary file"))
                elif not is_folder and database.owns(Path(path)):
                    found.refused.append(Refusal(path, "it is where this game keeps your history already"))
                elif not is_folder and _is_database(path):
                    found.databases.append(Lot([path], details.st_size))
                else:
                    found.add_replay(path, details.st_size)
            except (OSError, ValueError) as error:
                found.refused.append(Refusal(path, f"cannot read it: {reason(error)}"))
        history = Path(named, FILE_NAME)
        if is_folder and not found.lots and os.path.isfile(history) and not database.owns(history):  # noqa: PTH113
            found.refused.append(Refusal(named, f"to merge the history in it, choose its {FILE_NAME}"))
    return found


def _replays_in(folder: str, refused: list[Refusal], cancelled: Callable[[], bool]) -> Iterator[str]:
    """Links to folders are followed, but into each folder only once."""

    def refuse(error: OSError) -> None:
        refused.append(Refusal(error.filename, f"cannot read it: {reason(error)}"))

    visited = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if cancelled() or (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders.sort()
        for name in sorted(names):
            # On a disk that is not its own, macOS puts a "._" file of attributes beside each file.
            if name.lower().endswith(REPLAYS) and not name.startswith("._"):
                yield os.path.join(parent, name)  # noqa: PTH118


def _is_database(path: str) -> bool:
    with Path(path).open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE or path.lower().endswith(DATABASE_EXTENSION)
