"""The menu bar, and the menu that is open below it."""

from collections.abc import Callable, Sequence

import pygame

from ..command import Command, Menu, letter, plain
from ..geometry import Size
from ..shapes import clipped, draw_symbol
from ..system.input import LEFT, Input, InputKind, shown_key
from ..theme import Theme
from .widget import Widget

BORDER, SEPARATOR_HEIGHT = 3, 7


class MenuTitle(Widget):
    role = "menu item"

    def __init__(self, menu: Menu) -> None:
        self.menu, self.name = menu, plain(menu.label)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        colours = self.theme.colours
        if focused:
            surface.fill(colours.accent, self.rect)
        _draw_label(surface, self, self.menu.label, colours.on_accent if focused else colours.text, 7)


class MenuItem(Widget):
    role = "menu item"

    def __init__(self, command: Command, below_separator: bool) -> None:
        self.command, self.below_separator = command, below_separator
        self.name, self.shortcut = plain(command.label), shown_key(command.keys[0]) if command.keys else ""

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        self.enabled = bool(self.command.enabled())

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colours, rect = self.theme, self.theme.colours, self.rect
        ink = colours.text if self.enabled else colours.faint
        if self.below_separator:
            surface.fill(colours.rule, (rect.left, rect.top - theme.px(4), rect.width, theme.line))
        if focused:
            surface.fill(colours.accent if self.enabled else colours.sunken, rect)
            ink = colours.on_accent if self.enabled else ink
        if self.command.checked and self.command.checked():
            draw_symbol(surface, "tick", ink, theme.px(9), (rect.left + theme.px(10), rect.centery))
        _draw_label(surface, self, self.command.label, ink, 20)
        theme.font.draw(surface, self.shortcut, ink, midright=(rect.right - theme.gap, rect.centery))


class Popup(Widget):
    role = "menu"

    def __init__(self, title: MenuTitle, by_key: bool) -> None:
        items = title.menu.items
        self.title, self.name = title, title.name
        self.children: list[MenuItem] = [
            MenuItem(item, place > 0 and not items[place - 1]) for place, item in enumerate(items) if item
        ]
        self.selected = next((item for item in self.children if by_key and item.command.enabled()), None)

    def measure(self, theme: Theme, width: int) -> Size:
        widest = max(theme.font.width(item.name + item.shortcut) for item in self.children)
        gaps = sum(item.below_separator for item in self.children) * theme.px(SEPARATOR_HEIGHT)
        return widest + theme.px(56), len(self.children) * _item_height(theme) + gaps + 2 * theme.px(BORDER)

    def arrange(self, theme: Theme, bounds: pygame.Rect) -> None:
        (width, height), border, step = self.measure(theme, 0), theme.px(BORDER), _item_height(theme)
        left, tops, top = max(0, min(self.title.rect.left, bounds.right - width)), {}, bounds.top + border
        for item in self.children:
            tops[item] = top = top + theme.px(SEPARATOR_HEIGHT) * item.below_separator
            top += step
        # Where the window cannot grow, the menu slides up to keep the selected item and the next in view.
        lowest = min(tops[self.selected] + 2 * step, top) if self.selected else 0
        slide = max(0, lowest + border - bounds.bottom)
        self.place(theme, pygame.Rect(left, bounds.top - slide, width, height))
        for item, top in tops.items():
            item.place(theme, pygame.Rect(left + border, top - slide, width - 2 * border, step))

    def move_selection(self, by: int) -> None:
        place = self.children.index(self.selected) + by if self.selected else min(by, 0)
        self.selected = self.children[place % len(self.children)]

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        self.theme.box(surface, self.rect, self.theme.colours.paper, self.theme.colours.faint)
        for item in self.children:
            item.draw(surface, item is self.selected)


