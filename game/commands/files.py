"""Boards, positions and replays in and out: files, drops and the clipboard."""

import os
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from ..core.errors import GameError
from ..core.record import Origin, Record
from ..formats import registry
from ..formats.boards.text import read_board, write_position
from ..formats.files import read_file, write_file
from ..screens.dialogs.files import FileDialog
from ..screens.play.screen import PlayScreen
from ..screens.replay.screen import ReplayScreen
from ..ui.system.clipboard import copy_text, pasted_text

GIVES_MINES_AWAY = " It shows the mines, so this game is now unranked."


def show_record(play: PlayScreen, record: Record) -> None:
    """Watch a replay, or play a board. Either way the game so far waits."""
    if record.origin is Origin.REPLAY:
        watch(play, record)
    else:
        play.begin(record, abandon=False)


def watch(play: PlayScreen, record: Record) -> ReplayScreen:
    if record.layout is None:
        raise GameError("That game has not begun, so there is nothing to watch.")
    viewer = ReplayScreen(play.stage, record, play.branch)
    play.stage.visit(viewer)
    return viewer


def open_file(play: PlayScreen, path: Path) -> None:
    try:
        if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # noqa: PTH110
            raise GameError("it is not an ordinary file")  # reading a pipe could freeze the window
        record = registry.load(path.name, read_file(path))
    except GameError as error:
        raise GameError(f"{path.name}: {error}.") from error
    show_record(play, record)


def choose_file(play: PlayScreen) -> None:
    extensions = registry.BOARD_EXTENSIONS + registry.REPLAY_EXTENSIONS
    play.stage.open(
        FileDialog(play.stage, "Open a Board or Replay", extensions, lambda path: open_file(play, path))
    )


def paste_board(play: PlayScreen, text: str | None = None) -> None:
    """From the clipboard, unless the text was dropped on the window."""
    try:
        if not (text := text or pasted_text()).strip():
            raise GameError("the clipboard holds no text")
        record = read_board(text)
    except GameError as error:
        raise GameError(f"Cannot paste a board: {error}.") from error
    show_record(play, record)


def copy_board(play: PlayScreen) -> None:
    copy_text(registry.dump("-", play.session.record).decode())
    _confirm_board(play, "The board is copied.")


def copy_position(play: PlayScreen) -> None:
    play.pause(False)  # or the board could be studied with the clock stopped
    copy_text(write_position(play.board.position()))
    play.say("The position is copied.")


def save_board(play: PlayScreen) -> None:
    def encode(name: str) -> bytes:
        return registry.dump(name, play.session.record)

    _save(play, "Board", (".txt", ".mbf"), encode, lambda done: _confirm_board(play, done))


def save_position(play: PlayScreen) -> None:
    play.pause(False)
    _save(play, "Position", (".mine",), lambda _: write_position(play.board.position()).encode(), play.say)


def save_replay(play: PlayScreen, record: Record) -> None:
    extensions = registry.WRITABLE_REPLAY_EXTENSIONS
    _save(
        play, "Replay", extensions, lambda name: registry.dump(name, record), (play.stage.visitor or play).say
    )


def _save(
    play: PlayScreen,
    what: str,
    extensions: Sequence[str],
    encode: Callable[[str], bytes],
    tell: Callable[[str], None],
) -> None:
    def write(path: Path) -> None:
        try:
            write_file(path, encode(path.name))
        except GameError as error:
            raise GameError(f"{path.name}: {error}.") from error
        tell(f"Saved {path.name}.")

    name = f"{what.lower()}-{datetime.now():%Y%m%d-%H%M%S}{extensions[0]}"
    play.stage.open(FileDialog(play.stage, f"Save {what}", extensions, write, name))


def _confirm_board(play: PlayScreen, done: str) -> None:
    was_ranked = play.session.ranked
    play.keeper.note_aid()
    play.say(done + GIVES_MINES_AWAY * (was_ranked and not play.session.ranked))
