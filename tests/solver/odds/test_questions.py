"""The numbers that a square may show, layouts drawn at random and contradictions, against brute force."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from game.core.grid import count_neighbors, neighbors, squares_of
from game.core.position import Position, Tile
from game.solver.odds import ImpossiblePosition, TooMuchWork, odds
from game.solver.odds.contradiction import contradiction
from game.solver.odds.number_chances import number_chances
from game.solver.odds.sampling import random_layout

from ..brute_force import all_layouts, position_showing, scattered
from ..real_play import expert_positions


def small_positions(seed, count, shape=(4, 4)):
    random = np.random.default_rng(seed)
    return [scattered(random, shape, 0.25, random.uniform(0.1, 0.7))[1] for _ in range(count)]


def many_fronts():
    """Hundreds of separate pairs of numbers, which are joined in floats."""
    layout, opened = np.random.default_rng(1).random((80, 80)) < 0.3, np.zeros((80, 80), bool)
    opened[1::4, 1::5] = opened[1::4, 2::5] = True
    return position_showing(layout, opened)


def test_the_chance_of_each_number_is_its_share_of_the_layouts():
    for position in small_positions(1, 60):
        layouts = all_layouts(position)
        for square in squares_of(position.covered):
            near = set(neighbors(square, (4, 4)))
            shown = Counter("mine" if square in mines else len(mines & near) for mines in layouts)
            found = number_chances(position, square)
            assert [found.mine, *found.numbers] == [
                shown[each] / len(layouts) for each in ("mine", *range(9))
            ]


def test_number_chances_agree_with_the_odds_among_hundreds_of_fronts():
    position = many_fronts()
    chances = odds(position).probabilities
    for square in [(0, 0), (10, 13), (43, 44)]:
        found = number_chances(position, square)
        assert found.mine == pytest.approx(chances[square])
        assert found.mine + sum(found.numbers) == pytest.approx(1)


def test_every_layout_that_fits_is_drawn_equally_often():
    random, statistic, freedom = np.random.default_rng(2), 0, 0
    for position in small_positions(3, 60, (2, 8)):
        if 1 < len(layouts := all_layouts(position)) <= 24 and freedom < 150:
            drawn = Counter(
                frozenset(squares_of(random_layout(position, random))) for _ in range(20 * len(layouts))
            )
            assert set(drawn) == set(layouts)
            statistic += sum((times - 20) ** 2 / 20 for times in drawn.values())
            freedom += len(layouts) - 1
    assert freedom >= 150
    assert statistic < freedom + 3 * (2 * freedom) ** 0.5  # chi-squared, within three deviations


def test_a_drawn_layout_fits_a_large_position_whatever_its_flags():
    random = np.random.default_rng(4)
    for position in [many_fronts(), *expert_positions(4, 10, every=30)]:
        layout, covered = random_layout(position, np.random.default_rng(5)), position.covered
        assert layout.sum() == layout[covered].sum() == position.mines
        assert (count_neighbors(layout) == position.tiles)[~covered].all()
        tiles = np.where(covered & (random.random(covered.shape) < 0.5), Tile.FLAG.value, position.tiles)
        assert (random_layout(Position(tiles, position.mines), np.random.default_rng(5)) == layout).all()


@pytest.mark.parametrize(
    ("ask", "more"), [(number_chances, (0, 0)), (random_layout, np.random.default_rng(0))]
)
def test_a_question_is_refused_if_it_is_too_hard_or_has_no_answer(ask, more):
    with pytest.raises(TooMuchWork):
        ask(many_fronts(), more, 100)
    with pytest.raises(ImpossiblePosition):
        ask(Position(np.array([[9, 1, 9]], np.uint8), 2), more)


def can_hold(position, numbers, with_count):
    covered = squares_of(position.covered)
    clues = [(set(neighbors(at, position.tiles.shape)), position.tiles[at]) for at in numbers]
    counts = [position.mines] if with_count else range(len(covered) + 1)
    layouts = (mines for count in counts for mines in combinations(covered, count))
    return any(all(len(near.intersection(mines)) == number for near, number in clues) for mines in layouts)


def test_a_contradiction_cannot_hold_and_has_no_number_to_spare():
    random, kinds = np.random.default_rng(6), Counter()
    for position in small_positions(7, 300, (3, 4)):
        tiles = position.tiles.copy()
        tiles[random.integers(3), random.integers(4)] = random.integers(4)
        position = Position(tiles, max(position.mines + int(random.integers(-1, 3)), 0))
        found = contradiction(position)
        assert (found is None) == bool(all_layouts(position))
        if found:
            with_count = found.mine_count is not None
            kinds[with_count, len(found.numbers) > 1] += 1
            assert found.minimal
            assert not can_hold(position, found.numbers, with_count)
            assert all(can_hold(position, set(found.numbers) - {each}, with_count) for each in found.numbers)
    assert len(kinds) == 4


def test_a_mistyped_number_on_a_large_board_is_among_the_few_that_clash():
    _, position = scattered(np.random.default_rng(8), (200, 200), 0.2, 0.9)
    square = squares_of(~position.covered & (position.tiles == 2) & (count_neighbors(position.covered) == 3))[
        900
    ]
    position.tiles[square] = 3
    found = contradiction(position)
    assert found.minimal
    assert square in found.numbers
    assert len(found.numbers) < 10


def test_a_contradiction_says_when_the_budget_left_it_too_large():
    position = Position(expert_positions(4, 60)[-1].tiles, 3)
    assert contradiction(position).minimal
    assert not contradiction(position, 2000).minimal
