"""The settings. Each takes effect and is stored as it changes, so there is nothing to confirm."""

from collections.abc import Callable
from functools import partial

import pygame

from ...core.position import SYMBOLS
from ...core.text import tr, tr_in
from ...storage.settings import Settings
from ...ui.geometry import Size
from ...ui.languages import language_names
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, CheckBox, Choice, Heading, Label, Slider
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.drop_down import DropDown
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
            tr("Volume"),
            settings.volume,
            100,
            partial(settings.change, "volume"),
            partial(play_sound, "tick"),
        )
        fixed = [settings.square_size] * (settings.square_size not in SQUARE_SIZES)
        sizes = {
            size: str(size or tr_in("the squares fill the window", "Fit"))
            for size in sorted([*SQUARE_SIZES, *fixed])
        }
        squares = Choice(
            tr("Square size"), sizes, settings.square_size, partial(settings.change, "square_size")
        )
        percents = {size: f"{size}%" for size in TEXT_SIZES}
        nearest = min(TEXT_SIZES, key=lambda size: abs(size - settings.text_size))
        text = Choice(tr("Text size"), percents, nearest, partial(settings.change, "text_size"))
        style = Choice(
            tr("Style"),
            {False: tr("Classic"), True: tr("Modern")},
            settings.modern,
            partial(change, "modern"),
        )
        names = language_names()
        # Translators: add the English word, for a player who has chosen a language that they cannot read.
        title = tr("Language")
        self.language = DropDown(
            title, {"": tr("As the system"), **names}, partial(settings.change, "language")
        )
        self.language.value = settings.language if settings.language in names else ""
        look = Column(
            Heading(tr("Look")),
            SampleBoard(),
            Grid(
                [Label(title), self.language],
                [Label(tr("Style")), style],
                [Label(tr("Squares")), squares],
                [Label(tr("Text")), text],
            ),
            Grid(
                [box(tr("Color"), "color"), box(tr("Dark look"), "dark")],
                [box(tr("Effects"), "effects"), box(tr("Color-blind numbers"), "color_blind")],
                [box(tr("Strip"), "strip"), box(tr("Message area"), "message_area")],
            ),
            gap=5,
        )
        play = Column(
            Heading(tr("Sound")),
            Row(box(tr("Sound"), "sound"), Label(tr("Volume")), volume),
            Heading(tr_in("the settings for playing", "Play")),
            box(tr("Marks (?)"), "marks"),
            box(tr("Click a number to open around it"), "one_click_chord"),
            box(tr("Say why a game was lost"), "verdicts"),
            box(tr("Resume an unfinished game at start"), "resume"),
            Heading(tr("Rules, from the next game")),
            CheckBox(
                tr("Only the first square is safe"),
                not settings.opening,
                lambda on: change_rule("opening", not on),
            ),
            CheckBox(tr("No more flags than mines"), settings.flag_limit, partial(change_rule, "flag_limit")),
            gap=5,
        )
        super().__init__(tr("Settings"), [look, play], [Button(tr("Close"), self.close)], 250)


ROWS = ("HHF012340X", "H?H056780*")


class SampleBoard(Widget):
    role = "image"
    name = tr("Sample squares")

    def measure(self, theme: Theme, width: int) -> Size:
        return len(ROWS[0]) * theme.px(24), len(ROWS) * theme.px(24)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        size = self.theme.px(24)
        tiles = self.theme.sprites(size).tiles
        for row, symbols in enumerate(ROWS):
            for column, symbol in enumerate(symbols):
                surface.blit(tiles[SYMBOLS.index(symbol)], self.rect.move(column * size, row * size))
