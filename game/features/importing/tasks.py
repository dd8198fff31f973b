"""An import and the undoing of one, shared out among processes."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path

from ...core.errors import GameError
from ...core.printable import printable
from ...core.progress import Report, part_of, unreported
from ...jobs.pool import Canceled, Pool
from ...storage.database import Database
from ...storage.one_game.games import now_ms
from ...storage.one_game.summaries import new_game_id
from .batches import Batch, count_own_games, undo_import
from .merging import merge_database
from .replays import import_replays
from .sources import find_replays, histories_among
from .totals import Totals

_STORED_GAME_BYTES = 5000


class Task:
    """Runs on the caller's thread, or on one of its own that only waits for the processes."""

    def __init__(self, work: Callable[["Task"], None], *, in_background: bool) -> None:
        self.done = 0.0  # the share of it
        self.totals = Totals()
        self.failure: Exception | None = None
        self.pool = Pool(spare_caller=in_background)
        self._work = work
        self._thread = threading.Thread(target=self.run, name="import", daemon=True)
        if in_background:
            self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def run(self, report: Report = unreported) -> None:
        self._report = report
        try:
            with self.pool:
                self._work(self)
        except Canceled:
            pass
        except Exception as error:  # for whoever started it to report
            self.failure = error

    def report(self, done: float) -> None:
        self.done = done
        self._report(done)

    def cancel(self) -> None:
        self.pool.canceled = True

    def close(self) -> None:
        self.cancel()
        if self.running:
            self._thread.join()


def new_batch(paths: Sequence[str]) -> Batch:
    """It is named after its one path, or after the folder of the first of several."""
    first = Path(paths[0]).absolute()
    return Batch(new_game_id(), printable(str(first if len(paths) == 1 else first.parent)), now_ms())


def run_import(database: Database, batch: Batch, paths: Sequence[str], task: Task) -> None:
    if database.uses_spare:
        raise GameError("the saved games are damaged; close every window and start again to repair them")
    sources, path = find_replays(paths, database, lambda: task.pool.canceled), database.path.absolute()
    histories, totals = histories_among(paths, database), task.totals
    totals.refused += sources.refused
    # The stages, each by about the number of games that it goes through.
    games = [1 + os.path.getsize(history) // _STORED_GAME_BYTES for history in histories]  # noqa: PTH202
    games.append(1 + sum(len(lot.files) for lot in sources.lots))
    ends = [done / sum(games) for done in accumulate(games, initial=0)]
    *merging, reading = (part_of(task.report, *span) for span in pairwise(ends))
    for history, report in zip(histories, merging, strict=True):
        totals.include(*task.pool.run([(partial(merge_database, path, history), 1)], report))
    merged = totals.added
    try:
        with task.pool:
            reads = [(partial(import_replays, path, batch, lot.files), lot.size) for lot in sources.lots]
            for read in task.pool.run(reads, reading):
                totals.include(read)
    except (Canceled, GameError):
        with suppress(GameError):  # a process may have stored more than it has told
            totals.added = merged + count_own_games(path, batch.id)
        raise
    totals.refused.sort()


def run_undo(database: Database, batch_id: int, task: Task) -> None:
    list(task.pool.run([(partial(undo_import, database.path.absolute(), batch_id), 1)], task.report))
