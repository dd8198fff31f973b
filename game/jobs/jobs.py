"""The window's side of the worker: a queue of jobs for one background process, started on first need.

A busy thread would cost the window frames and could not be stopped; a process can be killed. Starting it
and talking to it both block, so a thread that only ever waits does that.
"""

import queue
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from ..core.errors import GameError
from ..core.progress import Report, without_report
from . import process

Result = TypeVar("Result")
Failure = Callable[[str], object]  # takes the text of a GameError
GRACE_S = 0.5  # a canceled job may run this long, since most end sooner than a new process would start


class Job:
    def __init__(self, work: Callable[[Report], object]) -> None:
        self.work = work
        self.done = 0.0  # the share of it, as last reported


class Worker:
    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[tuple[Job, Any]] = queue.SimpleQueue()
        # Held here and not by the job, so that whoever asks is in no cycle with its own callbacks.
        self._wanted: dict[Job, tuple[Callable[[Any], object], Failure]] = {}
        self._closing = False
        self._process: process.Process | None = None
        self._thread = threading.Thread(target=self._relay, name="worker", daemon=True)

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    @property
    def has_answers(self) -> bool:
        return not self._answers.empty()

    def submit(self, work: Callable[[], Result], then: Callable[[Result], object], otherwise: Failure) -> Job:
        """Queue `work`, a `partial` of a module's function."""
        return self.submit_long(partial(without_report, work), then, otherwise)

    def submit_long(
        self, work: Callable[[Report], Result], then: Callable[[Result], object], otherwise: Failure
    ) -> Job:
        """The same, for work that reports its progress."""
        self._wanted[job := Job(work)] = then, otherwise
        self._jobs.put(job)
        self._start()
        return job

    def is_pending(self, job: Job | None) -> bool:
        return job in self._wanted

    def cancel(self, job: Job) -> None:
        self._wanted.pop(job, None)

    def deliver(self) -> None:
        """Hand over the answers that have come, on the caller's thread."""
        while not self._answers.empty():
            job, answer = self._answers.get()
            if job not in self._wanted:
                continue
            then, otherwise = self._wanted.pop(job)
            if isinstance(answer, GameError):
                otherwise(str(answer))
            elif isinstance(answer, Exception):
                otherwise("something went wrong")
                raise answer
            else:
                then(answer)

    def close(self) -> None:
        self._closing = True
        self._jobs.put(None)
        if self._thread.is_alive():
            self._thread.join()

    def _start(self) -> None:
        if self._thread.ident is None:
            _ = process.Process  # a deferred module must not be first used by two threads at once
            self._thread.start()

    def _relay(self) -> None:
        while (job := self._jobs.get()) and not self._closing:
            if job in self._wanted:
                self._answers.put((job, self._attempt(job)))
            del job  # or the last job's game would be kept until the next one comes
        self._kill()

    def _attempt(self, job: Job) -> object:
        try:
            return self._run(job)
        except (OSError, EOFError):
            self._kill()
            return GameError("the background process stopped")
        except Exception as error:  # raised again by `deliver`, where it can be reported
            return error

    def _run(self, job: Job) -> object:
        if self._process and not self._process.alive:
            self._kill()
        self._process = self._process or process.Process()
        self._process.begin(job.work)
        began = time.monotonic()
        while not self._closing and (job in self._wanted or time.monotonic() - began < GRACE_S):
            if self._process.has_news(0.02):
                if not isinstance(news := self._process.news(), process.Share):
                    return news
                job.done = news.done
        self._kill()
        return None

    def _kill(self) -> None:
        if self._process:
            self._process.kill()
        self._process = None


class Question:
    """Something that is asked again as the game moves on, and whose latest answer alone is wanted."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._job: Job | None = None

    @property
    def pending(self) -> bool:
        return self._worker.is_pending(self._job)

    def ask(self, work: Callable[[], Result], then: Callable[[Result], object], otherwise: Failure) -> None:
        self.cancel()
        self._job = self._worker.submit(work, then, otherwise)

    def cancel(self) -> None:
        if self._job:
            self._worker.cancel(self._job)
        self._job = None
