"""A game is the same game wherever it is stored, and the version that is further along stands."""

import itertools
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing

import pytest

from game.core.progress import unreported
from game.core.record import Origin
from game.features.course.progress import CourseProgress
from game.features.rush.answers import Progress
from game.storage.database import FILE_NAME
from game.storage.file.faults import SPARE_NAME
from game.storage.file.schema import MIGRATIONS
from game.storage.one_game import games
from game.storage.one_game.game_locks import GameLocks
from game.storage.one_game.saved_game import load_session, take_up
from game.storage.settings import Settings, load_settings, save_setting

from ...formats.builders import avf, rawvf
from ...needs import ROOT
from ...storage.reading import played_games
from .computers import Computer

FIXTURES = ROOT / "tests/storage/fixtures"
EVERYTHING = """
    outcome, origin, time_ms, clicks, ranked, aided, defeat, imported, name, played_at, identity,
    waiting_since IS NULL
"""


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Each save is a minute after the last, on whichever computer."""
    monkeypatch.setattr(games, "now_ms", itertools.count(1_798_000_000_000, 60_000).__next__)


@pytest.fixture
def a(tmp_path):
    return Computer(tmp_path / "a")


@pytest.fixture
def b(tmp_path):
    return Computer(tmp_path / "b")


@pytest.mark.parametrize("here", ["wait", "give up"])
def test_a_game_won_on_the_other_computer_is_one_won_game_here(a, b, here):
    assert b.bring(a.begin()) == (1, 0, 0)
    a.play(then=here)
    assert [a.bring(b.play(then="win")), a.bring(b), b.bring(a)] == [(1, 0, 0), (0, 1, 0), (0, 1, 0)]
    assert a.games("outcome, ranked, defeat, waiting_since") == [("won", 1, 0, None)]


def test_progress_without_an_ending_comes_back_and_never_goes_backward(a, b):
    b.bring(a.begin())
    assert [b.play(3).bring(a), a.bring(b)] == [(0, 1, 0), (1, 0, 0)]
    assert (
        a.games("outcome, time_ms, ranked")
        == b.games("outcome, time_ms, ranked")
        == [("unfinished", 2100, 1)]
    )


@pytest.mark.parametrize("begun_apart", [False, True])
@pytest.mark.parametrize("finished_here", [False, True])
def test_a_daily_board_counts_wherever_it_is_finished(a, b, begun_apart, finished_here):
    a.begin(0, Origin.DAILY)
    b.begin(0, Origin.DAILY) if begun_apart else b.bring(a)
    a.bring(b.play(2, "wait" if finished_here else "win"))
    a.play(then="win")
    assert (a.days()[1][0], a.games()) == ("solved", [("won", "daily")])


@pytest.mark.parametrize("origin", [Origin.DEALT, Origin.DAILY])
@pytest.mark.parametrize(("first", "second"), [("lose", "win"), ("win", "lose")])
def test_where_both_played_on_the_earlier_ending_is_the_result_and_the_other_a_retry(
    a, b, origin, first, second
):
    b.bring(a.begin(0, origin))
    b.play(1, first, pace=500), a.play(2, second)
    a.bring(b), b.bring(a)
    outcome = {"win": "won", "lose": "lost"}
    expected = sorted([(outcome[first], origin.value, 0), (outcome[second], "retry", 1)])
    assert a.games("outcome, origin, aided") == b.games("outcome, origin, aided") == expected
    days = [{"win": "solved", "lose": "lost"}[first]] * (origin is Origin.DAILY)
    assert [[result for result, *_ in each.days().values()] for each in (a, b)] == [days, days]


@pytest.mark.parametrize("origin", [Origin.DEALT, Origin.DAILY])
def test_where_both_played_on_without_an_ending_the_longer_waits_and_still_counts(a, b, origin):
    b.bring(a.begin(0, origin))
    a.play(1), b.play(3, pace=500)
    a.bring(b), b.bring(a), a.play(then="win").bring(b), b.bring(a)
    assert (
        a.games("outcome, origin, aided") == b.games("outcome, origin, aided") == [("won", origin.value, 0)]
    )


@pytest.mark.parametrize("clicks", [0, 2])
def test_a_daily_board_that_was_given_up_is_not_solved_by_a_later_try_elsewhere(a, b, clicks):
    a.begin(0, Origin.DAILY).play(clicks, "give up", pace=500)
    a.bring(b.begin(0, Origin.DAILY).play(then="win")), b.bring(a)
    for each in (a, b):
        assert (each.days()[1][0], each.games()) == ("given up", [("abandoned", "daily"), ("won", "retry")])


@pytest.mark.parametrize("seen_by", ["help", "giving up", "a deleted loss", "a kill"])
def test_what_the_player_saw_of_a_game_is_not_forgotten_when_another_version_comes(a, b, seen_by):
    b.bring(a.begin())
    b.play(1)
    with a.opened() as (database, locks):
        (game_id,) = games.waiting_games(database)
        if seen_by == "help":
            saved = take_up(database, locks, game_id, 0, load_session(database, game_id, unreported))
            saved.session.note_aid(0)
            saved.put_away(0, abandoned=False)
    if seen_by == "a kill":
        GameLocks(b.folder).mark_shown(game_id)
    elif seen_by != "help":
        a.play(then="give up" if seen_by == "giving up" else "lose")
        a.query("DELETE FROM games WHERE outcome = 'lost'")
    a.bring(b)
    assert a.play(then="win").games("outcome, ranked") == [("won", 0)]


def test_importing_again_mends_a_name_that_was_misread_and_no_merge_spoils_it(a, b, tmp_path):
    (replay := tmp_path / "a.rawvf").write_bytes(rawvf().replace(b"Player: Ann", "Player: JÖRG".encode()))
    a.bring(replay), b.bring(replay)
    a.query("UPDATE games SET name = 'J諶G'")
    b.bring(a), a.bring(replay)
    assert a.games("name") == b.games("name") == [("JÖRG",)]


def test_a_game_played_here_takes_the_place_of_its_imported_copy(a, b, tmp_path):
    replay = a.begin().play(then="win").export(tmp_path / "best.evf")
    assert [b.bring(replay), a.bring(b), b.bring(a)] == [(1, 0, 0), (0, 1, 0), (1, 0, 0)]
    b.undo(0)
    assert a.games("imported, ranked") == b.games("imported, ranked") == [(0, 1)]


def test_an_undo_leaves_a_replay_that_a_merge_brought_too(a, b, tmp_path):
    (replay := tmp_path / "a.avf").write_bytes(avf())
    a.bring(replay), b.bring(replay), a.bring(b)
    a.undo(0), b.undo(0)
    assert (a.games("imported"), b.games("imported"), b.query("SELECT * FROM seen")) == ([(1,)], [], [])


def test_a_game_that_a_window_is_playing_is_left_to_it_and_that_is_said(a, b):
    b.bring(a.begin())
    b.play(then="win")
    with a.opened() as (database, locks):
        locks.require(*games.waiting_games(database))
        assert (a.bring(b), "open in a window" in a.errors) == ((0, 0, 1), True)
    assert (a.games("outcome"), a.bring(b), a.games("outcome")) == ([("unfinished",)], (1, 0, 0), [("won",)])


def test_settings_come_where_none_was_chosen_and_the_course_goes_on_from_the_furthest(a, b):
    with a.opened() as (database, _), b.opened() as (other, _):
        for name, value in {"name": "Zoë", "volume": 5, "last_folder": "/elsewhere"}.items():
            save_setting(other, name, value)
        save_setting(database, "volume", 9)
        for each, places in (
            (database, [(1, "one", 10), (2, "two", 1)]),
            (other, [(1, "one", 9), (10, "ten", 2)]),
        ):
            for place in places:
                CourseProgress(each).go_to(*place)
        CourseProgress(other).reach("one", "finished")
    a.bring(b)
    with a.opened() as (database, _):
        course = CourseProgress(database)
        assert load_settings(database) == Settings(name="Zoë", volume=9)
        assert [course.page(topic, 20) for topic in ("one", "two", "ten")] == [10, 1, 2]
        assert (course.is_current(10), course.has("one", "finished")) == (True, True)


def test_a_puzzle_solved_there_is_solved_here(a, b):
    a.bring(FIXTURES / "version-5.db"), b.bring(a)
    with b.opened() as (database, _):
        (progress := Progress(database)).answer(progress.waiting()[0], right=True)
    a.bring(b), a.bring(b)
    assert a.query("SELECT count(due), (SELECT count(*) FROM answers) FROM puzzles") == [(1, 2)]


@pytest.mark.parametrize("seed", range(int(os.environ.get("MERGE_SEEDS", "4"))))
def test_after_any_play_merging_all_ways_leaves_equal_histories_and_a_repeat_changes_nothing(tmp_path, seed):
    chance, computers = random.Random(seed), [Computer(tmp_path / name).begin() for name in "abc"]
    endings = set()
    for step in range(45):
        here, there = chance.sample(computers, 2)
        match chance.choice(["begin", "play", "play", "play", "merge", "merge", "import", "undo"]):
            case "begin":
                here.begin(chance.randrange(2), chance.choice([Origin.DEALT, Origin.DAILY, Origin.FILE]))
            case "play":
                then = chance.choice(["wait", "wait", "win", "lose", "give up"])
                here.play(chance.randrange(3), then, 600 + 20 * step, chance.randrange(9))
            case "merge":
                here.bring(there)
            case "import":
                name = f"{step}{chance.choice(['.evf', '.rawvf'])}"
                here.bring(there.export(tmp_path / name, chance.randrange(9)))
            case "undo":
                here.undo(0)
        endings |= {
            each for each in here.games("outcome, time_ms, imported, played_at") if each[0] in ("won", "lost")
        }

    def merge_all_ways():
        pairs = list(itertools.permutations(computers, 2))
        chance.shuffle(pairs)
        return sum(here.bring(there)[0] for here, there in pairs)

    merge_all_ways(), merge_all_ways()
    histories = [(each.games(EVERYTHING), each.days()) for each in computers]
    assert histories[0] == histories[1] == histories[2]
    stored = [each.query("SELECT * FROM games") for each in computers]
    assert (merge_all_ways(), [each.query("SELECT * FROM games") for each in computers]) == (0, stored)
    results = computers[0].games("outcome, time_ms, imported, played_at")
    assert [each for each in results if each[0] in ("won", "lost")] == sorted(
        each for each in endings if not each[2]
    ), "every ending is there once, as the game that was played"
    sql = "SELECT total(origin != 'retry') FROM games GROUP BY ifnull(lineage, id)"
    assert max(computers[0].query(sql))[0] == 1, "no game counts twice"


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_database_of_any_version_is_merged_whole_and_untouched(a, b, version):
    b.folder.mkdir()
    b.path.write_bytes(original := (FIXTURES / f"version-{version}.db").read_bytes())
    assert [a.bring(b), a.bring(b)] == [(5, 0, 0), (0, 5, 0)]
    assert (b.path.read_bytes(), list(b.folder.iterdir())) == (original, [b.path])
    assert "cannot be undone" in a.errors
    for table in ("games", "records", "parts", "reviews", "dailies", "answers", "seen", "settings"):
        assert set(a.query(f"SELECT * FROM {table}")) == set(b.query(f"SELECT * FROM {table}")), table
    assert a.query("SELECT * FROM imports") == []


def test_an_earlier_versions_games_that_are_only_in_its_log_are_merged(a, b, tmp_path):
    b.folder.mkdir()
    shutil.copy(FIXTURES / "version-5.db", b.path)
    with closing(sqlite3.connect(b.path, isolation_level=None)) as old:
        old.executescript("PRAGMA journal_mode = WAL; UPDATE games SET name = 'Logged'")
        killed = shutil.copytree(b.folder, tmp_path / "killed", ignore=shutil.ignore_patterns("*-shm"))
    assert (a.bring(killed / FILE_NAME), set(a.games("name"))) == ((5, 0, 0), {("Logged",)})


def test_a_game_that_an_earlier_merge_doubled_becomes_one_again(a, b):
    for each in (a, b):
        each.folder.mkdir()
        shutil.copy(FIXTURES / "version-5.db", each.path)
    with closing(sqlite3.connect(a.path)) as old, old:
        (layout,) = old.execute("SELECT layout FROM records WHERE id = 1").fetchone()
        for table in ("games", "records"):
            old.execute(
                f"UPDATE {table} SET id = ? WHERE id = 1", (2 + zlib.crc32(repr(layout).encode()) * 2**24,)
            )
            old.execute(f"UPDATE {table} SET id = 1 WHERE id = 3")
    with closing(sqlite3.connect(b.path)) as old, old:
        old.execute("DELETE FROM games WHERE id = 3")
    assert a.games("outcome") == b.games("outcome")
    assert (a.bring(b), a.games("outcome")) == ((0, 4, 0), b.games("outcome"))


def test_a_data_folder_is_merged_along_with_its_replays_and_one_further_down_is_named(a, b, tmp_path):
    (b.begin().folder / "a.avf").write_bytes(avf())
    Computer(tmp_path / "later").begin(1).path.rename(b.folder / SPARE_NAME)
    assert (a.bring(b.folder), a.games("imported")) == ((3, 0, 0), [(0,), (0,), (1,)])
    assert (a.bring(tmp_path), f"{b.path}: it is a history" in a.errors) == ((0, 1, 1), True)


def test_databases_that_cannot_be_merged_are_named(a, tmp_path):
    (tmp_path / "junk.db").write_bytes(b"junk" * 99)
    shutil.copy(FIXTURES / "version-1.db", tmp_path / "newer.db")
    for name, sql in (("newer.db", "PRAGMA user_version = 99"), ("alien.db", "CREATE TABLE t (x)")):
        with closing(sqlite3.connect(tmp_path / name)) as connection:
            connection.execute(sql)
    assert a.bring(*tmp_path.glob("*.db"), a.begin()) == (0, 0, 4)
    for cause in ("not a database", "newer version", "not a database of this game", "keeps your history"):
        assert cause in a.errors


def test_a_killed_merge_leaves_no_copy_anywhere(a, b, tmp_path):
    b.begin()
    with closing(sqlite3.connect(b.path)) as large, large:  # too large for its copy to stay in memory
        large.execute("INSERT INTO reviews VALUES (1, 0, zeroblob(8000000))")
    (scratch := tmp_path / "scratch").mkdir()
    die = "import os, sys, game.cli.main as cli, game.features.importing.tasks as m;"
    die += "m.merge_history = lambda *_: os._exit(9)"
    command = [
        sys.executable,
        "-c",
        f"{die}; cli.main(sys.argv[1:])",
        "import",
        b.path,
        "--data-dir",
        a.folder,
    ]
    environment = os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(scratch))
    assert subprocess.run(command, cwd=ROOT, env=environment, capture_output=True).returncode == 9
    large = [path for path in tmp_path.rglob("*") if path.stat().st_size > 10**6]
    with a.opened() as (database, _):
        assert (large, list(scratch.iterdir()), played_games(database)) == ([b.path], [], [])
