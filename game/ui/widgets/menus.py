"""The menu bar, and the menu that is open below it."""

from collections.abc import Callable, Sequence

import pygame

from ..command import Command, Menu, letter, plain, shown
from ..geometry import Size
from ..shapes import clipped, draw_symbol
from ..system.input import LEFT, Input, InputKind
from ..theme import Theme
from .popup import Popup, draw_label
from .widget import Widget


class MenuTitle(Widget):
    role = "menu item"

    def __init__(self, menu: Menu) -> None:
        self.menu, self.name = menu, plain(menu.label)
        self._widths: dict[Theme, int] = {}  # which every click's frame asks for

    def wanted_width(self, theme: Theme) -> int:
        if theme not in self._widths:
            self._widths[theme] = theme.font.width(shown(self.menu.label)) + theme.px(14)
        return self._widths[theme]

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        colors = self.theme.colors
        if focused:
            self.theme.selection(surface, self.rect, colors.accent)
        draw_label(surface, self, self.menu.label, colors.on_accent if focused else colors.text, 7)


class Alert(Widget):
    """A mark at the end of the bar, which stays for as long as something is wrong."""

    role = "status"

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, color, (right, middle) = self.theme, self.theme.colors.warning, self.rect.midright
        side = theme.font.height
        draw_symbol(surface, "warning", color, side, (right - side, middle))
        if theme.font.width(self.name) + 2 * side <= self.rect.width:
            theme.font.draw(surface, self.name, color, midright=(right - side * 7 // 4, middle))


class MenuBar(Widget):
    role = "menu bar"

    def __init__(self, on_alert: Callable[[], None]) -> None:
        self.titles: list[MenuTitle] = []
        self.alert, self._on_alert = Alert(), on_alert
        self.popup: Popup | None = None
        self._opener: Widget | None = None  # the title or the button that it hangs from
        self._widest = 0  # that the window can become

    def show(self, menus: Sequence[Menu]) -> None:
        self._open(None)
        self.titles = [MenuTitle(menu) for menu in menus]
        self.children = [*self.titles, self.alert]

    def drop(self, menu: Menu, button: Widget, by_key: bool) -> None:
        """Open a menu that belongs to a button of the screen."""
        self._open(None)
        self.popup, self._opener = Popup(menu, by_key), button
        self.children = [*self.children, self.popup]

    def show_alert(self, text: str) -> bool:
        """Return whether that is a change."""
        changed, self.alert.name = text != self.alert.name, text
        return changed

    def commands(self) -> list[Command]:
        return [command for title in self.titles for command in title.menu.commands()]

    def run(self, command: Command | None, *arguments: str) -> None:
        if command and command.enabled():
            self._open(None)
            command.action(*arguments)

    def command_of_id(self, command_id: str) -> Command | None:
        return next((command for command in self.commands() if command.id == command_id), None)

    def command_of_key(self, key: str) -> Command | None:
        return next((command for command in self.commands() if key in command.keys), None) if key else None

    def run_shortcut(self, key: str) -> bool:
        command = self.command_of_key(key)
        self.run(command)
        return command is not None

    def wanted_width(self, theme: Theme) -> int:
        return sum(title.wanted_width(theme) for title in self.titles)

    def needed_size(self, theme: Theme, widest: int) -> Size:
        """The window size that shows the open menu whole, with its submenu beside it if there is room."""
        popups = (self.popup, self.popup.innermost) if self.popup else ()
        sizes = [popup.measure(theme, 0) for popup in popups] or [(0, -theme.row_height)]
        self._widest, width = widest, max(width for width, _ in sizes)
        submenu = self.popup.submenu if self.popup else None
        if submenu and (beside := self._right_edge_of(submenu)) <= widest:
            width = beside
        return width, theme.row_height + max(height for _, height in sizes)

    def _right_edge_of(self, submenu: Popup) -> int:
        assert self.popup and self._opener
        return self._opener.rect.left + sum(each.measure(self.theme, 0)[0] for each in (self.popup, submenu))

    def arrange(self, theme: Theme, left: int, window: pygame.Rect) -> None:
        self.place(theme, window.move_to(height=theme.row_height))
        self._below = window.move_to(y=self.rect.bottom, height=window.height - self.rect.height)
        for title in self.titles:
            title.place(theme, self.rect.move_to(x=left, width=title.wanted_width(theme)))
            left = title.rect.right
        self.alert.place(theme, self.rect.move_to(x=left, width=self.rect.right - left))
        self.spare = self.alert.rect.move_to(
            width=self.alert.rect.width - 2 * theme.row_height * bool(self.alert.name)
        )
        if self.popup and self._opener:
            self.popup.arrange(theme, self._opener.rect.bottomleft, self._below)

    def draw(self, surface: pygame.Surface, focused: bool = False) -> None:
        for title in self.titles:
            title.draw(surface, bool(title.children))
        if self.alert.name:
            self.alert.draw(surface, False)
        if self.popup:
            with clipped(surface, self._below):
                self.popup.draw(surface, True)

    def handle(self, event: Input) -> bool:
        """While a menu is open it takes every event."""
        was_open = self.popup is not None
        if event.kind is InputKind.KEY:
            self._handle_key(event.key)
        elif event.kind is InputKind.CANCEL:
            self._open(None)
        elif event.kind is InputKind.WHEEL and self.popup:
            self.popup.innermost.move_selection(event.delta[1])
        elif event.presses(LEFT) and self.alert.rect.collidepoint(event.pos) and not was_open:
            self._on_alert()
        elif was_open or event.presses(LEFT):
            self._handle_pointer(event)
        return was_open or self.popup is not None

    def _handle_key(self, key: str) -> None:
        popup, titles = self.popup, {f"Alt+{letter(title.menu.label)}": title for title in self.titles}
        if popup and (item := popup.innermost.item_of_letter(key.removeprefix("Alt+"))):
            popup.innermost.select(item)
            self._choose(popup.innermost, by_key=True)
        elif key in titles or (key == "F10" and not popup):
            self._open(titles.get(key, self.titles[0]), by_key=True)
        elif popup:
            self._handle_key_in(popup, key)

    def _handle_key_in(self, popup: Popup, key: str) -> None:
        inner = popup.innermost
        if popup.submenu and key in ("Escape", "Left"):
            popup.close_submenu()
        elif key in ("Escape", "F10"):
            self._open(None)
        elif key == "Right" and inner.open_submenu(by_key=True):
            pass
        elif key in ("Left", "Right"):
            place = next((place for place, title in enumerate(self.titles) if title.children), -1)
            self._open(self.titles[(place + (1 if key == "Right" else -1)) % len(self.titles)], by_key=True)
        elif key in ("Up", "Down"):
            inner.move_selection(1 if key == "Down" else -1)
        elif key in ("Home", "End"):
            inner.select(inner.children[0 if key == "Home" else -1])
        elif key in ("Enter", "Space"):
            self._choose(inner, by_key=True)
        elif len(key) > 1:  # a bare letter that misses is no shortcut
            self.run_shortcut(key)

    def _handle_pointer(self, event: Input) -> None:
        title = next((title for title in self.titles if title.rect.collidepoint(event.pos)), None)
        popups = (
            (self.popup.innermost, self.popup) if self.popup and not self.rect.collidepoint(event.pos) else ()
        )
        popup = next((each for each in popups if each.rect.collidepoint(event.pos)), None)
        if event.kind is InputKind.PRESS and not popup:
            self._open(None if title and title.children else title)
        elif event.kind is InputKind.MOTION and title and not title.children:
            self._open(title)
        elif popup:
            self._point_in(popup, event)
        elif self.popup and event.kind is InputKind.MOTION:
            self.popup.innermost.select(None)

    def _point_in(self, popup: Popup, event: Input) -> None:
        # On its way to a submenu the pointer crosses other items, which must not close it.
        if popup.submenu and event.kind is InputKind.MOTION and 2 * event.delta[0] > abs(event.delta[1]):
            return
        popup.select(item := popup.item_at(event.pos))
        entry = item.entry if item else None
        if event.kind is InputKind.RELEASE:
            self._choose(popup, by_key=False)
        elif isinstance(entry, Menu) and self._right_edge_of(Popup(entry, False)) <= self._widest:
            popup.open_submenu(by_key=False)

    def _choose(self, popup: Popup, by_key: bool) -> None:
        if popup.selected and isinstance(popup.selected.entry, Command):
            self.run(popup.selected.entry)
        else:
            popup.open_submenu(by_key)

    def _open(self, opened: MenuTitle | None, by_key: bool = False) -> None:
        self.popup, self._opener = Popup(opened.menu, by_key) if opened else None, opened
        self.children = [*self.titles, self.alert]
        for title in self.titles:
            title.children = [self.popup] if self.popup and title is opened else []
