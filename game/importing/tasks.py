"""An import, the undoing of one, and the filling in of older rows, each shared out among processes."""

import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path

from ..core.errors import GameError
from ..core.printable import printable
from ..core.progress import Report, part_of, unreported
from ..storage.all_games.imports import Batch, count_games, undo_import
from ..storage.backfill.older_rows import fill_rows, unfilled_games
from ..storage.database import Database
from ..storage.one_game.games import new_game_id, now_ms
from ..worker.pool import Cancelled, Pool
from .merging import merge_database
from .replays import import_replays
from .sources import find_sources
from .totals import Totals

_ROWS_AT_ONCE = 500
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
        except Cancelled:
            pass
        except Exception as error:  # for whoever started it to report
            self.failure = error

    def report(self, done: float) -> None:
        self.done = done
        self._report(done)

    def cancel(self) -> None:
        self.pool.cancelled = True

    def close(self) -> None:
        self.cancel()
        if self.running:
            self._thread.join()


def new_batch(paths: Sequence[str]) -> Batch:
    """It is named after its one path, or after the folder of the first of several."""
    first = Path(paths[0]).absolute()
    return Batch(new_game_id(), printable(str(first if len(paths) == 1 else first.parent)), now_ms())


def run_import(database: Database, batch: Batch, paths: Sequence[str], task: Task) -> None:
    sources, path = find_sources(paths, database, lambda: task.pool.cancelled), database.path.absolute()
    task.totals.refused += sources.refused
    if not sources.lots and not sources.databases:
        return
    older = unfilled_games(path, identities=True)  # or a game of an earlier version would not be known again
    # The stages, each by about the number of games that it goes through.
    games = [
        len(older),
        *(1 + lot.size // _STORED_GAME_BYTES for lot in sources.databases),
        sum(len(lot.paths) for lot in sources.lots),
    ]
    ends = [done / sum(games) for done in accumulate(games, initial=0)]
    filling, *merging, reading = (part_of(task.report, *span) for span in pairwise(ends))
    try:
        with tempfile.TemporaryDirectory(prefix="minesweeper-") as scratch, task.pool:
            _fill(path, older, task.pool, filling)
            # Merges come first, so that a game which was also exported comes in as the player's own.
            for lot, report in zip(sources.databases, merging, strict=True):
                merge = partial(merge_database, path, batch, lot.paths[0], scratch)
                task.totals.include(*task.pool.run([(merge, 1)], report))
            reads = [(partial(import_replays, path, batch, lot.paths), lot.size) for lot in sources.lots]
            for totals in task.pool.run(reads, reading):
                task.totals.include(totals)
    except Cancelled:
        task.totals.added = count_games(path, batch.id)  # a process may have stored more than it has told
    except GameError:
        with suppress(GameError):
            task.totals.added = count_games(path, batch.id)
        raise
    task.totals.refused.sort()


def run_undo(database: Database, batch_id: int, task: Task) -> None:
    list(task.pool.run([(partial(undo_import, database.path.absolute(), batch_id), 1)], task.report))


def run_filling(database: Database, task: Task) -> None:
    """Work out `effective` and `no_flag` for games of earlier versions."""
    path = database.path.absolute()
    if path.exists():
        _fill(path, unfilled_games(path, identities=False), task.pool, task.report)


def _fill(path: Path, ids: list[int], pool: Pool, report: Report) -> None:
    lots = [ids[start : start + _ROWS_AT_ONCE] for start in range(0, len(ids), _ROWS_AT_ONCE)]
    list(pool.run([(partial(fill_rows, path, lot), len(lot)) for lot in lots], report))
