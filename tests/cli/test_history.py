import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from game.cli.main import main

from ..needs import ROOT


@pytest.fixture
def history(tmp_path, capsys):
    shutil.copy(ROOT / "tests/storage/fixtures/version-1.db", tmp_path / "minesweeper.db")

    def run(*options):
        assert main(["--data-dir", str(tmp_path), "history", *options]) == 0
        return capsys.readouterr().out

    return run


def test_json_gives_one_object_per_game_oldest_first(history):
    games = [json.loads(line) for line in history("--json").splitlines()]
    assert [game["outcome"] for game in games] == ["won", "lost", "abandoned", "lost"]
    assert datetime.fromisoformat(games[0].pop("finished_at")).timestamp() == 1_798_000_060
    figures = {"rows": 9, "columns": 9, "mines": 10, "outcome": "won", "time_ms": 2000, "bbbv": 2}
    figures |= {"imported": False, "solved_bbbv": 2, "clicks": 3, "effective": 3, "no_flag": False}
    assert games[0] == figures | {"ranked": True, "name": "Zoë 地雷", "aided": False, "no_guess": None}
    assert [game["aided"] for game in games] == [False, False, False, True]


def test_in_csv_a_name_like_a_formula_stays_text(history):
    assert [row["name"] for row in csv.DictReader(io.StringIO(history("--csv")))][:2] == ["Zoë 地雷", "'=1+1"]


def test_the_grade_is_given_in_every_form(history, tmp_path):
    with closing(sqlite3.connect(tmp_path / "minesweeper.db")) as database, database:
        database.execute(
            "UPDATE games SET no_guess = (SELECT count(*) FROM games g WHERE g.played_at < games.played_at)"
        )
    grades = [json.loads(line)["no_guess"] for line in history("--json").splitlines()]
    assert grades == [None, "standard", "gentle", "hard"]
    ends = [",".join(line.split(",")[9:11]) for line in history("--csv").splitlines()]
    assert ends == ["aided,no_guess", "false,", "false,standard", "false,gentle", "true,hard"]
    assert "gentle" in history().splitlines()[3].split()


def test_in_csv_new_columns_come_last(history):
    header, first, *_ = (line.split(",", 11)[11] for line in history("--csv").splitlines())
    assert (header, first) == ("imported,solved_bbbv,clicks,effective,no_flag", "false,2,3,3,false")


def test_games_of_one_moment_are_each_listed_once_however_they_are_paged(history, tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / "minesweeper.db")) as database, database:
        database.execute("UPDATE games SET played_at = 5")
    whole = history("--json")
    monkeypatch.setattr("game.storage.history._STREAMED_AT_ONCE", 1)
    assert (history("--json"), whole.count("\n")) == (whole, 4)


def test_the_table_is_for_a_person(history):
    assert history().splitlines()[1].split()[2:7] == ["Beginner", "won", "2.000", "2", "yes"]
    assert [line.split()[7] for line in history().splitlines()[1:]] == ["no", "no", "no", "yes"]


def test_with_no_database_it_creates_none(tmp_path, capsys):
    assert (main(["history", "--json"]), capsys.readouterr().out, list(tmp_path.iterdir())) == (0, "", [])


def test_a_damaged_database_gets_one_line(tmp_path, capsys):
    (tmp_path / "minesweeper.db").write_bytes(b"junk" * 999)
    assert main(["history", "--data-dir", str(tmp_path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "damaged" in line
