"""A process on every core, for long work that must make way for the window and for the coach's worker."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self, TypeVar

from ..core.errors import GameError
from ..core.progress import Report
from ..core.text import tr
from .process import Process, Share, with_messages

Result = TypeVar("Result")
NICENESS = 10  # below the coach's, but not so low that a busy machine stalls one that holds the write lock
_LOOK_S = 0.05  # between two reports, at which a job that is stopped ends


class Pool:
    """Its processes are started when they are needed, and killed when its `with` ends."""

    def __init__(self, *, always_elsewhere: bool, niceness: int = NICENESS) -> None:
        """Unless work is to be done `always_elsewhere`, the caller's process does a lone piece itself."""
        self._always_elsewhere, self._niceness = always_elsewhere, niceness
        self._processes: list[Process] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        while self._processes:
            self._processes.pop().kill()

    def run(
        self, works: Sequence[tuple[Callable[[Report], Result], int]], report: Report
    ) -> Iterator[Result]:
        """The results, as they come. Each work has a weight, by which it counts in the progress."""
        if len(works) == 1 and not self._always_elsewhere:
            yield works[0][0](report)
            return
        try:
            yield from self._share_out(works, report)
        except (OSError, EOFError) as error:
            raise GameError(tr("a background process stopped")) from error

    def _share_out(
        self, works: Sequence[tuple[Callable[[Report], Any], int]], report: Report
    ) -> Iterator[Any]:
        while len(self._processes) < min(len(works), cores()):
            self._processes.append(Process(self._niceness))
        waiting, total, finished = deque(works), max(sum(weight for _, weight in works), 1), 0
        busy: dict[Process, tuple[int, float]] = {}  # the weight of each one's work, and the share done
        while waiting or busy:
            for process in self._processes:
                if waiting and process not in busy:
                    work, weight = waiting.popleft()
                    process.begin(work)
                    busy[process] = weight, 0
            for process in with_messages(list(busy), _LOOK_S):
                if isinstance(message := process.receive(), Exception):
                    raise message
                if isinstance(message, Share):
                    busy[process] = busy[process][0], message.done
                else:
                    finished += busy.pop(process)[0]
                    yield message
            report((finished + sum(weight * share for weight, share in busy.values())) / total)


def cores() -> int:
    """Those that this process may use. Windows can wait for no more than 63 pipes at once."""
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 61)
