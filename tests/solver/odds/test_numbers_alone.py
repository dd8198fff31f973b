"""What is proven without the mine count, and without the numbers on an unseen edge."""

from itertools import compress

import numpy as np

from game.coach.hint import simplest_steps
from game.core.grid import squares_of
from game.core.position import Draft, Edge, Position
from game.solver.odds.probabilities import proven_by_numbers

from ..brute_force import scattered
from ..checker import certain, covered, steps_hold, view_of


def test_without_a_count_just_the_squares_that_the_numbers_force_are_proven():
    random, proven = np.random.default_rng(1), 0
    for _ in range(150):
        _, position = scattered(random, (5, 6), 0.25, 0.4)
        known, view = proven_by_numbers(position.tiles, np.ones((5, 6), np.bool_)), view_of(position)
        assert squares_of(known.safe) == certain(view, None, covered(view), False)
        assert squares_of(known.mines) == certain(view, None, covered(view), True)
        proven += known.safe.sum()
    assert proven > 100


def test_what_a_part_of_a_board_proves_is_true_of_the_whole_and_has_a_hint():
    random, hints = np.random.default_rng(2), 0
    for _ in range(150):
        layout, whole = scattered(random, (10, 10), 0.25, 0.45)
        cut = random.integers(0, 2, 4) * 2
        part = np.s_[cut[0] : 10 - cut[1], cut[2] : 10 - cut[3]]
        draft = Draft(whole.tiles[part], None, unseen=tuple(compress(Edge, cut)))
        known = proven_by_numbers(draft.tiles, draft.in_full_view)
        assert layout[part][known.mines].all() and not layout[part][known.safe].any()
        position = Position(draft.tiles, 0)
        steps = simplest_steps(position, known=known, trusted=draft.in_full_view)
        assert bool(steps) == known.safe.any()
        assert steps_hold(view_of(position), None, steps, {})
        assert not any(step.uses_mine_count for step in steps)
        assert all(draft.in_full_view[clue] for step in steps for clue in step.clues)
        hints += bool(steps)
    assert hints > 50
