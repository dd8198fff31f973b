"""What scripts rely on: seeded boards, and every JSON and CSV field. Add to these values; never change one.

numpy does not promise to keep its random streams. If a new numpy fails the seeded tests, the dealers must
take over the old stream.
"""

import csv
import hashlib
import io
import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from game.cli.main import main
from game.solver.guess import best_square
from game.solver.odds import odds

from ..boards import position_of
from ..formats.builders import avf, mbf
from ..needs import ROOT

SEEDED = {
    "--level beginner --count 50 --seed 1": "adfc3c7233e6b4aa",
    "--level intermediate --count 50 --seed 2": "ca02eaf3ea3b02d7",
    "--count 50 --seed 3": "9988634aabdad372",
    "--first 0,0 --safe-only --count 20 --seed 4": "96f6912aa2723880",
    "--rows 16 --columns 30 --mines 170 --count 5 --seed 5": "c1a27d88da5f2355",
    "--rows 120 --columns 100 --mines 2000 --count 2 --seed 6": "b32a3736d702fec8",
    "--level beginner --count 50 --seed 1 --no-guess": "345188f5e74a2a14",
    "--level intermediate --count 50 --seed 2 --no-guess": "fb810a0633b2dfc5",
    "--count 50 --seed 3 --no-guess": "aa24784060e23d60",
    "--first 0,0 --safe-only --count 20 --seed 4 --no-guess": "084488a6f6e9fe14",
    "--rows 16 --columns 30 --mines 170 --count 5 --seed 5 --no-guess": "6e0566ecf96ed897",
    "--rows 120 --columns 100 --mines 2000 --count 2 --seed 6 --no-guess": "d5b336cd005bc10a",
    "--count 50 --seed 3 --grade standard": "aa24784060e23d60",
    "--level beginner --count 20 --seed 1 --grade gentle": "0b54cd0ef92582b3",
    "--count 20 --seed 2 --grade gentle": "9efaaec992920116",
    "--level beginner --count 20 --seed 1 --grade hard": "7703f8bbd7c8f75e",
    "--count 20 --seed 2 --grade hard": "ec38cb2c33292ed9",
    "--rows 120 --columns 100 --mines 2000 --seed 6 --grade hard": "85277bca5e2eb8f2",
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(arguments):
        assert main(arguments.split()) == 0
        return capsys.readouterr().out

    return run


def assert_holds(found, released):
    """Later versions may add fields. As JSON, `true` is not `1`, and `1` is not `1.0`."""
    assert json.dumps({name: found[name] for name in released}) == json.dumps(released)


@pytest.mark.parametrize("arguments", SEEDED)
def test_a_seed_generates_the_released_boards(run, arguments):
    assert hashlib.sha256(run(f"generate {arguments}").encode()).hexdigest()[:16] == SEEDED[arguments]


def test_a_generated_board_is_written_as_released(run):
    assert run("generate --rows 3 --columns 5 --mines 2 --seed 1") == "5x3x2\n.....\n*.S.*\n.....\n"


def test_the_fields_of_history(run, tmp_path):
    shutil.copy(ROOT / "tests/storage/fixtures/version-2.db", tmp_path / "minesweeper.db")
    game = json.loads(run("history --json --data-dir .").splitlines()[0])
    figures = {"rows": 9, "columns": 9, "mines": 10, "outcome": "won", "time_ms": 2000, "bbbv": 2}
    assert_holds(game, figures | {"ranked": True, "name": "Zoë 地雷"})
    assert datetime.fromisoformat(game["finished_at"]).timestamp() == 1_798_000_060

    titles, first, *_ = csv.reader(io.StringIO(run("history --csv --data-dir .")))
    assert titles[:9] == [*figures, "ranked", "name", "finished_at"]
    assert first[:9] == ["9", "9", "10", "won", "2000", "2", "true", "Zoë 地雷", game["finished_at"]]


def test_the_fields_of_solve(run):
    Path("a.mine").write_text("5x3x2\nH1000\nH2100\nHH100\n")
    found = json.loads(run("solve a.mine --json"))
    chances = [[0.5, *[None] * 4], [0.5, *[None] * 4], [0.0, 1.0, *[None] * 3]]
    certain = {"safe": [[2, 0]], "mines": [[2, 1]], "best": [2, 0]}
    assert_holds(found, {"file": "a.mine", "exact": True, "probabilities": chances} | certain)
    first, last = found["hint"]
    assert_holds(first, {"clues": [[1, 2]], "uses_mine_count": False, "safe": [], "mines": [[2, 1]]})
    assert_holds(last, {"clues": [[0, 1], [1, 1]], "uses_mine_count": False, "safe": [[2, 0]], "mines": []})
    assert "mine" in first["text"]


def test_the_fields_of_autoplay(run):
    """On this board the first click wins, however strong the solver becomes."""
    found = json.loads(run("autoplay --rows 2 --columns 2 --mines 3 --games 3 --seed 1 --json"))
    assert_holds(found, {"games": 3, "wins": 3})


def test_the_fields_of_analyze(run):
    Path("a.avf").write_bytes(avf())
    Path("a.mbf").write_bytes(mbf())
    replay, board = map(json.loads, run("analyze a.avf a.mbf --review --json").splitlines())
    work = {"rows": 3, "columns": 5, "mines": 3, "bbbv": 3, "openings": 1, "islands": 1, "zini": 3}
    play = {"outcome": "won", "time_ms": 2340, "solved_bbbv": 3, "left": 3, "right": 1, "double": 1}
    assert_holds(board, {"file": "a.mbf"} | work)
    assert_holds(replay, {"file": "a.avf"} | work | play | {"path": 144.63})
    assert_holds(replay["review"], {"blunder": 0, "safe": 1, "needless": 1, "forced": 0, "unknown": 0})


def test_the_two_functions_that_the_manual_names():
    position = position_of("H1000 H2100 HH100", 2)
    assert odds(position).probabilities[0, 0] == 0.5
    assert best_square(position, odds(position)) == (2, 0)
