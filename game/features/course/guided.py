"""A page that shows an idea, and has the player make its moves."""

from ...core.grid import Square
from ...core.highlights import Highlights
from ...core.moves import MARKING_ACTIONS, Action, Move
from ...core.position import Tile
from ...core.text import sentences, tr
from ...ui.system.audio import sound_of
from .chapters import ShowPage
from .exercise import NEXT, SHOW_ME, Exercise, Tools
from .wording import with_task

TICK, CROSS = tr("A tick marks a safe square."), tr("A cross marks a mine.")
HOW_TO = {
    Action.REVEAL: tr("To open a square, left-click it, tap it, or press Enter on it."),
    Action.FLAG: tr("To flag a square, right-click it, hold a finger on it, or press F on it."),
    Action.CLEAR: tr("To take a flag off, right-click it, hold a finger on it, or press F on it."),
    Action.CHORD: tr("To chord a number, double-click it, hold a finger on it, or press Enter on it."),
}


class Guided(Exercise):
    """Any move but those that the page asks for is left unmade."""

    def __init__(self, tools: Tools, page: ShowPage) -> None:
        super().__init__(tools, page.setup.board())
        self.page, self._left = page, list(page.moves)
        self.finished = not page.moves

    def introduce(self) -> None:
        self._tell(with_task(self.page.text, self.page.task), self.page.marks)

    def make(self, move: Move) -> None:
        if self.finished or not (square := move.square):
            return
        if move.action in MARKING_ACTIONS and self.board.tile(square) == Tile.FLAG:
            move = Move(Action.CLEAR, move.square)  # and not on to a question mark
        if move in self._left:
            self._play_sound(sound_of(self.board.play(move)))
            # Opening one square may open the next.
            self._left = [each for each in self._left if each != move and self._is_to_do(each)]
            self.finished = not self._left
            self.introduce()
        elif wanted := next((each for each in self._left if each.square == move.square), None):
            self._tell(with_task(tr("That is the right square."), HOW_TO[wanted.action]), self.page.marks)
        elif self.board.tile(square) >= Tile.COVERED:
            self._tell(with_task(tr("Not that one."), self.page.task), self.page.marks)

    def explain(self, near: Square) -> None:
        if self._left:
            marks = self._pointed_out(self.page.marks)
            meanings = [TICK] * bool(marks.safe) + [CROSS] * bool(marks.mines)
            self._tell(with_task(sentences(*meanings, HOW_TO[self._left[0].action]), self.page.task), marks)

    def _pointed_out(self, marks: Highlights) -> Highlights:
        """With a mark on each square that the player was left to find."""

        def unmarked(action: Action) -> list[Square]:
            squares = (move.square for move in self._left if move.action is action)
            return [square for square in squares if square and square not in (*marks.safe, *marks.mines)]

        return marks._replace(
            safe=[*marks.safe, *unmarked(Action.REVEAL)], mines=[*marks.mines, *unmarked(Action.FLAG)]
        )

    def _is_to_do(self, move: Move) -> bool:
        return move.action in MARKING_ACTIONS or bool(self.board.targets(move))

    def _tell(self, text: str, marks: Highlights) -> None:
        done = {move.square for move in self.page.moves if move not in self._left}
        safe, mines = ([at for at in squares if at not in done] for squares in (marks.safe, marks.mines))
        marks = marks._replace(safe=safe, mines=mines)
        self._say(text, [NEXT] if self.finished else [SHOW_ME] * (self._pointed_out(marks) != marks), marks)
