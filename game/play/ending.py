"""What is said when a game ends: its figures, and the verdict on a loss."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from ..core.board import Outcome
from ..core.grid import squares_of
from ..core.position import Position, Tile, Tiles
from ..core.quick_start import quick_entries
from ..core.session import Session
from ..jobs.jobs import Question
from ..lazy import at_first_use
from ..shell.figures import NO_FIGURES, seconds
from ..shell.figures_panel import GameFigures
from ..shell.services import Services
from ..shell.walkthrough import Walkthrough
from ..storage.one_game.games import save_verdict
from ..ui.widgets.message_area import Link, Say

with at_first_use():
    from ..coach import questions
    from ..storage import history
    from . import comparison

SLOW_TO_JUDGE = 10_000  # squares
NEW_GAME = Link("New game (F2)", "new")
TRY_AGAIN = Link("Try again from here", "try_again")
_BY_COACH = {
    Outcome.WON: "The coach cleared the board.",
    Outcome.LOST: "The coach had to guess, and hit a mine.",
}
_DECISIVE = {Outcome.WON: "Won in {time}.", Outcome.LOST: "Lost after {time}."}
_LATER = {Outcome.WON: "Cleared.", Outcome.LOST: "A mine."}
STILL_COUNTS = {Outcome.WON: "The game still counts as won.", Outcome.LOST: "The game still counts as lost."}


class Result(NamedTuple):
    """What is said of a game that the player has just won or lost. Features add to the two lists."""

    session: Session
    game_id: int  # it is not stored yet
    sentences: list[str]
    links: list[Link]


class Ending:
    def __init__(self, session: Session, game_id: int, services: Services, say: Say) -> None:
        self.loss: questions.Loss | None = None
        self.tiles_shown: Tiles | None = None  # the position before the fatal move, while it is explained
        self._session, self._game_id, self._services, self._say = session, game_id, services, say
        self._database = services.database
        self._why = Walkthrough(services.jobs, say, "why", "W")
        self._judging = Question(services.jobs)
        self._token: object = None  # by which a late verdict can tell that its ending is gone
        self._figures = GameFigures(session.record, services.jobs)
        self._summary = ""
        self._links: list[Link] = []
        self._verdict_links: list[Link] = []

    def report(self, *, decisive: bool, by_coach: bool, compared: bool) -> None:
        """A `decisive` ending is the game's result; any other comes after that was taken back."""
        session, outcome = self._session, self._session.board.outcome
        self._token, self._links = object(), []
        if by_coach:
            self._summary, self._links = _BY_COACH[outcome], [NEW_GAME]
        elif decisive:
            sentences = [_DECISIVE[outcome].format(time=seconds(session.performance().time_ms))]
            if outcome is Outcome.WON and compared:
                compared_with, onward = comparison.compare_win(self._database, session, self._game_id)
                sentences, self._links = sentences + compared_with, [NEW_GAME, *onward]
            for feature in self._services.features:
                if feature.after_game:
                    feature.after_game(self._services, Result(session, self._game_id, sentences, self._links))
            self._summary = " ".join(sentences)
        else:
            self._summary = f"{_LATER[outcome]} {STILL_COUNTS[session.result]}"
        self.restate()
        if outcome is Outcome.LOST and not by_coach:
            record, (position, move) = session.record, session.timeline.last_move()
            hit = squares_of(session.board.tiles == Tile.EXPLODED.value)
            quick_game = record.snapshot() if quick_entries(record) == len(record.entries) else None
            self._judging = judging = Question(self._services.jobs)  # so that an earlier verdict still comes
            then = partial(self._judged, self._token, decisive, position, judging)
            judging.ask(partial(questions.judge_loss, position, move, hit, quick_game), then)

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
        if self.loss and self._services.settings.verdicts:
            verdict, links = self.loss.summary, [Link("Why?", "why"), TRY_AGAIN, *self._verdict_links]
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
        # The verdict is stored even if F2 comes first, unless the next game would have to wait for it.
        if self._session.record.rules.squares > SLOW_TO_JUDGE:
            self._judging.cancel()

    def _judged(
        self, token: object, decisive: bool, position: Position, judging: Question, loss: questions.Loss
    ) -> None:
        if decisive:
            save_verdict(self._database, self._game_id, loss.verdict.avoidable if loss.verdict else None)
        hooks = (each.after_verdict for each in self._services.features if each.after_verdict)
        links = [link for hook in hooks for link in hook(self._services, position, loss, judging)]
        if token is self._token:
            self.loss, self._verdict_links = loss, links
            self.restate()
