"""Work in the background, and the one handle on it, wherever it runs.

The *worker* is one process for thinking, since a busy thread would cost the window frames and could not be
stopped. A *thread* is for work that SQLite or numpy does. A *pool* has a process on every core, for long work
that must not keep the worker. Answers and failures are handed over on the window's thread, by `deliver`.
"""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from ..core.errors import GameError
from ..core.progress import Report, without_report
from ..core.text import tr
from ..lazy import at_first_use

with at_first_use():
    from . import pool, process

Result = TypeVar("Result")
Then = Callable[[Result], object]
Failed = Callable[[str], object]  # takes the text of a GameError
# A canceled job may keep the worker this long, since most end sooner than a new one would start.
GRACE_S = 0.5


class Stopped(Exception):
    """Raised in a job's work, where it next reports its progress."""


def raise_failure(cause: str) -> None:
    raise GameError(cause)


class Job:
    def __init__(self, then: Then[Any], failed: Failed) -> None:
        self.progress = 0.0  # from 0 to 1
        self.stopped = False
        self.ended = threading.Event()
        # Let go of at the end, so that whoever holds the job is in no cycle with its own methods.
        self.listeners: tuple[Then[Any], Failed] | None = then, failed

    @property
    def pending(self) -> bool:
        return self.listeners is not None

    def stop(self) -> None:
        """Have the work end early. If it catches `Stopped`, its answer still comes."""
        self.stopped = True

    def cancel(self) -> None:
        """Stop it, and hear no more of it."""
        self.stopped, self.listeners = True, None

    def drop_answer(self) -> None:
        """Stop it. A failure is still told, since work that was cut short may have changed something."""
        self.stopped = True
        if self.listeners:
            self.listeners = lambda _: None, self.listeners[1]

    def report(self, done: float) -> None:
        self.progress = done
        if self.stopped:
            raise Stopped


class Jobs:
    def __init__(self) -> None:
        self._for_worker: queue.SimpleQueue[tuple[Job, Callable[[Report], object]] | None] = (
            queue.SimpleQueue()
        )
        self._answers: queue.SimpleQueue[tuple[Job, Any]] = queue.SimpleQueue()
        self._unanswered: dict[Job, bool] = {}  # and whether each is on a pool
        self._closing = False
        self._worker: process.Process | None = None
        self._relay = threading.Thread(target=self._serve_worker, name="worker", daemon=True)

    @property
    def busy(self) -> bool:
        """Whether the player is waiting for an answer. Work on a pool goes on while they play."""
        return any(job.pending and not on_pool for job, on_pool in self._unanswered.items())

    @property
    def pool_is_busy(self) -> bool:
        return any(job.pending and on_pool for job, on_pool in self._unanswered.items())

    @property
    def has_answers(self) -> bool:
        return not self._answers.empty()

    def on_worker(
        self, work: Callable[[Report], Result], then: Then[Result], failed: Failed = raise_failure
    ) -> Job:
        """Queue `work`, a `partial` of a module's function."""
        self._unanswered[job := Job(then, failed)] = False
        self._for_worker.put((job, work))
        if self._relay.ident is None:
            _ = process.Process  # a module must not be first used by two threads at once
            self._relay.start()
        return job

    def on_thread(
        self, work: Callable[[Report], Result], then: Then[Result], failed: Failed = raise_failure
    ) -> Job:
        self._unanswered[job := Job(then, failed)] = False
        threading.Thread(target=self._answer, args=(job, partial(work, job.report)), daemon=True).start()
        return job

    def on_pool(
        self,
        work: "Callable[[pool.Pool, Report], Result]",
        then: Then[Result],
        failed: Failed = raise_failure,
    ) -> Job:
        """`work` runs on a thread, and shares itself out among the processes."""
        processes = pool.Pool(always_elsewhere=True)

        def run(report: Report) -> Result:
            with processes:
                return work(processes, report)

        self._unanswered[job := self.on_thread(run, then, failed)] = True
        return job

    def on_own_process(
        self, work: Callable[[Report], Result], then: Then[Result], failed: Failed = raise_failure
    ) -> Job:
        """A pool of one, for a single piece of work."""
        return self.on_pool(lambda processes, report: next(processes.run([(work, 1)], report)), then, failed)

    def deliver(self) -> None:
        """A fault of ours is raised even if its job was canceled, so that it is logged."""
        while not self._answers.empty():
            job, answer = self._answers.get()
            del self._unanswered[job]
            listeners, job.listeners = job.listeners, None
            if isinstance(answer, Exception) and not isinstance(answer, GameError | Stopped):
                with suppress(GameError):  # so that it leaves nobody waiting
                    (listeners[1] if listeners else raise_failure)(tr("something went wrong"))
                raise answer
            if listeners and isinstance(answer, GameError):
                listeners[1](str(answer))
            elif listeners and not isinstance(answer, Stopped):
                listeners[0](answer)

    def close(self) -> None:
        self._closing = True
        for job in self._unanswered:
            job.cancel()
        self._for_worker.put(None)
        if self._relay.is_alive():
            self._relay.join()
        for job in self._unanswered:
            job.ended.wait()

    def _answer(self, job: Job, work: Callable[[], object]) -> None:
        try:
            answer = work()
        except Exception as error:  # raised again by `deliver`, where it can be reported
            answer = error
        self._answers.put((job, answer))
        job.ended.set()

    def _serve_worker(self) -> None:
        """Starting the process and talking to it both block, so a thread that only waits does that."""
        while asked := self._for_worker.get():
            self._answer(asked[0], partial(self._ask_worker, *asked))
            del asked  # or the last job's game would be kept until the next one comes
        self._kill_worker()

    def _ask_worker(self, job: Job, work: Callable[[Report], object]) -> object:
        if job.stopped:
            raise Stopped
        try:
            if self._worker and not self._worker.alive:
                self._kill_worker()
            self._worker = self._worker or process.Process()
            self._worker.begin(work)
            began = time.monotonic()
            while not self._closing and (not job.stopped or time.monotonic() - began < GRACE_S):
                if self._worker.has_message(0.02):
                    if not isinstance(message := self._worker.receive(), process.Share):
                        return message
                    job.progress = message.done
        except (OSError, EOFError) as error:
            self._kill_worker()
            raise GameError(tr("the background process stopped")) from error
        self._kill_worker()
        raise Stopped

    def _kill_worker(self) -> None:
        if self._worker:
            self._worker.kill()
        self._worker = None


class Question:
    """Something that the worker is asked again as the game moves on. Only its latest answer is wanted."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._job: Job | None = None

    @property
    def pending(self) -> bool:
        return self._job is not None and self._job.pending

    def ask(self, work: Callable[[], Result], then: Then[Result], failed: Failed | None = None) -> None:
        self.cancel()
        self._job = self._jobs.on_worker(partial(without_report, work), then, failed or no_answer)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()


def no_answer(cause: str) -> None:
    raise GameError(tr("The coach has no answer: {cause}.", cause=cause))
