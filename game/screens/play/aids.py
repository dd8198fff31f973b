"""The aids during a game: hints, must I guess, odds, and play for me. The worker does the thinking."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ...coach import hint as hint_
from ...coach import jobs as jobs_
from ...coach.slides import hint_slides
from ...core.moves import Action, Move
from ...solver import guess as guess_
from ...solver import odds as odds_
from ...ui.widgets.message_area import Link
from ...worker import Question
from ..walkthrough import Walkthrough

if TYPE_CHECKING:
    from .screen import PlayScreen

STEPS_PER_MOVE = 12
STALE_ODDS_STEPS = 10  # old odds stay this long after a move, or the overlay would flicker
FIRST_IS_SAFE = "Open any square: the first one is always safe."
_MUST_GUESS = {
    True: "Yes. No square is certainly safe.",
    False: "No. At least one square is certainly safe.",
    None: "This position is too large to tell.",
}


class Coach:
    def __init__(self, screen: PlayScreen) -> None:
        self.shows_odds = False
        self.odds: NDArray[np.float64] | None = None
        self.playing = False
        self._screen, self._session, self._board = screen, screen.session, screen.session.board
        self._advice, self._chances, self._plan = (
            Question(screen.stage.worker, self._failed) for _ in range(3)
        )
        self._hint: Walkthrough | None = None
        self._moves: list[Move] = []
        self._steps_to_move = self._stale_steps = 0

    def hint(self) -> None:
        def show(found: hint_.Hint) -> None:
            self._hint = Walkthrough(self._screen, hint_slides(found), "H")
            self._hint.advance()

        if self._hint:
            self._screen.pause(False)
            self._hint.advance()
        elif self._begin_advice():
            self._advice.ask(partial(hint_.hint, self._board.position(), self._screen.input.cursor), show)

    def must_guess(self) -> None:
        if self._begin_advice():
            work = partial(hint_.must_guess, self._board.position())
            self._advice.ask(work, lambda must: self._screen.say(_MUST_GUESS[must]))

    def toggle_odds(self) -> None:
        self.shows_odds, self.odds = not self.shows_odds, None
        self._chances.cancel()
        self._screen.say("")
        if self.shows_odds:
            self._begin_aid()
            self._screen.say("Each covered square shows its chance of a mine, in percent.")
            self._ask_for_odds()

    def toggle_playing(self) -> None:
        if self.playing:
            self.stop_playing()
            return
        self._begin_aid()
        self.playing, self._steps_to_move = True, 0
        self.follow()

    def stop_playing(self) -> None:
        if self.playing:
            self.playing, self._moves = False, []
            self._plan.cancel()
            self._screen.say("")

    def follow(self) -> None:
        """The board has changed, so what was said about it is stale."""
        self._hint = None
        self._advice.cancel()
        if self._board.over:
            self.stop_playing()
        elif self.playing:
            self._screen.say("Playing for you.", [Link("Stop (Esc)", self.stop_playing)])
        if self.shows_odds:
            self._ask_for_odds()

    def dismiss(self) -> None:
        self.stop_playing()
        self.shows_odds, self.odds, self._hint = False, None, None
        self._advice.cancel()
        self._chances.cancel()

    @property
    def moving(self) -> bool:
        return self.playing or self._stale_steps > 0

    def step(self) -> None:
        if self._stale_steps:
            self._stale_steps -= 1
            self.odds = self.odds if self._stale_steps else None
        self._steps_to_move -= 1
        if self.playing and self._steps_to_move <= 0:
            self._play_a_move()

    def _play_a_move(self) -> None:
        screen, board = self._screen, self._board
        # An earlier move's spread may have opened what a later one was to open.
        while self._moves and self._moves[0].action is Action.REVEAL and not board.targets(self._moves[0]):
            del self._moves[0]
        if self._session.record.layout is None:
            first = guess_.first_square(board.rules)
            reveal = Move(Action.REVEAL, first)
            self._moves.append(reveal if board.targets(reveal) else Move(Action.CLEAR, first))
        if self._moves:
            move, self._steps_to_move = self._moves.pop(0), STEPS_PER_MOVE
            screen.input.cursor = move.square or screen.input.cursor
            screen.camera.reveal([screen.input.cursor])
            screen.make(move)
        elif not self._plan.pending:
            self._plan.ask(
                partial(jobs_.next_moves, board.position(), screen.input.cursor), self._moves.extend
            )

    def _begin_advice(self) -> bool:
        """Before the deal there is nothing to give away, so the answer is free."""
        self.stop_playing()
        if self._session.record.layout is None:
            self._screen.say(FIRST_IS_SAFE)
            return False
        self._begin_aid()
        self._hint = None
        self._screen.say("Thinking… Esc stops.")
        return True

    def _begin_aid(self) -> None:
        self._screen.pause(False)
        self._screen.keeper.note_aid()

    def _ask_for_odds(self) -> None:
        def show(found: odds_.Odds) -> None:
            self.odds, self._stale_steps = found.probabilities, 0
            if not found.exact:
                self._screen.say("This position is too large to work out, so these odds are an estimate.")

        self._chances.cancel()
        if self._board.over:
            self.odds = None
        elif self._session.record.layout is None:
            self.odds = np.zeros(self._board.rules.shape)
            self._screen.say(FIRST_IS_SAFE)
        else:
            # Old odds may stay for a moment, but never the zeros from before the deal.
            self.odds = self.odds if self.odds is not None and self.odds.any() else None
            self._stale_steps = self._stale_steps or STALE_ODDS_STEPS
            self._chances.ask(partial(odds_.odds, self._board.position()), show)

    def _failed(self, cause: str) -> None:
        self.dismiss()
        self._screen.report_no_answer(cause)
