"""Tells whether the game in hand is on a board that the player has seen, and notes its board as seen."""

from ...core.board import Outcome
from ...core.record import Origin
from ...core.session import Session
from ...lazy import at_first_use
from ..database import Database
from .game_locks import GameLocks

with at_first_use():
    from . import fingerprints, seen


class RetryCheck:
    def __init__(
        self, database: Database, locks: GameLocks, session: Session, game_id: int, seed: int | None
    ) -> None:
        self._database, self._locks, self._session = database, locks, session
        self._id, self._seed = game_id, seed
        self._layout_fingerprint: int | None = None
        self._noted_as: int | None = None
        self._marked, self._is_resumed = False, session.started
        # What is seen after a result cannot spoil it.
        self._settled = session.result is not Outcome.UNFINISHED

    @property
    def board_is_known(self) -> bool:
        """Whether the player has learned anything of the mines. Help can tell before the first click."""
        session = self._session
        shown = session.started and not session.awaits_countdown
        return shown or (session.helped and session.record.layout is not None)

    def check(self) -> None:
        """Make the game a retry if its board was seen elsewhere, before it began or since."""
        session = self._session
        if not (self._settled or session.aided) and self._was_seen():
            session.record.origin, session.aided, session.lost_unaided = Origin.RETRY, True, False
        self._settled = session.result is not Outcome.UNFINISHED

    def note(self, *, abandoned: bool) -> None:
        """A known board is a retry for any other game, and once this one has ended, for it too."""
        session = self._session
        ended = abandoned or session.result is not Outcome.UNFINISHED
        noted_as = fingerprints.SHOWN if ended or session.record.origin is Origin.RETRY else self._id
        if self.board_is_known and noted_as != self._noted_as:
            self._noted_as = noted_as
            seen.note(self._database, self._fingerprints(), noted_as)
        if ended and self.board_is_known and not self._marked:
            self._marked = True
            own = fingerprints.game_fingerprint(self._id)
            seen.note(self._database, [own], fingerprints.SHOWN)
            self._locks.leave_markers([own, *self._fingerprints()])

    def forget_notes(self) -> None:
        """The database is a new one, which may lack them."""
        self._noted_as = None

    def _was_seen(self) -> bool:
        if self._session.record.origin is Origin.DEALT:
            # Only an older state of the game itself can have been seen.
            resumed, self._is_resumed = self._is_resumed, False
            return resumed and self._is_known(fingerprints.game_fingerprint(self._id), noted=True)
        return any(self._is_known(each, noted=self._noted_as is not None) for each in self._fingerprints())

    def _is_known(self, fingerprint: int, *, noted: bool) -> bool:
        marked = self._locks.has_marker(fingerprint)
        return marked or seen.is_known(self._database, fingerprint, self._id, noted=noted)

    def _fingerprints(self) -> list[int]:
        record = self._session.record
        if self._layout_fingerprint is None and record.layout is not None:
            self._layout_fingerprint = fingerprints.layout_fingerprint(record.layout)
        of_seed = None if self._seed is None else fingerprints.seed_fingerprint(self._seed, record.rules)
        return [each for each in (self._layout_fingerprint, of_seed) if each is not None]
