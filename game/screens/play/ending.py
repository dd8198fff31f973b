"""What is said when a game ends: its figures, and then a best time or the verdict on a loss."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...coach import jobs as jobs_
from ...coach import verdict as verdict_
from ...coach.slides import verdict_highlights, verdict_slides
from ...core.board import Outcome
from ...core.grid import Square, squares_of
from ...core.moves import Move
from ...core.position import Position, Tile, Tiles
from ...storage.games import save_verdict
from ...storage.history import best_time
from ...storage.practice import add_mistake
from ...ui.widgets.message_area import Link
from ...worker import Question
from ..figures import figures, seconds
from ..walkthrough import Walkthrough

if TYPE_CHECKING:
    from .screen import PlayScreen

SLOW_TO_JUDGE = 10_000  # squares


def _judge_loss(
    position: Position, move: Move, hit: list[Square]
) -> tuple[verdict_.Verdict, Position | None]:
    return verdict_.verdict(position, move, hit), jobs_.judge_loss(position, move, hit).puzzle


class Debrief:
    def __init__(self, screen: PlayScreen) -> None:
        self.verdict: verdict_.Verdict | None = None
        self.tiles_shown: Tiles | None = None  # the position before the fatal move, while it is explained
        self._screen, self._keeper, self._session = screen, screen.keeper, screen.session
        self._judging = Question(screen.stage.worker, lambda cause: None)
        self._ending: object = None  # a token, by which a late verdict can tell that its ending is gone
        self._summary = ""
        self._why: Walkthrough | None = None

    def report(self, *, decisive: bool, by_coach: bool) -> None:
        """A `decisive` ending is the game's result; any other comes after that was taken back."""
        session, won = self._session, self._session.board.outcome is Outcome.WON
        self._ending, result = object(), session.performance()
        if by_coach:
            self._summary = (
                "The coach cleared the board." if won else "The coach had to guess, and hit a mine."
            )
        elif decisive:
            self._summary = (
                f"{'Won in' if won else 'Lost after'} {seconds(result.time_ms)}. {figures(result)}."
            )
        else:
            self._summary = (
                f"{'Cleared' if won else 'A mine'}. The game still counts as {session.result.value}."
            )
        self.restate()
        if won and decisive:
            self._honour_best_time()
        elif not won and not by_coach:
            work = partial(_judge_loss, *session.timeline.last_move(), self._mines_hit())
            # A question of its own, or a later loss would cancel the verdict on the one that counts.
            self._judging = Question(self._screen.stage.worker, lambda cause: None)
            self._judging.ask(work, partial(self._judged, self._ending, decisive))

    def restate(self) -> None:
        if self._ending is None:
            return
        self.tiles_shown = self._why = None
        if self.verdict and self._screen.stage.settings.verdicts:
            self._screen.say(
                f"{self.verdict.text}\n{self._summary}",
                [Link("Why?", self.explain), self._try_again],
                verdict_highlights(self.verdict),
            )
        else:
            self._screen.say(self._summary)

    def explain(self) -> None:
        if self.verdict and not self._why:
            self.tiles_shown = self._session.timeline.last_move()[0].tiles
            self._why = Walkthrough(
                self._screen, verdict_slides(self.verdict, self._mines_hit()), "W", [self._try_again]
            )
        if self._why:
            self._why.advance()

    def dismiss(self) -> None:
        self._ending = self.verdict = self.tiles_shown = self._why = None
        # Statistics and Practice want the verdict even if F2 comes first,
        # unless the next game would have to wait for it.
        if self._session.record.rules.squares > SLOW_TO_JUDGE:
            self._judging.cancel()

    @property
    def _try_again(self) -> Link:
        return Link("Try again from here", self._screen.undo)

    def _mines_hit(self) -> list[Square]:
        return squares_of(self._session.board.tiles == Tile.EXPLODED.value)

    def _honour_best_time(self) -> None:
        def sign(name: str) -> None:
            record.player = name
            self._keeper.save()

        stage, record = self._screen.stage, self._session.record
        if not (self._session.ranked and record.rules.level and stage.database.working):
            return
        best = best_time(stage.database, record.rules.level, record.rules.no_guess, fresh=False)
        if best is None or record.time_ms < best.time_ms:
            from ..dialogs.best_times import NameDialog  # no dialog is loaded before the first frame

            stage.open(NameDialog(stage, record.rules, record.time_ms, sign))

    def _judged(
        self, ending: object, decisive: bool, answer: tuple[verdict_.Verdict, Position | None]
    ) -> None:
        (verdict, puzzle), database = answer, self._screen.stage.database
        if decisive:
            save_verdict(database, self._keeper.game_id, verdict.avoidable)
        if puzzle:
            add_mistake(database, puzzle)
        if ending is self._ending:
            self.verdict = verdict
            self.restate()
