"""Boards, positions and replays in and out: files, drops and the clipboard."""

import os
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from ..core.errors import GameError
from ..core.playback import Playback
from ..core.position import Draft
from ..core.progress import Report, unreported
from ..core.record import Record
from ..core.session import Session
from ..features.importing.actions import ImportCommands
from ..features.importing.sources import is_for_importing
from ..features.replay.screen import ReplayScreen
from ..features.study.actions import StudyCommands, studied_position
from ..formats import registry
from ..formats.boards.text import write_position
from ..formats.files import MAX_BYTES, TOO_LARGE
from ..shell import opening as loading
from ..shell.background import SMALL_BOARD, SMALL_FILE, Background
from ..shell.dialogs.files import FileDialog
from ..shell.services import Services
from ..shell.shell import Shell
from ..shell.switcher import Switcher
from ..storage.one_game.seen import note_seen
from ..ui.command import Command, Menu
from ..ui.system.clipboard import clipboard_driver, copy_text, pasted_text

BOARD_UNRANKS = "A board shows where the mines are, so this game will be unranked."
POSITION_UNRANKS = "A solver could finish this position for you, so this game will be unranked."
NOW_AIDED = "This game now counts as played with help."
OPENED_EXTENSIONS = (
    *registry.BOARD_EXTENSIONS,
    *registry.REPLAY_EXTENSIONS,
    registry.POSITION_EXTENSION,
    *registry.PICTURE_EXTENSIONS,
)
SHORT_REPLAY = 10_000  # moves and pointer events


