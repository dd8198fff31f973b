"""What is on today: the tiles under a fresh board."""

from datetime import date

from ..core.rules import Rules
from ..core.text import tr
from ..core.times import seconds_text
from ..lazy import at_first_use
from ..shell.services import Services
from ..ui.widgets.message import Link, Message
from ..ui.widgets.message_area import MessageArea

with at_first_use():
    from ..storage import history

GREETING = tr("Click a square to begin. A right click flags a mine.")
WRITE_POLL_MS = 20


class Today:
    def __init__(self, services: Services, messages: MessageArea) -> None:
        self.idle_ms: int | None = None
        self._services, self._messages, self._game_id = services, messages, 0
        self._offers = Message()
        self._read_for: object = None

    def follow(self, rules: Rules, game_id: int, *, shown: bool) -> bool:
        """For the board in view. Return whether the tiles have changed."""
        before, self.idle_ms = self._messages.caption, None
        if shown:
            self._read(rules, game_id)
        self._messages.caption = self._offers if shown else Message()
        return self._messages.caption != before

    def _read(self, rules: Rules, game_id: int) -> None:
        """It waits for writes, which may concern the game that was just put away."""
        services, database = self._services, self._services.database
        if not (database.writer.idle or database.writer.failure):
            self.idle_ms = WRITE_POLL_MS
        if game_id != self._game_id:
            self._game_id, self._read_for, self._offers = game_id, None, Message("", self._offers.links)
        if self.idle_ms or self._read_for == (now := (database.revision, date.today())):
            return
        self._read_for = now
        tiles = [feature.today(services, rules) for feature in services.features if feature.today]
        waiting = (game for game in history.latest_waiting(database) if game.id != game_id)
        if game := next((game for game in waiting if not services.locks.is_taken(game.id)), None):
            note = tr("{board}, after {time}", board=game.board, time=seconds_text(game.time_ms // 1000, ","))
            tiles.append(Link(tr("Continue"), f"resume:{game.id}", note, "play"))
        self._offers = Message(
            "" if history.has_played(database, but=game_id) else GREETING, [*filter(None, tiles)]
        )
