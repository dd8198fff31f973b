"""Keeps the summaries up to date, whichever window or program writes."""

import time
from functools import partial

from ...jobs.jobs import Job, Jobs
from ...storage.database import Database
from .queries import no_summaries, read_summaries
from .summaries import Summaries

PATIENCE_S = 0.012  # an answer that comes this soon is shown in the frame that asked for it
RETRY_S = 2.0


class SummariesReader:
    def __init__(self, database: Database, jobs: Jobs) -> None:
        self.summaries = no_summaries()
        self.has_read = False
        self.failure = ""  # why the last reading gave nothing
        self._database, self._jobs = database, jobs
        self._job: Job | None = None
        self._revision: object = None  # of the file, when the last reading began
        self._may_be_outdated, self._has_ended = True, False
        self._began = self._rest_until = 0.0

    @property
    def busy(self) -> bool:
        return self._job is not None or self._has_ended or (self._may_be_outdated and not self.failure)

    def update(self) -> bool:
        """Return whether a reading has ended since the last call."""
        if not self._job:
            writer = self._database.writer
            writing = not (writer.idle or writer.failure)  # asked first, since a write may land meanwhile
            revision = self._database.revision
            self._may_be_outdated = writing or revision != self._revision
            if revision != self._revision and time.monotonic() >= self._rest_until:
                self._revision, self._began = revision, time.monotonic()
                self._job = self._jobs.on_thread(
                    partial(read_summaries, self._database), self._take, self._fail
                )
                self._job.ended.wait(0 if self.has_read else PATIENCE_S)
        has_ended, self._has_ended = self._has_ended, False
        return has_ended

    def close(self) -> None:
        if self._job:
            self._job.cancel()
        self.summaries = no_summaries()

    def _take(self, summaries: Summaries) -> None:
        self.summaries, self.failure, self._job = summaries, "", None
        self.has_read = self._has_ended = True
        # While an import or another window writes without pause, reading takes only a part of the time.
        self._rest_until = time.monotonic() + (time.monotonic() - self._began)

    def _fail(self, cause: str) -> None:
        self._take(self.summaries)
        self._revision, self.failure, self._rest_until = None, cause, time.monotonic() + RETRY_S
