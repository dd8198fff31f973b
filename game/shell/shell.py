"""What screens share that is seen or heard: the window, its look and sound, screens and dialogs."""

from collections.abc import Callable

from ..core.text import current_language, tr, translated
from ..lazy import at_first_use
from ..ui.languages import TITLE, speak
from ..ui.sprites import LARGEST_SQUARE, MODERN_LOOKS, SMALLEST_SQUARE
from ..ui.system.audio import PLAIN, Audio
from ..ui.system.window import Window
from ..ui.theme import Theme, make_theme
from ..ui.widgets.dialog import Dialog
from ..ui.widgets.menus import MenuBar
from .notice import Notice
from .screen import Switcher
from .services import Services

with at_first_use():
    from .dialogs import common

COMFORTABLE_SQUARE = 32


class Shell:
    def __init__(self, window: Window, services: Services) -> None:
        self.window, self.services = window, services
        self.screens = Switcher(self.close_dialogs)
        self.audio = Audio()
        self.notice = Notice()
        self.menu_bar = MenuBar(on_alert=self.notice.repeat_trouble)
        self.quitting = False
        self._settings = services.settings
        self._dialogs: list[Dialog] = []
        self._requests: list[str] = []
        self._sound_was_on: bool | None = None
        self._language_was: str | None = None
        self.follow_language_setting()

    @property
    def theme(self) -> Theme:
        settings = self._settings
        look = (("mono", "classic"), ("dark-mono", "dark"))[settings.dark][settings.color]
        if settings.modern and not settings.just_xp:
            look = MODERN_LOOKS[2 * settings.dark + (not settings.color)]
        scale = self.window.scale * settings.text_size / 100
        return make_theme(look, settings.color_blind, scale, current_language())

    @property
    def readable_size(self) -> int:
        """The size below which squares that follow the window stop shrinking, and the board scrolls."""
        return min(round(SMALLEST_SQUARE * self.window.scale), LARGEST_SQUARE)

    @property
    def usual_size(self) -> int:
        """The square size that the window is made for: the player's last, or else a comfortable one."""
        comfortable = min(round(COMFORTABLE_SQUARE * self.window.scale), LARGEST_SQUARE)
        return self._settings.square_size or self._settings.fitted_size or comfortable

    def follow_language_setting(self) -> None:
        was, self._language_was = self._language_was, self._settings.language
        if self._settings.language != was:
            if trouble := speak(self._settings.language):
                self.notice.add(trouble)
            self.window.native.title = translated(TITLE)

    def follow_sound_setting(self) -> None:
        """Open the audio device when sound is first wanted. Turning it on gives a sample."""
        was_on, self._sound_was_on = self._sound_was_on, self._settings.sound
        if self._settings.sound and not was_on:
            if not self.audio.open():
                self.notice.add(tr("There is no audio device, so the game stays silent."))
            elif was_on is not None:
                self.play_sound("flag")

    def play_sound(self, name: str) -> None:
        if self._settings.sound:
            self.audio.play(PLAIN.get(name, name) if self._settings.just_xp else name, self._settings.volume)

    @property
    def dialogs(self) -> list[Dialog]:
        """Those that are open, with the one in front last."""
        return [dialog for dialog in self._dialogs if dialog.is_open]

    @property
    def dialog(self) -> Dialog | None:
        """The one in front."""
        return next(reversed(self.dialogs), None)

    def open(self, dialog: Dialog) -> None:
        self._dialogs.append(dialog)

    def close_dialogs(self) -> None:
        for dialog in reversed(self.dialogs):
            dialog.close()

    def free_closed_dialogs(self) -> None:
        """A dialog and its buttons refer to each other, and would keep alive the game that it was about."""
        for dialog in [dialog for dialog in self._dialogs if not dialog.is_open]:
            self._dialogs.remove(dialog)
            vars(dialog).clear()

    def confirm(self, question: str, verb: str, action: Callable[[], object]) -> None:
        """Do it if the player agrees, or at once if there is no question."""
        if question:
            self.open(common.ConfirmDialog(question, verb, action))
        else:
            action()

    def request(self, command_id: str) -> None:
        """Have a command run once the event in hand is dealt with. A link or button then holds no screen."""
        self._requests.append(command_id)

    def take_requests(self) -> list[str]:
        requests, self._requests = self._requests, []
        return requests

    def quit(self) -> None:
        self.quitting = True
