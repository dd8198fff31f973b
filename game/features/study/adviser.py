"""What is known of the draft on the study board. The worker is asked again after each edit."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...coach.wording import percent
from ...core.grid import Square
from ...core.highlights import Highlights
from ...core.position import Draft, Position
from ...core.text import joined, sentences, tr, tr_n
from ...jobs.jobs import Jobs, Question
from ...shell.walkthrough import Walkthrough
from ...ui.widgets.message import Link, Message, Say
from . import assessment
from .editor import NO_COUNT

STALE_ODDS_STEPS = 10  # old odds stay this long after an edit, or the overlay would flicker
QUIET_STEPS = 25  # the chance to win takes longer, and would hold up the odds of someone who is typing
HINT = Link(tr("Hint"), "study.hint")
PLAY_OUT = Link(tr("Play it out"), "study.play_out")
SIZE = Link(tr("Set the mines"), "study.size")
WHY = Link(tr("Why? (Y)"), "study.why")
DOUBT_LINKS = (
    Link(tr("What is this? (N)"), "study.next_doubt"),
    Link(tr("All are right (A)"), "study.accept"),
)
THINKING = tr("Thinking…")
NOT_WHOLE = tr("The odds need the whole board and its number of mines. This may be only a part of one.")


class Adviser:
    def __init__(self, jobs: Jobs, say: Say) -> None:
        self.odds: NDArray[np.float64] | None = None
        self.asked_about: Square | None = None  # the square of "What if?"
        self._say, self._slides = say, Walkthrough(jobs, say, "study.hint", "H")
        self._reasons = Walkthrough(jobs, say, "study.why", "Y")
        self._assessing, self._what_if = Question(jobs), Question(jobs)
        self._draft: Draft
        self._found: assessment.Assessment | None = None
        self._answer: assessment.WhatIf | None = None
        self._wins: dict[Square, float] = {}
        self._failure = ""
        self._steps = 0  # since the last edit
        self._outlook_is_due = False

    def follow(self, draft: Draft) -> None:
        self.stop()
        self._draft, self._found, self._failure, self._steps, self._wins = draft, None, "", 0, {}
        if not draft.settled or (self.odds is not None and self.odds.shape != draft.tiles.shape):
            self.odds = None
        if draft.settled:
            self._assessing.ask(partial(assessment.assess, self.position, draft.lost), self._take, self._fail)

    @property
    def position(self) -> Position:
        return Position(self._draft.tiles, self._draft.mines or 0)

    @property
    def impossible(self) -> bool:
        return self._found is not None and self._found.probabilities is None

    @property
    def has_verdict(self) -> bool:
        return self._found is not None and bool(self._found.reasons)

    @property
    def summary(self) -> Message:
        """What stands under the board while nothing else is said."""
        draft, found = self._draft, self._found
        marks = found.highlights if found else Highlights()
        if not draft.settled:
            return _what_is_missing(draft)
        if not found:
            return Message(self._failure or (THINKING if self._steps >= STALE_ODDS_STEPS else " "))
        if self.impossible:
            links = [Link(tr("Show me"), "study.hint")] * bool(marks.squares) + [SIZE] * found.blames_count
            return Message(found.text, links, marks)
        links = [] if found.cleared else [*[WHY] * self.has_verdict, HINT, PLAY_OUT]
        return Message(joined("", [found.text, "\n"]), links, marks)

    @property
    def moving(self) -> bool:
        return self._outlook_is_due or (self._assessing.pending and self._steps < QUIET_STEPS)

    def step(self) -> None:
        self._steps += 1
        if self._steps >= STALE_ODDS_STEPS and not self._found:
            self.odds = None
        if self._steps >= QUIET_STEPS and self._outlook_is_due and self._found:
            self._outlook_is_due = False
            self._assessing.ask(partial(assessment.outlook, self.position), self._add_outlook)

    def hint(self, near: Square) -> None:
        if not self._slides.advance():
            self.dismiss()
            self._say(THINKING)
            if self._draft.counted:
                self._slides.ask(partial(assessment.advise, self.position, near))
            else:
                self._slides.ask(
                    partial(assessment.advise_by_numbers, self.position, self._draft.in_full_view, near)
                )

    def explain_loss(self) -> None:
        if self._found and not self._reasons.advance():
            self.dismiss()
            self._reasons.show(list(self._found.reasons))

    def what_if(self, square: Square) -> None:
        self.dismiss()
        self.asked_about = square
        self._say(THINKING)
        work = partial(assessment.what_if, self.position, square)
        self._what_if.ask(work, self._show_answer)

    def dismiss(self) -> None:
        """Drop what was asked for, and go back to the summary."""
        self._slides.dismiss()
        self._reasons.dismiss()
        self._what_if.cancel()
        self.asked_about = self._answer = None
        self._say("")

    def stop(self) -> None:
        self.dismiss()
        self._assessing.cancel()
        self._outlook_is_due = False

    def _take(self, found: assessment.Assessment) -> None:
        self._found, self.odds, self._outlook_is_due = found, found.probabilities, found.has_outlook

    def _add_outlook(self, outlook: assessment.Outlook) -> None:
        assert self._found
        text, highlights, self._wins = outlook
        # A star says by itself that no square is safe, and the message area is short.
        text = text if highlights.best else sentences(self._found.text, text)
        self._found = self._found._replace(text=text, highlights=highlights)
        if self._answer:
            self._show_answer(self._answer)

    def _show_answer(self, answer: assessment.WhatIf) -> None:
        assert self.asked_about
        self._answer, text = answer, answer.text
        if answer.numbers:
            if (wins := self._wins.get(self.asked_about)) is not None:
                outlook = tr(
                    "Opening it next wins {chance} of games, with perfect play.", chance=percent(wins)
                )
                text = sentences(text, outlook)
            text = joined("", [sentences(text, tr("Try a number that it may show:")), "\n"])
        self._say(text, [Link(label, f"study.set_{number}") for number, label in answer.numbers.items()])

    def _fail(self, cause: str) -> None:
        self.odds, self._failure = None, tr("The coach has no answer: {cause}.", cause=cause)


def _what_is_missing(draft: Draft) -> Message:
    lost = tr("This game is lost. Its mines are covered again.") if draft.lost else ""
    if squares := draft.doubtful:
        text = tr_n(
            "The square with a diamond was hard to read. The odds wait for your answer.",
            "The {n:,} squares with a diamond were hard to read. The odds wait for your answer.",
            len(squares),
        )
        return Message(sentences(lost, text), DOUBT_LINKS, Highlights(noted=squares))
    return Message(sentences(lost, NOT_WHOLE if draft.unseen else NO_COUNT), [HINT, SIZE])
