import random
import shutil
import sqlite3
import sys
import threading
import time
from contextlib import closing

import pytest

from game.core.session import Session
from game.storage import database as database_module
from game.storage.database import FILE_NAME, Database
from game.storage.file import schema, writer
from game.storage.one_game.game_locks import GameLocks
from game.storage.one_game.games import load_game, save_game
from game.storage.settings import Settings, load_settings, save_setting

from ..boards import start
from ..needs import ROOT, removes_open_files
from .player import Player
from .reading import played_games


def won_game():
    return start("*.").reveal(0, 1)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def save(database, game_id):
    save_game(database, game_id, won_game())
    database.writer.wait(30)


def test_after_a_hundred_kills_the_database_is_whole_and_has_every_finished_game(tmp_path):
    chance, finished = random.Random(1), set()
    for _ in range(50):
        pair = [Player(tmp_path), Player(tmp_path)]
        finished |= {player.next_finished() for player in pair}
        for player in pair:
            time.sleep(chance.random() * 0.01)
            finished |= player.kill()
        with closing(Database(tmp_path).start()) as database:
            assert database.query("PRAGMA integrity_check") == [("ok",)]
            assert finished <= {game.id for game in played_games(database) if game.outcome == "won"}
            assert database.take_notices() == []
    with closing(Database(tmp_path)) as database:
        for game_id, outcome in database.query("SELECT id, outcome FROM games"):
            assert Session(load_game(database, game_id).record).result.value == outcome


def killed_during_a_commit(path):
    """The file and its journal, as they are when the commit lacks only the journal's removal."""
    journal = path.with_name(f"{FILE_NAME}-journal")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript("PRAGMA synchronous = OFF; BEGIN; UPDATE games SET name = 'Half'")
        left = journal.with_name("left")
        left.hardlink_to(journal)
        connection.execute("COMMIT")
    left.rename(journal)


def test_after_a_kill_the_one_file_holds_every_ended_game(tmp_path):
    player = Player(tmp_path, games=7)
    finished = {player.next_finished() for _ in range(7)}
    player.kill()
    (tmp_path / "copy").mkdir()
    shutil.copy(tmp_path / FILE_NAME, tmp_path / "copy")
    with closing(Database(tmp_path / "copy").start()) as database:
        assert {game.id for game in played_games(database)} == finished


@pytest.mark.skipif(sys.platform == "win32", reason="a journal that is open cannot be linked")
@pytest.mark.parametrize("restored", [False, True])
def test_the_journal_of_a_killed_commit_undoes_it_but_spoils_no_backup(tmp_path, database, restored):
    save(database, 1)
    backup = database.path.read_bytes()
    for game_id in range(2, 9):
        save(database, game_id)
    killed_during_a_commit(database.path)
    if restored:
        database.path.write_bytes(backup)
    assert [game.name for game in played_games(database.start())] == [""] * (1 if restored else 8)
    assert (database.query("PRAGMA integrity_check"), database.take_notices()) == ([("ok",)], [])


