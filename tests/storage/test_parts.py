"""A game that is saved piece by piece comes back whole, whatever happens between the saves."""

import random
import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import datetime

import pytest

from game.core.errors import GameError
from game.core.moves import Action
from game.core.session import Session
from game.core.track import Pointer
from game.storage.database import Database
from game.storage.one_game import records
from game.storage.one_game.codec import pack
from game.storage.one_game.game_locks import GameLocks
from game.storage.one_game.games import delete_game, load_game, save_game, stored_size
from game.storage.one_game.saved_game import take_up
from game.storage.one_game.summaries import rebuild_summary

from ..boards import Game, start


def begun():
    game = start("*.*.*.").reveal(0, 1)
    game.record.played_at = datetime(2024, 1, 1)  # or two copies would differ by when they were saved
    return game


def save(database, game, **how):
    save_game(database, 1, game, **how)
    while not database.writer.idle:
        database.writer.wait(30)


def change(database, sql):
    with closing(sqlite3.connect(database.path)) as other, other:
        other.execute(sql)


def is_stored(database, game):
    return pack(load_game(database, 1).record) == pack(game.record)


def test_a_save_adds_only_what_is_new_and_with_no_input_adds_nothing(database):
    save(database, game := begun())
    base = database.query("SELECT * FROM records")
    save(database, game.flag(0, 0).flag(0, 2))
    for second in range(5, 9):
        game.stamp(second * 1000)
        save(database, game, scroll=(second, 0))
    assert database.query("SELECT first_entry, end_entry FROM parts ORDER BY 1") == [(1, 3), (3, 3)]
    assert database.query("SELECT * FROM records") == base
    assert (is_stored(database, game), load_game(database, 1).scroll, stored_size(database, 1)) == (
        True,
        (8, 0),
        3,
    )


@pytest.mark.parametrize(("limit", "parts"), [(100, 0), (1, 1)])
def test_only_a_small_game_is_folded_at_its_end(database, monkeypatch, limit, parts):
    monkeypatch.setattr(records, "LARGEST_FOLDED", limit)
    save(database, game := begun())
    game.record.player = "Zoë"
    save(database, game.reveal(0, 0))
    assert (len(database.query("SELECT 1 FROM parts")), is_stored(database, game)) == (parts, True)
    save(database, game.do(Action.UNDO))
    assert is_stored(database, game)


def test_it_survives_failed_superseded_and_deleted_saves(database):
    chance, game = random.Random(1), begun()
    save(database, game)
    for _ in range(40):
        with closing(sqlite3.connect(database.path)) as other:
            if locked := chance.random() < 0.3:
                other.execute("BEGIN EXCLUSIVE")
            for _ in range(chance.randrange(4)):
                game.point(Pointer.LEFT_DOWN, chance.randrange(96), 3, game.now)
                save_game(database, 1, game.do(chance.choice([Action.FLAG, Action.CLEAR]), 0, 0))
                if chance.random() < 0.2:
                    delete_game(database, 1)
            if locked:
                database.writer.wait(30)
        save(database, game)
        assert is_stored(database, game)


@pytest.mark.parametrize("square", [None, (0, 4)], ids=["older", "played on differently"])
def test_it_survives_a_database_replaced_by_a_copy(database, tmp_path, square):
    with closing(Database(tmp_path / "copy")) as copy:
        save(copy, other := begun())
        if square:
            save(copy, other.flag(*square))
    save(database, game := begun())
    save(database, game.flag(0, 0))
    shutil.copy(copy.path, database.path)
    save(database, game.flag(0, 2))
    assert is_stored(database, game)


def test_a_missing_part_is_refused_until_the_summary_is_rebuilt_from_what_came_before(database):
    save(database, game := begun())
    for column in (0, 2, 4):
        save(database, game.flag(0, column))
    change(database, "DELETE FROM parts WHERE first_entry = 2")
    with pytest.raises(GameError, match="missing"):
        load_game(database, 1)
    database.read(lambda connection: rebuild_summary(connection, 1, 77))
    stored = load_game(database, 1)
    assert (Game(stored.record).shown, stored.waiting, stored.in_play) == ("F2HHHH", True, True)


@pytest.mark.parametrize("ending", ["waiting", "abandoned", "lost", "undone"])
def test_a_rebuilt_summary_is_the_one_that_was_lost(database, ending):
    game = begun() if ending in ("waiting", "abandoned") else begun().reveal(0, 0)
    save(database, game.do(Action.UNDO) if ending == "undone" else game, abandoned=ending == "abandoned")
    before, [(played_at,)] = (
        database.query("SELECT * FROM games"),
        database.query("SELECT played_at FROM games"),
    )
    change(database, "DELETE FROM games")
    database.read(lambda connection: rebuild_summary(connection, 1, played_at))
    assert database.query("SELECT * FROM games") == before


def test_a_game_loaded_elsewhere_is_taken_up_unless_it_has_changed_since(database):
    save(database, game := begun())
    stored, locks = load_game(database, 1), GameLocks(database.folder)
    loaded = stored, Session(stored.record)
    assert take_up(database, locks, 1, 0, loaded).session is loaded[1]
    save(database, game.flag(0, 0))
    with pytest.raises(GameError, match="changed"):
        take_up(database, locks, 1, 0, loaded)
    locks.release_all_but(None)


def test_a_games_lock_and_marker_intern_no_name(tmp_path, monkeypatch):
    """Each would stay in memory for good on Python 3.12."""
    locks, interned = GameLocks(tmp_path), []
    monkeypatch.setattr(sys, "intern", lambda text: interned.append(text) or text)
    assert locks.take(7)
    assert not GameLocks(tmp_path).take(7)
    locks.leave_markers([7])
    assert locks.has_marker(7)
    locks.clear_markers()
    locks.release_all_but(None)
    assert [name for name in interned if "7." in name] == []
    assert list((tmp_path / "playing").iterdir()) == []