class FileCommands:
    def __init__(self, shell: Shell, services: Services, screens: Switcher) -> None:
        self._shell, self._services, self._screens, self._play = shell, services, screens, screens.play
        self._background = Background(shell, services.worker)
        self._imports = ImportCommands(shell, services, screens)

    @property
    def study(self) -> StudyCommands:
        return StudyCommands(self._shell, self._services, self._screens, self._study_items())

    def show(self, loaded: Session | Playback | Draft) -> None:
        """Study a position, watch a replay, or play a board. The game so far waits."""
        if isinstance(loaded, Draft):
            self.study.open(loaded)
        elif isinstance(loaded, Playback):
            self._screens.show(ReplayScreen(self._shell, self._services, loaded))
        else:
            self._screens.show_game().begin(loaded, abandon=False)

    def take_dropped(self, paths: Sequence[Path]) -> None:
        if len(paths) == 1:
            self.open(paths[0])
        else:
            self._imports.start(paths)

    def open(self, path: Path, mines: int | None = None) -> None:
        self._refuse_own_file(path)
        if is_for_importing(path):
            self._imports.start([path])
            return
        # The os.path functions answer False for a name that is too long or not allowed, where Path's raise.
        exists = os.path.exists(path)  # noqa: PTH110
        if exists and not path.is_file():  # reading a pipe could wait for ever
            raise GameError(f"{path.name}: it is not an ordinary file.")
        size = path.stat().st_size if exists else 0
        short = not SMALL_FILE < size <= MAX_BYTES  # one over the limit is refused unread
        short &= path.suffix.lower() not in registry.PICTURE_EXTENSIONS  # whose reading reports no progress
        self._background.run(
            "Opening", partial(loading.from_file, path.absolute(), mines=mines), self.show, may_be_short=short
        )

    def open_record(self, record: Record) -> None:
        short = record.rules.squares <= SMALL_BOARD
        self._background.run("Opening", partial(loading.from_record, record), self.show, may_be_short=short)

    def choose(self) -> None:
        self._ask("Open a Board or Replay", OPENED_EXTENSIONS, self.open)

    def paste(self, text: str | None = None) -> None:
        """Text, or else a screenshot, from the clipboard, unless the text was dropped on the window."""
        if not (text := text or pasted_text()) or text.isspace():
            picture = partial(loading.from_clipboard_picture, clipboard_driver())
            self._background.run("Opening", picture, self.show, may_be_short=False)
            return
        if len(text) > MAX_BYTES:
            raise GameError(f"Cannot paste a board: {TOO_LARGE}.")
        if path := _named_file(text):
            self.open(path)
            return
        work = partial(loading.from_text, text)
        self._background.run("Opening", work, self.show, may_be_short=len(text) <= SMALL_BOARD)

    def copy_board(self) -> None:
        def copy() -> None:
            copy_text(registry.dump("-", self._play.session.record).decode())
            self._board_is_out("The board is copied.")

        self._play.ask_before_aid("Copy", copy, BOARD_UNRANKS)

    def copy_position(self) -> None:
        def copy() -> None:
            copy_text(write_position(self._play.board.position()))
            self._note_aid("The position is copied.")

        self._play.ask_before_aid("Copy", copy, POSITION_UNRANKS)

    def save_board(self) -> None:
        encode = partial(loading.encode_record, self._play.session.record.snapshot())
        save = partial(self._save, "Save Board", "board", (".txt", ".mbf"), encode, self._board_is_out)
        self._play.ask_before_aid("Save", save, BOARD_UNRANKS)

    def save_position(self) -> None:
        encode = partial(loading.encode_text, write_position(self._play.board.position()))
        save = partial(self._save, "Save Position", "position", (".mine",), encode, self._note_aid)
        self._play.ask_before_aid("Save", save, POSITION_UNRANKS)

    def save_replay(self, record: Record) -> None:
        encode, say = partial(loading.encode_record, record.snapshot()), self._screens.current.tell
        short = (
            record.rules.squares <= SMALL_BOARD and len(record.track) + len(record.entries) <= SHORT_REPLAY
        )
        self._save("Save Replay", "replay", registry.WRITABLE_REPLAY_EXTENSIONS, encode, say, short)

    def _study_items(self) -> list[Command | Menu]:
        def copy() -> None:
            copy_text(write_position(studied_position(self._services)))
            self._screens.current.tell("The position is copied.")

        def save() -> None:
            encode = partial(loading.encode_text, write_position(studied_position(self._services)))
            self._save("Save Position", "position", (".mine",), encode, self._screens.current.tell)

        return [
            Menu(
                "&File",
                Command("open", "&Open…", self.choose, ["Ctrl+O"]),
                Command("save_position", "&Save Position…", save, ["Ctrl+S"]),
                Command("copy_position", "&Copy Position", copy, ["Ctrl+C", "Ctrl+Shift+C"]),
                Command("paste", "&Paste", self.paste, ["Ctrl+V"]),
            )
        ]

    def _save(
        self,
        title: str,
        stem: str,
        extensions: Sequence[str],
        encode: Callable[[str, Report], bytes],
        tell: Callable[[str], None],
        short: bool = True,
    ) -> None:
        def write(path: Path) -> None:
            self._refuse_own_file(path)
            work = partial(loading.to_file, path, encode)
            if short:  # and so never canceled after the file is written but before that counts as an aid
                work(unreported)
                tell(f"Saved {path.name}.")
            else:
                self._background.run(
                    "Saving", work, lambda _: tell(f"Saved {path.name}."), may_be_short=False
                )

        self._ask(title, extensions, write, f"{stem}-{datetime.now():%Y%m%d-%H%M%S}{extensions[0]}")

    def _ask(
        self, title: str, extensions: Sequence[str], use: Callable[[Path], None], name: str = ""
    ) -> None:
        self._shell.open(FileDialog(self._services.settings, self._shell.open, title, extensions, use, name))

    def _refuse_own_file(self, path: Path) -> None:
        if self._services.database.owns(path):
            raise GameError(f"{path.name} is where this game keeps your history. It is not a board.")

    def _board_is_out(self, done: str) -> None:
        if (layout := self._play.session.record.layout) is not None:
            note_seen(self._services.database, layout)
        self._note_aid(done)

    def _note_aid(self, done: str) -> None:
        session, was_aided = self._play.session, self._play.session.aided
        if session.record.layout is not None:  # before the deal there is nothing to give away
            session.note_aid(self._services.now)
        self._play.say(f"{done} {NOW_AIDED}" if session.aided and not was_aided else done)


def _named_file(text: str) -> Path | None:
    """A file manager copies a file as its path or as its address."""
    name = text.strip().strip('"')
    before_path = "file:///" if os.name == "nt" else "file://"  # there the drive follows the third slash
    path = Path(unquote(name.removeprefix(before_path)) if name.startswith("file:///") else name)
    return (
        path if "\n" not in name and path.is_absolute() and path.suffix.lower() in OPENED_EXTENSIONS else None
    )
