"""The background process, and the pipe to it."""

import contextlib
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection

from ..core.errors import GameError


class Process:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would inherit the window and the threads
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with theirs:
            self._process.start()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def attempt(work: Callable[[], object]) -> object:
    """The work's answer, or its error in a form that can be sent."""
    try:
        return work()
    except GameError as error:
        return GameError(str(error))
    except Exception:
        return RuntimeError(traceback.format_exc())


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's to deal with
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(attempt(pipe.recv()))


def _end_with_parent() -> None:
    """A window that is killed cannot stop this process, so it stops itself."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
