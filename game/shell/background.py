"""Work that grows with a game or a file. It is done at once if it is short, and otherwise by the worker."""

import time
from collections.abc import Callable

from ..core.errors import GameError
from ..core.progress import Report
from ..jobs.jobs import Result, Worker
from .dialogs import progress
from .shell import Shell

SHORT_S = 0.015
# Beyond these, a single step between two reports could outlast a frame.
SMALL_BOARD = 40_000  # squares
SMALL_RECORD = 100_000  # see `stored_size`
SMALL_FILE = 300_000  # bytes


class _TooLong(Exception):
    pass


class Background:
    def __init__(self, shell: Shell, worker: Worker, on_cancel: Callable[[], None] = lambda: None) -> None:
        self._shell, self._worker, self._on_cancel = shell, worker, on_cancel

    def run(
        self,
        title: str,
        work: Callable[[Report], Result],
        then: Callable[[Result], object],
        *,
        may_be_short: bool,
    ) -> None:
        """Only trying tells how long `work` takes. So it may be begun twice, and must change nothing."""

        def give_up_if_late(done: float) -> None:
            if time.thread_time() > deadline:
                raise _TooLong

        deadline = time.thread_time() + SHORT_S
        if may_be_short:
            try:
                result = work(give_up_if_late)
            except _TooLong:
                pass
            else:
                then(result)
                return
        self._hand_over(title, work, then)

    def _hand_over(
        self, title: str, work: Callable[[Report], Result], then: Callable[[Result], object]
    ) -> None:
        def finish(result: Result) -> None:
            dialog.close()
            then(result)

        def fail(cause: str) -> None:
            dialog.close()
            raise GameError(cause)

        def cancel() -> None:
            if self._worker.is_pending(job):
                self._worker.cancel(job)
                self._on_cancel()

        job = self._worker.submit_long(work, finish, fail)
        dialog = progress.ProgressDialog(title, lambda: job.done, cancel)
        self._shell.open(dialog)
