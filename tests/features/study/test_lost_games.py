"""A lost game, in the window and in `solve`."""

import json

import numpy as np
import pytest

from game.cli.main import main
from game.core.board import Board
from game.core.grid import squares_of
from game.core.moves import Action, Move
from game.core.position import Tile
from game.core.rules import Rules
from game.formats.boards.text import read_any, write_position

from .test_study import rows, settled, studying

NEEDLESS = "5x3x2\nX1000\nH2100\nH*100\n"
NINE = "X1HHHHHHH\n" + "HHHHHHHHH\n" * 7 + "HHHHHHHH*\n"


@pytest.fixture
def solve(tmp_path, capsys):
    def solve(text, *options):
        (tmp_path / "game.mine").write_text(text)
        main(["solve", str(tmp_path / "game.mine"), *options])
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in options else out + err

    return solve


def test_the_window_shows_it_before_the_last_click_with_the_risk_and_the_verdict(launch):
    game = studying(launch, NEEDLESS)
    assert rows(game) == ["H1000", "H2100", "HH100"]
    assert game.message.startswith("This game was lost at the diamond (risk 50%)")
    assert "You did not need to guess." in game.message
    assert game.screen.picture().highlights.noted == [(0, 0)]
    assert game.screen.picture().odds[:, 0].tolist() == [0.5, 0.5, 0]
    assert list(game.press("Why? (Y)").highlights.safe) == [(2, 0)]
    first = game.message
    assert game.keys("Y").message != first


def test_a_correction_keeps_the_verdict_and_another_position_does_not(launch):
    game = studying(launch, NEEDLESS)
    assert "was lost" in settled(game.flag(2, 1)).message
    assert "lost" not in settled(game.click(2, 0).think().keys("1")).message
    assert "was lost" in settled(game.keys("Ctrl+Z")).message
    assert "lost" not in settled(game.flag(0, 0)).message


def test_the_mines_that_it_shows_are_offered_as_the_count(launch):
    game = launch(board="X1000\n!2100\nH*100\n")
    assert game.dialog.fields[-1].text == "2"
    assert game.keys("Escape").message.startswith("This game is lost.")


@pytest.mark.parametrize("seed", range(12))
def test_nothing_that_the_loss_showed_reaches_the_advice(solve, seed):
    random = np.random.default_rng(seed)
    layout = random.permutation(36).reshape(6, 6) < 7
    board, (hit, flagged, *_) = Board(Rules(6, 6, 7), layout), squares_of(layout)
    wrong, covered, *safe = map(tuple, random.permutation(squares_of(~layout)).tolist())
    for square in (flagged, wrong, covered):
        board.play(Move(Action.FLAG, square))
    for square in safe[:8]:
        board.play(Move(Action.REVEAL, square))
    board.play(Move(Action.CLEAR, covered))
    before = solve(write_position(board.position()), "--json")
    board.play(Move(Action.REVEAL, hit))
    after = solve(f"6x6x7\n{board.position()}", "--json")
    assert after | {"lost": False, "last_click": None} == before
    assert (after["lost"], after["last_click"]["squares"]) == (True, [list(hit)])
    assert after["last_click"]["risk"] == before["probabilities"][hit[0]][hit[1]]


def test_solve_tells_a_person(solve):
    out = solve(NEEDLESS)
    assert "This game is lost. It is shown as it stood before the last click." in out
    assert "The last click hit [0, 0], at a risk of 50%.\nYou did not need to guess." in out


def test_a_verdict_that_rests_on_an_assumed_count_says_so(solve):
    assert solve(NINE, "--json")["last_click"]["proven"] is False
    assert "If what is assumed above is true:" in solve(NINE)
    proven = NINE.replace("X1HHHHHHH\nHHH", "X10HHHHHH\n110")
    assert solve(proven, "--json")["last_click"]["proven"] is True
    assert "at a risk of 100%" in solve(proven)


def test_more_mines_than_usual_are_not_solved_as_the_usual_count(solve):
    assert "a lost game that shows 11 mines" in solve(NINE.replace("HHHHHHHHH", "*********", 1))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("4x2x2\nX1HH\nHHX*", "its last click cannot be told"),
        ("4x2x1\nX0HH\nHHH*", "no mine fits where one exploded"),
        ("3x2x2\nXHH\nHH*", "the first click was a mine"),
        ("5x2x3\nX2XH*\n!2!HH", "If that was a chord"),
    ],
    ids=["two clicks", "a safe square", "the first click", "a chord"],
)
def test_a_last_click_that_is_not_plain(launch, solve, text, said):
    assert said in solve(text)
    assert said in studying(launch, text).message


def test_a_won_game_that_shows_its_mines_is_not_lost_and_one_opened_whole_has_no_last_click():
    draft = read_any("2x2x1\nH1\n11")
    assert draft.showing(np.array([[Tile.MINE, 1], [1, 1]], np.uint8)).lost is None
    assert draft.showing(np.array([[Tile.EXPLODED, 1], [1, 1]], np.uint8)).lost.hit == ()


def test_without_a_star_an_x_is_covered_and_without_an_x_a_star_is_refused(solve):
    assert solve("5x3x2\nX1000\nH2100\nH!100", "--json")["lost"] is False
    assert "with X for the mine that was hit" in solve("5x3x2\nH1000\nH2100\nH*100")
