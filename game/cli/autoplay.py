"""`autoplay`: let the solver play on every core, and count its wins."""

import argparse
import json
import multiprocessing
import os
import secrets
import signal
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from ..core.errors import GameError
from ..core.plural import fill
from ..core.rules import Level, Rules
from ..solver.guess.autoplay import confidence_interval, layout_of_game, wins
from .arguments import add_board_options, add_seed_option, board_size, whole_number
from .console import with_progress

MOST_PROCESSES = 60  # Windows cannot wait on many more at once
_RESULT = (
    "Won {won:,} of {games:,} {games:game|games}: {rate:.1f} % "
    "(95 % confidence interval {low:.1f} to {high:.1f} %)"
)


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
    with closing(outcomes(rules, seed, games, cores())) as played:
        won = sum(with_progress(played, games))
    if options.json:
        print(json.dumps({"games": games, "wins": won}))
    else:
        low, high = confidence_interval(won, games)
        print(fill(_RESULT, won=won, games=games, rate=100 * won / games, low=100 * low, high=100 * high))
    return 0


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def outcomes(rules: Rules, seed: int, games: int, processes: int) -> Generator[bool, None, None]:
    """Whether each game was won, in the order that they end. Closing this stops the processes.

    Each process has a pipe of its own rather than a pool's queue, so either end sees the other die.
    """
    context = multiprocessing.get_context("spawn")
    processes = min(processes, games, MOST_PROCESSES)
    players = {}
    try:
        for first in range(processes):
            ours, theirs = context.Pipe(duplex=False)
            share = range(first, games, processes)
            player = context.Process(target=_play, args=(rules, seed, share, theirs), daemon=True)
            with theirs, _ctrl_c_ignored():
                player.start()
                players[ours] = player
        yield from _received(players)
    finally:
        for pipe, player in players.items():
            player.terminate()
            player.join()
            pipe.close()


def _received(players: Mapping[Connection, BaseProcess]) -> Iterator[bool]:
    playing = list(players)
    while playing:
        ready = wait(playing)
        for pipe in [pipe for pipe in playing if pipe in ready]:
            try:
                yield pipe.recv()
            except EOFError:
                playing.remove(pipe)
                players[pipe].join()
                if players[pipe].exitcode:
                    raise GameError("one of the playing processes was stopped") from None


def _play(rules: Rules, seed: int, games: range, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass this on from the parent
    with suppress(BrokenPipeError):  # the parent was killed
        for game in games:
            pipe.send(wins(rules, layout_of_game(rules, seed, game)))


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """Ctrl+C reaches every process. One started in here is deaf to it from birth, and leaves it to us."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
