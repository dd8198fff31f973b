"""Gives a game its layout at the first reveal: at once where that is quick, and otherwise from the worker."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ...core.deal import deal
from ...core.grid import Mask, Square
from ...core.highlights import Highlights
from ...core.session import Session
from ...dealing import no_guess as no_guess_
from ...worker import Question
from ..base import Screen


class Dealer:
    def __init__(
        self, screen: Screen, session: Session, seed: int | None, failed: Callable[[], None]
    ) -> None:
        def give_up(cause: str) -> None:
            failed()
            screen.warn(f"No Guessing {cause}, or turn it off in the Coach menu.")

        self.question = Question(screen.stage.worker, give_up)
        self._screen, self._session, self._seed = screen, session, seed

    def deal(self, first: Square, then: Callable[[], None]) -> None:
        def lay(layout: Mask) -> None:
            self._session.lay(layout)
            then()

        rules, stage = self._session.record.rules, self._screen.stage
        random = stage.random.spawn(1)[0] if self._seed is None else np.random.default_rng(self._seed)
        if not rules.no_guess:
            lay(deal(rules, first, random))
        elif rules.level:  # a matter of milliseconds, so not worth a trip to the worker
            lay(no_guess_.deal_no_guess(rules, first, random))
        else:
            self._screen.say("Dealing a board that needs no guess… Esc stops.", (), Highlights(noted=[first]))
            self.question.ask(partial(no_guess_.deal_no_guess, rules, first, random), lay)
