"""A process that saves games until it is killed."""

import itertools
import multiprocessing
import sys
from contextlib import suppress

from game.storage.database import Database
from game.storage.file import writer
from game.storage.one_game.games import save_game
from game.storage.one_game.summaries import new_game_id

from ..boards import start


def _play(folder, games, pipe):
    writer.LOCK_PATIENCE_S = writer.RETRY_S = 0.01  # or one player can keep the other out for seconds
    database = Database(folder)
    for _ in range(games) if games else itertools.count():
        game, game_id = start("*.*.*.").reveal(0, 1), new_game_id()
        save_game(database, game_id, game, in_play=True)
        database.writer.wait(30)
        save_game(database, game_id, game.reveal(0, 3).reveal(0, 5))
        while not database.writer.idle:  # a wait also ends when the other player keeps the lock for long
            database.writer.wait(30)
        pipe.send(game_id)
    pipe.recv()


class Player:
    def __init__(self, folder, games=None):
        """After that many `games` it waits, with the database open."""
        # Loading the game takes far longer than playing it, so players are forked from one that has.
        context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
        context.set_forkserver_preload([__name__, "pytest"])  # each loads the main script too
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_play, args=(folder, games, theirs), daemon=True)
        with theirs:
            self._process.start()

    def next_finished(self):
        return self._pipe.recv()

    def kill(self):
        """Returns the games that it finished and was not asked for."""
        assert self._process.is_alive()
        self._process.kill()
        self._process.join()
        finished = set()
        with self._pipe, suppress(EOFError, ConnectionError):
            while True:
                finished.add(self.next_finished())
        return finished
