import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import datetime

import pytest

from game.cli.main import main
from game.core.moves import Action
from game.core.rules import Level
from game.core.session import Session
from game.formats.errors import CannotExportError
from game.formats.registry import dump, load
from game.storage.all_games.history import best_time
from game.storage.all_games.imports import list_imports, undo_import
from game.storage.all_games.streaks import wins_in_a_row
from game.storage.database import FILE_NAME, Database
from game.storage.file.schema import MIGRATIONS
from game.storage.one_game.games import last_finished_game, load_game, save_game

from ..careers import statistics
from ..formats.builders import GAME, REPLAYS, avf, evf, mbf, rawvf
from ..formats.players import mixed_game
from ..needs import ROOT, need_replays, need_samples
from ..storage.reading import played_games
from .archives import archive, evfs, later

FIXTURES = ROOT / "tests/storage/fixtures"


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "data")) as database:
        yield database


@pytest.fixture
def bring(database, capsys):
    def run(*paths):
        status = main(["import", *map(str, paths), "--json", "--data-dir", str(database.folder)])
        out, run.errors = capsys.readouterr()
        totals = json.loads(out)
        assert status == bool(totals["refused"])
        return totals["added"], totals["duplicates"], totals["refused"]

    return run


def folder_of(folder, files):
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder


def test_one_game_in_every_format_is_added_once(bring, database, tmp_path):
    folder = folder_of(tmp_path / "in", {name: build() for name, build in REPLAYS.items()})
    assert [bring(folder), bring(folder)] == [(1, len(REPLAYS) - 1, 0), (0, len(REPLAYS), 0)]
    [game] = played_games(database)
    assert (game.outcome, game.time_ms, game.clicks, game.effective, game.imported) == ("won", 2340, 5, 4, 1)
    assert len(list_imports(database)) == 1


def test_rounded_times_are_the_same_game_and_others_are_not(bring, tmp_path):
    files = {f"{by}.rawvf": rawvf(later(by)) for by in (0, 7, 30)}
    assert bring(folder_of(tmp_path / "in", files)) == (2, 1, 0)


def test_our_own_exports_are_known_and_carry_their_date(bring, database, tmp_path):
    files = {}
    for seed in range(25):
        session = mixed_game(seed)
        save_game(database, seed + 1, session, abandoned=bool(seed % 2))
        for name in (f"{seed}.evf", f"{seed}.rawvf"):
            try:
                files[name] = dump(name, load_game(database, seed + 1).record)
            except CannotExportError:
                continue
            if session.started:
                assert load(name, files[name]).played_at == session.record.played_at is not None
    assert bring(folder_of(tmp_path / "in", files)) == (0, len(files), 0) != (0, 0, 0)


def test_exports_of_an_earlier_versions_games_are_known(bring, database, tmp_path):
    database.folder.mkdir()
    shutil.copy(FIXTURES / "version-1.db", database.path)
    record = load_game(database, 1).record
    assert record.played_at == datetime.fromtimestamp(1_798_000_058)
    assert bring(folder_of(tmp_path / "in", {"a.evf": dump("a.evf", record)})) == (0, 1, 0)


def test_bad_files_are_named_and_stop_nothing(bring, tmp_path):
    broken_set = evfs(evf(3, later(100)), b"\7", evf(4, later(200)), evf(3))[:-20]
    files = {"a.avf": avf()[:40], "b.AVF": avf(), "c.evfs": broken_set, "d.mbf": mbf(), "._b.avf": b"x"}
    (folder := folder_of(tmp_path / "in", files)).joinpath("loop").symlink_to(folder)
    assert bring(folder, folder / "d.mbf", tmp_path / "gone.rmv") == (3, 0, 5)
    for cause in (
        "a.avf: it is cut",
        "c.evfs: game 2: EVF version 7",
        "inside game 4",
        "d.mbf: it is a board",
    ):
        assert cause in bring.errors


def test_imported_games_stay_out_of_the_players_own_results(bring, database, tmp_path):
    lost = [*GAME[:2], (900, "lc", 72, 8), (900, "lr", 72, 8)]
    assert bring(folder_of(tmp_path / "in", {"won.avf": avf(), "lost.avf": avf(lost)})) == (2, 0, 0)
    assert statistics(database).wins.size == 0
    assert (wins_in_a_row(database, load("a.avf", avf()).rules, 0), last_finished_game(database)) == (0, None)


def test_the_samples_get_the_summaries_of_a_full_session_and_survive_conversion(bring, database, tmp_path):
    added, _, refused = bring(need_replays())
    files = {}
    for game in played_games(database):
        session = Session(load_game(database, game.id).record)
        assert (game.performance, game.aided) == (session.performance(), session.aided)
        assert (game.effective, game.no_flag) == session.clicks()[3:]
        files |= {name: dump(name, session.record) for name in (f"{game.id}.evf", f"{game.id}.rawvf")}
    assert (bring(folder_of(tmp_path / "in", files)), refused) == ((0, 2 * added, 0), 0)


