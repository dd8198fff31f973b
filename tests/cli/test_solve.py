import json
from pathlib import Path

import numpy as np
import pytest

from game.cli.main import main
from game.core.position import Tile

from ..features.screenshots.render import board, encoded, own_tiles
from ..needs import need_samples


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
        "mine_count_assumed": False,
        "unseen_edges": [],
        "lost": False,
        "last_click": None,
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


def solved(capsys, *words):
    assert main(["solve", *map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_an_assumed_count_gives_odds_and_proves_nothing(capsys):
    # These numbers account for ten mines, so with the usual count every other square is safe.
    Path("ten.mine").write_text("HHHHHHHH\nH8HHHHHH\n" + "HHHHHHHH\n" * 5 + "HHHHHHH2")
    assumed, given = solved(capsys, "ten.mine"), solved(capsys, "ten.mine", "--mines", 10)
    assert assumed["probabilities"] == given["probabilities"]
    assert (len(given["safe"]), given["mine_count_assumed"]) == (51, False)
    assert (assumed["safe"], assumed["hint"], assumed["win_chance"]) == ([], [], None)
    assert (len(assumed["mines"]), assumed["mine_count_assumed"]) == (8, True)
    assert assumed["best"] in given["safe"]
    assert main(["solve", "ten.mine"]) == 0
    out = capsys.readouterr().out
    assert "assume the usual 10 mines" in out
    assert "  safe" not in out and " 0%" not in out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("HHHHHHHH\nH8HH8HHH\n" + "HHHHHHHH\n" * 6, "need at least 16; give the true count with --mines"),
        ("3 mines left\n" + "HHHHHHHH\n" * 8, "'3 mines left' may not be the whole mine count"),
    ],
)
def test_the_usual_count_is_not_assumed_against_the_evidence(capsys, text, cause):
    Path("a.mine").write_text(text)
    assert main(["solve", "a.mine"]) == 1
    assert cause in capsys.readouterr().err


def test_a_picture_with_no_frame_proves_nothing_by_its_edges_until_it_is_vouched_for(capsys):
    tiles = np.full((5, 6), Tile.COVERED, np.uint8)
    tiles[:3, 2:] = [[1, 0, 0, 0], [1, 0, 0, 0], [2, 1, 1, 1]]
    Path("shot.png").write_bytes(encoded(board(tiles, own_tiles("classic", 24))))
    part = solved(capsys, "shot.png", "--mines", 4)
    whole = solved(capsys, "shot.png", "--mines", 4, "--whole-board")
    assert (part["unseen_edges"], whole["unseen_edges"]) == (["top", "bottom", "left", "right"], [])
    assert part["probabilities"] == whole["probabilities"]
    assert ([2, 1] in part["safe"], [2, 1] in whole["safe"]) == (False, True)
    assert main(["solve", "shot.png", "--mines", "4"]) == 0
    assert "add --whole-board" in capsys.readouterr().out


def test_the_sample_pictures_have_only_what_their_numbers_prove(capsys):
    inputs = need_samples("inputs")
    assert solved(capsys, inputs / "cropped.png")["safe"] == [[3, 5]]
    custom = solved(capsys, inputs / "custom-9x9x15.png")
    assert (custom["mine_count_assumed"], custom["unseen_edges"]) == (True, [])
    assert custom["safe"] == solved(capsys, inputs / "custom-9x9x15.png", "--mines", 15)["safe"]
