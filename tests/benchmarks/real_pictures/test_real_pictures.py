"""The labels and the verdicts that the figures on real pictures rest on."""

import random
from types import SimpleNamespace

import numpy as np
import pytest

from game.core.position import SYMBOLS, Tile
from game.formats.boards.text import read_position
from game.solver.odds.probabilities import odds

from .play import Play
from .programs import Program
from .score import judge
from .take import agrees


def tiles(text):
    return np.array([[SYMBOLS.index(symbol) for symbol in row] for row in text.split()])


def board(text, *doubts, unseen=()):
    return SimpleNamespace(tiles=tiles(text), doubts=doubts, unseen=unseen)


@pytest.mark.parametrize(
    ("truth", "boards", "outcome"),
    [
        ("1? 1H", [board("1H 1H")], "right"),
        ("1? 1H", [board("1F 1H")], "misread"),
        ("1H 1H", [board("1* 1H")], "misread"),
        ("1H 1H", [board("1H")], "misread"),
        ("1H 1H", [board("1H 1H", [(0, 0)])], "asked"),
        ("1H 1H", [board("2H 1H", [(0, 0)])], "asked"),
        ("1H 1H", [board("2H 2H", [(0, 0)])], "misread"),
        ("1H 1H", [board("1H"), board("1H 1H")], "asked"),
        ("1H 1H", [board("1H 1H", unseen=["top"])], "asked"),
        ("2X !H", [board("2X F*")], "right"),
        ("2X !H", [board("2H FH")], "misread"),
    ],
)
def test_a_wrong_square_is_a_misread_unless_it_is_asked_about(truth, boards, outcome):
    assert judge(boards, tiles(truth))[0] == outcome


@pytest.mark.parametrize("seed", range(5))
def test_a_label_opens_as_a_position_that_its_layout_fits(seed):
    play = Play(random.Random(seed), 9, 12, 20)
    play.open(play.first)
    play.advance(0.6, questions=True)
    play.lose(shows_mines=True)
    assert play.text().count("X") == 1
    assert (odds(read_position(play.text())).probabilities[play.mines] > 0).all()


def test_a_picture_with_a_lost_click_is_not_kept():
    shown, middles = tiles("1FH 1HH"), (np.array([10, 30]), np.array([10, 30, 50]))
    pixels = np.kron(shown[..., None] * 20, np.ones((20, 20, 3))).astype(np.uint8)
    program = Program(None, "plain")
    assert agrees(pixels, None, middles, shown, program)
    shown[1, 1] = Tile.FLAG
    assert not agrees(pixels, None, middles, shown, program)
