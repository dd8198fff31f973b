"""Gives a game its layout at the first reveal: at once where that is quick, and otherwise from the worker."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..core.deal import deal
from ..core.grid import Mask, Square
from ..core.highlights import Highlights
from ..core.moves import Action, Move
from ..core.session import Session
from ..core.text import tr
from ..jobs.jobs import Jobs, Question
from ..lazy import at_first_use
from ..ui.widgets.message import Say

with at_first_use():
    from ..dealing import no_guess


class Dealer:
    def __init__(
        self, session: Session, jobs: Jobs, say: Say, seed: int | None, failed: Callable[[], None]
    ) -> None:
        self.question = Question(jobs)
        self._session, self._say, self._seed, self._failed = session, say, seed, failed
        self.preset: tuple[Mask, Square] | None = None  # a layout that is known, and the square it opens at
        self._dealt_for: Move | None = None

    def prepare(self, move: Move, source: "np.random.Generator") -> bool:
        """Deal if this move needs it. Return whether it can be made now; if not, see `take_move`."""
        if self.question.pending:
            return False
        if not move.square or not self._session.needs_layout(move):
            return True
        rules, first = self._session.record.rules, move.square
        random = source.spawn(1)[0] if self._seed is None else np.random.default_rng(self._seed)
        if not rules.no_guess:
            self._session.lay(deal(rules, first, random))
        elif rules.level:  # a matter of milliseconds, so not worth a trip to the worker
            self._session.lay(no_guess.deal_no_guess(rules, first, random))
        else:
            self._say(tr("Dealing a board that needs no guess… Esc stops."), (), Highlights(noted=[first]))
            work = partial(no_guess.deal_no_guess, rules, first, random)
            self.question.ask(work, partial(self._lay, move), self._give_up)
        return not self.question.pending

    def redirect(self, move: Move) -> Move:
        """On a preset board, the first click of any kind on any square opens the start."""
        if not (self.preset and move.square):
            return move
        (layout, start), self.preset = self.preset, None
        self._session.lay(layout)
        return Move(Action.REVEAL, start)

    def take_move(self) -> Move | None:
        """The move that was waiting for the worker's deal, once that has come."""
        move, self._dealt_for = self._dealt_for, None
        return move

    def _lay(self, move: Move, layout: Mask) -> None:
        self._session.lay(layout)
        self._dealt_for = move

    def _give_up(self, cause: str) -> None:
        self._failed()
        self._say(tr("No Guessing: {cause}. You can change it in the Game menu.", cause=cause), warning=True)
