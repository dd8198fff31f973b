import numpy as np
import pytest

from game.core.grid import squares_of
from game.core.rules import Rules
from game.solver.guess import best_square, choice, first_square, safest_square, what_if
from game.solver.guess.endgame import list_layouts
from game.solver.guess.what_if import count_layouts
from game.solver.odds import odds
from game.solver.odds.first_pass import FirstPass

from ...boards import position_of
from ..brute_force import all_layouts, naive_wins, scattered


def best(position, **budget):
    return best_square(position, odds(position, **budget))


def guesses(seed, total):
    """Small positions with no safe square."""
    random = np.random.default_rng(seed)
    while total:
        _, position = scattered(random, random.integers(2, 6, 2), 0.3, random.random())
        found = odds(position)
        if position.mines < position.covered.sum() <= 11 and not found.safe.any():
            total -= 1
            yield position


@pytest.fixture
def no_endgame(monkeypatch):
    monkeypatch.setattr(choice, "ENDGAME_BUDGET", 0)


def layout_count_of(first_pass):
    return count_layouts(
        first_pass.clues(first_pass.clue_cells()), int(first_pass.unknown.sum()), first_pass.mines_left
    )


def test_a_safe_square_comes_first():
    assert best(position_of("HHHH 11HH", 2)) in {(0, 2), (1, 2)}


def test_nothing_is_left_to_open():
    assert best(position_of("H1 11", 1)) is None
    assert best(position_of("00", 0)) is None


def test_the_endgame_is_played_perfectly():
    better_than_safest = 0
    for position in guesses(1, 120):
        wins = naive_wins(position)
        assert wins[best(position)] == max(wins.values()), str(position)
        better_than_safest += wins[safest_square(position, odds(position))] < max(wins.values())
    assert better_than_safest > 3


def test_pruning_finishes_an_endgame_in_a_third_of_the_looks(monkeypatch):
    # With no bar passed down and no square skipped it takes 139,283 looks, and wins the same 400 layouts.
    monkeypatch.setattr(choice, "ENDGAME_BUDGET", 45_000)
    position = position_of("HHHH HHHH HHHH HHHH", 3)
    assert choice.best_guess(position, odds(position)).win_chance == 400 / 560


def test_looking_ahead_wins_more_than_taking_the_safest(no_endgame):
    gain = 0
    for position in guesses(2, 150):
        wins = naive_wins(position)
        gain += wins[best(position)] - wins[safest_square(position, odds(position))]
    assert gain > 0


def test_the_listed_layouts_are_all_that_fit():
    for position in guesses(3, 100):
        first_pass = FirstPass(position)
        counted = layout_count_of(first_pass)
        listed = list_layouts(counted, first_pass.unknown.nonzero()[0].tolist())
        assert sorted(sorted(map(first_pass.square, layout)) for layout in listed) == sorted(
            map(sorted, all_layouts(position))
        )


def test_a_supposition_has_the_chance_of_its_layouts():
    for position in guesses(4, 40):
        first_pass, found = FirstPass(position), odds(position)
        counted = layout_count_of(first_pass)
        for square in squares_of(position.covered):
            mined = counted.given([((first_pass.cell(square),), 1)])
            assert mined.share_of(counted) == pytest.approx(found.probabilities[square])


def test_an_unavoidable_fifty_fifty_is_taken_at_once():
    # The third row starts with two mines, so no number will ever tell the two squares above apart.
    position = position_of(
        """
        H102HHHHHHHHHH
        H313HHHHHHHHHH
        HH13HHHHHHHHHH
        2212HHHHHHHHHH
        """,
        12,
    )
    found = odds(position)
    assert found.probabilities[0, 0] == 0.5
    assert found.probabilities[0, 13] < 0.25
    assert best(position) in {(0, 0), (1, 0)}


@pytest.mark.parametrize("budget", [0, 10**6])
def test_a_guess_is_covered_and_never_a_certain_mine(budget, no_endgame):
    for position in guesses(5, 150):
        found = odds(position, budget)
        square = best_square(position, found)
        assert position.covered[square]
        assert not found.mines[square]


def test_a_position_too_intricate_to_look_into_gets_the_safest_square(monkeypatch):
    monkeypatch.setattr(what_if, "SWEEP_LIMIT", 0)
    position = position_of("1HHH HHHH HHH3", 5)
    assert best(position) == safest_square(position, odds(position))


def test_the_first_square():
    assert first_square(Rules(16, 30, 99)) == (3, 3)
    assert first_square(Rules(16, 30, 99, opening=False)) == (0, 0)
    assert first_square(Rules(1, 2, 1)) == (0, 0)
