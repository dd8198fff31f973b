"""Expert positions as a player meets them, and the same in the form that ms_toollib takes."""

from itertools import count, islice

import numpy as np

from game.core.rules import Level, Rules
from game.solver.autoplay import layout_of_game, positions
from game.solver.guess import safest_square

EXPERT = Rules(*Level.EXPERT.value)
PEER_COVERED = 10


def expert_positions(seed, total, every=1):
    games = (positions(EXPERT, layout_of_game(EXPERT, seed, game), safest_square) for game in count())
    unfinished = (seen for game in games for seen in game if seen.covered.sum() > EXPERT.mines)
    return list(islice(unfinished, 0, total * every, every))


def peer_board(position):
    return np.where(position.covered, PEER_COVERED, position.tiles).tolist()


def distance_from_peer(peer, position, found):
    theirs = np.array(peer.cal_probability_onboard(peer_board(position), position.mines)[0])
    return np.abs(theirs - found.probabilities)[position.covered].max()
