"""The work of My Games that grows with the history. SQLite and numpy do it, which leave the window free."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Generic, TypeVar

from ...core.errors import reason
from ...storage.database import READ_ERRORS, Database
from .summaries import Summaries, no_summaries, read_summaries

Result = TypeVar("Result")
RETRY_S = 2.0


class ThreadJob(Generic[Result]):
    def __init__(self, work: Callable[[], Result]) -> None:
        self._future: Future[Result] = Future()
        self._thread = threading.Thread(target=self._run, args=(work,), name="my games", daemon=True)
        self._thread.start()

    def done(self, patience_s: float = 0) -> bool:
        self._thread.join(patience_s)
        return self._future.done()

    def result(self) -> Result:
        """Raises what the work raised."""
        return self._future.result()

    def _run(self, work: Callable[[], Result]) -> None:
        try:
            self._future.set_result(work())
        except Exception as error:
            self._future.set_exception(error)


class SummariesReader:
    """Keeps the summaries up to date, whichever window or program writes."""

    def __init__(self, database: Database) -> None:
        self.summaries = no_summaries()
        self.has_read = False
        self.failure = ""  # why the last reading gave nothing
        self._database = database
        self._job: ThreadJob[Summaries] | None = None
        self._stop = threading.Event()
        self._version: object = None  # of the file, when the last reading began
        self._may_be_outdated = True
        self._began = self._rest_until = 0.0

    @property
    def busy(self) -> bool:
        waits = self._may_be_outdated and not self.failure
        return self._job is not None or waits

    def update(self, patience_s: float = 0) -> bool:
        """Return whether a reading has ended."""
        if not self._job:
            writer = self._database.writer
            writing = not (writer.idle or writer.failure)  # asked first, since a write may land meanwhile
            version = self._database.revision
            self._may_be_outdated = writing or version != self._version
            if version != self._version and time.monotonic() >= self._rest_until:
                self._version, self._began = version, time.monotonic()
                self._job = ThreadJob(partial(read_summaries, self._database, self._stop))
        if not self._job or not self._job.done(patience_s):
            return False
        job, self._job, self.has_read = self._job, None, True
        # While an import or another window writes without pause, reading takes only a part of the time.
        self._rest_until = time.monotonic() + (time.monotonic() - self._began)
        try:
            self.summaries, self.failure = job.result(), ""
        except READ_ERRORS as error:
            self._version, self.failure = None, reason(error)
            self._rest_until = time.monotonic() + RETRY_S
        return True

    def close(self) -> None:
        self._stop.set()
        self._job, self.summaries = None, no_summaries()
