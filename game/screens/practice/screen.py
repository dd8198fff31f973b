"""Practice: find a safe square, in positions from the player's own mistakes and of each kind of reasoning."""

from functools import partial

from ...coach.puzzles import Answer, PuzzleKind, generate, judge
from ...coach.slides import Slide, step_slides
from ...core.board import Board
from ...core.grid import Square
from ...core.highlights import Highlights
from ...core.moves import MARKING_ACTIONS, Action, Move
from ...core.position import Position
from ...core.rules import Level, Rules
from ...storage.practice import MISTAKE, Progress, Puzzle
from ...ui.command import SEPARATOR, Command, Menu
from ...ui.geometry import Size
from ...ui.widgets.layout import Row, Spring
from ...ui.widgets.message_area import Link
from ...worker.client import Question
from ..base import Screen, command_button
from ..services import Services
from ..shell import Shell
from ..walkthrough import Walkthrough, report_no_answer
from .progress_dialog import ScoresDialog

TITLES = {kind.value: kind.title for kind in PuzzleKind} | {MISTAKE: "From your own games"}
RIGHT_TO_MOVE_ON = 3
COMES_BACK = "This puzzle will come back."
NEXT = Link("Next puzzle (N)", "next_puzzle")
_LABELS = (
    "&Single Clue",
    "&1-1 Pattern",
    "1-&2 Pattern",
    "1-2-1 P&attern",
    "1-2-2-1 Pa&ttern",
    "Co&unting Mines",
    "M&y Mistakes",
)


class PracticeScreen(Screen):
    name = "Practice"

    def __init__(self, shell: Shell, services: Services) -> None:
        strip = Row(
            command_button(shell, "Next", "next_puzzle"), Spring(), command_button(shell, "Close", "close")
        )
        super().__init__(shell, services.settings, strip, face_command="next_puzzle")
        self.progress = Progress(services.database)
        self._random = services.random
        self.kind: str | None = None  # None mixes them
        self.puzzle: Puzzle | None = None
        self._answered = False
        self._why = Walkthrough(services.worker, self.say, "why", "W")
        self._question = Question(services.worker)
        self._no_answer = partial(report_no_answer, self.say)
        self._largest: Size = (0, 0)
        self.show_board(Board(Rules(*Level.BEGINNER.value)))
        self.next_puzzle()

    def menu(self) -> Menu:
        def item(label: str, kind: str | None) -> Command:
            choose = partial(self.choose, kind)
            return Command(f"puzzles.{kind or 'mixed'}", label, choose, checked=lambda: self.kind == kind)

        return Menu(
            "&Practice",
            Command("next_puzzle", "&Next Puzzle", self.next_puzzle, ["N"]),
            Command("why", "Sho&w Me", self.explain, ["W", "H"], lambda: self.puzzle),
            Command("progress", "&Progress…", lambda: self.shell.open(ScoresDialog(self.progress, TITLES))),
            SEPARATOR,
            Menu("&Kind of Puzzle", item("Mi&xed", None), *map(item, _LABELS, TITLES)),
        )

    def choose(self, kind: str | None) -> None:
        self.kind = kind
        self.next_puzzle()

    def next_puzzle(self) -> None:
        progress, last = self.progress, self.puzzle
        if last and not self._answered:
            progress.postpone(last)
        self.leave()
        self.puzzle = None
        waiting = [
            each for each in progress.waiting(self.kind) if self.kind == MISTAKE or progress.is_due(each)
        ]
        if self.kind is None and last and last.kind == MISTAKE:  # mistakes take turns with the course
            waiting = [each for each in waiting if each.kind != MISTAKE]
        if others := [each for each in waiting if each is not last]:
            self._set(others[0], "Back for another try. " * progress.was_put_off(others[0]))
        elif waiting:
            self._set(waiting[0], "The same again, as no other is waiting. ")
        elif self.kind == MISTAKE:
            self.show_board(Board(self.board.rules))
            self.say("None of your mistakes is waiting.", [Link("Try other puzzles", "puzzles.mixed")])
        else:
            kind = PuzzleKind(self.kind) if self.kind else self._kind_to_learn()
            self.say("Setting a puzzle…")
            self._question.ask(
                partial(generate, kind, self._random.spawn(1)[0]),
                partial(self._set_made, kind),
                self._no_answer,
            )

    def make(self, move: Move) -> None:
        if not self.puzzle or not move.square:
            return
        if move.action in MARKING_ACTIONS:
            self.board.play(move)
        elif move.action is Action.REVEAL and self.board.targets(move) and not self._waiting:
            self._question.ask(
                partial(judge, self.puzzle.position, move.square),
                partial(self._judged, move.square),
                self._no_answer,
            )

    def explain(self) -> None:
        """Go on with the explanation. Asking for it before answering counts as a wrong answer."""

        def given_up(slides: list[Slide]) -> list[Slide]:
            self._count(right=False)
            look, *reasons = slides
            return [look._replace(text=f"That counts as a miss. {COMES_BACK} {look.text}"), *reasons[:-1]]

        if not self._why.advance() and self.puzzle and not self._waiting:
            rows, columns = self.shape
            self._why.hint(self.puzzle.position, (rows // 2, columns // 2), [NEXT], given_up)

    def leave(self) -> None:
        self._question.cancel()
        self._why.dismiss()

    def wanted_size(self, limit: Size) -> Size:
        """It never shrinks, so the buttons stay under the hand from one puzzle to the next."""
        width, height = super().wanted_size(limit)
        self._largest = max(width, self._largest[0]), max(height, self._largest[1])
        return self._largest

    @property
    def _waiting(self) -> bool:
        return self._question.pending or self._why.pending

    def _kind_to_learn(self) -> PuzzleKind:
        """The easiest kind not yet mastered, or else the least practised."""
        right = self.progress.right
        unmastered = (kind for kind in PuzzleKind if right[kind.value] < RIGHT_TO_MOVE_ON)
        return next(unmastered, min(PuzzleKind, key=lambda kind: right[kind.value]))

    def _set_made(self, kind: PuzzleKind, position: Position) -> None:
        self._set(Puzzle(kind.value, position))

    def _set(self, puzzle: Puzzle, remark: str = "") -> None:
        self.puzzle, self._answered = puzzle, False
        self.show_board(Board.showing(puzzle.position))
        right, tried = self.progress.right[puzzle.kind], self.progress.tried[puzzle.kind]
        heading = "{title} ({right} of {tried} right so far)." if tried else "{title}."
        heading = heading.format(title=TITLES.get(puzzle.kind, "A puzzle"), right=right, tried=tried)
        text = f"{heading}\n{remark}Open a square that is certainly safe."
        self.say(text, [Link("Show me (H), which counts as a miss", "why")])

    def _judged(self, square: Square, answer: Answer) -> None:
        first_try = not self._answered
        self._count(answer.right)
        self.shell.play_sound("win" if answer.right else "lose")
        if answer.right:
            first = Slide(answer.text, Highlights(safe=[square]), "See why")
            self._why.show([first, *step_slides(answer.steps)], [NEXT])
            return
        text = f"{answer.text}{f' {COMES_BACK}' * first_try} Press W to see how to find a safe square."
        first = Slide(text, Highlights(noted=[square]), "Show me how")
        self._why.show([first, *step_slides(answer.steps, [square])], [NEXT])

    def _count(self, right: bool) -> None:
        if self.puzzle and not self._answered:
            self._answered = True
            self.progress.answer(self.puzzle, right)
