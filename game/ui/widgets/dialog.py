"""A dialog: a title bar, widgets and a row of buttons, drawn over the window. It scrolls if it must."""

from collections.abc import Callable, Sequence

import pygame

from ...core.text import tr
from ..fonts import Font
from ..geometry import Size
from ..shapes import clipped, draw_rounded, draw_symbol
from ..system.input import Input, InputKind
from ..theme import Theme, font
from .controls import Button, Label, Pressable
from .layout import Column, Row, Spring
from .scrolling import BAR_WIDTH, Scroller, size_with_bars
from .text_field import TextField
from .widget import Form, Widget

MARGIN, BORDER, PADDING = 4, 3, 12


class Dialog(Widget):
    role = "dialog"
    yields_to_new_game = False  # F2, or a level's key, closes it and starts a game

    def __init__(self, title: str, body: Sequence[Widget], buttons: Sequence[Button], width: int) -> None:
        """The first button is the default."""
        self.name = title
        self.closed = False
        self.complaint = Label(style="warning")
        self.default = buttons[0]
        self.form = Form(Column(*body, self.complaint, Row(Spring(), *buttons, gap=6)))
        self.scroller: Scroller = Scroller()
        self.close_box = Pressable(tr("Close"), self.close)
        self.children = [self.form.root, self.close_box]
        self._width, self._buttons = width, buttons
        self._revealed: Widget | None = None

    @property
    def is_open(self) -> bool:
        return not self.closed

    def close(self) -> None:
        self.closed = True

    def close_and(self, action: Callable[[], object]) -> None:
        self.close()
        action()

    def warn(self, text: str) -> None:
        self.complaint.name = text

    @property
    def text_target(self) -> TextField | None:
        """The field that typing would go to."""
        return self.form.focus if isinstance(self.form.focus, TextField) else None

    def refresh(self) -> bool:
        """Take in what has changed with no event, and return whether anything has."""
        return False

    def needed_size(self, theme: Theme, limit: Size) -> Size:
        """The window size that shows it whole, or as much of it as the limit allows."""
        return self._size_within(theme, limit)

    def _size_within(self, theme: Theme, limit: Size) -> Size:
        across = 2 * theme.px(MARGIN + BORDER)
        down = across + theme.row_height
        width, height = size_with_bars(
            theme, self._content_size(theme, limit), (limit[0] - across, limit[1] - down)
        )
        return width + across, height + down

    def arrange(self, theme: Theme, window: pygame.Rect) -> None:
        self.theme, content = theme, self._content_size(theme, window.size)
        whole = pygame.Rect((0, 0), self._size_within(theme, window.size)).move_to(center=window.center)
        self.rect = whole.inflate(-2 * theme.px(MARGIN), -2 * theme.px(MARGIN))
        inside = whole.inflate(-2 * theme.px(MARGIN + BORDER), -2 * theme.px(MARGIN + BORDER))
        self._body = inside.move_to(y=inside.y + theme.row_height, height=inside.height - theme.row_height)
        side = theme.row_height - theme.px(4)
        self.close_box.place(theme, pygame.Rect(inside.right - side, inside.top, side, side))
        self.scroller.arrange(theme, self._body, content, theme.row_height)
        self._place_form(content)
        if self.form.focus and self.form.focus is not self._revealed and not self.form.held:
            self._revealed = self.form.focus
            self.scroller.reveal(self.form.focus.rect.inflate(theme.gap, theme.gap))
            self._place_form(content)
        if options := self.form.open_list:
            options.place(theme, window)

    def draw(self, surface: pygame.Surface, focused: bool = True) -> None:
        for button in self._buttons:
            pressed_by_enter = self.form.focus if isinstance(self.form.focus, Button) else self.default
            button.default = button is pressed_by_enter
        if self.theme.modern:
            self._draw_card(surface)
        else:
            self._draw_window(surface)
        with clipped(surface, self.scroller.view):
            self.form.draw(surface)
        self.scroller.draw(surface)
        if options := self.form.open_list:
            options.draw(surface, True)

    def handle(self, event: Input) -> bool:
        if (options := self.form.open_list) and options.handle(event):
            return True
        if event.kind is InputKind.KEY:
            return self.handle_key(event)
        if not self.form.held and event.kind is not InputKind.WHEEL:
            on_close_box = event.kind is not InputKind.PRESS or self.close_box.rect.collidepoint(event.pos)
            if (on_close_box and self.close_box.handle(event)) or self.scroller.handle(event):
                return True
            if event.kind is InputKind.PRESS and not self.scroller.view.collidepoint(event.pos):
                return False
        return self.form.handle(event) or self.scroller.handle_reading(event)

    def handle_key(self, event: Input) -> bool:
        if event.key == "Escape":
            self.close()
        elif self.form.handle(event):
            pass
        elif event.key == "Enter" and self.default.enabled:
            self.default.action()
        elif by := {"Up": -1, "Left": -1, "Down": 1, "Right": 1}.get(event.key):
            self.form.move_focus(by)
        else:
            return event.key.startswith("Page") and self.scroller.handle_reading(event)
        return True

    @property
    def moving(self) -> bool:
        return self.form.moving or self.scroller.moving

    def step(self) -> None:
        self.form.step()
        self.scroller.step()

    def _draw_window(self, surface: pygame.Surface) -> None:
        theme, colors, box = self.theme, self.theme.colors, self.close_box
        corner = theme.px(7)
        pygame.draw.rect(
            surface, colors.title, self.rect, border_top_left_radius=corner, border_top_right_radius=corner
        )
        left = self._body.left + theme.px(5)
        self._title_font(theme).draw(surface, self.name, "#FFFFFF", midleft=(left, box.rect.centery))
        theme.box(surface, box.rect, colors.shadow if box.sunken else colors.close, "#FFFFFF", 3)
        draw_symbol(surface, "cross", "#FFFFFF", theme.px(10), box.rect.center)
        surface.fill(colors.chrome, self._body)

    def _draw_card(self, surface: pygame.Surface) -> None:
        theme, colors = self.theme, self.theme.colors
        box = self.close_box.rect.inflate(-theme.px(2), -theme.px(2)).move(-theme.px(2), theme.px(2))
        theme.box(surface, self.rect, colors.chrome, colors.outline, 8)
        left = self._body.left + theme.px(PADDING)
        self._title_font(theme).draw(surface, self.name, colors.text, midleft=(left, box.centery))
        draw_rounded(surface, box, colors.rule if self.close_box.sunken else colors.sunken, box.height)
        draw_symbol(surface, "cross", colors.text, theme.px(8), box.center)

    @staticmethod
    def _title_font(theme: Theme) -> Font:
        return font(theme.px(14), bold=True) if theme.modern else theme.bold

    def _content_size(self, theme: Theme, limit: Size) -> Size:
        """It narrows and shortens to the window as far as its widgets can, so that it seldom scrolls."""
        root, around = self.form.root, 2 * theme.px(MARGIN + BORDER) + 2 * theme.px(PADDING)
        self._give_up_height(theme, 0)
        title = self._title_font(theme).width(self.name) + theme.row_height - theme.px(PADDING)
        wanted = max(theme.px(self._width), title, root.wanted_width(theme))
        width, height = min(wanted, limit[0] - around), limit[1] - around - theme.row_height
        self._give_up_height(theme, max(root.measure(theme, width)[1] - height, 0))
        if root.measure(theme, width)[1] > height:
            width = min(width, limit[0] - around - theme.px(BAR_WIDTH))
        width = max(width, root.measure(theme, width)[0])
        return width + 2 * theme.px(PADDING), root.measure(theme, width)[1] + 2 * theme.px(PADDING)

    def _give_up_height(self, theme: Theme, pixels: int) -> None:
        for widget in self.form.root.leaves():
            widget.give_up_height(theme, pixels)

    def _place_form(self, content: Size) -> None:
        padding = -2 * self.theme.px(PADDING)
        self.form.root.place(self.theme, pygame.Rect(self.scroller.origin, content).inflate(padding, padding))


OpenDialog = Callable[[Dialog], None]  # for a dialog that opens another