class Alert(Widget):
    """A mark at the end of the bar, which stays for as long as something is wrong."""

    role = "status"

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colour, (right, middle) = self.theme, self.theme.colours.warning, self.rect.midright
        side = theme.font.height
        draw_symbol(surface, "warning", colour, side, (right - side, middle))
        if theme.font.width(self.name) + 2 * side <= self.rect.width:
            theme.font.draw(surface, self.name, colour, midright=(right - side * 7 // 4, middle))


class MenuBar(Widget):
    role = "menu bar"

    def __init__(self, on_alert: Callable[[], None]) -> None:
        self.titles: list[MenuTitle] = []
        self.alert, self._on_alert = Alert(), on_alert
        self.popup: Popup | None = None

    def show(self, menus: Sequence[Menu]) -> None:
        self._open(None)
        self.titles = [MenuTitle(menu) for menu in menus]
        self.children = [*self.titles, self.alert]

    def show_alert(self, text: str) -> bool:
        """Return whether that is a change."""
        changed, self.alert.name = text != self.alert.name, text
        return changed

    def commands(self) -> list[Command]:
        return [command for title in self.titles for command in title.menu.commands()]

    def run(self, command: Command | None) -> None:
        if command and command.enabled():
            self._open(None)
            command.action()

    def run_by_id(self, command_id: str) -> None:
        self.run({command.id: command for command in self.commands()}[command_id])

    def run_shortcut(self, key: str) -> bool:
        command = next((command for command in self.commands() if key in command.keys), None) if key else None
        self.run(command)
        return command is not None

    def needed_size(self, theme: Theme) -> Size:
        """The window size that shows the open menu whole."""
        width, height = self.popup.measure(theme, 0) if self.popup else (0, -theme.row_height)
        return width, theme.row_height + height

    def arrange(self, theme: Theme, left: int, window: pygame.Rect) -> None:
        self.place(theme, window.move_to(height=theme.row_height))
        self._below = window.move_to(y=self.rect.bottom, height=window.height - self.rect.height)
        for title in self.titles:
            title.place(theme, self.rect.move_to(x=left, width=theme.font.width(title.name) + theme.px(14)))
            left = title.rect.right
        self.alert.place(theme, self.rect.move_to(x=left, width=self.rect.right - left))
        if self.popup:
            self.popup.arrange(theme, self._below)

    def draw(self, surface: pygame.Surface, focused: bool = False) -> None:
        surface.fill(self.theme.colours.chrome, self.rect)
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
            self.popup.move_selection(event.delta[1])
        elif event.presses(LEFT) and self.alert.rect.collidepoint(event.pos) and not was_open:
            self._on_alert()
        elif was_open or event.presses(LEFT):
            self._handle_pointer(event)
        return was_open or self.popup is not None

    def _handle_key(self, key: str) -> None:
        popup, titles = self.popup, {f"Alt+{letter(title.menu.label)}": title for title in self.titles}
        items = {letter(item.command.label): item for item in popup.children} if popup else {}
        if item := items.get(key.removeprefix("Alt+")):
            self.run(item.command)
        elif key in titles or (key == "F10" and not popup):
            self._open(titles.get(key, self.titles[0]), by_key=True)
        elif not popup:
            return
        elif key in ("Escape", "F10"):
            self._open(None)
        elif key in ("Left", "Right"):
            place = self.titles.index(popup.title) + (1 if key == "Right" else -1)
            self._open(self.titles[place % len(self.titles)], by_key=True)
        elif key in ("Up", "Down"):
            popup.move_selection(1 if key == "Down" else -1)
        elif key in ("Home", "End"):
            popup.selected = popup.children[0 if key == "Home" else -1]
        elif key in ("Enter", "Space"):
            self.run(popup.selected.command if popup.selected else None)
        elif len(key) > 1:  # a bare letter that misses is no shortcut
            self.run_shortcut(key)

    def _handle_pointer(self, event: Input) -> None:
        title = next((title for title in self.titles if title.rect.collidepoint(event.pos)), None)
        popup = self.popup if self.popup and not self.rect.collidepoint(event.pos) else None
        item = (
            next((item for item in popup.children if item.rect.collidepoint(event.pos)), None)
            if popup
            else None
        )
        if event.kind is InputKind.PRESS and not (popup and popup.rect.collidepoint(event.pos)):
            self._open(None if title and title.children else title)
        elif event.kind is InputKind.MOTION and title and not title.children:
            self._open(title)
        elif event.kind is InputKind.RELEASE:
            self.run(item.command if item else None)
        elif event.kind is not InputKind.TEXT and self.popup:
            self.popup.selected = item

    def _open(self, title: MenuTitle | None, by_key: bool = False) -> None:
        if self.popup:
            self.popup.title.children = ()
        self.popup = Popup(title, by_key) if title else None
        if self.popup:
            self.popup.title.children = [self.popup]


def _item_height(theme: Theme) -> int:
    return theme.font.height + theme.px(5)


def _draw_label(surface: pygame.Surface, widget: Widget, label: str, ink: str, indent: int) -> None:
    theme, font, place = widget.theme, widget.theme.font, label.index("&")
    text = font.draw(surface, plain(label), ink, midleft=widget.rect.move(theme.px(indent), 0).midleft)
    left, right = font.width(label[:place]), font.width(plain(label)[: place + 1])
    surface.fill(ink, (text.left + left, text.bottom - 2 * theme.line, right - left, theme.line))
