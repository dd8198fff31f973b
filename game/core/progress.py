"""How long work says how far it has got: it calls a `Report` with a share from 0 to 1."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
Report = Callable[[float], object]

ITEMS_PER_REPORT = 256


def unreported(share: float) -> None:
    """For work that nobody is waiting on."""


def without_report(work: Callable[[], Item], report: Report) -> Item:
    return work()


def part_of(report: Report, start: float, end: float) -> Report:
    """For one stage of the work, which takes the whole from `start` to `end`."""
    return lambda share: report(start + share * (end - start))


def reporting(items: Iterable[Item], total: int, report: Report) -> Iterator[Item]:
    for done, item in enumerate(items):
        if not done % ITEMS_PER_REPORT:
            report(done / max(total, 1))
        yield item
