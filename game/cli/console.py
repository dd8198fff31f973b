"""What the sub-commands share: reading their files, and talking on standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from ..core.errors import GameError
from ..core.printable import printable
from ..formats.files import read_file, read_stream

Item = TypeVar("Item")
BAR_WIDTH = 30


def complain(message: object) -> None:
    if sys.stderr:
        print(f"minesweeper: {printable(str(message))}", file=sys.stderr)
    elif sys.platform == "win32":  # started by pythonw, with no console
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, printable(str(message)), "Minesweeper", 0)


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
    for name in names:
        try:
            with blaming(name):
                serve(name)
        except GameError as error:
            complain(error)
            status = 1
    return status


def with_progress(items: Iterable[Item], total: int) -> Iterator[Item]:
    """Pass the items on, drawing a bar while each is awaited if standard error is a terminal."""
    if total < 2 or not sys.stderr.isatty():
        yield from items
        return
    line = ""

    def show(text: str) -> None:
        print(f"\r{text:{len(line)}}\r", end="", file=sys.stderr, flush=True)

    try:
        for done, item in enumerate(items, 1):
            if sys.stdout.isatty():
                show("")  # the caller may be about to print on this line
            yield item
            line = f"[{'#' * (BAR_WIDTH * done // total):{BAR_WIDTH}}] {100 * done // total} %"
            show(line)
    finally:
        show("")
