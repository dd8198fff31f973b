"""One background process for the solver's jobs, started on first need.

A busy thread would cost the window frames and could not be stopped; a process can be killed. Starting it
and talking to it both block, so a thread that only ever waits does that.
"""

import contextlib
import os
import queue
import signal
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from .core.errors import GameError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

Answer = TypeVar("Answer")
GRACE_S = 0.5  # a cancelled job may run this long, since most end sooner than a new process would start


@dataclass(eq=False)
class Job:
    work: Callable[[], Any]
    then: Callable[[Any], None]
    otherwise: Callable[[str], None]
    closed: bool = False  # answered or cancelled, so that nothing more is wanted of it


class Worker:
    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[tuple[Job, Any]] = queue.SimpleQueue()
        self._unanswered: set[Job] = set()
        self._closing = False
        self._link: tuple[BaseProcess, Connection] | None = None
        self._thread = threading.Thread(target=self._relay, name="worker", daemon=True)

    @property
    def busy(self) -> bool:
        return bool(self._unanswered)

    @property
    def has_answers(self) -> bool:
        return not self._answers.empty()

    def submit(
        self, work: Callable[[], Answer], then: Callable[[Answer], None], otherwise: Callable[[str], None]
    ) -> Job:
        """Queue `work`, a `partial` of a module's function. `otherwise` gets the text of a GameError."""
        job = Job(work, then, otherwise)
        self._unanswered.add(job)
        self._jobs.put(job)
        if self._thread.ident is None:
            self._thread.start()
        return job

    def deliver(self) -> None:
        """Hand over the answers that have come, on the caller's thread."""
        while not self._answers.empty():
            job, answer = self._answers.get()
            self._unanswered.remove(job)
            if job.closed:
                continue
            job.closed = True
            if isinstance(answer, GameError):
                job.otherwise(str(answer))
            elif isinstance(answer, Exception):
                job.otherwise("the solver failed")
                raise answer
            else:
                job.then(answer)

    def close(self) -> None:
        self._closing = True
        self._jobs.put(None)
        if self._thread.is_alive():
            self._thread.join()

    def _relay(self) -> None:
        while (job := self._jobs.get()) and not self._closing:
            try:
                answer = None if job.closed else self._run(job)
            except (OSError, EOFError):
                self._kill()
                answer = GameError("the solver's process stopped")
            except Exception as error:  # raised again by `deliver`, where it can be reported
                answer = error
            self._answers.put((job, answer))
        self._kill()

    def _run(self, job: Job) -> Any:
        if self._link and not self._link[0].is_alive():
            self._kill()
        self._link = self._link or _spawn()
        pipe = self._link[1]
        pipe.send(job.work)
        began = time.monotonic()
        while not pipe.poll(0.02):
            if self._closing or (job.closed and time.monotonic() - began > GRACE_S):
                self._kill()
                return None
        return pipe.recv()

    def _kill(self) -> None:
        if self._link:
            process, pipe = self._link
            process.kill()
            process.join()
            pipe.close()
        self._link = None


class Question:
    """Something that is asked again as the game moves on, and whose latest answer alone is wanted."""

    def __init__(self, worker: Worker, otherwise: Callable[[str], None]) -> None:
        self._worker, self._otherwise = worker, otherwise
        self._job: Job | None = None

    @property
    def pending(self) -> bool:
        return self._job is not None and not self._job.closed

    def ask(self, work: Callable[[], Answer], then: Callable[[Answer], None]) -> None:
        self.cancel()
        self._job = self._worker.submit(work, then, self._otherwise)

    def cancel(self) -> None:
        if self._job:
            self._job.closed = True


def _spawn() -> "tuple[BaseProcess, Connection]":
    import multiprocessing  # here, to keep it out of the game's start-up time

    context = multiprocessing.get_context("spawn")  # a fork would inherit the window and the threads
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(pipe: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's to deal with
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(_attempt(pipe.recv()))


def _attempt(work: Callable[[], object]) -> object:
    try:
        return work()
    except GameError as error:
        return GameError(str(error))
    except Exception:
        return RuntimeError(traceback.format_exc())


def _end_with_parent() -> None:
    """A window that is killed cannot stop this process, so it stops itself."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
