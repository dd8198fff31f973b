"""`convert`: a replay or a board, from one format to another."""

import argparse
import os
from pathlib import Path

from ..core.errors import GameError
from ..formats.files import write_file
from ..formats.registry import dump
from .input_files import blaming, read_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", help="a replay or a board, or - for a text board")
    parser.add_argument(
        "target", metavar="OUT", help=".evf or .rawvf for a replay; .mbf, .txt or - for the board alone"
    )
    parser.add_argument("--force", action="store_true", help="overwrite OUT if it exists")


def run(options: argparse.Namespace) -> int:
    record = read_record(options.source)
    with blaming(options.target):
        data = dump(options.target, record)
        if options.target == "-":
            print(data.decode(), end="")
        elif os.path.lexists(options.target) and not options.force:
            raise GameError("it exists already; add --force to overwrite it")
        else:
            write_file(Path(options.target), data)
    return 0
