import json
import random
import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from datetime import datetime

import pytest

from game.cli.main import main
from game.core.session import Session
from game.features.importing import zips
from game.features.importing.batches import list_imports, undo_import
from game.formats.errors import CannotExportError
from game.formats.files import MAX_BYTES
from game.formats.registry import dump, load
from game.storage.database import FILE_NAME, Database
from game.storage.history import wins_in_a_row
from game.storage.one_game.games import last_finished_game, load_game, save_game

from ...formats.builders import GAME, REPLAYS, avf, evf, mbf, rawvf
from ...formats.players import mixed_game
from ...histories import statistics
from ...needs import ROOT, need_replays, need_samples
from ...storage.reading import played_games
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
    for batch, *_ in list_imports(database):
        undo_import(database.path, batch.id, lambda _: None)
    assert (
        database.query("SELECT id FROM games UNION SELECT id FROM records UNION SELECT id FROM imports") == []
    )


def test_the_processes_load_no_pygame():
    code = "import sys, game.features.importing.tasks; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


def test_an_undo_takes_back_only_what_that_import_alone_brought(bring, database, tmp_path):
    folder = archive(tmp_path / "in", 9)
    assert [bring(folder / "0"), bring(folder)] == [(3, 0, 0), (6, 3, 0)]
    second, first = list_imports(database)
    assert (first[1:], second[1:]) == ((3, 0), (9, 6))
    for past, left in ((first, 9), (second, 0)):
        undo_import(database.path, past.batch.id, lambda _: None)
        assert len(played_games(database)) == left


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2020, 2, 3, 4, 5, 6)), data, method)
    return path


def test_a_zip_is_imported_alone_or_in_a_folder(bring, database, tmp_path):
    files = {"a/b/1.AVF": avf(), "2.rawvf": rawvf(later(50)), "3.evfs": evfs(evf(3, later(100)), evf(3))}
    others = {"readme.txt": b"hello", "__MACOSX/._1.avf": b"x", "empty/": b""}
    (folder := tmp_path / "in").mkdir()
    assert [bring(zipped(folder / "games.ZIP", files | others)), bring(folder)] == [(3, 1, 0), (0, 4, 0)]
    assert datetime(2020, 2, 3, 4, 5, 6).astimezone() in [game.played_at for game in played_games(database)]


def test_what_cannot_be_read_from_a_zip_is_named_and_stops_nothing(bring, tmp_path):
    files = {"good.avf": avf(), "cut.avf": avf()[:40], "huge.avf": bytes(MAX_BYTES + 1), "inner.zip": b"PK"}
    zipped(tmp_path / "a.zip", files | {f"old/{FILE_NAME}": b""})
    zipped(tmp_path / "b.zip", {"odd.avf": avf()}, zipfile.ZIP_BZIP2)
    (tmp_path / "c.zip").write_bytes((tmp_path / "a.zip").read_bytes()[:-30])
    data = bytearray(zipped(tmp_path / "d.zip", {"locked.avf": avf()}).read_bytes())
    data[data.index(b"PK\1\2") + 8] |= 1
    (tmp_path / "d.zip").write_bytes(data)
    assert bring(*tmp_path.glob("*.zip")) == (1, 0, 7)
    for cause in (
        *("cut.avf: it is cut", "huge.avf: it is larger than 16 MB", "inner.zip: it is inside a zip"),
        *(f"{FILE_NAME}: it is inside a zip", "odd.avf: it is packed", "c.zip: it is a damaged zip"),
        "locked.avf: it needs a password",
    ):
        assert cause in bring.errors


def test_a_zip_that_unpacks_to_too_much_is_refused_unread(bring, tmp_path, monkeypatch):
    monkeypatch.setattr(zips, "MOST_UNPACKED", len(avf()))
    assert bring(zipped(tmp_path / "a.zip", {"1.avf": avf(), "2.avf": avf()})) == (0, 0, 1)
    assert zips.TOO_MUCH in bring.errors


def test_a_damaged_zip_never_gives_a_traceback(bring, tmp_path):
    chance, whole = random.Random(1), zipped(tmp_path / "whole", {"1.avf": avf()}).read_bytes()
    for number in range(120):
        data = bytearray(whole)
        data[chance.choice([chance.randrange(40), -chance.randrange(1, 75)])] = chance.randrange(256)
        (tmp_path / f"{number}.zip").write_bytes(data)
    assert bring(*tmp_path.glob("*.zip"))[0] == 1
