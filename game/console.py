"""The standard streams: making them alike on every system, complaints, and a progress bar."""

import ctypes
import errno
import glob
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from .core.errors import GameError
from .core.printable import printable
from .core.progress import Report, unreported

Item = TypeVar("Item")
BAR_WIDTH = 30


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in a code page that lacks most letters.
            utf_8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if utf_8 else None, errors="backslashreplace")


def discard_missing_streams() -> None:
    """A program that is started with no console has none. A script must not be held up by a message box."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8", errors="replace"))  # noqa: PTH123, SIM115


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to a pipe that nobody reads an invalid argument, so another write must tell."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and sys.stdout:
        try:
            print(flush=True)
        except OSError:
            return True
    return isinstance(error, BrokenPipeError)


def complain(message: object) -> None:
    if sys.stderr:
        print(f"minesweeper: {printable(str(message))}", file=sys.stderr)
    elif sys.platform == "win32":  # started by pythonw, with no console
        ctypes.windll.user32.MessageBoxW(None, printable(str(message)), "Minesweeper", 0)


@contextmanager
def progress_bar() -> Iterator[Report]:
    """Draws the share that is reported if standard error is a terminal, and wipes it at the end."""
    line = ""

    def report(done: float) -> None:
        nonlocal line
        if (bar := _bar(done)) != line:
            _show(line := bar)

    try:
        yield report if sys.stderr.isatty() else unreported
    finally:
        if line:
            _show("")


def with_progress(items: Iterable[Item], total: int) -> Iterator[Item]:
    """Pass the items on, drawing a bar while each is awaited if standard error is a terminal."""
    if total < 2 or not sys.stderr.isatty():
        yield from items
        return
    try:
        for done, item in enumerate(items, 1):
            if sys.stdout.isatty():
                _show("")  # the caller may be about to print on this line
            yield item
            _show(_bar(done / total))
    finally:
        _show("")


def _bar(done: float) -> str:
    return f"[{'#' * int(BAR_WIDTH * done):{BAR_WIDTH}}] {int(100 * done)} %"


def _show(text: str) -> None:
    print(f"\r{text:{len(_bar(1))}}\r", end="", file=sys.stderr, flush=True)


EXPANDED_HERE = sys.platform == "win32"
NO_MATCH = "no file matches it"


def matches(name: str) -> list[str]:
    """The names that it stands for, in order. One without `*` or `?` stands for itself, file or not."""
    if not EXPANDED_HERE:
        return [name]
    name = name.removesuffix('"')  # what Windows makes of the end of "C:\My Replays\"
    if not {"*", "?"} & set(os.path.splitdrive(name)[1]):
        return [name]
    # A bracket is an ordinary letter there, as in "game [2].avf".
    return sorted(glob.glob(name.replace("[", "[[]")), key=str.casefold)  # noqa: PTH207


def only_match(name: str) -> str:
    """An argument type for a single file."""
    found = matches(name)
    if len(found) != 1:
        cause = f"{len(found):,} files match it, and only one can be taken" if found else NO_MATCH
        raise GameError(f"{name}: {cause}")
    return found[0]
