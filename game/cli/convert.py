"""`convert`: a replay, a board or a position, from one format to another."""

import argparse
import os
from pathlib import Path

from ..console import only_match
from ..core.errors import GameError, blaming
from ..core.position import Draft, Position
from ..formats.boards.text import write_position
from ..formats.files import write_file
from ..formats.registry import dump, load
from ..solver.odds import odds
from .arguments import add_position_options
from .input_files import picture_in, read_input, unquestioned


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = "a replay, a challenge, a board or a screenshot; - is standard input"
    parser.add_argument("source", type=only_match, metavar="IN", help=kinds)
    parser.add_argument(
        "target",
        metavar="OUT",
        help=".evf or .rawvf for a replay; .challenge for a win to race; "
        ".mbf, .txt or - for the board alone; .mine for a screenshot",
    )
    add_position_options(parser)
    parser.add_argument("--force", action="store_true", help="overwrite OUT if it exists")


def run(options: argparse.Namespace) -> int:
    with blaming(options.source):
        source = read_input(options.source)
        if draft := picture_in(source, options.mines):
            text = _position_text(unquestioned(draft, options.whole_board))
        else:
            record = load(options.source, source)
    with blaming(options.target):
        data = _dump_position(options.target, text) if draft else dump(options.target, record)
        if options.target == "-":
            print(data.decode(), end="")
        elif os.path.lexists(options.target) and not options.force:
            raise GameError("it exists already; add --force to overwrite it")
        else:
            write_file(Path(options.target), data)
    return 0


def _position_text(draft: Draft) -> str:
    """Whoever reads a text takes all of it as given, so no assumption is written."""
    if draft.unseen:
        raise GameError("no frame shows that the board ends where the picture does; if so, add --whole-board")
    position = Position(draft.tiles, draft.mines or 0)
    if draft.mines is None:
        return write_position(position).partition("\n")[2]
    odds(position)  # refuses a mine count that the numbers rule out
    return write_position(position)


def _dump_position(name: str, text: str) -> bytes:
    if name != "-" and not name.lower().endswith(".mine"):
        raise GameError("a screenshot does not show the mines, so it can only be saved as a .mine position")
    return text.encode()
