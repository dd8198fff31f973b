"""What is said when a game ends: its figures and, after a loss, the verdict and its explanation."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from .. import solver
from ..core.board import Outcome
from ..core.grid import squares_of
from ..core.position import Position, Tile, Tiles
from ..core.session import Session
from ..storage.games import save_verdict
from ..storage.practice import add_mistake
from ..ui.message_area import Link
from .figures import figures, seconds
from .walkthrough import Walkthrough, verdict_slides

if TYPE_CHECKING:
    from .play import PlayScreen


class Debrief:
    def __init__(self, screen: PlayScreen, session: Session, game_id: int) -> None:
        self.verdict: solver.verdict.Verdict | None = None
        self.tiles_shown: Tiles | None = None  # the position before the fatal move, while it is explained
        self._screen, self._session, self._game_id = screen, session, game_id
        self._ending: object = (
            None  # stands for the ending on the board, so a late verdict can tell it is gone
        )
        self._summary = ""
        self._why: Walkthrough | None = None

    def report(self, *, decisive: bool) -> None:
        """A `decisive` ending is the game's result; any other comes after an undo."""
        session, ending = self._session, object()
        won = session.board.outcome is Outcome.WON
        self._ending = ending
        self._summary = f"{'Cleared' if won else 'Lost again'}, after an undo."
        if decisive:
            result = session.performance()
            self._summary = (
                f"{'Won in' if won else 'Lost after'} {seconds(result.time_ms)}. {figures(result)}."
            )
        self.restate()
        if not won:
            position, move = session.timeline.last_move()
            work = partial(
                solver.jobs.judge_loss, position, move, squares_of(session.board.tiles == Tile.EXPLODED.value)
            )
            # Never cancelled: Statistics and Practice want the answer even if F2 comes first.
            self._screen.stage.worker.submit(
                work, partial(self._judged, ending, decisive), lambda cause: None
            )

    def restate(self) -> None:
        if self._ending is None:
            return
        self.tiles_shown = self._why = None
        if self.verdict and self._screen.stage.settings.verdicts:
            self._screen.say(
                f"{self._summary}\n{self.verdict.text}", [Link("Why?", self.explain), self._try_again]
            )
        else:
            self._screen.say(self._summary)

    def explain(self) -> None:
        if self.verdict and not self._why:
            self.tiles_shown = self._session.timeline.last_move()[0].tiles
            hit = squares_of(self._session.board.tiles == Tile.EXPLODED.value)
            self._why = Walkthrough(self._screen, verdict_slides(self.verdict, hit), "W", [self._try_again])
        if self._why:
            self._why.advance()

    def dismiss(self) -> None:
        self._ending = self.verdict = self.tiles_shown = self._why = None

    @property
    def _try_again(self) -> Link:
        return Link("Try again from here", self._screen.undo)

    def _judged(
        self, ending: object, decisive: bool, answer: tuple[solver.verdict.Verdict, Position | None]
    ) -> None:
        (verdict, puzzle), database = answer, self._screen.stage.database
        if decisive:
            save_verdict(database, self._game_id, verdict.avoidable)
        if puzzle:
            add_mistake(database, puzzle)
        if ending is self._ending:
            self.verdict = verdict
            self.restate()
