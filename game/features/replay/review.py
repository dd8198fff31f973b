"""A review in the viewer: the moves that it marks, and the explanation of each."""

from collections.abc import Callable
from functools import partial

from ...coach import jobs
from ...coach.review import MISTAKES, Judged, Review
from ...core.playback import Playback
from ...core.position import Position
from ...core.record import Origin
from ...jobs.jobs import Question, Worker
from ...shell.background import SMALL_BOARD, Background
from ...shell.walkthrough import Walkthrough, report_no_answer
from ...storage.database import Database
from ...ui.widgets.message_area import Link, Say
from ..course.answers import add_mistake
from .seek_bar import Mark
from .viewer_review import ViewerReview, viewer_review

NEXT_MARK = Link("Next mark", "next_mark")
LONG_GAME = 5000  # entries; a longer one takes seconds, and so gets a progress bar


class Reviewer:
    def __init__(self, playback: Playback, worker: Worker, say: Say, database: Database) -> None:
        self.review: ViewerReview | None = None
        self.notable: list[Judged] = []  # the mistakes and guesses
        self.marks: list[Mark] = []
        self.why = Walkthrough(worker, say, "why", "W")
        self._playback, self._worker, self._say, self._database = playback, worker, say, database
        self._reviewing = Question(worker)
        self.at_a_move = False

    def link(self) -> Link:
        return (
            NEXT_MARK
            if self.notable
            else Link("Reviewing…" if self._reviewing.pending else "Review", "review")
        )

    def begin(self, background: Background, done: Callable[[], None]) -> None:
        record = self._playback.record
        work, then = partial(viewer_review, record), partial(self._reviewed, done)
        if len(record.entries) > LONG_GAME or record.rules.squares > SMALL_BOARD:
            background.run("Reviewing", work, then, may_be_short=False)
        elif not self._reviewing.pending:
            self._reviewing.ask(work, then, partial(report_no_answer, self._say))

    def marked_entry(self, by: int) -> int:
        """That of the next or the previous mark, round the ends."""
        made, entries = self._playback.made, [move.entry for move in self.notable]
        if by > 0:
            return next((entry for entry in entries if entry >= made + self.at_a_move), entries[0])
        return next((entry for entry in reversed(entries) if entry < made), entries[-1])

    def explain_next_move(self) -> None:
        board, record = self._playback.board, self._playback.record
        move = record.entries[self._playback.made].move
        squares = board.targets(move)
        hit = [square for square in squares if record.layout is not None and record.layout[square]]
        self.at_a_move = True
        self._say("Thinking…")
        work = partial(jobs.explain_move, board.position(), move, squares, hit)
        self.why.ask(work, [NEXT_MARK] if self.notable else [])

    def dismiss(self) -> None:
        self.why.dismiss()
        self.at_a_move = False

    def stop(self) -> None:
        self.dismiss()
        self._reviewing.cancel()

    def _reviewed(self, done: Callable[[], None], found: ViewerReview) -> None:
        record, self.review = self._playback.record, found
        self.notable = found.notable
        self.marks = [Mark(move.time_ms, move.kind in MISTAKES) for move in self.notable]
        done()
        mistakes = Review([move for move in self.notable if move.kind in MISTAKES])
        if mistakes.moves and record.origin is not Origin.REPLAY:  # a file's mistakes may be someone else's
            keep = partial(_keep_puzzles, self._database)
            self._worker.submit(partial(jobs.mistake_puzzles, record, mistakes), keep, lambda cause: None)


def _keep_puzzles(database: Database, puzzles: list[Position]) -> None:
    for puzzle in puzzles:
        add_mistake(database, puzzle)
