"""The settings. Each takes effect and is stored as it changes, so there is nothing to confirm."""

from collections.abc import Callable
from functools import partial

from ...storage.settings import Settings
from ...ui.sprites import SQUARE_SIZES
from ...ui.widgets.controls import Button, CheckBox, Choice, Heading, Label, Slider
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.layout import Column, Row


class SettingsDialog(Dialog):
    def __init__(
        self,
        settings: Settings,
        square_size: int,
        play_sound: Callable[[str], None],
        rules_changed: Callable[[], object],
    ) -> None:
        def box(text: str, name: str) -> CheckBox:
            return CheckBox(text, getattr(settings, name), partial(settings.change, name))

        def change_rule(name: str, value: bool) -> None:
            settings.change(name, value)
            rules_changed()

        volume = Slider(
            "Volume", settings.volume, 100, partial(settings.change, "volume"), partial(play_sound, "tick")
        )
        sizes = Choice(
            "Square size",
            {size: str(size) for size in SQUARE_SIZES},
            square_size,
            partial(settings.change, "square_size"),
        )
        body = Column(
            Heading("Sound and look"),
            Row(box("Sound", "sound"), Label("  Volume"), volume),
            box("Color", "color"),
            box("Dark look", "dark"),
            box("Color-blind numbers", "colour_blind"),
            Row(Label("Square size"), sizes),
            Heading("Play"),
            box("Marks (?)", "marks"),
            box("One click on a number chords", "one_click_chord"),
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
        super().__init__("Settings", [body], [Button("Close", self.close)], 250)
