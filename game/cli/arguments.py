"""The options that several commands share."""

import argparse
from collections.abc import Callable
from typing import NoReturn

from ..core.rules import LEVEL_NAMES, MAX_SIDE, Grade, Level, custom_ranges


class UsageError(Exception):
    """A wrong command line. Its text is one line that names the cause."""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def whole_number(lowest: int, highest: int | None = None) -> Callable[[str], int]:
    """An argument type for a whole number from `lowest` up to any `highest`."""

    def parse(text: str) -> int:
        try:
            if (number := int(text)) >= lowest and (highest is None or number <= highest):
                return number
        except ValueError:
            pass
        if highest is not None:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {lowest} to {highest}")
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {lowest} up")

    return parse


def _level(name: str) -> Level:
    if name.lower() not in LEVEL_NAMES:
        raise argparse.ArgumentTypeError(f"{name!r} is not a level; choose from {', '.join(LEVEL_NAMES)}")
    return LEVEL_NAMES[name.lower()]


def add_board_options(parser: argparse.ArgumentParser) -> None:
    board = parser.add_argument_group("board", "either a level, or all three of rows, columns and mines")
    board.add_argument("--level", type=_level, metavar="NAME", help="beginner, intermediate or expert")
    board.add_argument("--rows", type=int, metavar="R", help=f"2 to {MAX_SIDE}")
    board.add_argument("--columns", type=int, metavar="C", help=f"2 to {MAX_SIDE}")
    board.add_argument("--mines", type=int, metavar="N", help="1 to all squares but one")


def _grade(name: str) -> Grade:
    try:
        return Grade(name.lower())
    except ValueError:
        raise argparse.ArgumentTypeError(f"{name!r} is not a grade; choose from {', '.join(Grade)}") from None


def add_grade_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-guess", action="store_true", help="deal boards that need no guess")
    parser.add_argument(
        "--grade", type=_grade, metavar="G", help="gentle, standard (the default) or hard; implies --no-guess"
    )


def board_grade(options: argparse.Namespace) -> Grade | None:
    """The grade that the grade options ask for, or None if there are none."""
    return options.grade or (Grade.STANDARD if options.no_guess else None)


def add_position_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mines", type=whole_number(0), metavar="N", help="the mine count, for a position that gives none"
    )
    parser.add_argument(
        "--whole-board",
        action="store_true",
        help="vouch that a screenshot with no frame shows the whole board",
    )


def add_seed_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=whole_number(0), metavar="N", help="the same seed deals the same boards"
    )


def board_size(options: argparse.Namespace) -> tuple[int, int, int] | None:
    """The rows, columns and mines that the board options ask for, or None if there are none."""
    size = (options.rows, options.columns, options.mines)
    if size == (None, None, None):
        return options.level.value if options.level else None
    if options.level:
        raise UsageError("give either --level or --rows, --columns and --mines, not both")
    if None in size:
        raise UsageError("--rows, --columns and --mines go together")
    for name, value, allowed in zip(
        ("rows", "columns", "mines"), size, custom_ranges(*size[:2]), strict=True
    ):
        if value not in allowed:
            raise UsageError(f"--{name} must be from {allowed[0]} to {allowed[-1]}, not {value}")
    return size
