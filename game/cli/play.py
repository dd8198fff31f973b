"""The default command: open the window.

Imports wait until they are needed: pygame until it has been checked, and the formats until there is a file.
"""

import argparse
import signal
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import GameError
from ..core.record import Record
from ..storage.crash_log import log_error
from ..storage.folder import data_folder
from ..storage.settings import SQUARE_SIZES
from .arguments import UsageError, add_board_options, add_seed_option, board_size
from .console import blaming, complain, read_input

if TYPE_CHECKING:
    from ..app import App

OLDEST_PYGAME = (2, 5, 2)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a board to play or a replay to watch")
    add_board_options(parser)
    parser.add_argument("--no-guess", action="store_true", help="deal boards that need no guess")
    add_seed_option(parser)
    sizes = ", ".join(map(str, SQUARE_SIZES))
    parser.add_argument("--square-size", type=int, choices=SQUARE_SIZES, metavar="PX", help=sizes)


def run(options: argparse.Namespace) -> int:
    app = open_app(options)
    from ..loop import Loop

    database = app.stage.database
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(
            signal.SIGHUP, lambda *_: app.stage.quit()
        )  # closing the terminal is an exit, not a kill
    try:
        try:
            Loop(app).run()
        finally:
            app.close()
    except Exception as error:
        raise GameError(
            f"something went wrong; the details are in {log_error(database.folder, error)}"
        ) from error
    if not database.writer.idle:
        complain(f"some changes could not be saved to {database.path}")
    return 0


def open_app(options: argparse.Namespace) -> "App":
    """Check everything that was asked for, and only then open the window on it."""
    size = board_size(options)
    deals = size is not None or options.no_guess or options.seed is not None
    if options.file is not None and deals:
        raise UsageError("a FILE brings its own board, so it goes with no level, size, --seed or --no-guess")
    record = None if options.file is None else _read(options.file)
    _check_pygame()
    from ..app import App
    from ..screens.stage import Stage

    app = App(Stage(data_folder(options.data_dir)))
    app.stage.settings.no_guess |= options.no_guess  # for this window only
    if options.square_size:
        app.stage.change("square_size", options.square_size)
    if record:
        from ..commands.files import show_record

        show_record(app.play, record)
        app.stage.settings.last_folder = str(Path(options.file).absolute().parent)
    elif deals:
        app.play.new_game(size, options.seed)
    else:
        app.resume_or_greet()
    return app


def _read(name: str) -> Record:
    from ..formats.registry import load

    with blaming(name):
        return load(name, read_input(name))


def _check_pygame() -> None:
    import pygame

    if not getattr(pygame, "IS_CE", False):
        cure = "python -m pip uninstall -y pygame && python -m pip install --force-reinstall pygame-ce"
        raise GameError(f"this needs pygame-ce, but plain pygame is installed; run: {cure}")
    if tuple(pygame.version.vernum) < OLDEST_PYGAME:
        raise GameError(f"pygame-ce {pygame.version.ver} is too old; run: python -m pip install -U pygame-ce")
