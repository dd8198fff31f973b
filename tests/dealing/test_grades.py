import numpy as np
import pytest

from game.coach.hint import hint
from game.core.board import Board, Outcome
from game.core.deal import deal
from game.core.errors import GameError
from game.core.moves import Action, Move
from game.core.rules import Grade, Level, Rules
from game.dealing import no_guess
from game.dealing.bitboard import Bitboards, pack
from game.dealing.no_guess import deal_many, deal_no_guess
from game.dealing.stack import solvable_each

from ..solver.checker import reasoning_needed
from .confirm_grades import confirmed


@pytest.mark.parametrize("grade", Grade)
@pytest.mark.parametrize("level", Level)
def test_the_checker_confirms_each_grade_on_each_level(level, grade):
    assert confirmed(Rules(*level.value, grade=grade), 12) == 12


@pytest.mark.parametrize("grade", [Grade.GENTLE, Grade.HARD])
@pytest.mark.parametrize(
    "size", [(5, 5, 5), (3, 40, 20), (9, 9, 25), (16, 30, 150), (30, 30, 12), (70, 70, 900)]
)
def test_the_checker_confirms_tiny_thin_dense_sparse_and_large_boards(size, grade):
    assert confirmed(Rules(*size, grade=grade), 2) == 2


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("*... .... ....", "single"),
        ("*.*. .... ....", "pair"),
        (".*.. **.. ....", "deeper"),
        ("*. .. ..", None),
    ],
)
def test_the_checker_tells_the_grades_apart(text, needed):
    layout = [[symbol == "*" for symbol in row] for row in text.split()]
    assert reasoning_needed(layout, (2, len(layout[0]) - 1)) == needed


@pytest.mark.parametrize("size", [level.value for level in Level] + [(16, 30, 150)])
def test_the_hints_finish_hard_boards_and_take_a_hard_step_on_each(size):
    rules, random = Rules(*size, grade=Grade.HARD), np.random.default_rng(2)
    for _ in range(3 if rules.squares < 100 else 1):
        board, squares, hard = Board(rules, deal_no_guess(rules, (0, 0), random)), [(0, 0)], False
        while squares:
            for square in squares:
                board.play(Move(Action.REVEAL, square))
            steps = [] if board.over else hint(board.position()).steps
            hard |= any(step.uses_mine_count or len(step.clues) > 2 for step in steps)
            squares = steps and steps[-1].safe
        assert (board.outcome, hard) == (Outcome.WON, True)


@pytest.mark.parametrize(
    ("size", "grade"),
    [((2, 2, 1), Grade.HARD), ((9, 9, 1), Grade.HARD), ((9, 9, 72), Grade.HARD), ((9, 9, 78), Grade.GENTLE)],
)
def test_a_grade_that_cannot_be_had_says_so(size, grade):
    with pytest.raises(GameError, match=f"found no {grade} {size[0]} by {size[1]} board"):
        deal_no_guess(Rules(*size, grade=grade), (1, 1), np.random.default_rng(3))


@pytest.mark.parametrize("size", [(6, 8, 9), (1, 12, 2), (12, 3, 6)])
def test_a_stack_solves_the_layouts_that_bitboards_do(size):
    random, boards = np.random.default_rng(4), Bitboards(*size[:2])
    layouts = np.array([deal(Rules(*size), (0, 1), random) for _ in range(301)])
    expected = [boards.solvable(pack(layout), boards.bit((0, 1))) for layout in layouts]
    assert solvable_each(layouts, (0, 1)).tolist() == expected
    assert len(set(expected)) == 2


@pytest.mark.parametrize("redeals", [1000, 16])  # with 16, many boards come to be repaired
def test_boards_dealt_together_are_those_dealt_one_by_one(monkeypatch, redeals):
    monkeypatch.setattr(no_guess, "REDEALS", redeals)
    rules = Rules(*Level.EXPERT.value, grade=Grade.STANDARD)
    together, alone = np.random.default_rng(5), np.random.default_rng(5)
    expected = [deal_no_guess(rules, (0, 0), alone) for _ in range(120)]
    assert np.array_equal(list(deal_many(rules, (0, 0), together, 120)), expected)
    assert together.random() == alone.random()
