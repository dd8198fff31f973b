"""A review in the viewer: the moves that it marks, and the explanation of each."""

from collections.abc import Callable
from functools import partial

from ...coach import questions
from ...coach.review import MISTAKES, Judged
from ...core.playback import Playback
from ...core.record import Origin
from ...core.text import tr
from ...jobs.jobs import Question
from ...shell.background import SMALL_BOARD, in_background
from ...shell.services import Services
from ...shell.shell import Shell
from ...shell.walkthrough import Walkthrough
from ...ui.widgets.message import Link, Say
from .review_panel import ReviewPanel
from .seek_bar import Mark
from .work import ViewerReview, viewer_review

# Translators: the next of the marks on the seek bar, which are mistakes and guesses.
NEXT_MARK = Link(tr("Next mark"), "replay.next_mark")
LONG_GAME = 5000  # entries; a longer one takes seconds, and so gets a progress bar


class Reviewer:
    def __init__(self, playback: Playback, services: Services, say: Say, panel: ReviewPanel) -> None:
        self.panel = panel
        self.review: ViewerReview | None = None
        self.notable: list[Judged] = []  # the mistakes and guesses
        self.marks: list[Mark] = []
        self.why = Walkthrough(services.jobs, say, "replay.why", "W")
        self._playback, self._services, self._say = playback, services, say
        self._reviewing = Question(services.jobs)
        self.at_a_move = False

    @property
    def begun(self) -> bool:
        """Whether the review is there, or on its way with no progress bar."""
        return bool(self.review) or self._reviewing.pending

    def begin(self, shell: Shell, done: Callable[[], None]) -> None:
        record = self._playback.record
        work, then = partial(viewer_review, record), partial(self._reviewed, done)
        if len(record.entries) > LONG_GAME or record.rules.squares > SMALL_BOARD:
            in_background(shell, tr("Reviewing"), work, then, may_be_short=False)
        else:
            self._reviewing.ask(work, then)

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
        if self.review:
            self.panel.select_move(self._playback.made)
        self._say(tr("Thinking…"))
        work = partial(questions.explain_move, board.position(), move, squares, hit)
        self.why.ask(work, [NEXT_MARK] if self.notable else [])

    def dismiss(self) -> None:
        self.why.dismiss()
        self.at_a_move = False

    def stop(self) -> None:
        self.dismiss()
        self._reviewing.cancel()
        for page in self.panel.pages:
            page.stop()

    def _reviewed(self, done: Callable[[], None], found: ViewerReview) -> None:
        record, self.review = self._playback.record, found
        self.notable = found.notable
        self.marks = [Mark(move.time_ms, move.kind in MISTAKES) for move in self.notable]
        self.panel.fill(found)
        done()
        mistakes = [move for move in self.notable if move.kind in MISTAKES and not move.blind]
        for feature in self._services.features:
            # A file's mistakes may be someone else's.
            if feature.after_review and mistakes and record.origin is not Origin.REPLAY:
                feature.after_review(self._services, record, mistakes)
