"""Learn to play: guided moves on a real board, teaching numbers, flags, chords and a first pattern."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.board import Board, Effect, Outcome
from ..core.grid import Square
from ..core.highlights import Highlights
from ..core.moves import Action, Move
from ..core.position import Tile
from ..formats.boards.text import read_board
from ..ui.command import Command, Menu
from ..ui.widgets.controls import Label
from ..ui.widgets.layout import Row, Spring
from ..ui.widgets.message_area import Link
from .base import SOUNDS, Screen, command_button
from .services import Services
from .shell import Shell
from .walkthrough import Walkthrough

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
        "Six of these squares hide a mine. You win by opening all the others. Click the ticked square, "
        "or go to it with the arrow keys and press Enter.",
        Action.REVEAL,
        [(3, 5)],
    ),
    Task(
        "A number counts the mines in the 8 squares around it, diagonals too. The outlined 1 touches only "
        "one covered square, so that is a mine. Right-click it to flag it.",
        Action.FLAG,
        [(5, 2)],
        [(4, 3)],
    ),
    Task(
        "The outlined 1 touches your flag, so its one mine is found. Its other covered neighbor, the "
        "ticked square, must be safe. Open it.",
        Action.REVEAL,
        [(5, 1)],
        [(4, 2)],
    ),
    Task(
        "Your turn. The outlined 1 has only one covered neighbor. Find it and flag it: "
        "right-click it, hold a finger on it, or press F.",
        Action.FLAG,
        [(5, 0)],
        [(4, 0)],
        pointed_out=False,
    ),
    Task(
        "The outlined 2 touches two flags, so all its other neighbors are safe. Open them at once with a "
        "chord: double-click the 2, or press both buttons or Enter on it.",
        Action.CHORD,
        [(5, 1)],
        [(5, 1)],
        pointed_out=False,
    ),
    Task(
        "A pattern: 1-2-1. A mine right above the 2 would fill both 1s and leave the 2 one short. So its two "
        "mines are above the 1s. Flag both crossed squares.",
        Action.FLAG,
        [(1, 3), (1, 5)],
        [(2, 3), (2, 4), (2, 5)],
    ),
)
WRONG_BUTTON = {
    Action.FLAG: "Right square, wrong button: a left click opens a square, and this one is a mine. "
    "To flag it, right-click it, hold a finger on it, or press F.",
    Action.REVEAL: "Right square, wrong button: a right click flags a mine, and this square is safe. "
    "To open it, left-click it or press Enter.",
}
ON_YOUR_OWN = (
    "Now finish by yourself. Look for a number whose mines are all flagged, and open its other neighbors."
)
FINISHED = (
    "Every safe square is open, so you have won. That is the whole game. When you are stuck, H gives a hint."
)


class LessonScreen(Screen):
    name = "Lesson"

    def __init__(self, shell: Shell, services: Services) -> None:
        self._title = Label()
        strip = Row(self._title, Spring(), command_button(shell, "Close", "close"))
        super().__init__(shell, services.settings, strip, face_command="start_again")
        self._hints = Walkthrough(services.worker, self.say, "hint")
        self.start_again()

    def menu(self) -> Menu:
        return Menu(
            "&Lesson",
            Command("hint", "&Hint", self.explain, ["H"], lambda: not self.task and not self.board.over),
            Command("start_again", "&Start Again", self.start_again),
        )

    def start_again(self) -> None:
        record = read_board(BOARD)
        self.show_board(Board(record.rules, record.layout))
        self._done = 0
        self._instruct()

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
            self._instruct(self._correction(move))
            return
        self.shell.play_sound(SOUNDS[change.effect])
        if task and (task.action is not Action.FLAG or not self._squares_left(task)):
            self._done += 1
        self._instruct()

    def explain(self) -> None:
        if not self._hints.advance():
            self._hints.hint(self.board.position(), self.input.cursor)

    def leave(self) -> None:
        self._hints.dismiss()

    def _correction(self, move: Move) -> str:
        if not (task := self.task):
            return f"That would have hit a mine, so it is taken back. {ON_YOUR_OWN}"
        if move.square in self._squares_left(task) and task.action in WRONG_BUTTON:
            return WRONG_BUTTON[task.action]
        if move.square in task.squares:
            return f"Leave that flag there. {task.text}"
        return f"{'Try the chord.' if task.action is Action.CHORD else 'Not that one.'} {task.text}"

    def _squares_left(self, task: Task) -> list[Square]:
        return [square for square in task.squares if self.board.tile(square) != Tile.FLAG]

    def _instruct(self, correction: str = "") -> None:
        self._hints.dismiss()
        self._title.name = f"Learn to play: {self._done + 1} of {len(TASKS) + 1}"
        if self.board.outcome is Outcome.WON:
            self.say(FINISHED, [Link("Play a game", "close")])
        elif task := self.task:
            shown = self._squares_left(task) if task.pointed_out else []
            safe, mines = ([], shown) if task.action is Action.FLAG else (shown, [])
            self.say(correction or task.text, (), Highlights(task.clues, safe, mines))
        else:
            self.say(correction or ON_YOUR_OWN, [Link("Show me", "hint")])
