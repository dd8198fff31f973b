"""The game that ends a chapter. A mistake is explained and taken back, but a forced guess stands."""

from collections.abc import Callable, Sequence

from ...coach.slides import Slide, step_slides
from ...coach.wording import percent
from ...coach.wording.verdicts import marked_move
from ...core.board import Change, Effect
from ...core.grid import Square, neighbors, squares_of
from ...core.highlights import Highlights
from ...core.moves import Action, Move
from ...core.position import Tile
from ...core.text import sentences, tr
from ...solver.odds import odds
from ...ui.system.audio import sound_of
from ...ui.widgets.message import Link
from .chapters import GamePage, Setup
from .exercise import SHOW_ME, USE_A_CHORD, Exercise, Tools, for_chords
from .judging import judge
from .wording import A_MINE

AGAIN = Link(tr("Play it again"), "course.start_again")
TAKEN_BACK = tr("That was a mine, so the move is taken back. No guess is needed here.")
WRONG_FLAG = tr(
    "That was a mine, so the move is taken back. The flag on the ticked square is wrong: take it off."
)
BAD_LUCK = tr(
    "Bad luck, and no mistake: you took the safest square, with a {chance} chance of a mine. "
    "Even perfect play loses some games. The chapter is finished."
)


class WholeGame(Exercise):
    def __init__(
        self, tools: Tools, page: GamePage, setup: Setup, finish: Callable[[], None], onward: Sequence[Link]
    ) -> None:
        super().__init__(tools, setup.board())
        self._page, self._finish, self._onward = page, finish, onward

    def introduce(self) -> None:
        self._say(self._page.text, [SHOW_ME])

    def make(self, move: Move) -> None:
        if self._page.chords_only and move.action is Action.REVEAL and self.board.targets(move):
            self._slides.dismiss()
            self._say(USE_A_CHORD, [SHOW_ME])
            return
        change = self.board.play(move)
        if not change.cells.size:
            return
        self._slides.dismiss()
        if change.effect is Effect.LOST:
            self._hit_mine(change)
            return
        self._play_sound(sound_of(change))
        if change.effect is Effect.WON:
            self._end(self._page.won, self._onward)
        else:
            self.introduce()

    def explain(self, near: Square) -> None:
        if not (self.board.over or self._slides.advance()):
            self._slides.hint(self.board.position(), near, (), for_chords if self._page.chords_only else list)

    def _hit_mine(self, change: Change) -> None:
        """The boards of the course are small, so the coach is asked on the spot."""
        position, tiles = self.board.position_before(change), self.board.tiles
        hit = squares_of(tiles == Tile.EXPLODED.value)[0]
        beside = {far for near in neighbors(hit, tiles.shape) for far in neighbors(near, tiles.shape)}
        wrong_flags = [square for square in sorted(beside) if tiles[square] == Tile.WRONG_FLAG]
        answer, known = judge(position, hit), odds(position)
        if not known.safe.any() and not known.mines[hit]:
            self._play_sound("lose")
            if answer.right:
                self._end(BAD_LUCK.fill(chance=percent(known.probabilities[hit])), [AGAIN, *self._onward[:1]])
            else:
                self._say(sentences(tr("A guess was needed, and this one lost."), answer.text), [AGAIN])
            return
        self.board.patch(change.inverted())
        wrong_flags = [square for square in wrong_flags if known.safe[square]]
        text = WRONG_FLAG if wrong_flags else TAKEN_BACK if known.safe.any() else A_MINE
        first = Slide(marked_move(1, text), Highlights(safe=wrong_flags[:1], noted=[hit]), tr("Show me"))
        self._slides.show([first, *step_slides(answer.steps, [hit])])

    def _end(self, text: str, links: Sequence[Link]) -> None:
        self.finished = True
        self._finish()
        self._say(text, links)
