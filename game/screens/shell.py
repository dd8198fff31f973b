"""What screens share that is seen or heard: the window, its look and sound, the notice and the dialogs."""

from functools import cached_property

from ..core.rules import Level
from ..storage.settings import Settings
from ..ui.sprites import SQUARE_SIZES
from ..ui.system.audio import Audio
from ..ui.system.window import Window
from ..ui.theme import Theme, make_theme
from ..ui.widgets.dialog import Dialog
from .notice import Notice


class Shell:
    def __init__(self, window: Window, settings: Settings) -> None:
        self.window = window
        self.audio = Audio()
        self.notice = Notice()
        self.quitting = False
        self._settings = settings
        self._dialogs: list[Dialog] = []
        self._requests: list[str] = []
        self._sound_was_on: bool | None = None

    @property
    def theme(self) -> Theme:
        settings = self._settings
        look = "mono" if not settings.color else "dark" if settings.dark else "classic"
        return make_theme(look, settings.colour_blind, self.window.scale)

    @property
    def square_size(self) -> int:
        return _largest_sheet(self._settings.square_size or self.comfortable_size)

    @cached_property
    def comfortable_size(self) -> int:
        """The largest square size at which Expert fits the screen without looming."""
        (width, height), (rows, columns, _), px = self.window.limit, Level.EXPERT.value, self.theme.px
        return _largest_sheet(min(px(32), width / (columns + 1.5), (height - px(110)) / (rows + 4.2)))

    def follow_sound_setting(self) -> None:
        """Open the audio device when sound is first wanted. Turning it on gives a sample."""
        was_on, self._sound_was_on = self._sound_was_on, self._settings.sound
        if self._settings.sound and not was_on:
            if not self.audio.open():
                self.notice.add("There is no audio device, so the game stays silent.")
            elif was_on is not None:
                self.play_sound("flag")

    def play_sound(self, name: str) -> None:
        if self._settings.sound:
            self.audio.play(name, self._settings.volume)

    @property
    def dialogs(self) -> list[Dialog]:
        """Those that are open, with the one in front last."""
        return [dialog for dialog in self._dialogs if not dialog.closed]

    def open(self, dialog: Dialog) -> None:
        self._dialogs.append(dialog)

    def close_dialogs(self) -> None:
        for dialog in self.dialogs:
            dialog.close()

    def free_closed_dialogs(self) -> None:
        """A dialog and its buttons refer to each other, and would keep alive the game that it was about."""
        for dialog in [dialog for dialog in self._dialogs if dialog.closed]:
            self._dialogs.remove(dialog)
            vars(dialog).clear()

    def request(self, command_id: str) -> None:
        """Have a command run once the event in hand is dealt with. A link or button then holds no screen."""
        self._requests.append(command_id)

    def take_requests(self) -> list[str]:
        requests, self._requests = self._requests, []
        return requests

    def quit(self) -> None:
        self.quitting = True


def _largest_sheet(most: float) -> int:
    return max((size for size in SQUARE_SIZES if size <= most), default=SQUARE_SIZES[0])
