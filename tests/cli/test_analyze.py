import io
import json
import sys
from pathlib import Path

import pytest

from game.cli.main import main

from ..formats.builders import avf, mbf

BOARD = {"rows": 3, "columns": 5, "mines": 3, "bbbv": 3, "openings": 1, "islands": 1, "zini": 3}
GAME = {
    "effective": 4,
    "no_flag": False,
    "played_at": "2025-09-03T17:00:08",
    "outcome": "won",
    "time_ms": 2340,
    "solved_bbbv": 3,
    "left": 3,
    "right": 1,
    "double": 1,
    "path": 144.63,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.AVF").write_bytes(avf(name=b"Ann\x1b[2J"))
    Path("board.mbf").write_bytes(mbf())


def test_json_has_one_object_for_each_file(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"S...*\n.....\n..*.*")))
    assert main(["analyze", "./game.AVF", "--json", "board.mbf", "-"]) == 0
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == [
        {"file": "./game.AVF", **BOARD, **GAME},
        {"file": "board.mbf", **BOARD},
        {"file": "-", **BOARD},
    ]


def test_a_person_gets_the_figures_in_words(capsys):
    assert main(["analyze", "game.AVF"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "game.AVF",
        "  Board   rows 3, columns 5, mines 3",
        "  Work    3BV 3, openings 1, islands 1, ZiNi 3",
        "  Player  Ann [2J",
        "  Date    2025-09-03 17:00:08",
        "  Result  won after 2.340 s",
        "  Solved  3 of 3 3BV, 1.28 3BV/s",
        "  Clicks  3 left, 1 right, 1 double, 4 effective, efficiency 60 %",
        "  Path    144.63 pixels, at 16 to a square",
    ]


def test_a_bad_file_does_not_stop_the_rest(capsys):
    Path("cut.avf").write_bytes(avf()[:100])
    with Path("huge.evf").open("wb") as huge:
        huge.truncate(16 * 2**20 + 1)
    assert main(["analyze", "--json", "cut.avf", "missing.rmv", "huge.evf", "board.mbf"]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["file"] == "board.mbf"
    cut, missing, huge = err.splitlines()
    assert cut == "minesweeper: cut.avf: it is cut off or damaged: it ends inside the events"
    assert missing.startswith("minesweeper: missing.rmv: cannot read it")
    assert huge == "minesweeper: huge.evf: it is larger than 16 MB"


def test_a_file_is_required():
    assert main(["analyze"]) == 2


def test_review_judges_the_moves_of_a_replay(capsys):
    assert main(["analyze", "game.AVF", "board.mbf", "--review", "--json"]) == 0
    game, board = map(json.loads, capsys.readouterr().out.splitlines())
    assert set(game["review"]) == {"safe", "forced", "needless", "blunder", "unknown"}
    assert sum(game["reasoning"].values()) == game["review"]["safe"]
    assert not {"review", "reasoning"} & set(board)
    assert main(["analyze", "game.AVF", "--review"]) == 0
    moves = sum(game["review"].values())
    assert f"  Review  Safe moves: {game['review']['safe']} of {moves}\n" in capsys.readouterr().out


def test_par_comes_with_its_route(capsys):
    Path("ring.txt").write_text("...\n.*.\n...")
    assert main(["analyze", "ring.txt", "game.AVF", "--par", "--json"]) == 0
    ring, game = map(json.loads, capsys.readouterr().out.splitlines())
    assert (ring["par"], game["par"], len(game["route"])) == (5, 3, 3)
    assert ring["route"] == [
        ["reveal", 1, 0],
        ["flag", 1, 1],
        ["chord", 1, 0],
        ["chord", 0, 1],
        ["reveal", 2, 2],
    ]
    assert main(["analyze", "ring.txt", "--par"]) == 0
    assert "Par     5 clicks, the fewest found: 2 left, 1 right, 2 double" in capsys.readouterr().out


def test_a_board_too_large_for_par_does_not_stop_the_rest(capsys):
    Path("large.txt").write_text("*" + "." * 100 + ("\n" + "." * 101) * 100)
    assert main(["analyze", "large.txt", "board.mbf", "--par", "--json"]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["par"] == 3
    assert err == "minesweeper: large.txt: par is for boards of up to 10,000 squares, and this has 10,201\n"
