"""An open menu: its items, and the submenu that is open beside one of them."""

import pygame

from ...core.text import translated
from ..command import Command, Menu, letter, plain, shown
from ..geometry import Point, Size
from ..shapes import draw_shadow, draw_symbol
from ..system.input import shown_key
from ..theme import Theme
from .widget import Widget

BORDER, SEPARATOR_HEIGHT = 3, 7


class MenuItem(Widget):
    role = "menu item"

    def __init__(self, entry: Command | Menu, below_separator: bool) -> None:
        self.entry, self.below_separator, self.name = entry, below_separator, plain(entry.label)
        self.shortcut = shown_key(entry.keys[0]) if isinstance(entry, Command) and entry.keys else ""
        self.refresh()

    @property
    def current(self) -> Widget | None:
        return next(iter(self.children), None)

    def refresh(self) -> None:
        commands = self.entry.commands() if isinstance(self.entry, Menu) else [self.entry]
        self.enabled = any(command.enabled() for command in commands)
        self.checked = isinstance(self.entry, Command) and bool(self.entry.checked and self.entry.checked())

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors, rect = self.theme, self.theme.colors, self.rect
        ink = colors.text if self.enabled else colors.faint
        if self.below_separator:
            surface.fill(colors.rule, (rect.left, rect.top - theme.px(4), rect.width, theme.line))
        if focused:
            theme.selection(surface, rect, colors.accent if self.enabled else colors.sunken)
            ink = colors.on_accent if self.enabled else ink
        if self.checked:
            draw_symbol(surface, "tick", ink, theme.px(9), (rect.left + theme.px(10), rect.centery))
        if isinstance(self.entry, Menu):
            draw_symbol(surface, "right", ink, theme.px(8), (rect.right - theme.px(10), rect.centery))
        draw_label(surface, self, self.entry.label, ink, 20)
        theme.font.draw(surface, self.shortcut, ink, midright=(rect.right - theme.gap, rect.centery))


class Popup(Widget):
    role = "menu"

    def __init__(self, menu: Menu, by_key: bool) -> None:
        self.name = plain(menu.label)
        self.children: list[MenuItem] = [
            MenuItem(item, place > 0 and not menu.items[place - 1])
            for place, item in enumerate(menu.items)
            if item
        ]
        self.selected = next((item for item in self.children if by_key and item.enabled), None)
        self.submenu: Popup | None = None

    @property
    def current(self) -> Widget | None:
        return self.selected

    @property
    def innermost(self) -> "Popup":
        return self.submenu or self

    def select(self, item: MenuItem | None) -> None:
        if item is not self.selected:
            self.close_submenu()
        self.selected = item

    def move_selection(self, by: int) -> None:
        place = self.children.index(self.selected) + by if self.selected else min(by, 0)
        self.select(self.children[place % len(self.children)])

    def open_submenu(self, by_key: bool) -> bool:
        """Return whether the selected item has one."""
        if self.selected and isinstance(self.selected.entry, Menu) and (by_key or not self.submenu):
            self.submenu = Popup(self.selected.entry, by_key)
            self.selected.children = [self.submenu]
        return self.submenu is not None

    def close_submenu(self) -> None:
        if self.selected:
            self.submenu, self.selected.children = None, ()

    def item_at(self, pixel: Point) -> MenuItem | None:
        return next((item for item in self.children if item.rect.collidepoint(pixel)), None)

    def item_of_letter(self, key: str) -> MenuItem | None:
        return next((item for item in self.children if letter(item.entry.label) == key), None)

    def measure(self, theme: Theme, width: int) -> Size:
        font = theme.font
        widest = max(
            font.width(shown(item.entry.label)) + font.width(item.shortcut) for item in self.children
        )
        gaps = sum(item.below_separator for item in self.children) * theme.px(SEPARATOR_HEIGHT)
        return widest + theme.px(56), len(self.children) * _item_height(theme) + gaps + 2 * theme.px(BORDER)

    def arrange(self, theme: Theme, corner: Point, bounds: pygame.Rect) -> None:
        (width, height), border, step = self.measure(theme, 0), theme.px(BORDER), _item_height(theme)
        # Where the window cannot grow to hold it, first the items move closer together.
        closer = min(
            -(min(bounds.height - height, 0) // len(self.children)), step - theme.font.height + theme.px(2)
        )
        step, height = step - closer, height - closer * len(self.children)
        self._bounds, tops, top = bounds, {}, border
        for item in self.children:
            tops[item] = top = top + theme.px(SEPARATOR_HEIGHT) * item.below_separator
            top += step
        # If that is not enough, it slides up to keep the selected item and the next in view.
        lowest = min(tops[self.selected] + 2 * step, top) if self.selected else 0
        y = max(bounds.top, min(corner[1], bounds.bottom - height))
        y -= max(0, y + lowest + border - bounds.bottom)
        self.place(theme, pygame.Rect(max(0, min(corner[0], bounds.right - width)), y, width, height))
        for item, top in tops.items():
            item.place(theme, pygame.Rect(self.rect.x + border, y + top, width - 2 * border, step))
            item.refresh()
        if self.submenu and self.selected:
            self.submenu.arrange(theme, self._submenu_corner(self.submenu, self.selected.rect), bounds)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme = self.theme
        if theme.modern:
            draw_shadow(surface, self.rect, theme.px(10))
        theme.box(surface, self.rect, theme.colors.paper, theme.colors.faint, 4 * theme.modern)
        for item in self.children:
            item.draw(surface, item is self.selected)
        shown, side = self.rect.clip(self._bounds), self.theme.px(8)
        for arrow, hidden, y in (
            ("up", shown.top - self.rect.top, shown.top + side),
            ("down", self.rect.bottom - shown.bottom, shown.bottom - side),
        ):
            if hidden > side:
                draw_symbol(surface, arrow, self.theme.colors.text, side, (shown.centerx + 3 * side, y))
        if self.submenu:
            self.submenu.draw(surface, True)

    def _submenu_corner(self, submenu: "Popup", item: pygame.Rect) -> Point:
        """Beside its item. In a narrow window it overlaps this menu, below or above the item."""
        width, height = submenu.measure(self.theme, 0)
        if item.right + width <= self._bounds.right:
            return item.right, item.top - self.theme.px(BORDER)
        fits_below = item.bottom + height <= self._bounds.bottom
        return item.left + self.theme.px(24), item.bottom if fits_below else item.top - height


def draw_label(surface: pygame.Surface, widget: Widget, label: str, ink: str, indent: int) -> None:
    theme, font, (before, _, after) = widget.theme, widget.theme.font, translated(label).partition("&")
    text = font.draw(surface, before + after, ink, midleft=widget.rect.move(theme.px(indent), 0).midleft)
    left, right = font.width(before), font.width(before + after[:1])
    surface.fill(ink, (text.left + left, text.bottom - 2 * theme.line, right - left, theme.line))


def _item_height(theme: Theme) -> int:
    return theme.font.height + theme.px(8 if theme.modern else 5)
