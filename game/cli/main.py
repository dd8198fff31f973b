"""The entry point: choose a command, and turn whatever goes wrong into one line and a status.

A command is a module beside this one, with `add_arguments(parser)` and `run(options) -> status`. Only the
chosen one is loaded, so the game starts quickly and the sub-commands need no pygame.
"""

import argparse
import gc
import os
import sys
from functools import partial
from pathlib import Path

from .. import VERSION
from ..console import complain, discard_missing_streams, is_closed_pipe, prepare_streams
from ..core.errors import GameError
from ..features import FEATURES
from ..lazy import Target, at_first_use, read_pygame_files_directly
from ..shell.feature import SubCommand
from .arguments import Parser, UsageError

with at_first_use():
    from ..jobs import process

own = partial(Target, __package__)


def _command(name: str, module: str, summary: str) -> SubCommand:
    return SubCommand(name, summary, own(f"{module}:add_arguments"), own(f"{module}:run"))


PLAY = _command("", "play", "play Minesweeper, or watch a replay")
_LISTED = [
    _command("history", "history", "list the games played, oldest first"),
    _command("generate", "generate", "deal boards as text"),
    _command("solve", "solve", "give the odds and a hint for positions"),
    _command("autoplay", "autoplay", "let the solver play, and count its wins"),
    _command("analyze", "analyze", "give the figures for replays and boards"),
    _command("convert", "convert", "convert a replay or a board to another format"),
    *(command for feature in FEATURES for command in feature.sub_commands),
    _command("menu-entry", "menu_entry", "add the game to a Linux desktop's menu, or remove it"),
]
SUB_COMMANDS = {command.name: command for command in _LISTED}
INTERRUPTED = 130  # what a shell reports for Ctrl+C


def main(arguments: list[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # an idle thread pool slows numpy's import
    if getattr(sys, "frozen", False):
        process.serve_if_spawned()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "minesweeper")  # importing pygame sets the script's name
    gc.set_threshold(50_000)  # or the collector runs a hundred times over what the imports create
    read_pygame_files_directly()
    prepare_streams()
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        status: int = options.run(options)
        if sys.stdout:
            sys.stdout.flush()
    except UsageError as error:
        complain(f"{error} (see --help)")
        return 2
    except GameError as error:
        complain(error)
        return 1
    except ModuleNotFoundError as error:
        if error.name not in ("numpy", "pygame", "chardet"):
            raise
        complain(f"{error.name} is not installed; run: python -m pip install pygame-ce numpy chardet")
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        nobody_reads = is_closed_pipe(error)
        # Python flushes standard output once more as it exits, and would report the failure again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if nobody_reads:
            return 0
        complain(error)
        return 1
    return status


def parse(arguments: list[str]) -> argparse.Namespace:
    """The options, with the chosen command's `run` among them."""
    name, arguments = _split_command(arguments)
    if name:
        discard_missing_streams()
    command = SUB_COMMANDS.get(name, PLAY)
    listing = "".join(f"  {each.name:12}{each.summary}\n" for each in _LISTED)
    parser = Parser(
        prog=f"minesweeper {name}".strip(),
        description=f"{command.summary[0].upper()}{command.summary[1:]}.",
        epilog=None if name else f"sub-commands, each with its own --help:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    parser.add_argument("--data-dir", metavar="DIR", help="keep settings and games here")
    parser.add_argument("--version", action="version", version=f"Minesweeper {VERSION}")
    parser.set_defaults(run=command.run)
    # Options among several FILEs need the slower way, which lays out the whole usage text first.
    return parser.parse_intermixed_args(arguments) if name else parser.parse_args(arguments)


def _split_command(arguments: list[str]) -> tuple[str, list[str]]:
    """Take out the sub-command's name, if there is one. Only --data-dir may come before it."""
    first = arguments[0] if arguments else ""
    place = 2 if first == "--data-dir" else 1 if first.startswith("--data-dir=") else 0
    if place < len(arguments) and arguments[place] in SUB_COMMANDS:
        return arguments[place], arguments[:place] + arguments[place + 1 :]
    if first.isalpha() and not Path(first).exists():
        own("input_files:refuse_if_mistyped")(first, SUB_COMMANDS)
    return "", arguments
