"""The background process, and the pipe to it."""

import contextlib
import ctypes
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..core.errors import GameError
from ..core.progress import Report

PIECE = 1 << 20  # bytes
REPORT_INTERVAL_S = 0.05


class Share(NamedTuple):
    """How far the job in hand has got."""

    done: float


class Process:
    """It greets us once it has started, and is sent nothing before that.

    On Windows we hold its end of the pipe until it takes it. If it dies first the pipe stays open, and a
    write of more than the pipe holds would wait for ever.
    """

    def __init__(self, niceness: int = 5) -> None:
        try:
            Path.cwd()
        except OSError:  # it was deleted, and a new process cannot be started from there
            os.chdir(Path(sys.executable).anchor)
        context = multiprocessing.get_context("spawn")  # a fork would inherit the window and the threads
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, niceness), daemon=True)
        self._greeted = False
        self._unsent: Callable[[Report], object] | None = None
        with theirs, _ctrl_c_ignored():
            self._process.start()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def begin(self, work: Callable[[Report], object]) -> None:
        if self._greeted:
            _send(self._pipe, work)
        else:
            self._unsent = work

    def has_message(self, within_s: float) -> bool:
        alive = self.alive
        if not (ready := self._pipe.poll(within_s)) and not alive:
            raise EOFError
        if ready and not self._greeted:
            self._pipe.recv_bytes()
            self._greeted, work, self._unsent = True, self._unsent, None
            if work:
                self.begin(work)
            return False
        return ready

    def receive(self) -> object:
        """A `Share`, or else the job's answer."""
        return _receive(self._pipe)

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def with_messages(processes: Sequence[Process], within_s: float) -> list[Process]:
    """Those that have sent something, as soon as any has."""
    wait([process._pipe for process in processes], within_s)
    return [process for process in processes if process.has_message(0)]


def serve_if_spawned() -> None:
    """A frozen program is its own interpreter, so a background process begins as another start of it."""
    multiprocessing.freeze_support()


def attempt(work: Callable[[Report], object], report: Report) -> object:
    """The work's answer, or its error in a form that can be sent."""
    try:
        return work(report)
    except GameError as error:
        return GameError(str(error))
    except Exception:
        return RuntimeError(traceback.format_exc())


@contextlib.contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """Ctrl+C reaches every process. One started in here is deaf to it from birth, and leaves it to us."""
    with contextlib.ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():  # no other may set a handler
            undo.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _send(pipe: Connection, value: object) -> None:
    """Large arrays go beside the pickle, in pieces. Copying one whole would hold up the window's thread."""
    large: list[memoryview] = []

    def keep_in_pickle(buffer: pickle.PickleBuffer) -> bool:
        if buffer.raw().nbytes >= PIECE:
            large.append(buffer.raw())
        return buffer.raw().nbytes < PIECE

    pipe.send((pickle.dumps(value, 5, buffer_callback=keep_in_pickle), [len(raw) for raw in large]))
    for raw in large:
        for start in range(0, len(raw), PIECE):
            pipe.send_bytes(raw[start : start + PIECE])


def _receive(pipe: Connection) -> Any:
    pickled, sizes = pipe.recv()
    large = [np.empty(size, np.uint8).data for size in sizes]
    for raw in large:
        for start in range(0, len(raw), PIECE):
            pipe.recv_bytes_into(raw, start)
    return pickle.loads(pickled, buffers=large)


def _serve(pipe: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to deal with
    if hasattr(os, "nice"):
        os.nice(niceness)
    elif sys.platform == "win32" and niceness:
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if niceness < 10 else subprocess.IDLE_PRIORITY_CLASS
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), priority)  # -1 is this process
    threading.Thread(target=_end_with_parent, daemon=True).start()
    reported_at = 0.0

    def report(done: float) -> None:
        nonlocal reported_at
        if time.monotonic() - reported_at > REPORT_INTERVAL_S:
            reported_at = time.monotonic()
            _send(pipe, Share(done))

    with contextlib.suppress(EOFError, OSError):
        pipe.send_bytes(b"started")
        while True:
            _send(pipe, attempt(_receive(pipe), report))


def _end_with_parent() -> None:
    """A window that is killed cannot stop this process, so it stops itself."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
