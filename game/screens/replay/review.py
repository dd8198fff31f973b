"""A review in the viewer: its summary, its marks on the seek bar, and the explanation of each move."""

from functools import partial
from typing import TYPE_CHECKING

from ...coach.jobs import MISTAKES, mistake_puzzles
from ...coach.review import Judged, MoveKind, Review, review
from ...coach.slides import verdict_slides
from ...coach.verdict import Verdict, verdict
from ...core.position import Position
from ...core.record import Origin
from ...storage.practice import add_mistake
from ...ui.widgets.message_area import Link
from ...ui.widgets.seek_bar import Mark
from ...worker import Question
from ..walkthrough import Walkthrough
from .review_dialog import ReviewDialog

if TYPE_CHECKING:
    from .screen import ReplayScreen


class Commentary:
    def __init__(self, screen: "ReplayScreen") -> None:
        self.review: Review | None = None
        self.notable: list[Judged] = []  # the mistakes and guesses
        self._at_a_move = False
        self._screen, self._playback = screen, screen.playback
        self._reviewing, self._judging = (
            Question(screen.stage.worker, screen.report_no_answer) for _ in range(2)
        )
        self._why: Walkthrough | None = None

    def link(self) -> Link:
        if self.notable:
            return Link("Next mark", partial(self.jump, 1))
        return Link("Reviewing…" if self._reviewing.pending else "Review", self.summarise)

    def summarise(self) -> None:
        stage = self._screen.stage
        if self.review:
            stage.open(ReviewDialog(self.review, self.notable, self.show))
        elif not self._reviewing.pending:
            self._reviewing.ask(partial(review, self._playback.record), self._reviewed)

    def jump(self, by: int) -> None:
        """Go to the next or the previous mark, round the ends."""
        made = self._playback.made
        if by > 0:
            self.show(
                next((move for move in self.notable if move.entry >= made + self._at_a_move), self.notable[0])
            )
        else:
            self.show(next((move for move in reversed(self.notable) if move.entry < made), self.notable[-1]))

    def explain(self) -> None:
        """Go on with the explanation, or begin that of the next move: at the end, of the last."""
        if self._why:
            self._why.advance()
        elif openings := self._playback.openings:
            self._show_entry(
                next((entry for entry in openings if entry >= self._playback.made), openings[-1])
            )

    def show(self, judged: Judged) -> None:
        self._show_entry(judged.entry)

    def _show_entry(self, entry: int) -> None:
        def judge_shown(found: Verdict) -> None:
            links = [self.link()] if self.notable else []
            self._why = Walkthrough(screen, verdict_slides(found, squares), "W", links)
            self._why.advance()

        screen, record = self._screen, self._playback.record
        self._playback.seek_entry(entry, made=False)
        move = record.entries[entry].move
        squares = self._playback.board.targets(move)
        screen.moved()
        self._at_a_move = True
        screen.say("Thinking…")
        hit = [square for square in squares if record.layout is not None and record.layout[square]]
        work = partial(verdict, self._playback.board.position(), move, hit)
        self._judging.ask(work, judge_shown)

    def dismiss(self) -> None:
        self._judging.cancel()
        self._at_a_move, self._why = False, None

    def stop(self) -> None:
        self._judging.cancel()
        self._reviewing.cancel()

    def _reviewed(self, found: Review) -> None:
        def keep(puzzles: list[Position]) -> None:
            for puzzle in puzzles:
                add_mistake(stage.database, puzzle)

        stage, record = self._screen.stage, self._playback.record
        self.review = found
        self.notable = [move for move in found.moves if move.kind not in (MoveKind.SAFE, MoveKind.UNKNOWN)]
        self._screen.seek_bar.marks = [Mark(move.time_ms, move.kind in MISTAKES) for move in self.notable]
        if not stage.dialogs:
            self.summarise()
        if record.origin is not Origin.REPLAY:  # a file's mistakes may be someone else's
            stage.worker.submit(partial(mistake_puzzles, record, found), keep, lambda cause: None)
