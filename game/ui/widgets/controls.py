"""Labels, buttons, check boxes, choices and sliders."""

from collections.abc import Callable
from typing import Generic, Literal, TypeVar

import pygame

from ..fonts import Font
from ..geometry import Size
from ..shapes import draw_rounded, draw_symbol
from ..system.input import LEFT, Input, InputKind
from ..theme import Theme
from .widget import Role, Widget

Value = TypeVar("Value")
Style = Literal["plain", "bold", "faint", "warning"]


class Label(Widget):
    """Text that wraps."""

    role: Role = "label"

    def __init__(self, text: str = "", style: Style = "plain") -> None:
        self.name, self.style = text, style

    def measure(self, theme: Theme, width: int) -> Size:
        font = self._font(theme)
        lines = font.wrap(self.name, width) if self.name else ()
        return max(map(font.width, lines), default=0), font.height * len(lines)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        font, colors = self._font(self.theme), self.theme.colors
        color = {"faint": colors.faint, "warning": colors.warning}.get(self.style, colors.text)
        for number, line in enumerate(font.wrap(self.name, self.rect.width)):
            font.draw(surface, line, color, topleft=(self.rect.x, self.rect.y + number * font.height))

    def _font(self, theme: Theme) -> Font:
        return theme.bold if self.style == "bold" else theme.font


class Heading(Widget):
    """A section's name, with a rule to the edge."""

    role = "heading"
    stretches = True

    def __init__(self, text: str) -> None:
        self.name = text

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.font.width(self.name), theme.font.height + theme.px(4)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme = self.theme
        text = theme.font.draw(surface, self.name, theme.colors.link, bottomleft=self.rect.bottomleft)
        left = text.right + theme.gap
        surface.fill(theme.colors.rule, (left, text.centery, self.rect.right - left, theme.line))


class Pressable(Widget):
    """Acts on a release inside it, or on one of its keys."""

    role: Role = "button"
    focusable = True
    keys: tuple[str, ...] = ("Space", "Enter")

    def __init__(self, name: str, action: Callable[[], object]) -> None:
        self.name, self.action = name, action
        self.sunken = False
        self._held = False

    def handle(self, event: Input) -> bool:
        if event.kind in (InputKind.KEY, InputKind.TEXT, InputKind.WHEEL):
            if event.key in self.keys:
                self.action()
            return event.key in self.keys
        was_held, inside = self._held, self.rect.collidepoint(event.pos)
        self._held = event.presses(LEFT) or (
            was_held and not (event.releases(LEFT) or event.kind is InputKind.CANCEL)
        )
        self.sunken = self._held and inside
        if was_held and inside and event.releases(LEFT):
            self.action()
        return was_held or self._held


class Button(Pressable):
    def __init__(self, text: str, action: Callable[[], object], *, symbol: str = "", least: int = 72) -> None:
        super().__init__(text, action)
        self.symbol, self._least = symbol, least
        self.default = False  # Enter presses it

    def wanted_width(self, theme: Theme) -> int:
        return self.measure(theme, 0)[0]

    def measure(self, theme: Theme, width: int) -> Size:
        if self.symbol:
            return theme.px(26), theme.row_height
        return max(theme.px(self._least), theme.font.width(self.name) + 2 * theme.gap), theme.row_height

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors = self.theme, self.theme.colors
        lit = theme.modern and self.default
        ink = theme.button_face(
            surface, self.rect, sunken=self.sunken, lit=lit, focused=focused, enabled=self.enabled
        )
        if self.default and self.enabled and not theme.modern:
            pygame.draw.rect(surface, colors.accent, self.rect, 2 * theme.line, border_radius=theme.px(3))
        if self.symbol:
            draw_symbol(surface, self.symbol, ink, theme.px(10), self.rect.center)
        else:
            theme.font.draw(surface, self.name, ink, center=self.rect.center)


class CheckBox(Pressable):
    role = "check box"
    keys: tuple[str, ...] = ("Space",)

    def __init__(self, text: str, checked: bool, changed: Callable[[bool], object]) -> None:
        super().__init__(text, self._toggle)
        self.checked, self._changed = checked, changed

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.px(21) + theme.font.width(self.name), theme.font.height + theme.px(2)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors = self.theme, self.theme.colors
        box = pygame.Rect(0, 0, theme.px(13), theme.px(13)).move_to(midleft=self.rect.midleft)
        theme.check_box(
            surface, box, self.checked, colors.sunken if self.sunken else colors.paper, colors.outline
        )
        text = theme.font.draw(
            surface, self.name, colors.text, midleft=(box.right + theme.px(6), box.centery)
        )
        if focused:
            theme.focus_mark(surface, text.inflate(theme.px(4), theme.px(2)))

    def _toggle(self) -> None:
        self.checked = not self.checked
        self._changed(self.checked)


