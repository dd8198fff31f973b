import pickle

import numpy as np
import pytest

from game.core.position import Position, Tile
from game.solver.odds import ImpossiblePosition, counting, odds, small_board, sweep

from ...boards import position_of
from ...needs import need_peer
from ..brute_force import naive_odds, position_showing, scattered
from ..real_play import distance_from_peer, expert_positions


@pytest.fixture(params=["small board", "large board", "huge board"])
def methods(request, monkeypatch):
    """Small positions are also put through the methods that only huge ones need."""
    if request.param != "small board":
        monkeypatch.setattr(small_board, "MOST_SQUARES", 0)
        monkeypatch.setattr(sweep, "TINY", 0)
    sweep.sweep_shape.cache_clear()
    if request.param == "huge board":
        monkeypatch.setattr(counting, "SHORT_SPAN", 0)
        monkeypatch.setattr(counting, "MANY_CLUES", 0)
        monkeypatch.setattr(sweep, "NARROW", 0)


def small_positions(seed, total):
    """Some have a wrong number or mine count, and so perhaps no layout."""
    random = np.random.default_rng(seed)
    while total:
        _, position = scattered(random, random.integers(1, 7, 2), 0.3, random.random())
        if position.covered.sum() <= 13:
            total -= 1
            if total % 7 == 0:
                position.tiles[0, 0] = random.integers(4)
            miscount = int(random.integers(-2, 3)) if total % 3 == 0 else 0
            yield Position(position.tiles, max(position.mines + miscount, 0))


def assert_sound(found, layout):
    assert not (found.safe & layout).any()
    assert not (found.mines & ~layout).any()
    assert (found.safe == (found.probabilities == 0)).all()
    assert (found.mines == (found.probabilities == 1)).all()


def test_odds_equal_brute_force(methods):
    impossible = 0
    for position in small_positions(1, 700):
        if (naive := naive_odds(position)) is None:
            impossible += 1
            with pytest.raises(ImpossiblePosition):
                odds(position)
            continue
        found = odds(position)
        assert found.exact
        np.testing.assert_allclose(found.probabilities, naive, atol=1e-12, err_msg=str(position))
        assert (found.safe == (naive == 0)).all()
        assert (found.mines == (naive == 1)).all()
    assert 50 < impossible < 350


def test_odds_equal_the_peers_in_real_play():
    peer = need_peer()
    for position in expert_positions(seed=1, total=400, every=5):
        assert distance_from_peer(peer, position, odds(position)) < 1e-9, str(position)


def test_a_small_board_gets_the_same_odds_as_by_the_general_way(monkeypatch):
    random = np.random.default_rng(8)
    boards = [
        scattered(random, random.integers(1, 25, 2), random.random(), random.random()) for _ in range(150)
    ]
    positions = [position for _, position in boards] + expert_positions(seed=2, total=50, every=7)
    quick = {position: odds(position) for position in positions if small_board.take_apart(position)}
    assert len(quick) > 150
    monkeypatch.setattr(small_board, "MOST_SQUARES", 0)
    for position, found in quick.items():
        np.testing.assert_allclose(found.probabilities, odds(position).probabilities, rtol=1e-11)


def test_floats_and_whole_numbers_agree_on_many_fronts(monkeypatch):
    layout, position = scattered(np.random.default_rng(2), (70, 70), 0.2, 0.07)
    monkeypatch.setattr(counting, "SHORT_SPAN", 0)
    in_floats = odds(position)
    monkeypatch.setattr(counting, "SHORT_SPAN", 10**6)
    np.testing.assert_allclose(in_floats.probabilities, odds(position).probabilities, rtol=1e-11)
    assert in_floats.exact
    assert_sound(in_floats, layout)


def test_the_mine_count_settles_a_thousand_fronts():
    # Each front holds one mine in the middle, or two at the ends.
    tiles = np.tile(position_of("H1H1H", 0).tiles, 1000)
    fewest, one_more = odds(Position(tiles, 1000)), odds(Position(tiles, 1001))
    assert fewest.mines[0].tolist() == [False, False, True, False, False] * 1000
    assert fewest.safe[0].tolist() == [True, False, False, False, True] * 1000
    assert one_more.probabilities[0, ::5] == pytest.approx(1 / 1000)


