"""The settings. Each takes effect and is stored as it changes, so there is nothing to confirm."""

from collections.abc import Callable
from functools import partial

import pygame

from ...core.position import SYMBOLS
from ...storage.settings import Settings
from ...ui.geometry import Size
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, CheckBox, Choice, Heading, Label, Slider
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.layout import Column, Grid, Row
from ...ui.widgets.widget import Widget

SQUARE_SIZES = (0, 16, 24, 32, 48, 64)
TEXT_SIZES = (100, 125, 150, 175, 200)


class SettingsDialog(Dialog):
    def __init__(
        self,
        settings: Settings,
        play_sound: Callable[[str], None],
        rules_changed: Callable[[], object],
    ) -> None:
        def box(text: str, name: str) -> CheckBox:
            return CheckBox(text, getattr(settings, name), partial(change, name))

        def change(name: str, value: bool) -> None:
            settings.change(name, value)
            if name in ("modern", "effects", "strip", "message_area"):  # or the choice would show nothing
                settings.change("just_xp", False)

        def change_rule(name: str, value: bool) -> None:
            settings.change(name, value)
            rules_changed()

        volume = Slider(
            "Volume", settings.volume, 100, partial(settings.change, "volume"), partial(play_sound, "tick")
        )
        fixed = [settings.square_size] * (settings.square_size not in SQUARE_SIZES)
        sizes = {size: str(size or "Fit") for size in sorted([*SQUARE_SIZES, *fixed])}
        squares = Choice("Square size", sizes, settings.square_size, partial(settings.change, "square_size"))
        percents = {size: f"{size}%" for size in TEXT_SIZES}
        nearest = min(TEXT_SIZES, key=lambda size: abs(size - settings.text_size))
        text = Choice("Text size", percents, nearest, partial(settings.change, "text_size"))
        style = Choice(
            "Style", {False: "Classic", True: "Modern"}, settings.modern, partial(change, "modern")
        )
        look = Column(
            Heading("Look"),
            SampleBoard(),
            Grid([Label("Style"), style], [Label("Squares"), squares], [Label("Text"), text]),
            Grid(
                [box("Color", "color"), box("Dark look", "dark")],
                [box("Effects", "effects"), box("Color-blind numbers", "color_blind")],
                [box("Strip", "strip"), box("Message area", "message_area")],
            ),
            gap=5,
        )
        play = Column(
            Heading("Sound"),
            Row(box("Sound", "sound"), Label("  Volume"), volume),
            Heading("Play"),
            box("Marks (?)", "marks"),
            box("Click a number to open around it", "one_click_chord"),
            box("Say why a game was lost", "verdicts"),
            box("Resume an unfinished game at start", "resume"),
            Heading("Rules, from the next game"),
            CheckBox(
                "Only the first square is safe",
                not settings.opening,
                lambda on: change_rule("opening", not on),
            ),
            CheckBox("No more flags than mines", settings.flag_limit, partial(change_rule, "flag_limit")),
            gap=5,
        )
        super().__init__("Settings", [look, play], [Button("Close", self.close)], 250)


ROWS = ("HHF012340X", "H?H056780*")


class SampleBoard(Widget):
    role = "image"
    name = "Sample squares"

    def measure(self, theme: Theme, width: int) -> Size:
        return len(ROWS[0]) * theme.px(24), len(ROWS) * theme.px(24)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        size = self.theme.px(24)
        tiles = self.theme.sprites(size).tiles
        for row, symbols in enumerate(ROWS):
            for column, symbol in enumerate(symbols):
                surface.blit(tiles[SYMBOLS.index(symbol)], self.rect.move(column * size, row * size))
