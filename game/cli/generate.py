"""`generate`: deal boards, and print them as text."""

import argparse

import numpy as np

from ..console import with_progress
from ..core.deal import deal
from ..core.grid import Square
from ..core.rules import Level, Rules
from ..dealing.no_guess import deal_many
from ..formats.boards.text import write_board
from .arguments import (
    UsageError,
    add_board_options,
    add_grade_options,
    add_seed_option,
    board_grade,
    board_size,
    whole_number,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_board_options(parser)
    add_grade_options(parser)
    parser.add_argument(
        "--first", type=_square, metavar="R,C", help="the square to start on, from 0,0 (default: the middle)"
    )
    parser.add_argument("--safe-only", action="store_true", help="spare the first square, not its neighbors")
    add_seed_option(parser)
    parser.add_argument("--count", type=whole_number(1), default=1, metavar="N", help="boards (default: 1)")


def run(options: argparse.Namespace) -> int:
    rows, columns, mines = board_size(options) or Level.EXPERT.value
    rules = Rules(
        rows,
        columns,
        mines,
        opening=not options.safe_only,
        grade=board_grade(options),
    )
    first = options.first or (rows // 2, columns // 2)
    if first[0] >= rows or first[1] >= columns:
        raise UsageError(f"--first must be from 0,0 to {rows - 1},{columns - 1}, not {first[0]},{first[1]}")
    random = np.random.default_rng(options.seed)
    if rules.no_guess:
        layouts = deal_many(rules, first, random, options.count)
    else:
        layouts = (deal(rules, first, random) for _ in range(options.count))
    for layout in with_progress(layouts, options.count):
        print(write_board(layout, first), end="")
    return 0


def _square(text: str) -> Square:
    try:
        row, column = map(whole_number(0), text.split(","))
    except (ValueError, argparse.ArgumentTypeError):
        raise argparse.ArgumentTypeError(f"{text!r} is not a row and a column, such as 3,4") from None
    return row, column
