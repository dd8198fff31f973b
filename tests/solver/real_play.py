"""Expert positions as a player meets them, and the same in the form that ms_toollib takes."""

from functools import partial
from itertools import chain, count, islice
from math import dist

import numpy as np

from game.core.board import Board, Effect
from game.core.grid import squares_of
from game.core.moves import Action, Move
from game.core.rules import Level, Rules
from game.solver.guess import first_square, safest_square
from game.solver.guess.autoplay import layout_of_game
from game.solver.odds import odds

EXPERT = Rules(*Level.EXPERT.value)
PEER_COVERED = 10


def before_each_move(layout):
    """One game by a player who opens the nearest safe square, or else the safest."""
    board, square = Board(EXPERT, layout), first_square(EXPERT)
    while board.play(Move(Action.REVEAL, square)).effect is Effect.OPENED:
        yield (position := board.position())
        found = odds(position)
        square = min(squares_of(found.safe), key=partial(dist, square), default=None) or safest_square(
            position, found
        )


def expert_positions(seed, total, every=1):
    games = (before_each_move(layout_of_game(EXPERT, seed, game)) for game in count())
    return list(islice(chain.from_iterable(games), 0, total * every, every))


def peer_board(position):
    return np.where(position.covered, PEER_COVERED, position.tiles).tolist()


def distance_from_peer(peer, position, found):
    theirs = np.array(peer.cal_probability_onboard(peer_board(position), position.mines)[0])
    return np.abs(theirs - found.probabilities)[position.covered].max()
