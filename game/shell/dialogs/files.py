"""Choosing a file to open or a name to save under. Typing a folder's path and Enter goes there."""

import ctypes
import os
import stat
import string
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from ...core.errors import GameError, reason
from ...core.text import tr, tr_in
from ...storage.settings import Settings
from ...ui.system.input import Input
from ...ui.widgets.controls import Button, Choice, Label
from ...ui.widgets.dialog import Dialog, OpenDialog
from ...ui.widgets.layout import Row
from ...ui.widgets.table import Field, Table
from ...ui.widgets.text_field import TextField
from .common import ConfirmDialog

PARENT = "../"
LONGEST_SHOWN_FOLDER = 48


class FileDialog(Dialog):
    def __init__(
        self,
        settings: Settings,
        open_dialog: OpenDialog,
        title: str,
        extensions: Sequence[str],
        use: Callable[[Path], object],
        name: str = "",
        *,
        folders: bool = False,
    ) -> None:
        """With a `name` to offer it saves, and without one it opens: a file or, with `folders`, either."""
        self._settings, self._open_dialog = settings, open_dialog
        self._extensions, self._use, self._saving = tuple(extensions), use, bool(name)
        self.names: list[str] = []  # a folder's name ends in a slash
        self._where = Label()
        self.table = Table(tr("Files"), [Field("", names=True)], lambda index: [self.names[index]], lines=10)
        self.table.on_select, self.table.on_open = self._take_selected_name, self._open_selected
        self.field = TextField(tr_in("of a file", "Name"), name)
        self._extension = Choice(
            tr("Format"), {each: each for each in extensions}, extensions[0], lambda _: self._retype()
        )
        formats = [self._extension] if self._saving else []
        buttons = [
            Button(tr("Save") if self._saving else tr("Open"), self._accept),
            Button(tr("Cancel"), self.close),
        ]
        if folders:
            buttons.insert(1, Button(tr("Whole Folder"), self._choose_folder))
        super().__init__(
            title, [self._where, self.table, Row(Label(tr("Name:")), self.field, *formats)], buttons, 400
        )
        self.form.focus = self.field
        self.folder = Path()
        for folder in (settings.last_folder, "~", os.curdir):
            if folder and os.path.isdir(start := os.path.expanduser(folder)):  # noqa: PTH111, PTH112
                self._enter(Path(start))
                break

    def handle_key(self, event: Input) -> bool:
        if event.key in ("Up", "Down", "PageUp", "PageDown") and self.form.focus is self.field:
            self.form.focus = self.table
        if event.key == "Alt+Up" or (event.key == "Backspace" and self.form.focus is self.table):
            self._enter(self.folder.parent)
            return True
        return super().handle_key(event)

    def _enter(self, folder: Path) -> None:
        try:
            folder = folder.resolve()
            with os.scandir(folder) as entries:
                names = [_listed_name(entry) for entry in entries if not _is_hidden(entry)]
        except (OSError, RuntimeError) as error:
            self.warn(tr("Cannot open that folder: {cause}.", cause=reason(error)))
            return
        shown = [name for name in names if name.endswith("/") or name.lower().endswith(self._extensions)]
        shown.sort(key=lambda name: (not name.endswith("/"), name.casefold()))
        drives = [name for name in _drives() if Path(name) != folder] if folder == folder.parent else []
        self.names = [PARENT, *drives, *shown]
        self.folder, where = folder, str(folder)
        self._where.name = "…" * (len(where) > LONGEST_SHOWN_FOLDER) + where[-LONGEST_SHOWN_FOLDER:]
        self.warn("")
        self.table.fill(len(self.names))

    def _take_selected_name(self) -> None:
        if not (name := self.names[self.table.selected]).endswith("/"):
            self.field.set(name)
        elif not self._saving:
            self.field.set("")

    def _open_selected(self) -> None:
        self._choose(self.names[self.table.selected])

    def _retype(self) -> None:
        stem, dot, ending = self.field.text.rpartition(".")
        known = (dot + ending).lower() in self._extensions
        self.field.set((stem if known else self.field.text) + self._extension.value)

    @property
    def _typed(self) -> str:
        """Without the quotation marks that Explorer's Copy as Path, or a terminal, puts around a path."""
        text = self.field.text.strip()
        quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "\"'"
        return text[1:-1] if quoted and not os.path.lexists(self.folder / text) else text

    def _path_of(self, name: str) -> Path:
        path = Path(name if name in self.names else os.path.expanduser(name))  # noqa: PTH111
        # To Windows a bare "D:" is wherever the program last was on that drive.
        return Path(path, "/") if path.drive and not path.name else self.folder / path

    def _accept(self) -> None:
        if name := self._typed:
            self._choose(name)
        elif self.table.selected:
            self._open_selected()
        else:
            self.warn(tr("Type a name, or choose one from the list."))

    def _choose_folder(self) -> None:
        """The one that is typed or selected, or else the one that is shown."""
        for name in (self._typed, self.names[self.table.selected]):
            if name not in ("", PARENT) and os.path.isdir(self._path_of(name)):  # noqa: PTH112
                self._finish(self._path_of(name))
                return
        self._finish(self.folder)

    def _choose(self, name: str) -> None:
        # The os.path functions answer False for a name that is too long or not allowed, where Path's raise.
        path, typed = self._path_of(name), self._typed
        if os.path.isdir(path) or not path.name:  # noqa: PTH112 (a drive with no disk has no name either)
            self._enter(path)
            if name == typed:
                self.field.set("")
            return
        if self._saving and not path.name.lower().endswith(self._extensions):
            path = path.parent / (path.name + self._extension.value)
        if self._saving and os.path.lexists(path):
            question = tr("{name} already exists. Replace it?", name=path.name)
            self._open_dialog(ConfirmDialog(question, tr("Replace"), lambda: self._finish(path)))
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        try:
            self._use(path)
        except GameError as error:
            self.warn(str(error))
        else:
            self._settings.change("last_folder", str(path.parent))
            self.close()


def _drives() -> list[str]:
    """Windows has no folder above its drives, so the top of each lists the others. None is touched."""
    if sys.platform != "win32":
        return []
    present = ctypes.windll.kernel32.GetLogicalDrives()
    return [f"{letter}:/" for bit, letter in enumerate(string.ascii_uppercase) if present >> bit & 1]


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    if (
        sys.platform == "win32"
        and entry.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN
    ):
        return True
    return entry.name.startswith(".")


def _listed_name(entry: os.DirEntry[str]) -> str:
    return entry.name + "/" * os.path.isdir(entry)  # noqa: PTH112
