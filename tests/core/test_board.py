import numpy as np
import pytest

from game.core.board import Effect, Outcome
from game.core.deal import deal
from game.core.errors import GameError
from game.core.grid import count_neighbors
from game.core.moves import Action
from game.core.rules import Rules

from ..boards import start


def test_a_zero_opens_its_region_and_border():
    assert start("..*. .... ....").reveal(2, 0).shown == "01HH 0111 0000"


def test_the_spread_stops_at_a_flag_which_stays():
    assert start(".....*.").flag(0, 2).reveal(0, 0).shown == "00FHHHH"


def test_the_spread_does_not_pass_through_open_squares():
    game = start("......*.", flag_limit=False).flag(0, 1).flag(0, 3).reveal(0, 2)
    assert game.do(Action.CLEAR, 0, 1).do(Action.CLEAR, 0, 3).reveal(0, 0).shown == "000HHHHH"


def test_a_flagged_square_cannot_be_revealed():
    game = start("*..").flag(0, 0).reveal(0, 0)
    assert (game.shown, game.started) == ("FHH", False)


def test_clicks_spreads_and_chords_open_a_question_mark():
    assert start("*.*").do(Action.QUESTION, 0, 1).reveal(0, 1).shown == "F2F"
    assert start("..*.").do(Action.QUESTION, 0, 1).reveal(0, 0).shown == "01HH"
    assert start("*..*.").do(Action.QUESTION, 0, 2).reveal(0, 1).flag(0, 0).chord(0, 1).shown == "F11HH"


def test_a_flag_over_the_limit_is_refused():
    game = start("*..").flag(0, 0).flag(0, 1)
    assert (game.effect, game.shown, game.board.flags_left) == (Effect.REFUSED, "FHH", 0)


def test_without_the_limit_the_counter_goes_negative():
    assert start("*..", flag_limit=False).flag(0, 0).flag(0, 1).board.flags_left == -1


@pytest.mark.parametrize("flags", [[], [(0, 0), (1, 0)]])
def test_a_chord_with_too_few_or_too_many_flags_does_nothing(flags):
    game = start("*.. ... ..*").reveal(0, 1)
    for square in flags:
        game.flag(*square)
    assert game.chord(0, 1).effect is Effect.NOTHING


def test_a_chord_works_on_a_zero():
    game = start("...*.").flag(0, 1).reveal(0, 0).do(Action.CLEAR, 0, 1)
    assert game.chord(0, 0).shown == "001HH"


def test_a_chord_over_a_wrong_flag_loses():
    game = start("""
        *..
        ...
        ..*
    """)
    game.reveal(0, 1).flag(1, 1).chord(0, 1)
    assert game.shown == "X10 1!1 HH*"


def test_a_chord_explodes_every_mine_that_it_hits():
    assert start("*.* ... ...").reveal(1, 1).flag(1, 0).flag(1, 2).chord(1, 1).shown == "X2X !2! 000"


def test_a_win_needs_no_flags_and_turns_the_mines_to_flags():
    game = start("*.. ...").reveal(0, 2).reveal(1, 0)
    assert (game.shown, game.board.outcome, game.board.flags_left) == ("F10 110", Outcome.WON, 0)


def test_a_loss_keeps_right_flags_and_shows_the_other_mines():
    assert start("***..").flag(0, 0).flag(0, 4).reveal(0, 1).shown == "FX*H!"


def test_after_the_end_the_board_ignores_input():
    game = start("*..").reveal(0, 0).reveal(0, 2).flag(0, 1)
    assert (game.shown, len(game.record.entries)) == ("XHH", 1)


def test_the_smallest_and_the_largest_board_open_in_one_click():
    assert start(".").reveal(0, 0).effect is Effect.WON
    assert start(" ".join(["." * 1000] * 1000)).reveal(0, 0).effect is Effect.WON


@pytest.mark.parametrize("size", [(0, 5, 1), (1001, 5, 1), (3, 3, 9), (3, 3, -1)])
def test_impossible_rules_are_refused(size):
    with pytest.raises(GameError):
        Rules(*size)


@pytest.mark.parametrize("first", [(0, 0), (4, 4), (8, 3)])
def test_the_first_square_is_a_zero(first):
    for seed in range(20):
        layout = deal(Rules(9, 9, 72), first, np.random.default_rng(seed))
        assert (layout.sum(), layout[first], count_neighbors(layout)[first]) == (72, False, 0)


@pytest.mark.parametrize("rules", [Rules(9, 9, 80), Rules(9, 9, 73), Rules(9, 9, 60, opening=False)])
def test_a_dense_board_or_the_xp_rule_spares_the_first_square_alone(rules):
    layout = deal(rules, (4, 4), np.random.default_rng(1))
    assert (layout.sum(), layout[4, 4], count_neighbors(layout)[4, 4] > 0) == (rules.mines, False, True)


def test_mines_fall_uniformly():
    random = np.random.default_rng(1)
    share = np.mean([deal(Rules(4, 4, 4), (0, 0), random) for _ in range(3000)], axis=0)
    assert share[2:] == pytest.approx(1 / 3, abs=0.04)
    assert share[:2, 2:] == pytest.approx(1 / 3, abs=0.04)
