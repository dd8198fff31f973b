"""Keeps the game being played in the database, and takes stored games up again."""

from ...core.board import Outcome
from ...core.errors import GameError
from ...core.moves import Action, Move
from ...core.progress import Report
from ...core.session import Session
from ..database import Database
from .game_locks import GameLocks
from .games import StoredGame, delete_game, is_current, load_game, require_saved, save_game
from .records import Scroll
from .retries import RetryCheck
from .summaries import new_game_id

SAVE_INTERVAL_MS = 900  # under a second, to leave the write time to land


class SavedGame:
    def __init__(
        self,
        database: Database,
        locks: GameLocks,
        session: Session,
        game_id: int = 0,
        seed: int | None = None,
    ) -> None:
        """If the board, or the `seed` that will deal it, has been seen before, the game becomes a retry."""
        self.session = session
        self.id = game_id or new_game_id()
        self.scroll: Scroll = (0, 0)
        self._database, self._locks = database, locks
        self._stored = bool(game_id)
        self._saved: object = None  # the state of play at the last save
        self._saved_at = -SAVE_INTERVAL_MS
        self._deleted_at: int | None = None  # the number of entries when the player deleted the game
        self._seed, self._generation = seed, database.generation
        self._retries = RetryCheck(database, locks, session, self.id, seed)
        self._retries.check()
        self._saved_phase = self._phase

    def due_in(self, now: int) -> int | None:
        """Milliseconds until the next save, or None if there is nothing to save."""
        if not self._worth_keeping or self._state(now) == self._saved:
            return None
        # Other windows must know at once that a board is begun, and the next start whether it was hidden.
        urgent = self.session.board.over or self._phase != self._saved_phase
        return 0 if urgent else max(0, self._saved_at + SAVE_INTERVAL_MS - now)

    def save_if_due(self, now: int) -> None:
        if self.due_in(now) == 0:
            self.save(now)
        # A game that was put away stays locked until its last write has landed.
        if self._database.writer.idle:
            self._locks.release_all_but(self.id)
            self._locks.clear_markers(but_shown=self.id if self._is_shown else None)

    def save_if_changed(self, now: int) -> None:
        if self.due_in(now) is not None:
            self.save(now)

    def save(self, now: int, *, in_play: bool = True, abandoned: bool = False) -> None:
        self._locks.take(self.id)  # even once it is over, since an undo could save it again
        if in_play and self._is_shown:
            self._locks.mark_shown(self.id)
        self.session.stamp(now)
        if self._generation != self._database.generation:
            self._generation = self._database.generation
            self._retries.forget_notes()
        self._retries.check()
        self._retries.note(abandoned=abandoned)
        save_game(
            self._database,
            self.id,
            self.session,
            scroll=self.scroll,
            in_play=in_play and not self.session.hidden,
            abandoned=abandoned,
            seed=self._seed,
        )
        self._stored, self._saved, self._saved_at = True, self._state(now), now
        self._saved_phase = self._phase

    def put_away(self, now: int, *, abandoned: bool) -> None:
        """Leave the game waiting, or give it up. One that never started is not kept if given up."""
        session = self.session
        session.stamp(now)
        if session.board.over:
            self.save_if_changed(now)
        elif self._worth_keeping and ((session.started and not session.awaits_countdown) or not abandoned):
            self.save(now, in_play=False, abandoned=abandoned)
        else:
            self._retries.note(abandoned=True)
            if self._stored:
                delete_game(self._database, self.id)

    def sign(self, name: str, now: int) -> None:
        self.session.record.player = name
        self.save(now)

    def delete(self) -> None:
        self._deleted_at = len(self.session.record.entries)
        delete_game(self._database, self.id)

    @property
    def _worth_keeping(self) -> bool:
        record, board = self.session.record, self.session.board
        if self._deleted_at == len(record.entries) or (board.over and not self.session.started):
            return False
        return record.layout is not None or board.counts.flags > 0

    @property
    def _is_shown(self) -> bool:
        return self.session.under_way and not self.session.hidden

    @property
    def _phase(self) -> tuple[bool, bool]:
        return self._retries.board_is_known, self.session.hidden

    def _state(self, now: int) -> object:
        scroll = None if self.session.board.over else self.scroll
        return (
            len(self.session.record.entries),
            self.session.clock.read(now),
            scroll,
            self.session.hidden,
            self._database.generation,
        )


def load_session(database: Database, game_id: int, report: Report) -> tuple[StoredGame, Session]:
    """The slow half of taking a game up, which the worker can do."""
    stored = load_game(database, game_id)
    session = Session(stored.record, report)
    if session.result is not Outcome.UNFINISHED:
        session.performance()  # which it remembers, and its figures will want
    return stored, session


def take_up(
    database: Database, locks: GameLocks, game_id: int, now: int, loaded: tuple[StoredGame, Session]
) -> SavedGame:
    stored, session = loaded
    locks.require(game_id)
    require_saved(database, game_id)
    if not is_current(database, game_id, stored):
        raise GameError("That game was changed in another window.")
    if session.board.over:
        raise GameError("That game is over.")
    if not stored.waiting:
        session.note_aid(now)  # once given up, its board could be seen
    elif (stored.in_play or locks.was_left_shown(game_id)) and stored.record.layout is not None:
        session.play(Move(Action.INTERRUPTED), now)
    saved = SavedGame(database, locks, session, game_id, stored.seed)
    saved.scroll = stored.scroll
    return saved
