"""Work that grows with a game or a file. It is done at once if it is short, and otherwise by the worker."""

import time
from collections.abc import Callable

from ..core.progress import Report
from ..core.text import tr_in
from ..jobs.jobs import Result, Stopped, Then
from ..lazy import at_first_use
from .shell import Shell

with at_first_use():
    from .dialogs import common

OPENING = tr_in("work under way", "Opening")
SHORT_S = 0.015
# Beyond these, a single step between two reports could outlast a frame.
SMALL_BOARD = 40_000  # squares
SMALL_RECORD = 100_000  # see `stored_size`
SMALL_FILE = 300_000  # bytes


def in_background(
    shell: Shell, title: str, work: Callable[[Report], Result], then: Then[Result], *, may_be_short: bool
) -> None:
    """Only trying tells how long `work` takes. So it may be begun twice, and must change nothing."""

    def give_up_if_late(done: float) -> None:
        if time.thread_time() > deadline:
            raise Stopped

    deadline = time.thread_time() + SHORT_S
    try:
        result = [work(give_up_if_late)] if may_be_short else []
    except Stopped:
        result = []
    if result:
        then(*result)
    else:
        shell.open(common.ProgressDialog(title, shell.services.jobs.on_worker(work, then)))
