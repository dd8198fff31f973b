"""Damage costs the rows that it touches, and no others."""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO

import pytest

from game.core.track import Pointer
from game.storage.database import DAMAGED, FILE_NAME, Database
from game.storage.file import repair, schema
from game.storage.file.pages import PageFile
from game.storage.one_game.games import save_game
from game.storage.settings import load_settings, save_setting

from ..boards import start
from ..needs import ROOT
from .reading import played_games
from .test_faults import save

COPIES = 60  # which makes the tree of records three pages deep
OLDER_COPIES = 16  # of an older version's games, since each repair replays them all to upgrade them
LATEST = len(schema.MIGRATIONS)
VERSIONS = range(1, LATEST + 1)
FINISHED = 4 * COPIES
FILLED_IN = [("games", "records"), ("games", "parts"), ("seen", "seen"), ("records", "games")]

KILLED_REPAIR = """
import os, sys
from pathlib import Path
from game.storage.file.repair import repair

steps = int(sys.argv[2])
def die_at_step(event, arguments):
    global steps
    removes = event == "os.remove" and os.path.exists(arguments[0])
    if removes or event in ("os.rename", "shutil.copyfile", "sqlite3.connect"):
        if (steps := steps - 1) < 0:
            os._exit(9)
sys.addaudithook(die_at_step)
repair(Path(sys.argv[1]))
"""


def names(connection, kind="%"):
    sql = "SELECT name FROM sqlite_master WHERE type LIKE ? AND rootpage"
    return [name for (name,) in connection.execute(sql, (kind,))]


def copies_in(version):
    return COPIES if version == LATEST else OLDER_COPIES


def grow(path, version, game_copies):
    """The fixture of a version, with each game and answer many times, so that tables have several pages."""
    shutil.copy(ROOT / f"tests/storage/fixtures/version-{version}.db", path)
    with closing(sqlite3.connect(path)) as connection, connection:
        for table in names(connection, "table"):
            cursor = connection.execute(f"SELECT * FROM {table}")
            columns, rows = [column for column, *_ in cursor.description], cursor.fetchall()
            if table == "answers" or columns[0] in ("id", "game", "game_id"):
                count = COPIES if table in ("answers", "imports", "reviews") else game_copies
                copies = [
                    (first if table == "answers" else first + (copy << 48), *rest)
                    for copy in range(1, count)
                    for first, *rest in rows
                ]
                connection.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(columns))})", copies)
        connection.execute("INSERT INTO settings VALUES ('last_folder', ?)", (json.dumps("x" * 9000),))
    return path.read_bytes()


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    return {version: grow(folder / f"{version}.db", version, copies_in(version)) for version in VERSIONS}


def contents(path):
    with closing(schema.connect(path, 1)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert schema.is_complete(connection)
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)
        tables = names(connection, "table")
        return {table: sorted(connection.execute(f"SELECT * FROM {table}"), key=repr) for table in tables}


def zeroed(content, number):
    size = int.from_bytes(content[16:18])
    return content[: (number - 1) * size] + bytes(size) + content[number * size :]


def listed(database):
    """Without the figures that a rebuilt row has and an older one may lack."""
    return [game._replace(effective=None, no_flag=None) for game in played_games(database)]


def trees(path):
    """The root and the pages of each table and index."""
    with closing(sqlite3.connect(path)) as connection:
        roots = dict(connection.execute("SELECT name, rootpage FROM sqlite_master WHERE rootpage"))
    pages, found = PageFile(BytesIO(path.read_bytes())), {}
    for name, root in {**roots, "schema": 1}.items():
        list(pages.tree(root, numbers := set()))
        found[name] = (root, numbers)
    return pages, found


@pytest.fixture
def damaged(tmp_path, sound):
    (path := tmp_path / FILE_NAME).write_bytes(sound[LATEST])
    path.write_bytes(zeroed(sound[LATEST], trees(path)[1]["games"][0]))
    return path


@pytest.mark.parametrize("version", VERSIONS)
def test_a_zeroed_page_of_each_table_and_index_costs_only_its_own_rows(tmp_path, sound, version):
    (path := tmp_path / FILE_NAME).write_bytes(sound[version])
    pages, found = trees(path)
    with closing(Database(tmp_path)) as database:
        history = listed(database)
    whole = contents(path)
    assert len(found["games"][1]) > 2 < len(found["records"][1])
    for name, (root, numbers) in found.items():
        for number in {root, max(numbers)}:
            (folder := tmp_path / str(number)).mkdir()
            (path := folder / FILE_NAME).write_bytes(zeroed(sound[version], number))
            notice = repair.repair(path)
            assert f"{5 * copies_in(version)} games" in notice, name
            assert ("their moves" in notice) == (name == "records" and number != root)
            for table, rows in contents(path).items():
                # The upgrade fills in a game's row from its record and its board.
                if (table, name) == ("games", "games") or (version < 6 and (table, name) in FILLED_IN):
                    continue
                if version < 7 and (table, name) == ("games", "records"):
                    continue
                lost = len(pages.page(number).rows) if table == name else 0
                assert (len(rows), set(rows) <= set(whole[table])) == (len(whole[table]) - lost, True), name
            with closing(Database(folder)) as database:
                back = listed(database)
            if name == "games" and version < 3:  # whose records do not say whether a game waits
                assert [game[:-5] for game in back if game.outcome in ("won", "lost")] == [
                    game[:-5] for game in history if game.outcome in ("won", "lost")
                ]
            else:
                assert back == history, name


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("part", [slice(0, 100), slice(16, 18), slice(100, 120), slice(100, 512)], ids=str)
def test_a_damaged_header_or_schema_costs_nothing(tmp_path, sound, version, part):
    (path := tmp_path / FILE_NAME).write_bytes(content := bytearray(sound[version]))
    whole = contents(path)
    content[part] = b"\xfe" * len(content[part])
    path.write_bytes(content)
    with closing(Database(tmp_path).start()) as database:
        assert load_settings(database).name == "Zoë 地雷"
        assert "came back" in database.take_notices()[0]
    assert contents(path) == whole


