import numpy as np
import pytest

from game.core.board import Board, Outcome
from game.core.moves import Action, Move
from game.core.rules import Rules
from game.solver.guess import best_square, first_square
from game.solver.guess.autoplay import confidence_interval, layout_of_game, wins
from game.solver.odds import odds

from ...boards import layout_of


@pytest.mark.parametrize("opening", [True, False])
def test_a_game_ends_as_on_the_real_board_played_square_by_square(opening):
    rules, endings = Rules(9, 9, 17, opening=opening), set()
    for game in range(25):
        layout = layout_of_game(rules, 1, game)
        board = Board(rules, layout)
        board.play(Move(Action.REVEAL, first_square(rules)))
        while not board.over:
            position = board.position()
            board.play(Move(Action.REVEAL, best_square(position, odds(position))))
        assert wins(rules, layout) == (board.outcome is Outcome.WON)
        endings.add(board.outcome)
    assert endings == {Outcome.WON, Outcome.LOST}


def test_it_cannot_see_through_a_fifty_fifty():
    rules = Rules(2, 4, 1, opening=False)
    assert wins(rules, layout_of("...* ....")) != wins(rules, layout_of(".... ...*"))


def test_a_game_depends_on_the_seed_and_its_number_alone():
    rules = Rules(9, 9, 10)
    assert np.array_equal(layout_of_game(rules, 1, 2), layout_of_game(rules, 1, 2))
    assert len({layout_of_game(rules, *key).tobytes() for key in [(1, 2), (2, 1), (1, 3), (2, 2)]}) == 4


def test_the_confidence_interval():
    assert confidence_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert confidence_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
