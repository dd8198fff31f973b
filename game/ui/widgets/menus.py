"""The menu bar and its drop-down menus. In a label, `&` comes before the letter that chooses it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import pygame

from ..geometry import Point, Size
from ..shapes import clipped, draw_symbol
from ..system.input import LEFT, Input, InputKind, shown_key
from ..theme import Theme


@dataclass(frozen=True)
class Command:
    label: str
    action: Callable[[], object]
    keys: Sequence[str] = ()  # the menu shows the first
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], object] = lambda: False
    starts_group: bool = False


SEPARATOR = None


@dataclass(frozen=True)
class Menu:
    label: str
    commands: Sequence[Command]

    @classmethod
    def of(cls, label: str, *items: Command | None) -> "Menu":
        pairs = zip((items[0], *items), items, strict=False)
        return cls(label, [replace(item, starts_group=above is SEPARATOR) for above, item in pairs if item])


def plain(label: str) -> str:
    return label.replace("&", "")


def letter(label: str) -> str:
    return label[label.index("&") + 1].upper()


class MenuBar:
    def __init__(self) -> None:
        self.menus: Sequence[Menu] = ()
        self.open: Menu | None = None
        self.rect = pygame.Rect(0, 0, 0, 0)
        self._selected: Command | None = None
        self._bounds = self.rect

    def show(self, theme: Theme, menus: Sequence[Menu]) -> None:
        self._theme = theme
        if menus is not self.menus:
            self.menus, self.open = menus, None

    def arrange(self, left: int, window: pygame.Rect) -> None:
        self._bounds, self._left = window, left
        self.rect = window.move_to(height=self._theme.row_height)

    def needed_size(self) -> Size:
        """The window size that shows the open menu whole."""
        if not self.open:
            return 0, 0
        width, height = self._popup_size(self.open)
        return width, self.rect.height + height

    def title_rects(self) -> list[tuple[Menu, pygame.Rect]]:
        titles, left = [], self._left
        for menu in self.menus:
            width = self._theme.font.width(plain(menu.label)) + self._theme.px(14)
            titles.append((menu, self.rect.move_to(x=left, width=width)))
            left += width
        return titles

    def item_rects(self) -> list[tuple[Command, pygame.Rect]]:
        if not self.open:
            return []
        theme, width = self._theme, self._popup_size(self.open)[0]
        title = next(rect for menu, rect in self.title_rects() if menu is self.open)
        left, top = max(0, min(title.left, self._bounds.right - width)), title.bottom + theme.px(3)
        items = []
        for command in self.open.commands:
            top += self._separator_height * command.starts_group
            items.append(
                (command, pygame.Rect(left + theme.px(3), top, width - theme.px(6), self._item_height))
            )
            top += self._item_height
        # Where the window cannot grow, the menu slides up to keep the selected item and the next in view.
        lowest = next((rect.bottom + rect.height for command, rect in items if command is self._selected), 0)
        slide = max(0, min(lowest, top) + theme.px(3) - self._bounds.bottom)
        return [(command, rect.move(0, -slide)) for command, rect in items]

    def handle(self, event: Input) -> bool:
        """While a menu is open it takes every event."""
        was_open = self.open is not None
        if event.kind is InputKind.KEY:
            self._handle_key(event.key)
        elif event.kind is InputKind.CANCEL:
            self.open = None
        elif event.kind is InputKind.WHEEL and self.open:
            self._move_selection(event.delta[1])
        elif was_open or event.presses(LEFT):
            self._handle_pointer(event)
        return was_open or self.open is not None

    def run_shortcut(self, key: str) -> bool:
        command = next((each for menu in self.menus for each in menu.commands if key in each.keys), None)
        self._run(command)
        return command is not None

    def draw(self, surface: pygame.Surface) -> None:
        theme, colours = self._theme, self._theme.colours
        surface.fill(colours.chrome, self.rect)
        for menu, rect in self.title_rects():
            if menu is self.open:
                surface.fill(colours.accent, rect)
            ink = colours.on_accent if menu is self.open else colours.text
            self._draw_label(surface, menu.label, ink, (rect.left + theme.px(7), rect.centery))
        if items := self.item_rects():
            with clipped(surface, self._bounds.move_to(y=self.rect.bottom)):
                popup = items[0][1].union(items[-1][1]).inflate(2 * theme.px(3), 2 * theme.px(3))
                theme.box(surface, popup, colours.paper, colours.faint)
                for command, rect in items:
                    self._draw_item(surface, command, rect)

    @property
    def _item_height(self) -> int:
        return self._theme.font.height + self._theme.px(5)

    @property
    def _separator_height(self) -> int:
        return self._theme.px(7)

    def _popup_size(self, menu: Menu) -> Size:
        theme, commands = self._theme, menu.commands
        widest = max(theme.font.width(plain(each.label) + _shortcut(each)) for each in commands)
        groups = sum(command.starts_group for command in commands)
        height = len(commands) * self._item_height + groups * self._separator_height + 2 * theme.px(3)
        return widest + theme.px(56), height

    def _handle_key(self, key: str) -> None:
        by_letter = {f"Alt+{letter(menu.label)}": menu for menu in self.menus}
        commands = self.open.commands if self.open else ()
        if command := next(
            (each for each in commands if letter(each.label) == key.removeprefix("Alt+")), None
        ):
            self._run(command)
        elif key in by_letter or (key == "F10" and not self.open):
            self._show(by_letter.get(key, self.menus[0]), by_key=True)
        elif not self.open:
            return
        elif key in ("Escape", "F10"):
            self.open = None
        elif key in ("Left", "Right"):
            place = self.menus.index(self.open) + (1 if key == "Right" else -1)
            self._show(self.menus[place % len(self.menus)], by_key=True)
        elif key in ("Up", "Down"):
            self._move_selection(1 if key == "Down" else -1)
        elif key in ("Home", "End"):
            self._selected = commands[0 if key == "Home" else -1]
        elif key in ("Enter", "Space"):
            self._run(self._selected)
        elif len(key) > 1:  # a bare letter that misses is no shortcut
            self.run_shortcut(key)

    def _handle_pointer(self, event: Input) -> None:
        title = next((menu for menu, rect in self.title_rects() if rect.collidepoint(event.pos)), None)
        items = [] if self.rect.collidepoint(event.pos) else self.item_rects()
        item = next((command for command, rect in items if rect.collidepoint(event.pos)), None)
        inside = bool(items) and items[0][1].union(items[-1][1]).collidepoint(event.pos)
        if event.kind is InputKind.PRESS and not inside:
            self._show(None if title is self.open else title)
        elif event.kind is InputKind.MOTION and title and title is not self.open:
            self._show(title)
        elif event.kind is InputKind.RELEASE:
            self._run(item)
        elif event.kind is not InputKind.TEXT:
            self._selected = item

    def _show(self, menu: Menu | None, by_key: bool = False) -> None:
        usable = (each for each in menu.commands if each.enabled()) if menu and by_key else iter(())
        self.open, self._selected = menu, next(usable, None)

    def _move_selection(self, by: int) -> None:
        commands = self.open.commands if self.open else ()
        place = commands.index(self._selected) + by if self._selected else min(by, 0)
        self._selected = commands[place % len(commands)]

    def _run(self, command: Command | None) -> None:
        if command and command.enabled():
            self.open = None
            command.action()

    def _draw_item(self, surface: pygame.Surface, command: Command, rect: pygame.Rect) -> None:
        theme, colours = self._theme, self._theme.colours
        ink = colours.text if command.enabled() else colours.faint
        if command.starts_group:
            surface.fill(colours.rule, (rect.left, rect.top - theme.px(4), rect.width, theme.line))
        if command is self._selected:
            surface.fill(colours.accent if command.enabled() else colours.sunken, rect)
            ink = colours.on_accent if command.enabled() else ink
        if command.checked():
            draw_symbol(surface, "tick", ink, theme.px(9), (rect.left + theme.px(10), rect.centery))
        self._draw_label(surface, command.label, ink, (rect.left + theme.px(20), rect.centery))
        theme.font.draw(surface, _shortcut(command), ink, midright=(rect.right - theme.gap, rect.centery))

    def _draw_label(self, surface: pygame.Surface, label: str, ink: str, midleft: Point) -> None:
        font, place, line = self._theme.font, label.index("&"), self._theme.line
        text = font.draw(surface, plain(label), ink, midleft=midleft)
        left, right = font.width(label[:place]), font.width(plain(label)[: place + 1])
        surface.fill(ink, (text.left + left, text.bottom - 2 * line, right - left, line))


def _shortcut(command: Command) -> str:
    return shown_key(command.keys[0]) if command.keys else ""
