"""Whether there is a last game to review. The menu asks, so this loads nothing of the viewer."""

from ...play.screen import the_game
from ...shell.shell import Shell
from ...storage.one_game.games import last_unsaved_game

_ANY_FINISHED = "SELECT 1 FROM games WHERE waiting_since IS NULL AND NOT imported LIMIT 1"


def exists(shell: Shell) -> bool:
    """It need not wait for the writer: a game that is no longer unsaved is on the disk."""
    database = shell.services.database
    return bool(
        the_game(shell).board.over
        or last_unsaved_game(database)
        or database.query(_ANY_FINISHED, fresh=False)
    )
