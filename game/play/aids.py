"""The aids during a game: hints, odds, and play for me. The worker does the thinking."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..core.grid import Square
from ..core.moves import Action, Move
from ..core.session import Session
from ..core.text import tr
from ..jobs.jobs import Jobs, Question, no_answer
from ..lazy import at_first_use
from ..shell.walkthrough import Walkthrough
from ..storage.database import Database
from ..ui.widgets.message import Link, Say

with at_first_use():
    from ..coach import questions
    from ..storage import history

STEPS_PER_MOVE = 12
STALE_ODDS_STEPS = 10  # old odds stay this long after a move, or the overlay would flicker
STUCK_MS = 20_000  # since a square was last opened
FIRST_IS_SAFE = tr("Open any square: the first one is always safe.")


class Aids:
    def __init__(self, session: Session, jobs: Jobs, say: Say) -> None:
        self.shows_odds = False
        self.odds: NDArray[np.float64] | None = None
        self.playing = self._offered = False
        self._session, self._board, self._say = session, session.board, say
        self._hints = Walkthrough(jobs, say, "hint", "H")
        self._chances, self._plan = Question(jobs), Question(jobs)
        self._moves: list[Move] = []
        self._steps_to_move = self._stale_steps = 0

    def hint(self, near: Square, now: int, *, afresh: bool) -> None:
        if (afresh or not (self._hints.pending or self._hints.advance())) and self._begin_advice(now):
            self._hints.ask(partial(questions.advise_in_a_game, self._board.position(), near))

    def offer_hint_if_stuck(self, time_ms: int, database: Database) -> None:
        """Once in a game, to a player who has never won."""
        session = self._session
        if self._offered or session.helped or not (openings := session.timeline.tally.openings):
            return
        self._offered = time_ms - session.record.entries[openings[-1]].time_ms >= STUCK_MS
        if self._offered and not history.has_won(database):
            self._say(tr("Stuck? The coach can show you where to look."), [Link(tr("Hint (H)"), "hint")])

    def toggle_odds(self, now: int) -> None:
        self.shows_odds, self.odds = not self.shows_odds, None
        self._chances.cancel()
        self._say("")
        if self.shows_odds:
            self._session.note_aid(now)
            self._say(tr("Each covered square shows its chance of a mine, in percent."))
            self._ask_for_odds()

    def toggle_playing(self, now: int) -> None:
        if self.playing:
            self.stop_playing()
            return
        self._session.note_aid(now)
        self.playing, self._steps_to_move = True, 0
        self.follow()

    def stop_playing(self) -> None:
        if self.playing:
            self.playing, self._moves = False, []
            self._plan.cancel()
            self._say("")

    def follow(self) -> None:
        """The board has changed, so what was said about it is stale."""
        self._hints.dismiss()
        if self._board.over:
            self.stop_playing()
        elif self.playing:
            self._say(tr("Playing for you."), [Link(tr("Stop (Esc)"), "play_for_me")])
        if self.shows_odds:
            self._ask_for_odds()

    def dismiss(self) -> None:
        self.stop_playing()
        self._hints.dismiss()
        self.shows_odds, self.odds = False, None
        self._chances.cancel()

    @property
    def moving(self) -> bool:
        return self.playing or self._stale_steps > 0

    def step(self, near: Square) -> Move | None:
        """The move to make for the player, if one is due."""
        if self._stale_steps:
            self._stale_steps -= 1
            self.odds = self.odds if self._stale_steps else None
        self._steps_to_move -= 1
        if not self.playing or self._steps_to_move > 0:
            return None
        # An earlier move's spread may have opened what a later one was to open.
        while (
            self._moves and self._moves[0].action is Action.REVEAL and not self._board.targets(self._moves[0])
        ):
            del self._moves[0]
        if self._session.record.layout is None:
            self._moves.append(questions.first_move(self._board))
        if self._moves:
            self._steps_to_move = STEPS_PER_MOVE
            return self._moves.pop(0)
        if not self._plan.pending:
            self._plan.ask(
                partial(questions.next_moves, self._board.position(), near), self._moves.extend, self._fail
            )
        return None

    def _begin_advice(self, now: int) -> bool:
        """Before the deal there is nothing to give away, so the answer is free."""
        self.stop_playing()
        if self._session.record.layout is None:
            self._say(FIRST_IS_SAFE)
            return False
        self._session.note_aid(now)
        self._hints.dismiss()
        self._say(tr("Thinking… Esc stops."))
        return True

    def _ask_for_odds(self) -> None:
        def show(probabilities: NDArray[np.float64], exact: bool) -> None:
            self.odds, self._stale_steps = probabilities, 0
            if not exact:
                self._say(tr("This position is too large to work out, so these odds are an estimate."))

        self._chances.cancel()
        if self._board.over:
            self.odds = None
        elif self._session.record.layout is None:
            self.odds = np.zeros(self._board.rules.shape)
            self._say(FIRST_IS_SAFE)
        else:
            # Old odds may stay for a moment, but never the zeros from before the deal.
            self.odds = self.odds if self.odds is not None and self.odds.any() else None
            self._stale_steps = self._stale_steps or STALE_ODDS_STEPS
            work = partial(questions.odds, self._board.position())
            self._chances.ask(work, lambda found: show(found.probabilities, found.exact), self._fail)

    def _fail(self, cause: str) -> None:
        self.dismiss()
        no_answer(cause)
