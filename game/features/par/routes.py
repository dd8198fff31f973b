"""Getting a board's route without holding anything up. The last search is kept, and all who ask share it."""

from functools import partial

import numpy as np

from ...core.grid import Mask, Square
from ...core.moves import Move
from ...core.record import Record
from ...jobs.jobs import Failed, Job, Then
from ...lazy import at_first_use
from ...shell.services import Services

with at_first_use():  # every ending loads this file
    from ...par import search

QUICK = 256  # squares, as on Intermediate; such a search is over sooner than a process of its own would start


def is_searchable(record: Record) -> bool:
    return record.rules.squares <= search.MOST_SQUARES


def is_comparable(record: Record) -> bool:
    """Whether a win's clicks can be set against par. A start square counts as one, as it does in par."""
    return is_searchable(record) and record.given <= 1 and record.entries.first_aid() is None


class Search:
    """A long one gets its own process, as the worker deals and gives hints."""

    def __init__(self, services: Services, layout: Mask, start: Square | None) -> None:
        self.layout, self.start = layout, start
        self.route: list[Move] = []
        self._waiting: dict[Then[list[Move]], Failed] = {}
        run = services.jobs.on_worker if layout.size <= QUICK else services.jobs.on_own_process
        self.job: Job = run(partial(search.find_route, layout, start=start), self._keep, self._fail)

    def when_found(self, then: Then[list[Move]], failed: Failed = lambda cause: None) -> None:
        if self.route:
            then(self.route)
        else:
            self._waiting[then] = failed

    def forget(self, then: Then[list[Move]]) -> None:
        """The search ends if nobody else waits for it."""
        self._waiting.pop(then, None)
        if not self._waiting:
            self.job.cancel()

    def _keep(self, route: list[Move]) -> None:
        self.route, waiting, self._waiting = route, self._waiting, {}
        for then in waiting:
            then(route)

    def _fail(self, cause: str) -> None:
        waiting, self._waiting = self._waiting, {}
        for failed in waiting.values():
            failed(cause)


def search_for(services: Services, record: Record) -> Search:
    """One that was stopped or has failed is begun again."""
    assert record.layout is not None
    given = record.entries[0].move.square if record.given == 1 else None
    start = given if given and not record.layout[given] else None  # it may be a flag, from Play from Here
    kept: Search | None = services.kept.get("par")
    if kept and kept.start == start and np.array_equal(kept.layout, record.layout):
        if kept.route or (kept.job.pending and not kept.job.stopped):
            return kept
    elif kept:
        kept.job.cancel()
    services.kept["par"] = begun = Search(services, record.layout, start)
    return begun
