"""What is on today: the tiles under a fresh board."""

from datetime import date

from ..core.rules import Rules
from ..shell.services import Services
from ..storage.history import has_played, latest_waiting
from ..ui.widgets.message import Link, Message

GREETING = "Click a square to begin. A right click flags a mine."


class Today:
    def __init__(self, services: Services) -> None:
        self.offers = Message()
        self.awaits_write = False
        self._services, self._game_id = services, 0
        self._read_for: object = None

    def follow(self, rules: Rules, game_id: int) -> None:
        """For the board in view. It waits for writes, which may concern the game that was just put away."""
        services, database = self._services, self._services.database
        self.awaits_write = not (database.writer.idle or database.writer.failure)
        if game_id != self._game_id:
            self._game_id, self._read_for, self.offers = game_id, None, Message("", self.offers.links)
        if self.awaits_write or self._read_for == (now := (database.revision, date.today())):
            return
        self._read_for = now
        tiles = [feature.today(services, rules) for feature in services.features if feature.today]
        waiting = (game for game in latest_waiting(database) if game.id != game_id)
        if game := next((game for game in waiting if not services.locks.is_taken(game.id)), None):
            note = f"{game.board}, after {game.time_ms // 1000:,}\u00a0s"
            tiles.append(Link("Continue", f"resume:{game.id}", note, "play"))
        self.offers = Message("" if has_played(database, but=game_id) else GREETING, [*filter(None, tiles)])
