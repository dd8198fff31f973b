"""The View submenu, which every screen has."""

from functools import partial

from ..storage.settings import Settings
from ..ui.command import SEPARATOR, Command, Menu
from .board_screen import BoardScreen
from .screen import Screen
from .shell import Shell


def toggle(settings: Settings, name: str, label: str) -> Command:
    is_on = partial(getattr, settings, name)
    return Command(name, label, lambda: settings.change(name, not is_on()), checked=is_on)


def view_menu(shell: Shell, settings: Settings, screen: Screen, *more: Command | None) -> Menu:
    window, fit = shell.window, partial(settings.change, "square_size", 0)
    zooming = []
    if isinstance(screen, BoardScreen):
        zooming = [
            Command("zoom_in", "Zoom &In", partial(screen.zoom, 1), ["Ctrl++"]),
            Command("zoom_out", "Zoom &Out", partial(screen.zoom, -1), ["Ctrl+-"]),
            Command("fit", "Fit to &Window", fit, ["Ctrl+0"], checked=lambda: not settings.square_size),
        ]
    return Menu(
        "&View",
        *zooming,
        Command(
            "full_screen",
            "&Full Screen",
            window.toggle_full_screen,
            ["F11"],
            checked=lambda: window.full_screen,
        ),
        SEPARATOR,
        toggle(settings, "dark", "&Dark Look"),
        *more,
    )