def test_a_real_career_gives_its_known_figures(capsys):
    folder = need_samples("career")
    expected = json.loads((folder / "expected.json").read_text())
    assert main(["analyze", "--json", *(str(folder / name) for name in expected)]) == 0
    for line, figures in zip(capsys.readouterr().out.splitlines(), expected.values(), strict=True):
        del figures["reasoning"]
        assert figures.items() <= json.loads(line).items()


def test_a_kill_leaves_whole_games_and_a_second_import_adds_the_rest(bring, database, tmp_path):
    folder = archive(tmp_path / "in", 700)
    command = [sys.executable, ROOT / "main.py", "import", folder, "--data-dir", database.folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.poll() is None and not (database.path.exists() and played_games(database)):
            time.sleep(0.01)
        process.kill()
        process.communicate()  # which ends when the last of its processes has
    before = played_games(database)
    assert [load_game(database, game.id).record.time_ms for game in before] == [
        game.time_ms for game in before
    ]
    assert bring(folder) == (700 - len(before), len(before), 0)
    for batch, _ in list_imports(database):
        undo_import(database.path, batch.id, lambda _: None)
    assert (
        database.query("SELECT id FROM games UNION SELECT id FROM records UNION SELECT id FROM imports") == []
    )


def test_the_processes_load_no_pygame():
    code = "import sys, game.cli.main, game.importing.tasks as t; t.Task; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_database_is_merged_untouched_and_can_be_taken_out_again(bring, database, tmp_path, version):
    original = (FIXTURES / f"version-{version}.db").read_bytes()
    source = folder_of(tmp_path / "old", {FILE_NAME: original}) / FILE_NAME

    def counts(database):
        tables = ("games", "records", "parts", "reviews", "dailies", "puzzles", "answers")
        return [database.query(f"SELECT count(*) FROM {table}")[0][0] for table in tables]

    assert [bring(source), bring(source)] == [(5, 0, 0), (0, 5, 0)]
    assert (source.read_bytes(), list(source.parent.iterdir())) == (original, [source])
    with closing(Database(source.parent)) as other:
        assert counts(database) == counts(other)
        assert [game[:-2] for game in played_games(database)] == [game[:-2] for game in played_games(other)]
        assert set(database.query("SELECT * FROM seen")) == set(other.query("SELECT * FROM seen"))
    assert best_time(database, Level.BEGINNER, None).name == "Zoë 地雷"
    [(batch, games)] = list_imports(database)
    undo_import(database.path, batch.id, lambda _: None)
    assert (games, set(counts(database)), list_imports(database)) == (5, {0}, [])


def test_a_game_finished_only_in_the_other_copy_is_merged_from_its_log(bring, database, tmp_path):
    record = load("a.avf", avf())
    waiting = record.snapshot()
    waiting.entries = record.entries[:1]
    assert waiting.entries[0].move.action is Action.REVEAL
    save_game(database, 1, Session(waiting))
    database.writer.wait(5)
    with closing(Database(tmp_path / "other")) as other:
        other.query("SELECT 1 FROM games")  # an open reader keeps the log from being folded in
        save_game(other, 1, Session(record))
        other.writer.wait(5)
        copy = shutil.copytree(other.folder, tmp_path / "copy") / FILE_NAME
    assert [bring(copy), bring(copy)] == [(1, 0, 0), (0, 1, 0)]
    assert sorted(database.query("SELECT outcome FROM games")) == [("unfinished",), ("won",)]


def test_databases_that_cannot_be_merged_are_named(bring, database, tmp_path):
    folder = folder_of(tmp_path / "in", {"junk.db": b"junk" * 99})
    shutil.copy(FIXTURES / "version-1.db", folder / "newer.db")
    for name, sql in (("newer.db", "PRAGMA user_version = 99"), ("alien.db", "CREATE TABLE t (x)")):
        with closing(sqlite3.connect(folder / name)) as connection:
            connection.execute(sql)
    assert bring(*folder.iterdir(), database.path) == (0, 0, 4)
    for cause in ("not a database", "newer version", "not a database of this game", "keeps your history"):
        assert cause in bring.errors


def test_undoing_a_merge_spares_a_game_that_was_played_on_here(bring, database, tmp_path):
    record = load("a.avf", avf())
    waiting = record.snapshot()
    waiting.entries, waiting.time_ms = record.entries[:1], record.entries[0].time_ms
    with closing(Database(tmp_path / "other")) as other:
        save_game(other, 1, Session(waiting))
    assert bring(other.path) == (1, 0, 0)
    [(game_id,)] = database.query("SELECT id FROM games")
    save_game(database, game_id, Session(record))
    [(batch, _)] = list_imports(database)
    undo_import(database.path, batch.id, lambda _: None)
    assert database.query("SELECT outcome FROM games") == [("won",)]


def test_another_data_folder_says_how_to_merge_it(bring, tmp_path):
    folder = folder_of(tmp_path / "old", {FILE_NAME: (FIXTURES / "version-1.db").read_bytes()})
    assert bring(folder) == (0, 0, 1)
    assert f"choose its {FILE_NAME}" in bring.errors
