"""Taking a stored game up again, in the background if it is long."""

from collections.abc import Callable
from functools import partial

from ..core.errors import GameError
from ..core.session import Session
from ..shell.background import SMALL_RECORD, Background
from ..shell.services import Services
from ..storage.one_game.games import StoredGame, require_saved, stored_size, waiting_games
from ..storage.one_game.saved_game import SavedGame, load_session, take_up


def take_up_in_time(
    background: Background, services: Services, game_id: int, then: Callable[[SavedGame], None]
) -> None:
    def finish(loaded: tuple[StoredGame, Session]) -> None:
        then(take_up(services.database, services.locks, game_id, services.now, loaded))

    services.locks.require(game_id)
    require_saved(services.database, game_id)
    short = stored_size(services.database, game_id) <= SMALL_RECORD
    background.run("Resuming", partial(load_session, services.database, game_id), finish, may_be_short=short)


def take_up_latest(background: Background, services: Services, then: Callable[[SavedGame], None]) -> bool:
    """The latest waiting game that can be read and that no other window has. Return whether there is one."""
    for game_id in waiting_games(services.database):
        try:
            take_up_in_time(background, services, game_id, then)
        except GameError:
            continue
        return True
    return False
