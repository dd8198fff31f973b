"""Boards, positions and replays in and out: files, drops and the clipboard."""

import os
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from ..core.errors import GameError
from ..core.record import Origin, Record
from ..formats import registry
from ..formats.boards.text import read_board, write_position
from ..formats.files import read_file, write_file
from ..screens.dialogs.files import FileDialog
from ..screens.replay.screen import ReplayScreen
from ..screens.services import Services
from ..screens.shell import Shell
from ..screens.switcher import Switcher
from ..ui.system.clipboard import copy_text, pasted_text

GIVES_MINES_AWAY = "It shows the mines, so this game is now unranked."


class FileCommands:
    def __init__(self, shell: Shell, services: Services, screens: Switcher) -> None:
        self._shell, self._services, self._screens, self._play = shell, services, screens, screens.play

    def show(self, record: Record) -> None:
        """Watch a replay, or play a board. Either way the game so far waits."""
        if record.origin is Origin.REPLAY:
            self._screens.show(ReplayScreen(self._shell, self._services, record))
        else:
            self._screens.show_game().begin(record, abandon=False)

    def open(self, path: Path) -> None:
        try:
            if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # noqa: PTH110
                raise GameError("it is not an ordinary file")  # reading a pipe could freeze the window
            record = registry.load(path.name, read_file(path))
        except GameError as error:
            raise GameError(f"{path.name}: {error}.") from error
        self.show(record)

    def choose(self) -> None:
        self._ask("Open a Board or Replay", registry.BOARD_EXTENSIONS + registry.REPLAY_EXTENSIONS, self.open)

    def paste(self, text: str | None = None) -> None:
        """From the clipboard, unless the text was dropped on the window."""
        try:
            if not (text := text or pasted_text()).strip():
                raise GameError("the clipboard holds no text")
            record = read_board(text)
        except GameError as error:
            raise GameError(f"Cannot paste a board: {error}.") from error
        self.show(record)

    def copy_board(self) -> None:
        copy_text(registry.dump("-", self._play.session.record).decode())
        self._confirm_board("The board is copied.")

    def copy_position(self) -> None:
        self._play.pause(False)  # or the board could be studied with the clock stopped
        copy_text(write_position(self._play.board.position()))
        self._play.say("The position is copied.")

    def save_board(self) -> None:
        encode = partial(registry.dump, record=self._play.session.record)
        self._save("Save Board", "board", (".txt", ".mbf"), encode, self._confirm_board)

    def save_position(self) -> None:
        self._play.pause(False)
        data = write_position(self._play.board.position()).encode()
        self._save("Save Position", "position", (".mine",), lambda _: data, self._play.say)

    def save_replay(self, record: Record) -> None:
        encode, say = partial(registry.dump, record=record), self._screens.current.say
        self._save("Save Replay", "replay", registry.WRITABLE_REPLAY_EXTENSIONS, encode, say)

    def _save(
        self,
        title: str,
        stem: str,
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

        self._ask(title, extensions, write, f"{stem}-{datetime.now():%Y%m%d-%H%M%S}{extensions[0]}")

    def _ask(
        self, title: str, extensions: Sequence[str], use: Callable[[Path], None], name: str = ""
    ) -> None:
        self._shell.open(FileDialog(self._services.settings, self._shell.open, title, extensions, use, name))

    def _confirm_board(self, done: str) -> None:
        session, was_ranked = self._play.session, self._play.session.ranked
        session.note_aid(self._services.now)
        self._play.say(f"{done} {GIVES_MINES_AWAY}" if was_ranked and not session.ranked else done)
