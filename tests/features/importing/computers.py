"""A data folder that is played in, one sitting at a time, through the code that the window uses."""

import json
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from datetime import date
from io import StringIO

import numpy as np

from game.cli.main import main
from game.core.moves import Action, Move
from game.core.position import Tile
from game.core.progress import unreported
from game.core.record import Origin, Record
from game.core.rules import Level, Rules
from game.core.session import Session
from game.features.daily.tries import first_tries
from game.features.importing.batches import list_imports, undo_import
from game.formats.registry import dump
from game.storage.database import FILE_NAME, Database
from game.storage.one_game.game_locks import GameLocks
from game.storage.one_game.games import load_game, waiting_games
from game.storage.one_game.saved_game import SavedGame, load_session, take_up

DAY = date(2026, 12, 1)


def layout(seed):
    """A Beginner board that takes many clicks, with its top left square safe."""
    mines = np.zeros(81, np.bool_)
    mines[[10, 13, 16, 37, 40, 43, 64, 67, 70, np.random.default_rng(seed).choice(range(18, 36))]] = True
    return np.roll(mines.reshape(9, 9), seed % 2, axis=0)


class Computer:
    def __init__(self, folder):
        self.folder, self.path = folder, folder / FILE_NAME

    @contextmanager
    def opened(self):
        locks = GameLocks(self.folder)
        with closing(Database(self.folder).start()) as database:
            yield database, locks
        assert (database.trouble, database.take_notices()) == ("", [])
        locks.clear_markers()
        locks.release_all_but(None)

    def begin(self, seed=0, origin=Origin.DEALT):
        """One click, and the game waits."""
        with self.opened() as (database, locks):
            day = DAY.replace(day=1 + seed) if origin is Origin.DAILY else None
            session = Session(Record(Rules(9, 9, 10), origin, layout(seed), day=day))
            saved = SavedGame(database, locks, session)
            session.play(Move(Action.REVEAL, (0, 0)), 0)
            saved.put_away(0, abandoned=False)
        return self

    def play(self, clicks=0, then="wait", pace=700, which=0):
        """Go on with a game that waits, and then "wait", "win", "lose" or "give up"."""
        with self.opened() as (database, locks):
            if not (waiting := waiting_games(database)):
                return self
            game_id = waiting[which % len(waiting)]
            saved, now = take_up(database, locks, game_id, 0, load_session(database, game_id, unreported)), 0
            session, mines = saved.session, saved.session.record.layout
            session.clock.holds.clear()
            for click in range(81 if then == "win" else clicks + (then == "lose")):
                wanted = mines if click == clicks and then == "lose" else ~mines
                for square in np.argwhere(wanted & (session.board.tiles == Tile.COVERED))[:1].tolist():
                    session.play(Move(Action.REVEAL, tuple(square)), now := now + pace)
            saved.put_away(now, abandoned=then == "give up")
        return self

    def bring(self, *sources):
        """Import them, and return the numbers added, already there and refused."""
        paths = [str(source.path if isinstance(source, Computer) else source) for source in sources]
        with redirect_stdout(out := StringIO()), redirect_stderr(errors := StringIO()):
            main(["import", *paths, "--json", "--data-dir", str(self.folder)])
        self.errors = errors.getvalue()
        return tuple(json.loads(out.getvalue()).values())

    def export(self, path, which=0):
        with self.opened() as (database, _):
            ended = database.query("SELECT id FROM games WHERE outcome IN ('won', 'lost') ORDER BY played_at")
            for (game_id,) in ended and [ended[which % len(ended)]]:
                path.write_bytes(dump(path.name, load_game(database, game_id).record))
        return path

    def undo(self, which):
        """Of the imports, oldest first."""
        with self.opened() as (database, _):
            for past in list_imports(database)[::-1][which:][:1]:
                undo_import(self.path, past.batch.id, unreported)

    def query(self, sql):
        with self.opened() as (database, _):
            return database.query(sql)

    def games(self, columns="outcome, origin"):
        return sorted(self.query(f"SELECT {columns} FROM games"))

    def days(self):
        with self.opened() as (database, _):
            return {day.day: tried[1:] for day, tried in first_tries(database, Level.BEGINNER).items()}
