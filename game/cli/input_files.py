"""The files that are named on the command line."""

import difflib
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core.errors import GameError
from ..core.position import Position
from ..core.record import Record
from ..formats.boards.text import read_position
from ..formats.files import MAX_BYTES, read_file, read_stream
from ..formats.registry import load
from ..pictures import reading
from ..pictures.header import is_picture
from .arguments import UsageError
from .console import complain
from .wildcards import NO_MATCH, matches


def refuse_if_mistyped(missing_file: str, commands: Iterable[str]) -> None:
    if like := difflib.get_close_matches(missing_file, commands, 1):
        raise UsageError(f"{missing_file} is neither a command nor a file; did you mean {like[0]}?")


def read_record(name: str) -> Record:
    with blaming(name):
        return load(name, read_input(name))


def position_in(data: bytes, mines: int | None) -> Position:
    """From text or from a screenshot, whatever the file is named."""
    return reading.read_picture(data, mines).certain() if is_picture(data) else read_position(data, mines)


def is_larger(name: str, size: int) -> bool:
    """Whether it is a file of more than this size that would not be refused unread."""
    try:
        return name != "-" and Path(name).is_file() and size < Path(name).stat().st_size <= MAX_BYTES
    except OSError:
        return False


def read_input(name: str) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    if name != "-":
        return read_file(Path(name))
    if sys.stdin is None:
        raise GameError("standard input is closed")
    return read_stream(sys.stdin.buffer)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put a file's name in front of whatever goes wrong with it."""
    try:
        yield
    except GameError as error:
        raise GameError(f"{name}: {error}") from error


def for_each_file(names: list[str], serve: Callable[[str], None]) -> int:
    """Serve every file, so that a bad one does not stop the rest. Return the exit status."""
    status = 0
    for given in names:
        if not (found := matches(given)):
            complain(f"{given}: {NO_MATCH}")
            status = 1
        for name in found:
            try:
                with blaming(name):
                    serve(name)
            except GameError as error:
                complain(error)
                status = 1
    return status
