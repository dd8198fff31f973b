from random import Random

import numpy as np

from game.core.board import Board, Effect
from game.core.gestures import Gestures
from game.core.rules import Rules
from game.core.track import Pointer
from game.formats.replays.quick_play import QuickPlay


def test_it_makes_the_moves_of_plain_gestures_on_a_plain_board():
    random, squares = Random(1), [None, *np.ndindex(4, 5)]
    for seed in range(400):
        layout = np.random.default_rng(seed).permutation(20).reshape(4, 5) < 3
        rules = Rules(4, 5, 3, flag_limit=False)
        board = Board(rules, layout)
        gestures = Gestures(one_click_chord=seed % 2 == 0)
        quick = QuickPlay(layout, Gestures(one_click_chord=seed % 2 == 0))
        for _ in range(300):
            kind, square = random.choice(list(Pointer)), random.choice(squares)
            move = gestures.feed(kind, square, board)
            safe_left = board.counts.safe_left
            effect = board.play(move).effect if move else Effect.NOTHING
            assert (quick.feed(kind.value, square), quick.effect) == (move and move.action, effect)
            assert (quick.opened_safe, quick.outcome) == (board.counts.safe_left < safe_left, board.outcome)
            shown = board.tiles < 9 if board.over else np.ones_like(layout)
            assert (quick.tiles == board.tiles)[shown].all()
            if board.over:
                break
