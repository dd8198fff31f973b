"""`autoplay`: let the solver play on every core, and count its wins."""

import argparse
import json
import secrets
from functools import partial

from ..console import progress_bar
from ..core.progress import Report
from ..core.rules import Level, Rules
from ..jobs import pool
from ..solver.guess.autoplay import confidence_interval, layout_of_game, wins
from .arguments import add_board_options, add_seed_option, board_size, whole_number

_RESULT = "Won {won:,} of {games:,} {noun}: {rate:.1f} % (95 % confidence interval {low:.1f} to {high:.1f} %)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_board_options(parser)
    parser.add_argument("--games", type=whole_number(1), default=1000, metavar="N", help="1000 by default")
    parser.add_argument("--safe-only", action="store_true", help="spare the first square alone")
    add_seed_option(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: argparse.Namespace) -> int:
    rules = Rules(*(board_size(options) or Level.EXPERT.value), opening=not options.safe_only)
    seed = secrets.randbits(64) if options.seed is None else options.seed
    games = options.games
    with progress_bar() as report:
        won = count_wins(rules, seed, games, report)
    if options.json:
        print(json.dumps({"games": games, "wins": won}))
    else:
        low, high = confidence_interval(won, games)
        noun = "game" if games == 1 else "games"
        print(
            _RESULT.format(
                won=won, games=games, noun=noun, rate=100 * won / games, low=100 * low, high=100 * high
            )
        )
    return 0


def count_wins(rules: Rules, seed: int, games: int, report: Report) -> int:
    processes = min(pool.cores(), games)
    shares = [(partial(_play, rules, seed, range(first, games, processes)), 1) for first in range(processes)]
    with pool.Pool(always_elsewhere=False, niceness=0) as players:
        return sum(players.run(shares, report))


def _play(rules: Rules, seed: int, games: range, report: Report) -> int:
    won = 0
    for game in games:
        won += wins(rules, layout_of_game(rules, seed, game))
        report(game / games.stop)
    return won
