"""Positions from seeded play, for the tests of hints and verdicts."""

import numpy as np

from game.core.board import Board
from game.core.deal import deal
from game.core.grid import squares_of
from game.core.moves import Action, Move
from game.core.rules import Rules
from game.solver.odds import odds


def played_positions(size, games, seed):
    """Each position, with its layout, of a player who flags some mines and is always lucky."""
    random = np.random.default_rng(seed)
    rules = Rules(*size)
    for _ in range(games):
        layout, flagging = deal(rules, (2, 2), random), random.choice([0, 0.5, 1])
        board = Board(rules, layout)
        board.play(Move(Action.REVEAL, (2, 2)))
        while not board.over:
            position = board.position()
            yield position, layout
            known = odds(position)
            for square in squares_of(known.mines & (random.random(rules.shape) < flagging)):
                board.play(Move(Action.FLAG, square))
            lucky = squares_of(position.covered & ~layout)
            for square in squares_of(known.safe) or [lucky[random.integers(len(lucky))]]:
                board.play(Move(Action.REVEAL, square))
