"""What all screens and dialogs share: the window, the stored data, the time, and what is open."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ..core.rules import Level
from ..storage.database import Database
from ..storage.game_locks import GameLocks
from ..storage.settings import SQUARE_SIZES, load_settings, save_setting
from ..ui.system.audio import Audio
from ..ui.system.window import Window
from ..ui.theme import Theme
from ..ui.widgets.dialog import Dialog
from ..worker import Worker
from .notice import Notice

if TYPE_CHECKING:
    from .base import Screen


class Stage:
    def __init__(self, folder: Path) -> None:
        self.window = Window()
        self.database = Database(folder)
        self.claims = GameLocks(folder)
        self.settings = load_settings(self.database)
        self.audio = Audio()
        self.worker = Worker()
        self.now = 0  # in milliseconds, as the loop last told it
        self.visitor: Screen | None = None  # a replay, practice or the lesson, in front of the game
        self.dialogs: list[Dialog] = []
        self.notice = Notice()
        self.quitting = False
        self.restyle()

    @cached_property
    def random(self) -> "np.random.Generator":
        return np.random.default_rng()

    @property
    def square_size(self) -> int:
        return self.settings.square_size or self.comfortable_size

    @cached_property
    def comfortable_size(self) -> int:
        """The largest square size at which Expert fits the screen without looming."""
        (width, height), (rows, columns, _) = self.window.limit, Level.EXPERT.value
        most = min(self.theme.px(32), width / (columns + 1.5), (height - self.theme.px(110)) / (rows + 4.2))
        return max((size for size in SQUARE_SIZES if size <= most), default=SQUARE_SIZES[0])

    def change(self, name: str, value: object) -> None:
        """Change a setting and store it. Looks and sound follow at once."""
        if getattr(self.settings, name) == value:
            return
        setattr(self.settings, name, value)
        save_setting(self.database, name, value)
        self.restyle()
        if name == "sound" and self.open_audio():
            self.play_sound("flag")

    def restyle(self) -> None:
        look = "mono" if not self.settings.color else "dark" if self.settings.dark else "classic"
        self.theme = Theme(look, self.settings.colour_blind, self.window.scale)

    def open_audio(self) -> bool:
        if self.settings.sound and not self.audio.open():
            self.notice.add("There is no audio device, so the game stays silent.")
            return False
        return self.settings.sound

    def play_sound(self, name: str) -> None:
        if self.settings.sound:
            self.audio.play(name, self.settings.volume)

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def visit(self, screen: "Screen | None") -> None:
        """Show a screen in front of the game, or go back to the game. Dialogs have then done their job."""
        for dialog in self.dialogs:
            if not dialog.closed:
                dialog.close()
        if self.visitor:
            self.visitor.leave()
        self.visitor = screen

    def quit(self) -> None:
        self.quitting = True

    def close(self) -> None:
        self.window.close()
        self.worker.close()
        self.database.close()
        self.claims.release_all_but(None)
