"""Leaving the game, which asks first if that would lose any."""

from collections.abc import Callable

from ...core.text import joined, tr, tr_n
from ...storage.database import Database
from ..shell import Shell
from .common import ConfirmDialog

PATIENCE_S = 0.03  # most writes land in this time, and then no dialog flashes by


class UnsavedGamesDialog(ConfirmDialog):
    """The game exits once all is saved, or if asked again while this is open, as at a system's shutdown."""

    def __init__(self, database: Database, leave: Callable[[], None]) -> None:
        super().__init__(_obstacle(database), tr("Exit"), leave)
        self._database, self._leave = database, leave

    @property
    def moving(self) -> bool:
        return super().moving or not self._database.unsaved_games  # the writer cannot wake the loop

    def refresh(self) -> bool:
        before, self.question.name = self.question.name, _obstacle(self._database)
        if not self.question.name:
            self.close_and(self._leave)
        return self.closed or self.question.name != before


def exit_or_ask(shell: Shell) -> None:
    database = shell.services.database
    asked = any(isinstance(dialog, UnsavedGamesDialog) for dialog in shell.dialogs)
    shell.close_dialogs()
    for screen in shell.screens.open:
        screen.save()
    database.writer.wait(PATIENCE_S)
    if asked or not _obstacle(database):
        shell.quit()
    else:
        shell.open(UnsavedGamesDialog(database, shell.quit))


def _obstacle(database: Database) -> str:
    """Why the game should not exit yet, or nothing if it may."""
    if games := database.unsaved_games:
        unsaved = tr_n(
            "One game is not saved, and will be lost if you exit now.",
            "{n:,} games are not saved, and will be lost if you exit now.",
            games,
        )
        return joined("\n", [unsaved, database.trouble])
    return tr("Saving your game…") if database.pending_games else ""