def test_random_damage_always_ends_in_a_sound_database(tmp_path):
    chance, path = random.Random(1), tmp_path / FILE_NAME
    for _ in range(8):
        content = bytearray(grow(tmp_path / "sound.db", chance.choice(VERSIONS), COPIES))
        for _ in range(30):
            at = chance.randrange(100, len(content) - 40)
            content[at : at + 40] = chance.randbytes(40)
        path.write_bytes(content[: -chance.randrange(1, 500)])
        assert repair.repair(path)
        assert len(contents(path)["games"]) > 4 * COPIES


def test_deleted_games_do_not_come_back(tmp_path, sound):
    (path := tmp_path / FILE_NAME).write_bytes(sound[LATEST])
    root = trees(path)[1]["records"][0]
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            "PRAGMA secure_delete = OFF; DELETE FROM games WHERE id > 5; DELETE FROM records WHERE id > 5"
        )
    path.write_bytes(zeroed(zeroed(path.read_bytes(), root), 2))
    assert "5 games" in repair.repair(path)


@pytest.mark.parametrize("part", [slice(0, 100), slice(100, 120)], ids=["header", "schema"])
def test_long_records_come_back_from_a_file_with_reserved_bytes(tmp_path, part):
    with closing(sqlite3.connect(path := tmp_path / FILE_NAME)) as empty:
        empty.execute("PRAGMA user_version = 0")
    content = bytearray(path.read_bytes())
    content[20], content[105:107] = 12, (len(content) - 12).to_bytes(2)
    path.write_bytes(content)
    with closing(Database(tmp_path)) as database:
        for game_id in range(1, 25):
            game, chance = start("*.*."), random.Random(game_id)
            for _ in range(300 * game_id):
                game.record.track.append(0, Pointer.MOVE, chance.randrange(64), chance.randrange(16))
            save_game(database, game_id, game.reveal(0, 1).reveal(0, 3))
    whole, content = contents(path), bytearray(path.read_bytes())
    assert content[20] == 12
    content[part] = b"\xfe" * len(content[part])
    path.write_bytes(content)
    assert (bool(repair.repair(path)), contents(path) == whole) == (True, True)


def test_a_kill_at_any_step_of_a_repair_loses_nothing(tmp_path, damaged):
    content = damaged.read_bytes()
    for steps in range(100):
        (folder := tmp_path / str(steps)).mkdir()
        (path := folder / FILE_NAME).write_bytes(content)
        status = subprocess.run([sys.executable, "-c", KILLED_REPAIR, path, str(steps)], cwd=ROOT).returncode
        with closing(Database(folder).start()) as database:
            assert len(played_games(database)) == FINISHED
            assert len(database.take_notices()) <= (status == 9)
        assert sorted(file.name for file in folder.glob("mine*.db*")) == [
            "minesweeper-damaged-1.db",
            FILE_NAME,
        ]
        assert (folder / "minesweeper-damaged-1.db").read_bytes() == content
        if status != 9:
            break
    assert (status, steps > 5) == (0, True)


def test_starts_that_meet_the_damage_together_repair_it_once_and_lose_no_write(tmp_path, damaged):
    together = threading.Barrier(3)

    def play(game_id):
        with closing(Database(tmp_path).start()) as database:
            together.wait()
            played_games(database)
            save(database, game_id)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(play, (71, 72, 73)))
    Database(tmp_path).start().close()
    assert (len(contents(damaged)["games"]), len(list(tmp_path.glob("*damaged*.db")))) == (5 * COPIES + 3, 1)


def test_history_says_what_came_back_and_lists_it(tmp_path, damaged):
    command = [sys.executable, "main.py", "history", "--json", "--data-dir", tmp_path]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert (len(result.stdout.splitlines()), result.stderr.count(f"{5 * COPIES} games")) == (FINISHED, 1)


def test_a_window_that_meets_damage_keeps_its_games_until_a_start_alone_repairs_it(tmp_path, damaged):
    content = damaged.read_bytes()
    with closing(Database(tmp_path).start()) as window:
        window.window_is_shown()
        assert (played_games(window), window.take_notices(), window.working) == ([], [DAMAGED], False)
        save(window, 77)
        save_setting(window, "name", "Later")
        with closing(Database(tmp_path).start()) as second:
            save(second, 78)
            assert (second.take_notices(), len(played_games(second))) == ([DAMAGED], 2)
        assert (window.trouble, damaged.read_bytes()) == ("", content)
    with closing(Database(tmp_path).start()) as database:
        assert (len(played_games(database)), load_settings(database).name) == (FINISHED + 2, "Later")
        assert ("came back" in database.take_notices()[0], database.path) == (True, damaged)


def test_a_repair_that_finds_no_room_changes_nothing_and_is_tried_at_the_next_start(
    tmp_path, damaged, monkeypatch
):
    def full(*_):
        raise OSError(28, "No space left on device")

    content = damaged.read_bytes()
    with monkeypatch.context() as patch, closing(Database(tmp_path).start()) as database:
        patch.setattr(repair.salvage, "salvage", full)
        assert (played_games(database), "no space left" in database.take_notices()[0]) == ([], True)
        save(database, 77)
    assert damaged.read_bytes() == content
    with closing(Database(tmp_path).start()) as database:
        assert len(played_games(database)) == FINISHED + 1
