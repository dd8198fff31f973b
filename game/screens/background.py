"""Work that grows with a game or a file. It is done at once if it is short, and otherwise by the worker."""

import time
from collections.abc import Callable
from functools import partial

from ..core.errors import GameError
from ..core.progress import Report
from ..worker.client import Result, Worker
from .dialogs import progress
from .shell import Shell

SHORT_S = 0.02
# Beyond these, a single step between two reports could outlast a frame.
SMALL_BOARD = 40_000  # squares
SMALL_FILE = 300_000  # bytes


class _TooLong(Exception):
    pass


def run_in_time(
    shell: Shell,
    worker: Worker,
    title: str,
    work: Callable[[Report], Result],
    then: Callable[[Result], object],
    *,
    may_be_short: bool,
) -> None:
    """Only trying tells how long `work` takes, so it must change nothing before its last report."""

    def give_up_if_late(done: float) -> None:
        if time.thread_time() > deadline:
            raise _TooLong

    def finish(result: Result) -> None:
        dialog.close()
        then(result)

    def fail(cause: str) -> None:
        dialog.close()
        raise GameError(cause)

    deadline = time.thread_time() + SHORT_S
    try:
        short = [work(give_up_if_late)] if may_be_short else []
    except _TooLong:
        short = []
    if short:
        then(short[0])
    else:
        job = worker.submit_long(work, finish, fail)
        shell.open(dialog := progress.ProgressDialog(title, lambda: job.done, partial(worker.cancel, job)))
