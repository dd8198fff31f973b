"""Keeps the game being played in the database, and takes stored games up again."""

from collections.abc import Callable

from ..core.errors import GameError
from ..core.moves import Action, Move
from ..core.session import Session
from ..storage.games import delete_game, load_game, new_game_id, save_game, waiting_games
from ..ui.geometry import Point
from .stage import Stage

SAVE_INTERVAL_MS = 900  # under a second, to leave the write time to land


class Keeper:
    def __init__(
        self, stage: Stage, session: Session, game_id: int | None = None, corner: Point = (0, 0)
    ) -> None:
        self.session = session
        self.game_id = game_id or new_game_id()
        self.corner: Callable[[], Point] = lambda: corner  # of the view; the screen that shows it takes over
        self._stage = stage
        self._stored = game_id is not None
        self._saved: tuple[int, int, Point] | None = None  # the state of play at the last save
        self._saved_at = stage.now - SAVE_INTERVAL_MS
        self._deleted_at: int | None = None  # the number of entries when the player deleted the game

    def due_in(self) -> int | None:
        """Milliseconds until the next save, or None if there is nothing to save."""
        if not self._worth_keeping or self._state() == self._saved:
            return None
        if self.session.board.over:
            return 0
        return max(0, self._saved_at + SAVE_INTERVAL_MS - self._stage.now)

    def tend(self) -> None:
        if self.due_in() == 0:
            self.save()
        # A game that was put away stays claimed until its last write has landed.
        if self._stage.database.writer.idle:
            self._stage.claims.release_all_but(None if self.session.board.over else self.game_id)

    def catch_up(self) -> None:
        """Save now what would have been saved soon."""
        if self.due_in() is not None:
            self.save()

    def save(self, *, in_play: bool = True, abandoned: bool = False) -> None:
        stage, session = self._stage, self.session
        if not session.board.over:
            stage.claims.take(self.game_id)
        session.stamp(stage.now)
        save_game(
            stage.database, self.game_id, session, scroll=self.corner(), in_play=in_play, abandoned=abandoned
        )
        self._stored, self._saved, self._saved_at = True, self._state(), stage.now

    def put_away(self, *, abandoned: bool) -> None:
        """Leave the game waiting, or give it up. One that never started leaves no trace if given up."""
        if self.session.board.over:
            self.catch_up()
        elif self._worth_keeping and (self.session.started or not abandoned):
            self.save(in_play=False, abandoned=abandoned)
        elif self._stored:
            delete_game(self._stage.database, self.game_id)

    def note_aid(self) -> None:
        """The player was helped, or could see the mines."""
        self.session.play(Move(Action.AID), self._stage.now)

    def note_deleted(self) -> None:
        self._deleted_at = len(self.session.record.entries)

    @property
    def _worth_keeping(self) -> bool:
        record, board = self.session.record, self.session.board
        if self._deleted_at == len(record.entries) or (board.over and not self.session.started):
            return False
        return record.layout is not None or board.counts.flags > 0

    def _state(self) -> tuple[int, int, Point]:
        corner = (0, 0) if self.session.board.over else self.corner()
        return len(self.session.record.entries), self.session.clock.read(self._stage.now), corner


def claim(stage: Stage, game_id: int) -> None:
    if not stage.claims.take(game_id):
        raise GameError("That game is being played in another window.")


def take_up(stage: Stage, game_id: int) -> Keeper:
    claim(stage, game_id)
    stored = load_game(stage.database, game_id)
    keeper = Keeper(stage, Session(stored.record), game_id, stored.scroll)
    if keeper.session.board.over:
        raise GameError("That game is over.")
    if not stored.waiting:
        keeper.note_aid()  # once given up, its board could be seen
    elif stored.in_play and stored.record.layout is not None:
        keeper.session.play(Move(Action.INTERRUPTED), stage.now)
    return keeper


def take_up_latest(stage: Stage) -> Keeper | None:
    """The latest waiting game that can be read and that no other window has."""
    for game_id in waiting_games(stage.database):
        try:
            return take_up(stage, game_id)
        except GameError:
            continue
    return None
