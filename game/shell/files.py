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
from ..core.text import tr
from ..formats import registry
from ..formats.files import MAX_BYTES, TOO_LARGE
from ..ui.command import Command
from ..ui.system.clipboard import clipboard_driver, pasted_text
from . import loading
from .background import OPENING, SMALL_BOARD, SMALL_FILE, in_background
from .dialogs.files import FileDialog
from .feature import FileKind
from .shell import Shell

NO_VIEWER = tr("This copy of the game cannot show that kind of file.")
_SAVE_TITLES = {"board": tr("Save Board"), "position": tr("Save Position"), "replay": tr("Save Replay")}


def file_kinds(shell: Shell) -> list[FileKind]:
    return [kind for feature in shell.services.features for kind in feature.file_kinds]


def open_command(shell: Shell) -> Command:
    def choose() -> None:
        ask_for_file(
            shell, tr("Open a Board or Replay"), _extensions(shell), lambda path: open_paths(shell, [path])
        )

    return Command("open", tr("&Open…"), choose, ["Ctrl+O"])


def show(shell: Shell, loaded: loading.Loaded) -> None:
    kind = "position" if isinstance(loaded, Draft) else "replay" if isinstance(loaded, Playback) else "board"
    if not (viewers := [each.shows[kind] for each in shell.services.features if kind in each.shows]):
        raise GameError(NO_VIEWER)
    viewers[0](shell, loaded)


def open_record(shell: Shell, record: Record | Draft) -> None:
    short = isinstance(record, Draft) or record.rules.squares <= SMALL_BOARD
    _open(shell, partial(loading.from_record, record), may_be_short=short)


def open_paths(shell: Shell, paths: Sequence[Path], mines: int | None = None) -> None:
    path, *others = paths
    if not others:
        _refuse_own_file(shell, path)
    if any(each.takes_paths and each.takes_paths(shell, paths) for each in shell.services.features):
        return
    # The os.path functions answer False for a name that is too long or not allowed, where Path's raise.
    exists, kinds = os.path.exists(path), file_kinds(shell)  # noqa: PTH110
    if others:
        raise GameError(tr("Open one file at a time."))
    if exists and not path.is_file():  # reading a pipe could wait for ever
        raise GameError(tr("{name}: it is not an ordinary file.", name=path.name))
    size = path.stat().st_size if exists else 0
    short = not SMALL_FILE < size <= MAX_BYTES  # one over the limit is refused unread
    short &= not any(path.suffix.lower() in kind.extensions for kind in kinds)  # which report no progress
    _open(shell, partial(loading.from_file, path.absolute(), kinds, mines), may_be_short=short)


def paste(shell: Shell, text: str = "") -> None:
    """From the clipboard, unless the text was dropped on the window."""
    text = text or pasted_text()
    if len(text) > MAX_BYTES:
        raise GameError(tr("Cannot paste a board: {cause}.", cause=TOO_LARGE))
    if (path := _named_file(text)) and path.suffix.lower() in _extensions(shell):
        open_paths(shell, [path])
        return
    text = "" if text.isspace() else text
    work = partial(loading.from_clipboard, text, file_kinds(shell), clipboard_driver())
    _open(shell, work, may_be_short=0 < len(text) <= SMALL_BOARD)


def save(
    shell: Shell,
    kind: str,
    extensions: Sequence[str],
    content: Record | str,
    tell: Callable[[str], None],
    *,
    short: bool = True,
    stem: str = "",
) -> None:
    """Ask where. `kind` is "board", "position" or "replay". Without a `stem`, the name has the date."""

    def write(path: Path) -> None:
        _refuse_own_file(shell, path)
        work, done = partial(loading.to_file, path, content), tr("Saved {name}.", name=path.name)
        if short:  # and so never canceled after the file is written but before that counts as an aid
            work(unreported)
            tell(done)
        else:
            in_background(shell, tr("Saving"), work, lambda _: tell(done), may_be_short=False)

    name = (stem or f"{kind}-{datetime.now():%Y%m%d-%H%M%S}") + extensions[0]
    ask_for_file(shell, _SAVE_TITLES[kind], extensions, write, name)


def ask_for_file(
    shell: Shell, title: str, extensions: Sequence[str], use: Callable[[Path], None], name: str = ""
) -> None:
    shell.open(FileDialog(shell.services.settings, shell.open, title, extensions, use, name))


def _open(shell: Shell, work: Callable[[Report], loading.Loaded], *, may_be_short: bool) -> None:
    in_background(shell, OPENING, work, partial(show, shell), may_be_short=may_be_short)


def _extensions(shell: Shell) -> list[str]:
    own = [*registry.BOARD_EXTENSIONS, *registry.REPLAY_EXTENSIONS, registry.POSITION_EXTENSION]
    return own + [extension for kind in file_kinds(shell) for extension in kind.extensions]


def _refuse_own_file(shell: Shell, path: Path) -> None:
    if shell.services.database.owns(path):
        raise GameError(
            tr("{name} is where this game keeps your history. It is not a board.", name=path.name)
        )


def _named_file(text: str) -> Path | None:
    """A file manager copies a file as its path or as its address."""
    name = text.strip().strip('"')
    before_path = "file:///" if os.name == "nt" else "file://"  # there the drive follows the third slash
    path = Path(unquote(name.removeprefix(before_path)) if name.startswith("file:///") else name)
    return path if "\n" not in name and path.is_absolute() else None
