"""Learn to play: guided moves on a real board, teaching numbers, flags, chords and a first pattern."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.board import Board, Effect, Outcome
from ..core.grid import Square
from ..core.moves import Action, Move
from ..core.position import Tile
from ..formats.text import read_board
from ..ui.board_view import Highlights
from ..ui.controls import Button, Label
from ..ui.layout import Row, Spring
from ..ui.message_area import Link
from .screen import SOUNDS, Screen
from .stage import Stage

BOARD = """
.........
*..*.*..*
.........
.........
.........
*.*......
.........
"""


class Task(NamedTuple):
    text: str
    action: Action
    squares: Sequence[Square]  # all of them must be done
    clues: Sequence[Square] = ()
    pointed_out: bool = True


TASKS = (
    Task(
        "Six of these squares hide a mine. You win by opening all the others. Click the marked square, "
        "or go to it with the arrow keys and press Enter.",
        Action.REVEAL,
        [(3, 5)],
    ),
    Task(
        "A number counts the mines in the squares around it. The outlined 1 touches only one covered square, "
        "so that is its mine. Flag it: right-click it, hold a finger on it, or press F.",
        Action.FLAG,
        [(5, 2)],
        [(4, 3)],
    ),
    Task(
        "The outlined 1 touches your flag, so its one mine is found. Its other covered neighbour must be "
        "safe. Open it.",
        Action.REVEAL,
        [(5, 1)],
        [(4, 2)],
    ),
    Task(
        "Your turn. The outlined 1 has only one covered neighbour left. Find it and flag it.",
        Action.FLAG,
        [(5, 0)],
        [(4, 0)],
        pointed_out=False,
    ),
    Task(
        "The outlined 2 touches two flags, so all its other neighbours are safe. Open them at once with a "
        "chord: double-click the 2, or press both buttons or Enter on it.",
        Action.CHORD,
        [(5, 1)],
        [(5, 1)],
        pointed_out=False,
    ),
    Task(
        "A pattern: 1-2-1. A mine right above the 2 would fill both 1s and leave the 2 one short. So its two "
        "mines are above the 1s. Flag both.",
        Action.FLAG,
        [(1, 3), (1, 5)],
        [(2, 3), (2, 4), (2, 5)],
    ),
)
ON_YOUR_OWN = (
    "Now finish by yourself. Look for a number whose mines are all flagged, and open its other neighbours."
)
FINISHED = (
    "Every safe square is open, so you have won. That is the whole game. When you are stuck, H gives a hint."
)


class LessonScreen(Screen):
    def __init__(self, stage: Stage) -> None:
        self._title = Label()
        super().__init__(
            stage, Row(self._title, Spring(), Button("Close", lambda: stage.visit(None), least=56))
        )
        self.start_again()

    def start_again(self) -> None:
        record = read_board(BOARD)
        self.show_board(Board(record.rules, record.layout))
        self._done = 0
        self._instruct()

    press_face = start_again

    @property
    def task(self) -> Task | None:
        return TASKS[self._done] if self._done < len(TASKS) else None

    def make(self, move: Move) -> None:
        """A move that is not the task, or that would lose, is taken back at once."""
        task, change = self.task, self.board.play(move)
        if not change.cells.size:
            return
        if change.effect is Effect.LOST or (
            task and (move.action != task.action or move.square not in task.squares)
        ):
            self.board.patch(change.inverted())
            self._instruct("Not that one. " if task else "That would have hit a mine, so it is taken back. ")
            return
        self.stage.play_sound(SOUNDS[change.effect])
        if task and (task.action is not Action.FLAG or not self._squares_left(task)):
            self._done += 1
        self._instruct()

    def _squares_left(self, task: Task) -> list[Square]:
        return [square for square in task.squares if self.board.tile(square) != Tile.FLAG]

    def _instruct(self, remark: str = "") -> None:
        self._title.text = f"Learn to play: {self._done + 1} of {len(TASKS) + 1}"
        if self.board.outcome is Outcome.WON:
            self.say(FINISHED, [Link("Play a game", lambda: self.stage.visit(None))])
        elif task := self.task:
            noted = self._squares_left(task) if task.pointed_out else []
            self.say(remark + task.text, (), Highlights(task.clues, noted=noted))
        else:
            self.say(remark + ON_YOUR_OWN)
