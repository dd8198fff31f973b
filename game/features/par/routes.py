"""Getting a board's route without holding anything up. The last one is kept."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ...core.grid import Mask
from ...core.moves import Move
from ...core.progress import Report
from ...core.record import Record
from ...jobs.jobs import Failed, Job, Result, Then
from ...lazy import at_first_use
from ...shell.services import Services

with at_first_use():  # every ending loads this file
    from ...par import search

QUICK = 256  # squares, as on Intermediate; such a search is over sooner than a process of its own would start


def is_comparable(record: Record) -> bool:
    """Whether a win's clicks can be set against par. A start square counts as one, as it does in par."""
    searchable = record.rules.squares <= search.MOST_SQUARES
    return searchable and record.given <= 1 and record.entries.first_aid() is None


def kept_route(services: Services, layout: Mask) -> list[Move] | None:
    kept, route = services.kept.get("par", (None, None))
    return route if np.array_equal(kept, layout) else None


def with_route(
    services: Services, layout: Mask, work: Callable[[list[Move]], Result], then: Then[Result], failed: Failed
) -> Job:
    """Do `work` on the route. A long search gets its own process, as the worker deals and gives hints."""

    def keep(found: tuple[list[Move], Result]) -> None:
        services.kept["par"] = layout, found[0]
        then(found[1])

    route = kept_route(services, layout)
    task = partial(_search, layout, route, work)
    if route or layout.size <= QUICK:
        return services.jobs.on_worker(task, keep, failed)
    return services.jobs.on_pool(lambda pool, report: next(pool.run([(task, 1)], report)), keep, failed)


def _search(
    layout: Mask, route: list[Move] | None, work: Callable[[list[Move]], Result], report: Report
) -> tuple[list[Move], Result]:
    route = route or search.find_route(layout, report)
    return route, work(route)
