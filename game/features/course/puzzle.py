"""A position in which to find a safe square. Nothing opens, so the player may try as often as they like."""

from functools import partial

from ...coach.slides import Slide, step_slides
from ...coach.wording.marks import STARRED_SQUARE, YOUR_SQUARE
from ...core.board import Board
from ...core.grid import Square
from ...core.highlights import Highlights
from ...core.moves import MARKING_ACTIONS, Action, Move
from ...core.position import Position
from ...core.text import sentences, tr
from ...jobs.jobs import Question
from .exercise import NEXT, SHOW_ME, USE_A_CHORD, Exercise, Tools, for_chords
from .judging import Answer, judge_all
from .wording import with_task

RIGHT_CHORD = tr("Right! That number has all its mines, so the chord opens only safe squares.")


class PuzzleExercise(Exercise):
    def __init__(self, tools: Tools, position: Position, text: str, *, chords_only: bool) -> None:
        super().__init__(tools, Board.showing(position))
        self.position, self._text, self._chords_only = position, text, chords_only
        self._question = Question(tools.jobs)

    def introduce(self) -> None:
        self._say(self._text, [SHOW_ME])

    def make(self, move: Move) -> None:
        squares = self.board.targets(move)
        if move.action in MARKING_ACTIONS:
            self.board.play(move)
        elif squares and self._chords_only and move.action is not Action.CHORD:
            self._say(USE_A_CHORD, [SHOW_ME])
        elif squares and not self._question.pending:
            self._slides.dismiss()
            self._question.ask(partial(judge_all, self.position, squares), partial(self._judged, squares))

    def explain(self, near: Square) -> None:
        if not (self._question.pending or self._slides.pending or self._slides.advance()):
            self._slides.hint(self.position, near, [NEXT], for_chords if self._chords_only else list)

    def dismiss(self) -> None:
        super().dismiss()
        self._question.cancel()

    def _judged(self, squares: list[Square], answer: Answer) -> None:
        self.finished = answer.right
        if answer.right:
            self._play_sound("win")
            marks = Highlights(safe=squares) if answer.steps else Highlights(best=squares)
            text = RIGHT_CHORD if self._chords_only else answer.text
            first = Slide(sentences(text, STARRED_SQUARE) if marks.best else text, marks, tr("See why"))
            self._slides.show([first, *step_slides(answer.steps)], [NEXT])
            return
        text = with_task(sentences(YOUR_SQUARE, answer.text), tr("Try again."))
        marks = Highlights(noted=[answer.square])
        if answer.steps:
            slides = [Slide(text, marks, tr("Show me")), *step_slides(answer.steps, [answer.square])]
            self._slides.show(slides, [NEXT])
        else:
            self._say(text, [SHOW_ME, NEXT], marks)
