"""What is said when a game ends: its figures, and the verdict on a loss."""

from __future__ import annotations

from functools import partial

from ..coach import jobs
from ..core.board import Outcome
from ..core.grid import squares_of
from ..core.position import Tile, Tiles
from ..core.quick_start import quick_entries
from ..core.session import Session
from ..features.course import answers as practice
from ..jobs.jobs import Job, Worker
from ..shell.figures import NO_FIGURES, seconds
from ..shell.figures_panel import GameFigures
from ..shell.walkthrough import Walkthrough
from ..storage import history
from ..storage.database import Database
from ..storage.one_game.games import save_verdict
from ..storage.settings import Settings
from ..ui.widgets.message_area import Link, Say
from . import comparison

SLOW_TO_JUDGE = 10_000  # squares
TRY_AGAIN = Link("Try again from here", "try_again")
_BY_COACH = {
    Outcome.WON: "The coach cleared the board.",
    Outcome.LOST: "The coach had to guess, and hit a mine.",
}
_DECISIVE = {Outcome.WON: "Won in {time}.", Outcome.LOST: "Lost after {time}."}
_LATER = {Outcome.WON: "Cleared.", Outcome.LOST: "A mine."}
STILL_COUNTS = {Outcome.WON: "The game still counts as won.", Outcome.LOST: "The game still counts as lost."}


class Ending:
    def __init__(
        self, session: Session, worker: Worker, say: Say, settings: Settings, database: Database, game_id: int
    ) -> None:
        self.loss: jobs.Loss | None = None
        self.tiles_shown: Tiles | None = None  # the position before the fatal move, while it is explained
        self._session, self._worker, self._say = session, worker, say
        self._settings, self._database, self._game_id = settings, database, game_id
        self._why = Walkthrough(worker, say, "why", "W")
        self._judging: Job | None = None
        self._token: object = None  # by which a late verdict can tell that its ending is gone
        self._figures = GameFigures(session.record, worker)
        self._summary = ""
        self._links: list[Link] = []

    def report(self, *, decisive: bool, by_coach: bool) -> None:
        """A `decisive` ending is the game's result; any other comes after that was taken back."""
        session, outcome, result = self._session, self._session.board.outcome, self._session.performance()
        self._token, self._links = object(), []
        if by_coach:
            self._summary, self._links = _BY_COACH[outcome], [comparison.NEW_GAME]
        elif decisive:
            sentences: list[str] = []
            self._links = list(comparison.DAILY_LINKS[:1] if session.record.day else ())
            if outcome is Outcome.WON:
                sentences, self._links = comparison.compare_win(self._database, session, self._game_id)
            self._summary = " ".join([_DECISIVE[outcome].format(time=seconds(result.time_ms)), *sentences])
        else:
            self._summary = f"{_LATER[outcome]} {STILL_COUNTS[session.result]}"
        self.restate()
        if outcome is Outcome.LOST and not by_coach:
            hit = squares_of(session.board.tiles == Tile.EXPLODED.value)
            record = session.record
            quick_game = record.snapshot() if quick_entries(record) == len(record.entries) else None
            work = partial(jobs.judge_loss, *session.timeline.last_move(), hit, quick_game)
            self._judging = self._worker.submit(work, partial(self._judged, self._token, decisive), _ignore)

    def figures(self) -> dict[str, str]:
        """Those of the game's result. None while it can be played, when most of them would be hints."""
        session = self._session
        if not session.board.over:
            return NO_FIGURES
        pointer_events = session.record.entries[session.openings()[-1]].pointer_events
        lost = session.result is Outcome.LOST
        return self._figures.at(session.performance(), session.clicks(), pointer_events, lost=lost)

    def is_best_time(self) -> bool:
        session, rules = self._session, self._session.record.rules
        if not (session.result is Outcome.WON and session.ranked and rules.level and self._database.working):
            return False
        best = history.best_time(self._database, rules.level, rules.grade, fresh=False)
        return best is None or session.record.time_ms < best.time_ms

    def restate(self) -> None:
        if self._token is None:
            return
        self._why.dismiss()
        self.tiles_shown = None
        if self.loss and self._settings.verdicts:
            verdict, links = self.loss.summary, [Link("Why?", "why"), TRY_AGAIN]
            if lesson := self.loss.lesson:
                links.append(Link(lesson[1], lesson[0]))
            self._say(f"{verdict.text}\n{self._summary}", links + self._links, verdict.highlights)
        else:
            self._say(f"{self._summary}\n", self._links)

    def explain(self) -> None:
        if self.loss and not self._why.advance():
            self.tiles_shown = self._session.timeline.last_move()[0].tiles
            self._why.show(self.loss.slides, [TRY_AGAIN])

    def dismiss(self) -> None:
        self._why.dismiss()
        self._figures.stop()
        self._token = self.loss = self.tiles_shown = None
        # My Games and Practice want the verdict even if F2 comes first,
        # unless the next game would have to wait for it.
        if self._judging and self._session.record.rules.squares > SLOW_TO_JUDGE:
            self._worker.cancel(self._judging)

    def _judged(self, token: object, decisive: bool, loss: jobs.Loss) -> None:
        if decisive:
            save_verdict(self._database, self._game_id, loss.avoidable)
        if loss.puzzle:
            practice.add_mistake(self._database, loss.puzzle)
        if loss.missed:
            practice.add_loss(self._database, loss.missed.value)
        if token is self._token:
            self.loss = loss
            self.restate()


def _ignore(cause: str) -> None:
    """Nobody asked for the verdict, so its failure is no news."""
