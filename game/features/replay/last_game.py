"""Whether there is a last game to review. The menu asks, so this loads nothing of the viewer."""

from ...play.screen import the_game
from ...shell.shell import Shell
from ...storage.one_game.games import last_unsaved_game

# Behind a long run of imported games there may be one, which is not worth a scan each time the menu is drawn.
_ANY_FINISHED = """
    SELECT 1 FROM (SELECT waiting_since IS NULL AND NOT imported AS finished FROM games LIMIT 1000)
    GROUP BY NULL HAVING max(finished) OR count(*) = 1000
"""


def exists(shell: Shell) -> bool:
    """It need not wait for the writer: a game that is no longer unsaved is on the disk."""
    database = shell.services.database
    return bool(
        the_game(shell).board.over
        or last_unsaved_game(database)
        or database.query(_ANY_FINISHED, fresh=False)
    )
