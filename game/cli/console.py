"""Talking on standard error: complaints, and a progress bar."""

import ctypes
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from ..core.printable import printable

Item = TypeVar("Item")
BAR_WIDTH = 30


def complain(message: object) -> None:
    if sys.stderr:
        print(f"minesweeper: {printable(str(message))}", file=sys.stderr)
    elif sys.platform == "win32":  # started by pythonw, with no console
        ctypes.windll.user32.MessageBoxW(None, printable(str(message)), "Minesweeper", 0)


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
