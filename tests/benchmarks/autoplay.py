"""The solver's Expert win rate, and its CPU time beside a player who takes the lowest odds.

The variable AUTOPLAY_GAMES sets the games for each first-square rule. Telling rates half a point apart takes
tens of thousands. They are the games of `autoplay --seed 771225`, which no tuning has used.
"""

import os
import time

from game.cli.autoplay import count_wins
from game.core.progress import unreported
from game.core.rules import Level, Rules
from game.solver.guess import best_square, safest_square
from game.solver.guess.autoplay import confidence_interval, layout_of_game, wins
from game.solver.odds import sweep

from .report import Row, within

GAMES = int(os.environ.get("AUTOPLAY_GAMES", "5000"))
TIMED_GAMES = 500
SEED = 771225


def ms_per_game(rules, guess):
    sweep.sweep_shape.cache_clear()
    began = time.process_time()
    for game in range(TIMED_GAMES):
        wins(rules, layout_of_game(rules, SEED, game), guess)
    return 1000 * (time.process_time() - began) / TIMED_GAMES


def measure():
    for opening, start, published in ((True, "an opening", 54.3), (False, "a safe square", 41)):
        rules = Rules(*Level.EXPERT.value, opening=opening)
        won = count_wins(rules, SEED, GAMES, unreported)
        rate, (low, high) = 100 * won / GAMES, confidence_interval(won, GAMES)
        yield Row(
            f"Expert wins from {start}, {GAMES:,} games",
            f"{rate:.2f} %",
            f"best published: {published} %",
            f"95 % interval {100 * low:.1f} to {100 * high:.1f} %",
            "interval above it",
            100 * low > published,
        )
        ours, lowest = (ms_per_game(rules, guess) for guess in (best_square, safest_square))
        yield within(f"CPU per Expert game from {start}", ours, "lowest odds", lowest, 10)