@pytest.mark.parametrize("budget", [0, 30, 150])
def test_a_small_budget_proves_only_what_is_true(budget):
    estimates = 0
    for position in small_positions(3, 300):
        if (naive := naive_odds(position)) is not None:
            found = odds(position, budget)
            estimates += not found.exact
            assert (np.isnan(found.probabilities) == ~position.covered).all()
            assert (naive[found.probabilities == 0] == 0).all()
            assert (naive[found.probabilities == 1] == 1).all()
            assert not found.exact or np.allclose(found.probabilities, naive, equal_nan=True)
    assert estimates or budget == 150


def test_an_estimate_is_near_the_truth():
    for position in expert_positions(seed=4, total=20, every=15):
        error = np.abs(odds(position, 0).probabilities - odds(position).probabilities)
        assert np.nanmean(error) < 0.05


def test_a_hard_front_does_not_spoil_the_proofs_of_the_others():
    random = np.random.default_rng(5)
    layout = random.random((60, 70)) < 0.3
    opened = random.random(layout.shape) < 0.3
    opened[:, 25:45] = False
    opened[:, 45:] &= (np.arange(60) % 10 < 6)[:, np.newaxis] & (np.arange(25) % 9 < 6)
    found = odds(position_showing(layout, opened), budget=200_000)
    alone = odds(position_showing(layout[:, 35:], opened[:, 35:]))
    assert (found.exact, alone.exact) == (False, True)
    assert_sound(found, layout)
    assert (found.safe[:, 35:] == alone.safe).all()
    assert (found.mines[:, 35:] == alone.mines).all()
    assert alone.mines.sum() > odds(position_showing(layout[:, 35:], opened[:, 35:]), 0).mines.sum()


def test_the_answer_does_not_depend_on_what_was_asked_before():
    _, position = scattered(np.random.default_rng(6), (40, 40), 0.25, 0.25)
    sweep.sweep_shape.cache_clear()
    first, again = odds(position, 6000), odds(position, 6000)
    assert not first.exact
    np.testing.assert_array_equal(first.probabilities, again.probabilities)


@pytest.mark.parametrize(("share_open", "exact"), [(0.003, True), (0.3, False), (0.85, True)])
def test_the_largest_board(share_open, exact):
    layout, position = scattered(np.random.default_rng(7), (1000, 1000), 0.18, share_open)
    found = odds(position, budget=100_000)
    assert found.exact == exact
    assert_sound(found, layout)
    assert np.nansum(found.probabilities) == pytest.approx(position.mines, rel=1e-9 if exact else 0.01)


def test_rounding_never_makes_a_square_certain():
    assert 0 < sweep.chance(1, 10**400) < sweep.chance(10**400 - 1, 10**400) < 1


def test_marks_count_as_covered():
    marked, plain = position_of("F1? HHF", 1), position_of("H1H HHH", 1)
    np.testing.assert_array_equal(odds(marked).probabilities, odds(plain).probabilities)


def test_nothing_open_and_nothing_covered():
    assert (odds(Position(np.full((9, 9), Tile.COVERED, np.uint8), 10)).probabilities == 10 / 81).all()
    done = odds(position_of("00 00", 0))
    assert done.exact
    assert np.isnan(done.probabilities).all()


@pytest.mark.parametrize(
    ("text", "mines", "cause"),
    [
        ("HHH HH4", 4, "around row 1, column 2"),
        ("H1H HHH H7H", 5, "around row 2, column 1"),
        ("HHH 131 HHH", 3, "around row"),
        ("H2H HHH", 1, "mine count of 1: the numbers need at least 2"),
        ("H2HH HHHH", 5, "mine count of 5: there is room for at most 4"),
        ("HH", 10**30, "there is room for at most 2"),
    ],
)
def test_an_impossible_position_names_the_cause(text, mines, cause, methods):
    with pytest.raises(ImpossiblePosition, match=cause):
        odds(position_of(text, mines))


@pytest.mark.parametrize(
    ("text", "mines", "facts"),
    [("HHH HH4", 4, {"square": (1, 2)}), ("H2HH HHHH", 5, {"mines": 5, "least": 2, "most": 4})],
)
def test_an_impossible_position_carries_its_facts_even_to_another_process(text, mines, facts):
    with pytest.raises(ImpossiblePosition) as caught:
        odds(position_of(text, mines))
    sent = pickle.loads(pickle.dumps(caught.value))
    assert (vars(sent), str(sent)) == (facts, str(caught.value))
