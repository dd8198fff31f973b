"""The odds in the viewer, which follow its moment. The worker counts them."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...coach import questions
from ...core.playback import Playback
from ...jobs.jobs import Jobs, Question, no_answer
from ...solver.odds import Odds

STALE_ENTRIES = 4  # during playback old odds stay this long, or the overlay would flicker


class ReplayOdds:
    def __init__(self, playback: Playback, jobs: Jobs) -> None:
        self.on = False
        self._playback, self._question = playback, Question(jobs)
        self._asked_for = -1  # a board's number
        self._known: tuple[int, int, Odds] | None = None  # a board's number, the entries made, and its odds

    @property
    def estimated(self) -> bool:
        return self._known is not None and not self._known[2].exact

    def toggle(self) -> None:
        self.stop()
        self.on, self._known = not self.on, None

    def stop(self) -> None:
        self._question.cancel()
        self._asked_for = -1

    def follow(self, playing: bool) -> None:
        """During playback a question is left to finish, or a quick game would never get an answer."""
        playback = self._playback
        settled = self._asked_for == playback.board_number or (playing and self._question.pending)
        if self.on and not settled and not playback.board.over:
            self._asked_for = playback.board_number
            take = partial(self._take, playback.board_number, playback.made)
            self._question.ask(partial(questions.odds, playback.board.position()), take, self._fail)

    def shown(self, playing: bool) -> NDArray[np.float64] | None:
        playback = self._playback
        if self._known is None or playback.board.over:
            return None
        number, made, odds = self._known
        recent = playing and 0 <= playback.made - made <= STALE_ENTRIES
        return odds.probabilities if number == playback.board_number or recent else None

    def _take(self, number: int, made: int, odds: Odds) -> None:
        self._known = number, made, odds

    def _fail(self, cause: str) -> None:
        self.toggle()
        no_answer(cause)
