"""The default command: open the window."""

import argparse
import signal
from collections.abc import Sequence
from pathlib import Path

from ..console import complain, only_match
from ..core.errors import GameError, blaming
from ..core.position import Draft
from ..core.progress import unreported
from ..core.record import Record
from ..features import FEATURES
from ..lazy import at_first_use
from ..play.screen import CLASSIC, PlayScreen
from ..shell.app import App
from ..shell.background import SMALL_FILE
from ..shell.feature import Feature
from ..shell.loop import Loop
from ..shell.services import Services
from ..shell.shell import Shell
from ..shell.start_progress import StartProgress
from ..storage.crash_log import log_error
from ..storage.database import Database
from ..storage.folder import data_folder
from ..ui.sprites import LARGEST_SQUARE, SMALLEST_SQUARE
from ..ui.system.window import Window
from .arguments import (
    UsageError,
    add_board_options,
    add_grade_options,
    add_seed_option,
    board_grade,
    board_size,
    whole_number,
)

with at_first_use():
    from ..play import menus
    from ..screen_reader import screen_reader
    from ..shell import files, loading
    from . import input_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=only_match,
        metavar="FILE",
        help="a board to play, a replay to watch, a challenge to race, or a position or screenshot to study",
    )
    add_board_options(parser)
    add_grade_options(parser)
    add_seed_option(parser)
    sizes = f"{SMALLEST_SQUARE} to {LARGEST_SQUARE} (default: the board fills the window)"
    parser.add_argument(
        "--square-size", type=whole_number(SMALLEST_SQUARE, LARGEST_SQUARE), metavar="PX", help=sizes
    )


def run(options: argparse.Namespace) -> int:
    app = open_app(options)
    database = app.services.database
    # Closing the terminal is an exit, not a kill.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: app.shell.quit())
    try:
        try:
            Loop(app).run()
        finally:
            app.close()
    except Exception as error:
        raise GameError(f"something went wrong. {log_error(database.folder, error)}") from error
    if database.trouble:
        complain(f"some changes could not be saved to {database.path}")
    return 0


def open_app(options: argparse.Namespace, features: Sequence[Feature] = FEATURES) -> App:
    """Check everything that was asked for, and only then open the window on it."""
    # Beside a FILE, --mines alone is the count for a position that has none.
    counts = options.file is not None and (options.level, options.rows, options.columns) == (None, None, None)
    size, grade = None if counts else board_size(options), board_grade(options)
    deals = size is not None or grade is not None or options.seed is not None
    if options.file is not None and deals:
        raise UsageError(
            "a FILE brings its own board, so it goes with no level, size, --seed, --no-guess or --grade"
        )
    # A large file is read once there is a window to show its progress, and its faults are told there.
    large = options.file is not None and input_files.is_larger(options.file, SMALL_FILE)
    found = None if options.file is None or large else _read(options.file, options.mines)
    window = Window()
    with StartProgress(window.scale) as report:
        services = Services(Database(data_folder(options.data_dir)).start(report), [CLASSIC, *features])
    settings = services.settings
    settings.no_guess = grade or settings.no_guess  # for this window only
    if options.square_size:
        settings.change("square_size", options.square_size)
    shell = Shell(window, services)
    play = PlayScreen(shell)
    app = App(
        shell, play, lambda: menus.classic_menus(play), lambda *parts: screen_reader.ScreenReader(*parts)
    )
    if options.file is not None:
        if found:
            files.open_record(shell, found)
        else:
            files.open_paths(shell, [Path(options.file)], options.mines)
        settings.last_folder = str(Path(options.file).absolute().parent)
    elif deals:
        play.new_game(size, options.seed)
    elif settings.resume:
        play.resume_latest()
    return app


def _read(name: str, mines: int | None) -> Record | Draft:
    if mines is not None and mines < 0:
        raise UsageError(f"--mines must be 0 or more, not {mines}")
    with blaming(name):
        found = loading.decode(name, input_files.read_input(name), input_files.FILE_KINDS, mines, unreported)
    if mines is not None and isinstance(found, Record):
        raise UsageError(f"--mines is for a position, and {name} brings its own mines")
    return found