@pytest.mark.parametrize("restored", [False, True])
def test_the_log_of_a_killed_earlier_version_is_folded_in_but_spoils_no_backup(tmp_path, database, restored):
    save(database, 1)
    (old := tmp_path / "old").mkdir()
    shutil.copy(ROOT / "tests/storage/fixtures/version-5.db", old / FILE_NAME)
    with closing(sqlite3.connect(old / FILE_NAME, isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; UPDATE games SET name = 'Logged'")
        killed = shutil.copytree(old, tmp_path / "killed", ignore=shutil.ignore_patterns("*-shm"))
    if restored:
        shutil.copy(database.path, killed)
    with closing(Database(killed).start()) as opened:
        assert [game.name for game in played_games(opened)] == ([""] if restored else ["Logged"] * 4)
        assert (opened.take_notices(), [path.name for path in killed.glob("*.db*")]) == ([], [FILE_NAME])


def test_an_earlier_versions_backup_opens_whole_over_the_log_of_another_file(tmp_path):
    fixture, killed = ROOT / "tests/storage/fixtures/version-5.db", tmp_path / "killed"
    with closing(sqlite3.connect(shutil.copy(fixture, tmp_path / FILE_NAME), isolation_level=None)) as old:
        old.executescript(
            "PRAGMA journal_mode = WAL; UPDATE games SET name = 'Logged'; UPDATE records SET in_play = 0"
        )
        killed.mkdir()
        shutil.copy(tmp_path / f"{FILE_NAME}-wal", killed)
    with closing(sqlite3.connect(shutil.copy(fixture, killed / FILE_NAME), isolation_level=None)) as backup:
        (killed / f"{FILE_NAME}-wal").rename(tmp_path / "log")
        backup.executescript(
            "PRAGMA journal_mode = WAL; UPDATE games SET id = id + 10; UPDATE records SET id = id + 10;"
            "UPDATE parts SET id = id + 10"
        )
    (tmp_path / "log").rename(killed / f"{FILE_NAME}-wal")
    with closing(Database(killed).start()) as database:
        assert {11, 12, 13, 14} <= {game.id for game in played_games(database)}


@pytest.mark.parametrize("damage", [slice(0, 100), slice(4096, None)], ids=["header", "tables"])
def test_a_damaged_database_is_kept_whole_and_saving_goes_on(tmp_path, database, damage):
    with closing(Database(tmp_path)) as earlier:
        save(earlier, 1)
    content = bytearray(database.path.read_bytes())
    content[damage] = b"\xff" * len(content[damage])
    database.path.write_bytes(content)
    (tmp_path / "minesweeper-damaged-1.db").write_text("an older one")

    assert load_settings(database.start()) == Settings()
    (notice,) = database.take_notices()
    assert "minesweeper-damaged-2.db" in notice
    assert (tmp_path / "minesweeper-damaged-2.db").read_bytes() == content
    save(database, 2)
    assert [game.id for game in played_games(database)] == ([2] if damage.start else [1, 2])


def test_damage_that_only_a_write_meets_loses_nothing_of_that_write(database):
    database.path.write_bytes(b"junk" * 2000)
    save(database, 1)
    assert "damaged" in database.take_notices()[0]
    database.close()
    with closing(Database(database.folder).start()) as next_start:
        assert (len(played_games(next_start)), next_start.path.name) == (1, FILE_NAME)


def test_a_database_from_a_newer_version_is_left_untouched(tmp_path, database):
    with closing(schema.connect(database.path, 1)) as newer:
        newer.execute("PRAGMA user_version = 99")
    content = database.path.read_bytes()
    load_settings(database)
    save(database, 1)
    (notice,) = database.take_notices()
    database.close()
    assert "newer version" in notice
    assert "newer version" in database.trouble
    assert (database.path.read_bytes(), list(tmp_path.glob("minesweeper*"))) == (content, [database.path])


def test_a_locked_database_is_trouble_each_time_and_is_written_when_it_is_free(database):
    save(database, 1)
    for stored in (1, 3):
        with closing(sqlite3.connect(database.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            for game_id in (stored + 1, stored + 2, stored + 1):
                save(database, game_id)
            save_setting(database, "marks", False)
            assert "locked" in database.trouble
            assert (database.unsaved_games, len(played_games(database))) == (2, stored)
            assert database.working, "so that a record win is still asked for its name"
        eventually(lambda: database.writer.idle)
        assert (database.trouble, database.unsaved_games, database.take_notices()) == ("", 0, [])
        assert len(played_games(database)) == stored + 2


def test_a_read_outwaits_the_windows_own_slow_commit(database, monkeypatch):
    keeps_readers_out = threading.Event()

    class SlowDisk(sqlite3.Connection):
        def execute(self, sql, *values):
            return super().execute(sql.replace("IMMEDIATE", "EXCLUSIVE"), *values)

        def __exit__(self, *error):
            keeps_readers_out.set()
            time.sleep(0.2)
            return super().__exit__(*error)

    database.start().window_is_shown()
    monkeypatch.setattr(database, "_patience_s", 0.01)
    monkeypatch.setattr(writer, "connect", lambda path, _: SlowDisk(path, isolation_level=None))
    save_setting(database, "volume", 5)
    assert keeps_readers_out.wait(30)
    assert database.query("SELECT value FROM settings", fresh=False) == [("5",)]
    assert not database.take_notices()


def test_a_lock_that_keeps_readers_out_is_told_once_and_passes(database):
    save(database, 1)
    database.window_is_shown()
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert (played_games(database), database.working) == ([], False)
    assert (len(played_games(database)), len(database.take_notices())) == (1, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege on Windows")
def test_it_knows_its_own_files_by_any_name(tmp_path, database):
    save(database, 1)
    played_games(database)
    locks = GameLocks(tmp_path)
    locks.take(7)
    (tmp_path / "soft.txt").symlink_to(database.path)
    (tmp_path / "hard.txt").hardlink_to(database.path)
    (tmp_path / "minesweeper.db.txt").write_text("*.")
    own = [FILE_NAME, "playing/7.lock", "soft.txt", "hard.txt"]
    others = ["minesweeper.db.txt", "missing", "playing", "nul\0"]
    assert [name for name in own + others if database.owns(tmp_path / name)] == own
    locks.release_all_but(None)


def test_a_commit_is_flushed_through_the_drives_cache(database):
    assert database.query("PRAGMA fullfsync") == [(1,)]


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "full"), ("query_only = 1", "readonly")]
)
def test_on_a_full_or_read_only_disk_it_says_so_and_saves_when_it_can(database, monkeypatch, pragma, cause):
    def hampered(path, patience_s):
        connection = schema.connect(path, patience_s)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    save(database, 1)
    with monkeypatch.context() as patch:
        patch.setattr(writer, "connect", hampered)
        save_setting(database, "name", "x" * 50_000)
        save(database, 2)
        assert cause in database.trouble
    eventually(lambda: database.writer.idle)
    assert (len(played_games(database)), len(load_settings(database).name)) == (2, 50_000)


def test_a_database_in_a_read_only_folder_can_still_be_read(database, monkeypatch):
    def refuse(path, patience_s, report):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
            connection.execute("DELETE FROM games")

    shutil.copy(ROOT / "tests/storage/fixtures/version-2.db", database.path)
    monkeypatch.setattr(database_module, "connect", refuse)  # since permissions do not bind root
    assert (load_settings(database).square_size, len(played_games(database))) == (48, 4)
    monkeypatch.setattr(database_module, "connect", schema.connect)
    save(database, 9)
    assert 9 in [game.id for game in played_games(database)], "it sees changes once the folder can be written"
    assert database.take_notices() == []


@pytest.mark.parametrize(
    ("name", "value"),
    [("board", [1, 1, 5]), ("board", "big"), ("square_size", 7), ("volume", 999), ("sound", 1)],
)
def test_a_setting_that_makes_no_sense_gives_way_to_the_default(database, name, value):
    save_setting(database, name, value)
    save_setting(database, "marks", False)
    database.writer.wait(30)
    assert load_settings(database) == Settings(marks=False)


@pytest.mark.parametrize(
    "loss", ["DROP TABLE puzzles", "DROP INDEX ranked_wins", "ALTER TABLE games DROP seed"]
)
def test_a_database_that_lacks_a_part_is_not_complete(database, loss):
    with closing(schema.connect(database.path, 1)) as connection:
        assert schema.is_complete(connection)
        connection.execute(loss)
        assert not schema.is_complete(connection)


@removes_open_files
def test_reading_follows_a_file_that_another_window_replaced(tmp_path, database):
    save(database, 1)
    assert len(played_games(database)) == 1
    with closing(Database(tmp_path / "other")) as other:
        save(other, 5)
    other.path.replace(database.path)
    save(database, 2)
    assert ({game.id for game in played_games(database)}, database.generation) == ({2, 5}, 1)
    assert "replaced" in database.take_notices()[0]


@removes_open_files
@pytest.mark.parametrize("first_to_look", [Database.take_notices, played_games, lambda it: save(it, 3)])
def test_a_deleted_folder_gets_a_notice_each_time_and_the_settings_go_back(tmp_path, database, first_to_look):
    save_setting(database, "volume", 5)
    for generation in (1, 2):
        save(database, 1)
        shutil.rmtree(tmp_path)
        looked = first_to_look(database)
        (notice,) = looked if first_to_look is Database.take_notices else database.take_notices()
        save(database, 2)
        eventually(lambda: database.writer.idle)
        assert ("deleted" in notice, database.generation, database.take_notices()) == (True, generation, [])
        assert load_settings(database) == Settings(volume=5)
        assert {game.id for game in played_games(database)} - {3} == {2}


@pytest.mark.parametrize("text", ["[" * 100_000, '{"a":' * 100_000, '"A\\ud800"'], ids=range(3))
def test_no_stored_name_blocks_the_start_or_a_save(database, text):
    database.writer.submit(0, lambda db: db.execute("INSERT INTO settings VALUES ('name', ?)", (text,)))
    database.writer.wait(30)
    assert load_settings(database).name in ("Anonymous", "A ")


def test_a_game_whose_player_has_a_lone_surrogate_is_saved(database):
    game = won_game()
    game.record.player = "A\ud800"
    save_game(database, 1, game)
    unfinished = start("*.*.").reveal(0, 1)
    unfinished.record.player = game.record.player
    save_game(database, 2, unfinished)
    database.writer.wait(30)
    assert ([game.name for game in played_games(database)], database.trouble) == (["A "], "")


@pytest.mark.parametrize("value", ["\ud800", 2**70, None], ids=["surrogate", "overflow", "constraint"])
def test_a_write_that_can_never_succeed_leaves_no_trace_and_holds_up_no_other(database, value):
    def hopeless(connection):
        connection.execute("INSERT INTO settings VALUES ('volume', '5')")
        connection.execute("INSERT INTO settings VALUES ('name', ?)", (value,))

    database.writer.submit(("game", 9), hopeless)
    save(database, 1)
    save(database, 2)
    assert (len(played_games(database)), load_settings(database)) == (2, Settings())
    assert (database.unsaved_games, database.trouble[:11]) == (1, "Cannot save")
    database.writer.submit(("game", 9), lambda connection: None)
    database.writer.wait(30)
    assert (database.unsaved_games, database.trouble) == (0, "")


def test_writes_that_were_held_back_land_in_their_order(database):
    save(database, 1)
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for number in range(20):
            sql = f"INSERT INTO answers VALUES ('kind', 1, {number})"
            database.writer.submit(-number, lambda connection, sql=sql: connection.execute(sql))
            database.writer.wait(30)
    eventually(lambda: database.writer.idle)
    assert database.query("SELECT answered_at FROM answers ORDER BY rowid") == [(n,) for n in range(20)]
