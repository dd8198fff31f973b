"""The fastest ranked win on each level, and the request for a name when one is beaten."""

from collections.abc import Callable

from ...core.rules import Level, Rules
from ...storage.history import best_time, reset_best_times
from ...storage.settings import Settings
from ...ui.widgets.controls import Button, Choice, Label
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.table import Field, Table
from ...ui.widgets.text_field import TextField
from ..figures import seconds
from ..stage import Stage
from .confirm import ConfirmDialog

DEALS = {False: "Classic", True: "No guessing"}
LONGEST_NAME = 32


class BestTimesDialog(Dialog):
    yields_to_new_game = True

    def __init__(self, stage: Stage, no_guess: bool) -> None:
        self._stage = stage
        self._deal = Choice(DEALS, no_guess, lambda _: self._load())
        self.rows: list[tuple[str, ...]] = []
        fields = [Field("Level", 10), Field("Time", 8, numeric=True), Field("Name", 13), Field("Date", 9)]
        table = Table(fields, lambda index: self.rows[index], lines=len(Level))
        table.fill(len(Level))
        table.enabled, table.selected = False, -1
        buttons = [Button("OK", self.close), Button("Reset…", self._ask_to_reset)]
        super().__init__("Fastest Mine Sweepers", [self._deal, table], buttons, 390)
        self._load()

    def _load(self) -> None:
        self.rows = []
        for level in Level:
            best = best_time(self._stage.database, level, self._deal.value)
            cells = (
                (seconds(best.time_ms), best.name, f"{best.played_at:%Y-%m-%d}") if best else ("–", "", "")
            )
            self.rows.append((level.title, *cells))

    def _ask_to_reset(self) -> None:
        def reset() -> None:
            reset_best_times(self._stage.database)
            self._load()

        self._stage.open(ConfirmDialog("Reset all best times? The games stay in History.", "Reset", reset))


class NameDialog(Dialog):
    """The win is already stored under the last name. However this is closed, it takes the one typed."""

    yields_to_new_game = True

    def __init__(self, stage: Stage, rules: Rules, time_ms: int, sign: Callable[[str], None]) -> None:
        def accept() -> None:
            self.close()
            stage.open(BestTimesDialog(stage, rules.no_guess))

        assert rules.level
        self._stage, self._sign = stage, sign
        level = f"{rules.level.title}{' without guessing' if rules.no_guess else ''}"
        self.field = TextField(stage.settings.name, longest=LONGEST_NAME)
        words = Label(f"You have the fastest time for {level}: {seconds(time_ms)}. Please enter your name.")
        super().__init__("Best Time", [words, self.field], [Button("OK", accept)], 222)

    def close(self) -> None:
        super().close()
        self._stage.change("name", self.field.text.strip() or Settings.name)
        self._sign(self._stage.settings.name)
