import copy
import random
import zlib
from itertools import combinations, pairwise

import numpy as np
import pytest

from game.core.board import Board, Effect, Outcome
from game.core.errors import GameError
from game.core.grid import neighbors, squares_of
from game.core.measures import Terrain
from game.core.moves import Action, Move
from game.core.progress import unreported
from game.core.rules import Rules
from game.core.zini import zini, zini_chords
from game.par import search
from game.par.beam import cheapest_chords
from game.par.candidates import candidates
from game.par.cost import CostModel
from game.par.route import route_of
from game.par.search import MOST_SQUARES, find_route

from ..boards import layout_of
from ..needs import need_samples
from .boards import samples, scattered


def covered(layout):
    return Board(Rules(*layout.shape, int(layout.sum())), layout)


def clicks_to_win(layout, route):
    """Play it by the real rules. Every click must do something."""
    board = covered(layout)
    assert all(board.play(move).effect in (Effect.OPENED, Effect.MARKED, Effect.WON) for move in route)
    assert board.outcome is Outcome.WON
    return len(route)


def par(layout):
    clicks, terrain = clicks_to_win(layout, find_route(layout)), Terrain(layout)
    assert clicks <= min(zini(layout, terrain), terrain.bbbv)
    return clicks


def fewest_by_playing(layout):
    """Breadth first through every position, knowing nothing of the cost model."""
    moves = [Move(Action.FLAG, mine) for mine in squares_of(layout)]
    moves += [Move(action, safe) for safe in squares_of(~layout) for action in (Action.REVEAL, Action.CHORD)]
    boards, seen, clicks = [covered(layout)], set(), 0
    while True:
        earlier, boards, clicks = boards, [], clicks + 1
        for board in earlier:
            for move in moves:
                change = board.play(move)
                if board.over:
                    return clicks
                if (position := board.tiles.tobytes()) not in seen:
                    seen.add(position)
                    boards.append(copy.deepcopy(board))
                board.patch(change.inverted())


def subsets(squares):
    return (set(chosen) for size in range(len(squares) + 1) for chosen in combinations(squares, size))


@pytest.fixture
def narrow_beam(monkeypatch):
    monkeypatch.setattr(search, "BEAM_WIDTH", 20)


@pytest.mark.parametrize("size", [(3, 3, 1), (3, 4, 2), (3, 4, 3), (2, 6, 2), (1, 9, 2), (4, 4, 2)])
def test_no_way_of_playing_a_tiny_board_is_shorter(size):
    for seed in range(3):
        layout = scattered(seed, *size)
        assert par(layout) == fewest_by_playing(layout)


def test_no_set_of_chords_is_cheaper_on_small_boards_where_zini_falls_short():
    layouts = (scattered(seed, 4, 4, 3) for seed in range(150))
    beaten = [layout for layout in layouts if par(layout) < zini(layout, Terrain(layout))]
    assert len(beaten) >= 2
    for layout in beaten[:4]:
        model = CostModel(layout)
        assert par(layout) == min(model.clicks(chords) for chords in subsets(model.mines_beside))


@pytest.mark.parametrize("seed", range(25))
def test_a_part_is_searched_exactly_among_fixed_chords(seed):
    model, source = CostModel(scattered(seed, 6, 7, 7)), random.Random(seed)
    part = [number for number in model.mines_beside if 1 <= number[0] <= 3 and 2 <= number[1] <= 4]
    fixed = {number for number in model.mines_beside if number not in part and source.random() < 0.3}
    found = cheapest_chords(candidates(model, part, fixed), 600, unreported)
    assert model.clicks(fixed | found) == min(model.clicks(fixed | each) for each in subsets(part))


def test_the_cost_of_a_set_of_chords():
    model = CostModel(layout_of(".....  .*...  ....*  *...."))
    assert model.clicks([]) == 7
    assert model.groups([(0, 2), (1, 3), (3, 1)]) == [[(0, 2), (1, 3)], [(3, 1)]]
    assert model.clicks([(1, 0), (0, 1)]) == 2 + 1 + 1 + 3  # chords, flags, groups and units left


@pytest.mark.parametrize("seed", range(20))
def test_any_set_of_chords_wins_within_its_cost_and_skips_those_that_open_nothing(seed):
    layout, source = scattered(seed, 9, 9, 15), random.Random(seed)
    model = CostModel(layout)
    chords = {number for number in model.mines_beside if source.random() < seed / 19}
    assert clicks_to_win(layout, route_of(layout, model, chords)) <= model.clicks(chords)
    assert model.clicks(zini_chords(layout, model.terrain)) <= zini(layout, model.terrain)


@pytest.mark.parametrize(
    ("text", "clicks"),
    [(".", 1), ("... ...", 1), ("** *.", 1), (".*.*.", 3), (". * . . .", 2), ("... .*. ...", 5)],
)
def test_odd_boards(text, clicks):
    assert par(layout_of(text)) == clicks


@pytest.mark.usefixtures("narrow_beam")
@pytest.mark.parametrize("size", [(1, 200, 50), (200, 2, 70), (17, 33, 20), (24, 30, 360), (20, 20, 380)])
def test_thin_sparse_and_dense_boards_are_won(size):
    par(scattered(1, *size))


@pytest.mark.parametrize("seed", range(10))
def test_even_the_poorest_beam_is_never_above_zini(seed, monkeypatch):
    monkeypatch.setattr(search, "BEAM_WIDTH", 1)
    par(scattered(seed, 16, 16, 40))


@pytest.mark.usefixtures("narrow_beam")
def test_a_board_of_many_parts_beats_zini_and_reports_its_progress():
    layout, shares = scattered(1, 50, 40, 412), []
    assert clicks_to_win(layout, find_route(layout, shares.append)) < 0.98 * zini(layout, Terrain(layout))
    steps = np.diff([0, *shares, 1])
    assert 0 <= steps.min() <= steps.max() < 0.01


def test_a_board_past_the_limit_is_refused():
    assert par(np.zeros((100, MOST_SQUARES // 100), np.bool_)) == 1
    with pytest.raises(GameError, match="up to 10,000 squares, and this has 10,100"):
        find_route(np.zeros((101, 100), np.bool_))


def test_every_machine_finds_this_route():
    route = find_route(scattered(1, 16, 30, 99))
    assert (len(route), zlib.crc32(bytes(n for action, square in route for n in (action, *square)))) == (
        112,
        3847735177,
    )


@pytest.mark.usefixtures("narrow_beam")
@pytest.mark.parametrize("shape", [(16, 30), (30, 16)])
def test_a_hand_could_follow_the_route(shape):
    layout = scattered(2, *shape, 99)
    route = find_route(layout)
    trips = [np.abs(np.subtract(one.square, other.square)).max() for one, other in pairwise(route)]
    assert np.mean(trips) < 2.5
    for index, (action, square) in enumerate(route):
        if action is Action.FLAG:
            following = next(move for move in route[index:] if move.action is not Action.FLAG)
            assert following.action is Action.CHORD and square in neighbors(following.square, shape)


def test_the_samples_take_fewer_clicks_than_deep_chain_with_a_sixth_of_the_beam(monkeypatch):
    monkeypatch.setattr(search, "BEAM_WIDTH", search.BEAM_WIDTH // 6)
    boards = samples(need_samples("par"))
    assert sum(par(layout) for layout, _ in boards) < sum(clicks for _, clicks in boards)
