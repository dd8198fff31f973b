"""What every screen has, from the top: a strip of controls, the play area, and the message area."""

from collections.abc import Sequence

import pygame

from ..core.board import Board, Effect, Outcome
from ..core.highlights import Highlights
from ..core.moves import Move
from ..core.track import Pointer
from ..storage.settings import SQUARE_SIZES
from ..ui.board.board_input import JUMPS, BoardInput
from ..ui.board.board_view import CURSOR_COLOUR, BoardPicture, draw_board, draw_outline
from ..ui.board.camera import Camera
from ..ui.board.play_area import PlayArea
from ..ui.geometry import Point, Size
from ..ui.sprites import Face
from ..ui.system.input import ARROWS, Input, InputKind
from ..ui.widgets.controls import Button, Pressable
from ..ui.widgets.layout import Group
from ..ui.widgets.message_area import Link, Message, MessageArea
from ..ui.widgets.widget import Form, Widget
from .stage import Stage

LEAST_WIDTH = 264  # four menus, and a message of a readable width
LEAST_HEIGHT = 300
STRIP_MARGIN = 3
SOUNDS = {Effect.MARKED: "flag", Effect.OPENED: "reveal", Effect.WON: "win", Effect.LOST: "lose"}
_ENDING_FACES = {Outcome.WON: Face.SUNGLASSES, Outcome.LOST: Face.DEAD}


def close_button(stage: Stage) -> Button:
    """For the strip of a screen that stands in front of the game."""
    return Button("Close", lambda: stage.visit(None), least=56)


