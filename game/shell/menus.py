"""The menus, which feed the shortcuts, the links and Help too. Game and Help are on every screen."""

from collections.abc import Sequence
from functools import partial

from ..core.text import tr
from ..storage.settings import Settings
from ..ui.command import SEPARATOR, Command, Menu
from ..ui.sprites import LARGEST_SQUARE, SMALLEST_SQUARE
from .board_screen import BoardScreen
from .dialogs.help import USING_HELP, AboutDialog, HelpDialog
from .feature import Item
from .screen import Screen
from .shell import Shell


class Menus:
    def __init__(self, shell: Shell, classic: Sequence[Menu]) -> None:
        """`classic` is the Game menu, and those that stand after it on the game's own screen."""
        self._shell, self._classic = shell, classic
        self._help = self._help_menu()
        self._close = Command("close", tr("&Close"), shell.screens.close, ["Escape"])
        places = {place for feature in shell.services.features for place in feature.menus}
        every = Menu(
            "", *classic, self._help, self._close, *(Menu("", *offered(shell, each)) for each in places)
        )
        self.commands = {command.id: command for command in every.commands()}  # a screen's own are in the bar

    def of(self, screen: Screen) -> list[Menu]:
        if screen is self._shell.screens.home:
            return [*self._classic, self._help]
        own = screen.menu()
        own = Menu(own.label, *own.entries, SEPARATOR, view_menu(self._shell, screen), self._close)
        return [self._classic[0], own, self._help]

    def _help_menu(self) -> Menu:
        shell = self._shell

        def show_help(title: str = "", searching: bool = False) -> None:
            files = [feature.help for feature in shell.services.features if feature.help]
            shell.open(HelpDialog(self.of(shell.screens.current), files, title=title, searching=searching))

        return Menu(
            tr("&Help"),
            Command("help", tr("&Contents"), show_help, ["F1"]),
            Command("search_help", tr("&Search for Help on…"), partial(show_help, searching=True)),
            Command("using_help", tr("Using &Help"), partial(show_help, USING_HELP)),
            SEPARATOR,
            Command("about", tr("&About Minesweeper"), lambda: shell.open(AboutDialog())),
        )


def offered(shell: Shell, place: str) -> list[Command]:
    """What the features add at this place in a menu."""

    def bound(item: Item) -> Command:
        action, enabled = partial(item.action, shell), partial(item.enabled, shell)
        return Command(item.id, item.label, action, item.keys, enabled, listed=item.listed)

    return [bound(item) for feature in shell.services.features for item in feature.menus.get(place, ())]


def toggle(settings: Settings, name: str, label: str) -> Command:
    is_on = partial(getattr, settings, name)
    return Command(name, label, lambda: settings.change(name, not is_on()), checked=is_on)


def view_menu(shell: Shell, screen: Screen, *more: Command) -> Menu:
    window, settings, zooming = shell.window, shell.services.settings, []
    if isinstance(screen, BoardScreen):
        fit = partial(settings.change, "square_size", 0)
        zooming = [
            Command(
                "zoom_in",
                tr("Zoom &In"),
                partial(screen.zoom, 1),
                ["Ctrl++"],
                lambda: screen.square_size < LARGEST_SQUARE,
            ),
            Command(
                "zoom_out",
                tr("Zoom &Out"),
                partial(screen.zoom, -1),
                ["Ctrl+-"],
                lambda: screen.square_size > SMALLEST_SQUARE,
            ),
            Command("fit", tr("Fit to &Window"), fit, ["Ctrl+0"], checked=lambda: not settings.square_size),
        ]
    full = Command(
        "full_screen",
        tr("&Full Screen"),
        window.toggle_full_screen,
        ["F11"],
        checked=lambda: window.full_screen,
    )
    return Menu(tr("&View"), *zooming, full, SEPARATOR, *screen.views(), *more)
