import json
from pathlib import Path

import pytest

from game.cli.main import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wall.mine").write_text("3x2x1\nFHH\n111\n")
    Path("guess.mine").write_text("2x2x1\n1H\nHH\n")
    Path("done.mine").write_text("2x2x1\n1H\n11\n")
    Path("impossible.mine").write_text("2x2x1\n3H\n11\n")


def test_json_holds_the_odds_and_the_hint(capsys):
    assert main(["solve", "wall.mine", "guess.mine", "done.mine", "--json"]) == 0
    wall, guess, done = map(json.loads, capsys.readouterr().out.splitlines())
    (step,) = wall.pop("hint")
    assert wall == {
        "win_chance": 1.0,
        "file": "wall.mine",
        "exact": True,
        "probabilities": [[0, 1, 0], [None, None, None]],
        "safe": [[0, 0], [0, 2]],
        "mines": [[0, 1]],
        "best": step["safe"][0],
        "position": ["FHH", "111"],
    }
    assert list(step) == ["text", "clues", "uses_mine_count", "safe", "mines"]
    assert (guess["hint"], guess["safe"]) == ([], [])
    assert guess["best"] in ([0, 1], [1, 0], [1, 1])
    assert done["best"] is None


def test_a_person_gets_a_grid_and_sentences(capsys):
    assert main(["solve", "wall.mine", "guess.mine", "done.mine"]) == 0
    out = capsys.readouterr().out
    for part in ("  0:  safe  mine  safe", "1. 1-1 pattern", "Best guess: [", "33%", "Nothing is left"):
        assert part in out


def test_the_evidence_is_never_cut_short(capsys):
    Path("count.mine").write_text("20x2x1\n1" + "H" * 19 + "\n" + "H" * 20)
    assert main(["solve", "count.mine"]) == 0
    assert capsys.readouterr().out.count("[") == 40


def test_an_impossible_position_gets_one_line_and_does_not_stop_the_rest(capsys):
    assert main(["solve", "impossible.mine", "wall.mine", "--json"]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["file"] == "wall.mine"
    assert err.startswith("minesweeper: impossible.mine: no layout")
    assert err.count("\n") == 1


def test_mines_gives_the_count_to_a_position_with_no_header(capsys, tmp_path):
    (bare := tmp_path / "bare.txt").write_text("1...\n1...")
    assert main(["solve", str(bare)]) == 1
    assert "--mines" in capsys.readouterr().err
    assert main(["solve", str(bare), "--mines", "2", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["position"], found["probabilities"][0]) == (["1HHH", "1HHH"], [None, 0.5, 0.25, 0.25])
