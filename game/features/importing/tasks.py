"""An import, shared out among processes."""

import os
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path

from ...core.errors import GameError, reason
from ...core.printable import printable
from ...core.progress import Report, part_of
from ...core.text import tr, tr_n
from ...jobs.jobs import Stopped
from ...jobs.pool import Pool
from ...storage.database import Database
from ...storage.file.copies import private_copy
from ...storage.file.faults import READ_ERRORS
from ...storage.merging.histories import merge_history
from ...storage.one_game.game_locks import GameLocks
from ...storage.one_game.games import now_ms
from ...storage.one_game.summaries import new_game_id
from .batches import Batch, count_own_games, undo_import
from .replays import import_replays
from .sources import Refusal, Totals, find_replays, histories_among

_STORED_GAME_BYTES = 5000


def run_import(database: Database, paths: Sequence[str], pool: Pool, report: Report) -> Totals:
    """One that is stopped, or fails, still says what it has added."""
    if database.uses_spare:
        raise GameError(tr("the saved games are damaged; close every window and start again to repair them"))
    first, path = Path(paths[0]).absolute(), database.path.absolute()
    batch = Batch(new_game_id(), printable(str(first if len(paths) == 1 else first.parent)), now_ms())
    totals, merged = Totals(), 0
    try:
        sources, histories = find_replays(paths, database, report), histories_among(paths, database)
        totals.refused += sources.refused
        # The stages, each by about the number of games that it goes through.
        games = [1 + os.path.getsize(history) // _STORED_GAME_BYTES for history in histories]  # noqa: PTH202
        games.append(1 + sum(len(lot.files) for lot in sources.lots))
        ends = [done / sum(games) for done in accumulate(games, initial=0)]
        *merging, reading = (part_of(report, *span) for span in pairwise(ends))
        with pool:
            for history, stage in zip(histories, merging, strict=True):
                totals.include(*pool.run([(partial(merge_database, path, history), 1)], stage))
                merged = totals.added
            reads = [(partial(import_replays, path, batch, lot.files), lot.size) for lot in sources.lots]
            for read in pool.run(reads, reading):
                totals.include(read)
    except (Stopped, GameError) as error:
        totals.ended_by = error
        with suppress(GameError):  # a process may have stored more than it has told
            totals.added = merged + count_own_games(path, batch.id)
    totals.refused.sort()
    return totals


def run_undo(database: Database, batch_id: int, pool: Pool, report: Report) -> bool:
    """Return whether it was finished."""
    try:
        list(pool.run([(partial(undo_import, database.path.absolute(), batch_id), 1)], report))
    except Stopped:
        return False
    return True


def merge_database(database: Path, source: str, report: Report) -> Totals:
    try:
        with closing(private_copy(Path(source), part_of(report, 0, 0.3))) as other:
            for game_id in GameLocks(Path(source).parent).left_shown():  # which is as good as a kill in play
                for table in ("records", "parts"):
                    other.execute(f"UPDATE {table} SET in_play = 1 WHERE id = ?", (game_id,))
            merged = merge_history(database, other, part_of(report, 0.3, 1))
    except READ_ERRORS as error:
        return Totals(refused=[Refusal(source, tr("cannot merge it: {cause}", cause=reason(error)))])
    cause = tr_n(
        "it has gone further with {n:,} game that is open in a window here; "
        "close that window and merge again",
        "it has gone further with {n:,} games that are open in a window here; "
        "close that window and merge again",
        merged.in_play,
    )
    return Totals(merged.added, merged.duplicates, [Refusal(source, cause)] if merged.in_play else [])
