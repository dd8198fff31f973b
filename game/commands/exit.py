"""Leaving the game, which asks first if that would lose any."""

from ..core.plural import fill
from ..screens.dialogs.confirm import ConfirmDialog
from ..screens.play.screen import PlayScreen
from ..screens.shell import Shell
from ..storage.database import Database

PATIENCE_S = 3  # for a write to land or fail
_UNSAVED = "{games:One game is|{games:,} games are} not saved, and will be lost if you exit now."


class UnsavedGamesDialog(ConfirmDialog):
    """Asked to exit again while this is open, as when the system shuts down, the game does."""


def exit_or_ask(shell: Shell, database: Database, play: PlayScreen) -> None:
    asked = any(isinstance(dialog, UnsavedGamesDialog) for dialog in shell.dialogs)
    shell.close_dialogs()
    play.save_if_changed()
    database.writer.wait(PATIENCE_S)
    if asked or not database.unsaved_games:
        shell.quit()
    else:
        question = f"{fill(_UNSAVED, games=database.unsaved_games)}\n{database.trouble}"
        shell.open(UnsavedGamesDialog(question, "Exit", shell.quit))
