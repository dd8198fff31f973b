from functools import partial

import numpy as np
import pytest

from game.coach.review import MoveKind
from game.coach.verdict import verdict
from game.core.grid import neighbors, squares_of
from game.core.moves import Action, Move
from game.core.position import Position, Tile
from game.solver.odds import odds

from ..boards import position_of
from ..solver.checker import check_steps
from ..solver.games import played_positions

WALL = position_of("HHHHH HHHHH 12321 00000", 4)


def on_reveal(position, square, hit=True):
    return verdict(position, Move(Action.REVEAL, square), [square] if hit else [])


@pytest.fixture
def too_many_layouts(monkeypatch):
    monkeypatch.setattr("game.coach.verdict.WIN_BUDGET", 0)


def test_a_guess_is_judged_by_its_chance_to_win_where_that_is_known():
    assert on_reveal(position_of("2HH HHH HHH", 3), (0, 1)).text == (
        "You had to guess, but took a big risk. "
        "Your chance of a mine was 67%. That guess wins 33%; the best, 67%."
    )


def test_bad_luck_gives_the_chance_and_the_best_on_offer(too_many_layouts):
    result = on_reveal(position_of("1HH HHH HHH", 2), (0, 1))
    assert (
        result.text
        == "Bad luck: you had to guess. Your chance of a mine was 33%; on the safest square it was 20%."
    )
    assert (result.kind, result.best, result.avoidable) == (MoveKind.FORCED, (0, 2), False)


def test_a_far_riskier_guess_than_the_best_is_not_called_bad_luck(too_many_layouts):
    assert on_reveal(position_of("2HH HHH HHH", 3), (0, 1)).text == (
        "You had to guess, but took a big risk: 67% for a mine, against 20% on the safest square."
    )


def test_the_best_guess_is_called_so(too_many_layouts):
    result = on_reveal(position_of("1H HH", 1), (0, 1), hit=False)
    assert (
        result.text
        == "You had to guess, and it worked. Your chance of a mine was 33%, and no square was safer."
    )


def test_a_needless_guess_is_shown_the_safe_square():
    result = on_reveal(WALL, (0, 0))
    assert result.text.startswith("You did not need to guess")
    assert (result.kind, result.best, result.avoidable) == (MoveKind.NEEDLESS, (1, 0), True)
    assert result.steps[-1].safe == [(1, 0)]


def test_a_provable_mine_is_proved():
    result = on_reveal(WALL, (1, 2))
    assert (result.kind, result.avoidable, result.wrong_flags) == (MoveKind.BLUNDER, True, [])
    assert (1, 2) in result.steps[-1].mines


def test_a_wrong_flag_is_named_after_a_chord_or_a_click_that_relied_on_it():
    position = position_of("FHHHH 12321 00000", 3)
    for move in (Move(Action.CHORD, (1, 0)), Move(Action.REVEAL, (0, 1))):
        result = verdict(position, move, [(0, 1)])
        assert (result.kind, result.wrong_flags) == (MoveKind.BLUNDER, [(0, 0)])
        assert result.text.startswith("The flag above the outlined 1 was wrong.")
        assert result.misled == (1, 0)


def test_a_guessed_flag_is_named_with_both_chances():
    result = verdict(position_of("1F HH", 1), Move(Action.CHORD, (0, 0)), [(1, 1)])
    assert result.text == (
        "The flag right of the outlined 1 was wrong. You had to guess (risk 67%, safest 33%)."
    )


def test_a_safe_move_and_a_first_click():
    assert on_reveal(WALL, (1, 4), hit=False).steps[-1].safe == [(1, 4)]
    assert "first click" in on_reveal(position_of("HH HH", 1), (0, 0), hit=False).text
    assert on_reveal(position_of("HH HH", 1), (0, 0)).avoidable is False


def test_beyond_the_budget_nothing_is_made_up(monkeypatch):
    monkeypatch.setattr("game.coach.verdict.odds", partial(odds, budget=0))
    result = on_reveal(position_of("1HH HHH HHH", 2), (0, 1))
    assert (result.kind, result.avoidable, result.steps) == (MoveKind.UNKNOWN, None, [])


def test_any_chord_over_random_flags_gets_a_short_and_true_verdict():
    random, named = np.random.default_rng(1), 0
    for position, layout in played_positions((8, 8, 14), 25, seed=2):
        tiles = np.minimum(position.tiles, Tile.COVERED.value)
        around = {
            clue: [near for near in neighbors(clue, tiles.shape) if position.covered[near]]
            for clue in squares_of(~position.covered)
        }
        if not (clues := [clue for clue in around if len(around[clue]) > tiles[clue]]):
            continue
        clue = clues[random.integers(len(clues))]
        random.shuffle(around[clue])
        for flag in around[clue][: tiles[clue]]:
            tiles[flag] = Tile.FLAG
        hit = [square for square in around[clue][tiles[clue] :] if layout[square]]
        before = Position(tiles, position.mines)
        result = verdict(before, Move(Action.CHORD, clue), hit)
        assert len(result.text) <= 105
        assert not any(layout[flag] for flag in result.wrong_flags)
        named += bool(result.wrong_flags)
        if result.kind is MoveKind.NEEDLESS:
            check_steps(before, result.steps)
    assert named
