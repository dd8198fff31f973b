from random import Random

import numpy as np

from game.core.board import OPENING_EFFECTS, Board
from game.core.gestures import Gestures
from game.core.rules import Rules
from game.core.track import Pointer
from game.formats.replays.quick_play import QuickPlay


def test_it_makes_the_moves_of_plain_gestures_on_a_plain_board():
    random, squares = Random(1), [None, *np.ndindex(4, 5)]
    for seed in range(150):
        layout = np.random.default_rng(seed).permutation(20).reshape(4, 5) < 3
        rules = Rules(4, 5, 3, flag_limit=False)
        board, other = Board(rules, layout), Board(rules, layout)
        gestures = Gestures(one_click_chord=seed % 2 == 0)
        quick = QuickPlay(other, Gestures(one_click_chord=seed % 2 == 0))
        for _ in range(300):
            kind, square = random.choice(list(Pointer)), random.choice(squares)
            move = gestures.feed(kind, square, board)
            opened = move is not None and board.play(move).effect in OPENING_EFFECTS
            assert (quick.feed(kind.value, square), quick.opened) == (move and move.action, opened)
            assert not opened or (other.tiles == board.tiles).all()
            if board.over:
                break
