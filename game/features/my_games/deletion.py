"""Deleting games: a batch at a time, so that other writes and other windows get their turns."""

import time
from collections.abc import Callable
from functools import partial

from ...core.errors import GameError
from ...core.progress import Report
from ...core.text import tr, tr_n
from ...core.times import date_and_time_text
from ...play.screen import the_game
from ...shell.dialogs.common import ProgressDialog
from ...shell.shell import Shell
from ...storage.database import START_PATIENCE_S, Database
from ...storage.file.writer import writing
from ...storage.one_game.game_locks import GameLocks
from ...storage.one_game.summaries import delete_rows
from .reading import PATIENCE_S
from .summaries import Integers, Rows, Summaries
from .wording import board_name

BATCH = 500


def ask_to_delete(shell: Shell, summaries: Summaries, rows: Rows, warn: Callable[[str], None]) -> None:
    game, ids, play = summaries.game(rows[0]), summaries.ids[rows], the_game(shell)

    def delete() -> None:
        # The game on the board is deleted by its `SavedGame`, which would otherwise save it again.
        if play.saved.id in ids and play.board.over:
            play.saved.delete()
        elif play.saved.id in ids:
            warn(tr("The game that you are playing was not deleted."))
        work = partial(delete_games, shell.services.database, ids[ids != play.saved.id])
        job = shell.services.jobs.on_thread(work, finish, fail)
        if not job.ended.wait(PATIENCE_S):
            shell.open(ProgressDialog(tr("Deleting"), job))

    def finish(spared: int) -> None:
        if spared:
            warn(
                tr_n(
                    "{n:,} game being played in another window was not deleted.",
                    "{n:,} games being played in another window were not deleted.",
                    spared,
                )
            )

    def fail(cause: str) -> None:
        raise GameError(tr("Not all of the games were deleted: {cause}.", cause=cause))

    question = tr_n("Delete this {n:,} game for good?", "Delete these {n:,} games for good?", len(ids))
    if len(ids) == 1:
        day = date_and_time_text(game.played_at)
        question = tr("Delete the game of {day} ({board}) for good?", board=board_name(game), day=day)
    shell.confirm(question, tr("Delete"), delete)


def delete_games(database: Database, ids: Integers, report: Report) -> int:
    """Returns how many were spared, because another window has them."""
    locks, spared = GameLocks(database.folder), 0
    for start in range(0, len(ids), BATCH):
        report(start / len(ids))
        began = time.monotonic()
        with writing(database.path, START_PATIENCE_S) as connection:
            for game_id in ids[start : start + BATCH].tolist():
                if locks.is_taken(game_id):
                    spared += 1
                else:
                    delete_rows(connection, game_id)
        if start + BATCH < len(ids):
            time.sleep((time.monotonic() - began) / 2)  # SQLite has no queue, so others need a gap
    return spared
