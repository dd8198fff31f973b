"""The fastest ranked win on each level, and the name that they are signed with."""

from collections.abc import Callable

from ..core.record import shown_name
from ..core.rules import Grade, Level
from ..core.text import tr, tr_in, translated
from ..core.times import date_text
from ..shell.dialogs.common import ConfirmDialog, StoredGamesDialog
from ..shell.figures import TIME, seconds
from ..storage.database import Database
from ..storage.history import best_time, reset_best_times
from ..storage.settings import Settings
from ..ui.widgets.controls import Button, Choice, Label
from ..ui.widgets.dialog import Dialog, OpenDialog
from ..ui.widgets.table import Field, Table
from ..ui.widgets.text_field import TextField

DEALS: dict[Grade | None, str] = {None: tr_in("boards", "Classic")} | {grade: grade.label for grade in Grade}
LONGEST_NAME = 32
_BASIS = tr(
    "These are ranked wins, dealt here since the last reset. "
    "The records in My Games also count daily boards and your own imported replays."
)
_FIRST = tr("You have a best time! Enter your name for it, and for those to come.")
_LATER = tr("What name should your best times carry from now on?")


class BestTimesDialog(StoredGamesDialog):
    yields_to_new_game = True

    def __init__(
        self,
        database: Database,
        open_dialog: OpenDialog,
        grade: Grade | None,
        ask_name: Callable[[Callable[[], None]], None],
    ) -> None:
        self.follow(database)
        self._open_dialog = open_dialog
        self._deal = Choice(tr("Boards"), DEALS, grade, lambda _: self.reload())
        self.rows: list[tuple[str, ...]] = []
        fields = [
            Field(tr("Level"), 10),
            Field(TIME, 8, numeric=True),
            Field(tr("Name"), 13, names=True),
            Field(tr("Date"), 9),
        ]
        table = Table(tr("Best times"), fields, lambda index: self.rows[index], lines=len(Level))
        table.fill(len(Level))
        table.enabled, table.selected = False, -1
        buttons = [
            Button(tr("OK"), self.close),
            Button(tr("Name…"), lambda: ask_name(self.reload)),
            Button(tr("Reset…"), self._ask_to_reset),
        ]
        # Translators: the title of Best Times, as in Windows XP.
        super().__init__(
            tr("Fastest Mine Sweepers"), [self._deal, table, Label(_BASIS, "faint")], buttons, 390
        )
        self.reload()

    def reload(self) -> None:
        self.rows = []
        for level in Level:
            best = best_time(self._database, level, self._deal.value)
            cells = (
                (seconds(best.time_ms), shown_name(best.name), date_text(best.played_at))
                if best
                else ("–", "", "")
            )
            self.rows.append((level.title, *cells))

    def _ask_to_reset(self) -> None:
        def reset() -> None:
            reset_best_times(self._database)
            self.reload()

        self._open_dialog(
            ConfirmDialog(tr("Reset all best times? The games stay in My Games."), tr("Reset"), reset)
        )


class NameDialog(Dialog):
    """A win is already stored under the last name. However this is closed, it takes the one typed."""

    yields_to_new_game = True

    def __init__(
        self,
        settings: Settings,
        sign: Callable[[str], None] | None,
        done: Callable[[], None],
        question: str = "",
    ) -> None:
        """With `sign`, there is a best time on the board."""
        self._settings, self._sign, self._done = settings, sign, done
        self.field = TextField(tr("Name"), translated(shown_name(settings.name)), longest=LONGEST_NAME)
        words = Label(question or (_FIRST if sign else _LATER))
        super().__init__(
            tr("Your Name") if question else tr("Best Time"),
            [words, self.field],
            [Button(tr("OK"), self.close)],
            222,
        )

    def close(self) -> None:
        super().close()
        name = self.field.text.strip()
        unnamed = name in ("", translated(shown_name(Settings.name)))
        self._settings.change("name", Settings.name if unnamed else name)
        if self._sign:
            self._sign(self._settings.name)
        self._done()
