import numpy as np

from game.screens.lesson import TASKS
from game.solver.odds import odds

from ..boards import position_of

ONE_TWO_ONE = "*....\n.*.*.\n.....\n..S.."


def answer(game, right):
    position = game.screen.puzzle.position
    return game.click(
        *np.argwhere(position.covered & ~position.flagged & (odds(position).safe == right))[0].tolist()
    ).think()


def test_a_mistake_becomes_a_puzzle_which_comes_back_until_it_is_solved(launch):
    game = launch(board=ONE_TWO_ONE).click(1, 1).think()
    game.stored()
    puzzle = game.choose("Coach", "Practice").screen.puzzle
    assert puzzle.kind == "mistake"
    assert answer(game, right=False).message.startswith("No")
    for _ in range(3):
        assert answer(game.keys("N").think(), right=True).message.startswith("Right")
    game.exit()
    game = launch().choose("Coach", "Practice")
    assert str(game.screen.puzzle.position) == str(puzzle.position)
    assert game.screen.progress.right["single"] == 3
    assert answer(game, right=True).screen.progress.waiting() == []
    assert game.keys("N").think().screen.puzzle.kind == "1-1"


def test_show_me_says_that_it_counts_as_a_miss(launch):
    game = launch().choose("Coach", "Practice").think()
    assert "counts as a miss" in game.press("Show me (H), which counts as a miss").think().message
    assert game.screen.progress.tried.total() == 1


def test_a_missed_mistake_waits_its_turn_or_says_why_it_is_back(launch):
    game = launch(board=ONE_TWO_ONE).click(1, 1).think()
    game.stored()
    game.choose("Coach", "Practice").screen.choose("mistake")
    assert answer(game, right=False).press("Show me how (W)").highlights.clues
    assert "no other is waiting" in game.keys("N").message
    missed = game.screen.puzzle
    other = missed._replace(position=position_of("HHH 121", 2))
    game.screen.progress.answer(other, right=False)
    assert game.keys("N").screen.puzzle is other


def test_the_lesson_is_offered_once(launch):
    game = launch().press("Learn to play")
    assert game.screen.task is TASKS[0]
    game.exit()
    assert launch().screen.messages.children == []


def test_the_lesson_guides_to_a_win_and_takes_wrong_moves_back(launch):
    game = launch().choose("Help", "Learn to Play")
    assert game.click(1, 0).tile(1, 0) == "H"
    for task in TASKS:
        assert game.screen.task is task
        for square in task.squares:
            game.click(*square, {"REVEAL": 1, "CHORD": 2, "FLAG": 3}[task.action.name])
    assert "taken back" in game.click(1, 0).message
    while (safe := np.argwhere(odds(game.screen.board.position()).safe)).size:
        game.click(*safe[0].tolist())
    assert (game.face, game.stored()) == ("sunglasses", [])


def test_the_lesson_tells_a_wrong_button_from_a_wrong_square_and_ends_with_hints(launch):
    game = launch().choose("Help", "Learn to Play")
    assert game.flag(3, 5).message.startswith("Right square, wrong button")
    assert game.click(3, 5).click(5, 2).message.startswith("Right square, wrong button")
    assert game.flag(6, 0).message.startswith("Not that one")
    game.flag(5, 2).click(5, 1).flag(5, 0).click(5, 1, 2).flag(1, 3).flag(1, 5)
    assert game.press("Show me").think().press("More").highlights.safe
