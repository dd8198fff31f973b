"""The result card: the time, how it compares, the verdict, and what to do next."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..core.board import Outcome
from ..core.grid import squares_of
from ..core.highlights import NO_HIGHLIGHTS
from ..core.position import Position, Tile, Tiles
from ..core.quick_start import quick_entries
from ..core.session import Session
from ..core.text import joined, sentences, tr, tr_in
from ..jobs.jobs import Job, Question
from ..lazy import at_first_use
from ..shell.figures import seconds
from ..shell.figures_panel import GameFigures
from ..shell.services import Services
from ..shell.walkthrough import Walkthrough
from ..storage.one_game.games import save_verdict
from ..storage.settings import Settings
from ..ui.widgets.message import Headline, Link
from ..ui.widgets.message_area import MessageArea

with at_first_use():
    from ..coach import questions
    from . import comparison

SLOW_TO_JUDGE = 10_000  # squares
NEW_GAME = Link(tr("New Game"), "new")
ENTER_NAME = Link(tr("Enter Your Name…"), "name")
# Translators: this takes the fatal move back, whereas Retry starts the board anew.
TRY_AGAIN = Link(tr("Try Again"), "try_again")
_BY_COACH = {Outcome.WON: tr("The coach played it out."), Outcome.LOST: tr("The coach had to guess.")}
_DECISIVE = {Outcome.WON: tr("Won in {time}"), Outcome.LOST: tr("Lost after {time}")}
_LATER = {Outcome.WON: tr_in("a board, after an undo", "Cleared"), Outcome.LOST: tr("A mine")}
STILL_COUNTS = {
    Outcome.WON: tr("The game still counts as won."),
    Outcome.LOST: tr("The game still counts as lost."),
}


class Result(NamedTuple):
    """What is said of a game that the player has just won or lost. Features add to the lists."""

    session: Session
    game_id: int  # it is not stored yet
    sentences: list[str]
    links: list[Link]
    add_later: Callable[[str], None]  # takes a sentence that must first be worked out
    work: list[Callable[[], Job | None]]  # begun after a win's first frames, and canceled when its card goes


class Ending:
    def __init__(self, session: Session, game_id: int, services: Services, messages: MessageArea) -> None:
        self.loss: questions.Loss | None = None
        self.tiles_shown: Tiles | None = None  # the position before the fatal move, while it is explained
        self._session, self._game_id, self._services, self._say = session, game_id, services, messages.say
        self._messages = messages
        self._database = services.database
        self._why = Walkthrough(services.jobs, messages.say, "why", "W")
        self._judging, self._judging_win = Question(services.jobs), Question(services.jobs)
        self._token: object = None  # by which a late verdict can tell that its ending is gone
        self._figures = GameFigures(session.record, services.jobs)
        self.is_best_time = False  # a best time has just been set
        self._is_first_best_time = False  # as far as the player's name goes
        self._headline, self._summary, self._told = Headline("", "won"), "", ""
        self._question_due: Callable[[], None] | None = None
        self._work: list[Callable[[], Job | None]] = []
        self._jobs: list[Job] = []
        self._frames = 0  # since the ending
        self._links: list[Link] = []
        self._verdict_links: list[Link] = []

    def report(self, *, decisive: bool, by_coach: bool, compared: bool) -> None:
        """A `decisive` ending is the game's result; any other comes after that was taken back."""
        session, outcome = self._session, self._session.board.outcome
        self._token, self._links, self._told, self._frames = object(), [], "", 0
        said: list[str]
        title, said = _LATER[outcome], [_BY_COACH[outcome] if by_coach else STILL_COUNTS[session.result]]
        if decisive and not by_coach:
            title, said = _DECISIVE[outcome].fill(time=seconds(session.result_ms)), []
            if compared:
                said, self._links, self.is_best_time = comparison.compare(
                    self._database, session, self._game_id
                )
            add_later = partial(self._add, self._token)
            result = Result(session, self._game_id, said, self._links, add_later, self._work)
            for feature in self._services.features:
                if feature.after_game:
                    feature.after_game(self._services, result)
        self._is_first_best_time = self.is_best_time and not self._services.settings.name_asked
        if self._is_first_best_time:
            self._services.settings.change("name_asked", True)
        self._headline = Headline(
            title, "record" if self.is_best_time else "lost" if outcome is Outcome.LOST else "won"
        )
        self._summary = sentences(*said)
        self.restate()
        if outcome is Outcome.WON and decisive and not by_coach:
            self._question_due = self._judge_win
        elif outcome is Outcome.LOST and not by_coach:
            record, (position, move) = session.record, session.timeline.last_move()
            hit = squares_of(session.board.tiles == Tile.EXPLODED.value)
            quick_game = record.snapshot() if quick_entries(record) == len(record.entries) else None
            self._judging = judging = Question(self._services.jobs)  # so that an earlier verdict still comes
            then = partial(self._judged, self._token, decisive, position, judging)
            self._question_due = lambda: judging.ask(
                partial(questions.judge_loss, position, move, hit, quick_game), then
            )

    @property
    def asks_name(self) -> bool:
        """Once ever, and on the card, since a dialog would cover the celebration or take a click."""
        return self._is_first_best_time and self._services.settings.name == Settings.name

    @property
    def busy(self) -> bool:
        return self._question_due is not None

    def update(self) -> None:
        """The ending's own frame asks nothing. The next loads the coach, and the third starts the worker."""
        self._frames += 1
        if self._question_due and self._frames == 2:
            _ = questions.Loss
        elif self._frames > 2:
            self._ask()

    def _ask(self) -> None:
        due, self._question_due = self._question_due, None
        if due:
            due()

    def figures(self) -> dict[str, str]:
        """Those of the game's result, for a board that is over."""
        session = self._session
        pointer_events = session.record.entries[session.openings()[-1]].pointer_events
        lost = session.result is Outcome.LOST
        return self._figures.at(session.performance(), session.clicks(), pointer_events, lost=lost)

    def tell(self, text: str) -> None:
        """Say it on the card, below the result and in place of what was told before."""
        self._told = text
        self.restate()

    def restate(self) -> None:
        if self._token is None:
            return
        self._why.dismiss()
        self.tiles_shown = None
        verdict, links, marks = "", self._links, NO_HIGHLIGHTS
        if self.loss and self._services.settings.verdicts:
            verdict, marks = self.loss.summary.text, self.loss.summary.highlights
            links = [Link(tr("Why?"), "why"), TRY_AGAIN, *self._verdict_links, *links]
        if self.asks_name:
            links = [ENTER_NAME, *links]
        text = joined("\n", (self._summary, verdict, self._told))
        self._say(text, [NEW_GAME, *links], marks, headline=self._headline)

    def explain(self) -> None:
        if self.loss and not self._why.advance():
            self.tiles_shown = self._session.timeline.last_move()[0].tiles
            self._why.show(self.loss.slides, [TRY_AGAIN])

    def dismiss(self) -> None:
        self._why.dismiss()
        self._figures.stop()
        self._judging_win.cancel()
        for job in self._jobs:
            job.cancel()
        self._work, self._jobs = [], []
        self.is_best_time = self._is_first_best_time = False
        self._token = self.loss = self.tiles_shown = None
        # The verdict is stored even if F2 comes first, unless the next game would have to wait for it.
        if self._session.record.rules.squares > SLOW_TO_JUDGE:
            self._judging.cancel()
            self._question_due = None
        self._ask()

    def _add(self, token: object, sentence: str) -> None:
        if token is self._token:
            self._summary = sentences(self._summary, sentence)
            if self._messages.message.headline:  # or else something newer is being said
                self.restate()

    def _judge_win(self) -> None:
        record, settings = self._session.record, self._services.settings
        wanted = self._token is not None and settings.verdicts and not settings.just_xp
        if wanted and record.rules.squares <= SLOW_TO_JUDGE:
            self._judging_win.ask(
                partial(questions.judge_win, record.snapshot()), partial(self._add, self._token)
            )
        self._jobs = [job for begin in self._work if (job := begin())]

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
