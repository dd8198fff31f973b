"""Deleting many games, a batch at a time, so that other writes and other windows get their turns."""

import sqlite3
from functools import partial

from ...storage.database import Database
from ...storage.one_game.game_locks import MOST_HELD, GameLocks
from ...storage.one_game.games import delete_game
from ...storage.one_game.summaries import delete_rows
from .summaries import Integers

BATCH = 500
WAITING_BATCH = MOST_HELD // 2  # each stays locked until it is gone


class Deletion:
    def __init__(
        self, database: Database, locks: GameLocks, ended: Integers, waiting: Integers, own_game: int
    ) -> None:
        """All are ids. A game that is `waiting` to be continued may be in play in another window."""
        self._database, self._locks = database, locks
        self._ended, self._waiting, self._own_game = ended, waiting, own_game
        self._total = len(ended) + len(waiting)
        self.in_play_elsewhere = 0

    @property
    def done(self) -> float:
        return 1 - (len(self._ended) + len(self._waiting)) / max(self._total, 1)

    @property
    def finished(self) -> bool:
        """Whether the writer has been given every game."""
        return not len(self._ended) and not len(self._waiting)

    def go_on(self) -> None:
        """Hand the writer the next batch."""
        if self._database.writer.idle:  # or the locks would pile up, and push out this window's own
            self._locks.release_all_but(self._own_game)
        ended, self._ended = self._ended[:BATCH].tolist(), self._ended[BATCH:]
        waiting, self._waiting = self._waiting[:WAITING_BATCH].tolist(), self._waiting[WAITING_BATCH:]
        if ended:
            self._database.writer.submit(("deletion", ended[0]), partial(_erase_ended, ended))
        for game_id in waiting:
            if self._locks.take(game_id):
                delete_game(self._database, game_id)
            else:
                self.in_play_elsewhere += 1

    def cancel(self) -> None:
        self._ended, self._waiting = self._ended[:0], self._waiting[:0]


def _erase_ended(ids: list[int], connection: sqlite3.Connection) -> None:
    """One that another window has taken up since it was listed is spared."""
    sql = f"SELECT id FROM games WHERE id IN ({', '.join('?' * len(ids))}) AND waiting_since IS NULL"
    for (game_id,) in connection.execute(sql, ids).fetchall():
        delete_rows(connection, game_id)