class Segment(Widget):
    role: Role = "option"

    def __init__(self, name: str) -> None:
        self.name = name

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.font.width(self.name) + theme.px(14), theme.row_height


class Choice(Widget, Generic[Value]):
    """A row of joined buttons, of which one is down."""

    role: Role = "choice"
    focusable = True

    def __init__(
        self, name: str, options: dict[Value, str], value: Value, changed: Callable[[Value], object]
    ) -> None:
        self.name, self.value, self._changed = name, value, changed
        self.options = {value: Segment(text) for value, text in options.items()}
        self.children = list(self.options.values())

    @property
    def current(self) -> Widget | None:
        return self.options.get(self.value)

    def measure(self, theme: Theme, width: int) -> Size:
        return sum(option.measure(theme, width)[0] for option in self.children) + theme.line, theme.row_height

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        left = rect.left
        for option in self.children:
            width = option.measure(theme, rect.width)[0]
            option.place(theme, rect.move_to(x=left, width=width + theme.line))
            left += width

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors = self.theme, self.theme.colors
        if theme.modern:
            whole = self.children[0].rect.union(self.children[-1].rect)
            theme.box(surface, whole, colors.button, colors.outline, 3)
        for value, option in self.options.items():
            fill, ink = (
                (colors.accent, colors.on_accent) if value == self.value else (colors.button, colors.text)
            )
            if not theme.modern:
                theme.box(surface, option.rect, fill, colors.outline)
            elif value == self.value:
                theme.selection(surface, option.rect.inflate(-theme.px(4), -theme.px(4)), fill)
            theme.font.draw(surface, option.name, ink, center=option.rect.center)
            if focused and value == self.value:
                theme.focus_mark(surface, option.rect.inflate(-theme.px(6), -theme.px(6)), ink)

    def handle(self, event: Input) -> bool:
        values = list(self.options)
        if by := {"Left": -1, "Right": 1, "Space": 1}.get(event.key):
            chosen = [values[(values.index(self.value) + by) % len(values)]]
        else:
            chosen = [
                v for v in values if event.presses(LEFT) and self.options[v].rect.collidepoint(event.pos)
            ]
        if chosen:
            self.value = chosen[0]
            self._changed(self.value)
        return bool(chosen)


class Slider(Widget):
    """A whole number from 0 to `highest`. `settled` is called when the thumb is let go or moved by a key."""

    role = "slider"
    focusable = stretches = True

    def __init__(
        self,
        name: str,
        value: int,
        highest: int,
        changed: Callable[[int], object],
        settled: Callable[[], object],
    ) -> None:
        self.name, self.value, self.highest = name, value, highest
        self._changed, self._settled = changed, settled
        self.held = False

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.px(80), theme.row_height

    def x_of(self, value: int) -> int:
        return self._groove.left + self._groove.width * value // max(self.highest, 1)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors = self.theme, self.theme.colors
        theme.box(surface, self._groove, colors.paper, colors.faint, 2)
        done = self._groove.move_to(width=self.x_of(self.value) - self._groove.left)
        pygame.draw.rect(surface, colors.accent, done, border_radius=theme.px(2))
        thumb = pygame.Rect(0, 0, theme.px(9), theme.px(15)).move_to(center=done.midright)
        if theme.modern:
            draw_rounded(surface, thumb.inflate(thumb.height - thumb.width, 0), colors.accent, thumb.height)
        else:
            theme.box(surface, thumb, colors.sunken if self.held else colors.button, colors.outline, 2)
        if focused:
            theme.focus_mark(surface, self.rect)

    def handle(self, event: Input) -> bool:
        notch = max(self.highest // 20, 1)
        keys = {"Left": self.value - notch, "Right": self.value + notch, "Home": 0, "End": self.highest}
        if event.key in keys:
            self._move_to(keys[event.key])
        elif event.presses(LEFT) or (self.held and event.kind is InputKind.MOTION):
            self.held = True
            self._move_to(
                round((event.pos[0] - self._groove.left) * self.highest / max(self._groove.width, 1))
            )
            return True
        elif not (self.held and (event.releases(LEFT) or event.kind is InputKind.CANCEL)):
            return False
        self.held = False
        self._settled()
        return True

    @property
    def _groove(self) -> pygame.Rect:
        return self.rect.inflate(-self.theme.px(14), self.theme.px(5) - self.rect.height)

    def _move_to(self, value: int) -> None:
        self.value = max(0, min(value, self.highest))
        self._changed(self.value)


class ProgressBar(Widget):
    role = "progress bar"
    stretches = True

    def __init__(self, name: str) -> None:
        self.name, self.done = name, 0.0

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.px(120), theme.px(16)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, inside = self.theme, self.rect.inflate(-self.theme.px(6), -self.theme.px(6))
        theme.box(surface, self.rect, theme.colors.paper, theme.colors.faint, 3)
        theme.selection(
            surface, inside.move_to(width=round(inside.width * min(self.done, 1))), theme.colors.accent
        )