class Screen:
    def __init__(self, stage: Stage, strip: Widget) -> None:
        self.stage = stage
        self.camera = Camera()
        self.area = PlayArea(self.camera)
        self.messages = MessageArea()
        self.highlights = Highlights()
        self.input = BoardInput(self.camera, self.make, self.point)
        self.face_button = Pressable(self.press_face)
        self.form = Form(Group(self.face_button, strip, self.input, self.messages))
        self.form.focus, self.form.shows_focus = self.input, False
        self._strip = strip

    # What a screen decides for itself.

    def make(self, move: Move) -> None:
        """The player made a move on the board."""

    def point(self, kind: Pointer, x: int, y: int) -> None:
        """The pointer did something on the board."""

    def press_face(self) -> None:
        """The face was clicked."""

    def leave(self) -> None:
        """The screen is being put away."""

    def seconds(self) -> int:
        return 0

    def counter(self) -> str:
        return f"{self.board.flags_left:0{self.area.counter_digits}}"

    def picture(self) -> BoardPicture:
        focused = self.form.shows_focus and self.form.focus is self.input
        pressed = self.input.gestures.pressed(self.board)
        return BoardPicture(
            self.board.tiles, pressed, self.highlights, cursor=self.input.cursor if focused else None
        )

    def anxious(self) -> bool:
        return self.input.gestures.pressing

    @property
    def moving(self) -> bool:
        """Whether it needs fixed steps just now."""
        return self.form.moving

    def step(self) -> None:
        self.form.step()

    # What it does with them.

    @property
    def board(self) -> Board:
        return self.input.board

    def show_board(self, board: Board, corner: Point = (0, 0)) -> None:
        self.input.board, self.highlights = board, Highlights()
        if board.rules.shape != self.camera.shape:
            self.input.cursor = (0, 0)
        self.camera.show(board.rules.shape, corner)

    def say(self, text: str, links: Sequence[Link] = (), highlights: Highlights | None = None) -> None:
        """Show a message, and the squares that it speaks of."""
        self.tell(Message(text, links))
        self.highlights = highlights or Highlights()
        self.camera.reveal(self.highlights.squares)

    def warn(self, text: str) -> None:
        self.tell(Message(text, warning=True))

    def tell(self, message: Message) -> None:
        self.messages.show(message)

    def report_no_answer(self, cause: str) -> None:
        self.warn(f"The coach has no answer: {cause}.")

    def zoom(self, by: int, about: Point | None = None) -> None:
        place = SQUARE_SIZES.index(self.stage.square_size) + by
        self.stage.change("square_size", SQUARE_SIZES[max(0, min(place, len(SQUARE_SIZES) - 1))])
        self.camera.zoom(self.stage.square_size, about)

    def handle(self, event: Input) -> bool:
        form, gestures, settings = self.form, self.input.gestures, self.stage.settings
        gestures.marks, gestures.one_click_chord = settings.marks, settings.one_click_chord
        if event.kind is InputKind.WHEEL and event.ctrl:
            self.zoom(-event.delta[1], event.pos)
            return True
        if event.kind is InputKind.KEY:
            return self._handle_key(event)
        used = form.handle(event)
        if event.kind is InputKind.PRESS:
            form.focus, form.shows_focus = self.input, False
        return used

    def wanted_size(self, limit: Size) -> Size:
        self._follow_board()
        least = self.stage.theme.px(LEAST_WIDTH)
        # The message area is taller when narrow, and the width depends on whether a scrollbar is needed.
        width = max(self.area.measure(self.stage.theme, limit)[0], least)
        across, down = self.area.measure(self.stage.theme, (limit[0], limit[1] - sum(self._bands(width))))
        width = max(across, least)
        return width, down + sum(self._bands(width))

    def arrange(self, rect: pygame.Rect) -> None:
        self._follow_board()
        theme, (strip, message) = self.stage.theme, self._bands(rect.width)
        message = min(
            message, max(rect.height * 3 // 10, theme.row_height * 2)
        )  # in a small window it scrolls
        self._rect, margin = rect, theme.px(STRIP_MARGIN)
        self._strip.place(theme, rect.move_to(height=strip).inflate(-4 * margin, -2 * margin))
        self.input.place(theme, rect.move_to(y=rect.y + strip, height=max(rect.height - strip - message, 0)))
        self.area.arrange(theme, self.input.rect)
        self.face_button.place(theme, self.area.face)
        self.messages.place(theme, rect.move_to(y=self.input.rect.bottom, height=message))

    def draw(self, surface: pygame.Surface) -> None:
        theme = self.stage.theme
        surface.fill(theme.colours.chrome, self._rect.move_to(height=self.input.rect.top - self._rect.top))
        face = _ENDING_FACES.get(self.board.outcome, Face.ANXIOUS if self.anxious() else Face.SMILING)
        face = Face.PRESSED if self.face_button.sunken else face
        self.area.draw(surface, theme, self.counter(), face, self.seconds())
        self.draw_field(surface)
        self.camera.scroller.draw(surface)
        self.form.draw(surface)
        if self.form.shows_focus and self.form.focus is self.face_button:
            draw_outline(surface, self.area.face, CURSOR_COLOUR)

    def draw_field(self, surface: pygame.Surface) -> None:
        draw_board(surface, self.stage.theme, self.camera, self.picture())

    def _follow_board(self) -> None:
        self.camera.zoom(self.stage.square_size, None)
        self.area.counter_digits = max(3, len(str(self.board.rules.mines)), len(str(self.board.flags_left)))

    def _bands(self, width: int) -> tuple[int, int]:
        """The heights of the strip and the message area."""
        theme, margin = self.stage.theme, self.stage.theme.px(STRIP_MARGIN)
        return self._strip.measure(theme, width - 4 * margin)[1] + 2 * margin, self.messages.measure(
            theme, width
        )[1]

    def _handle_key(self, event: Input) -> bool:
        form, key = self.form, event.key
        on_board = form.shows_focus and form.focus is self.input
        if self.input.focusable and not on_board and self._enters_board(key):
            # The first key only shows the cursor, so that it never acts on a square the player cannot see.
            form.focus, form.shows_focus = self.input, True
            self.input.enter()
            return key not in JUMPS or self.input.handle(event)
        return (form.shows_focus or key.endswith("Tab")) and form.handle(event)

    def _enters_board(self, key: str) -> bool:
        if self.form.shows_focus and self.form.focus is self.messages:
            return key in ("Left", "Right")
        return key in (*ARROWS, *JUMPS, "F") or (key in ("Enter", "Space") and not self.form.shows_focus)
