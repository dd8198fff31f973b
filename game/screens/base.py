"""What every screen has, from the top: a strip of controls, the play area, and the message area."""

from functools import partial

import pygame

from ..core.board import Board, Effect, Outcome
from ..core.moves import Move
from ..core.track import Pointer
from ..storage.settings import Settings
from ..ui.board.board_input import JUMPS, BoardInput
from ..ui.board.board_view import CURSOR_COLOUR, BoardPicture, changed_area, draw_board, draw_outline
from ..ui.board.camera import Camera
from ..ui.board.play_area import PlayArea, Readings
from ..ui.command import Menu
from ..ui.geometry import Point, Size
from ..ui.shapes import clipped
from ..ui.sprites import SQUARE_SIZES, Face
from ..ui.system.input import ARROWS, Input, InputKind
from ..ui.theme import Theme
from ..ui.widgets.controls import Button, Pressable
from ..ui.widgets.layout import Group
from ..ui.widgets.message_area import MessageArea
from ..ui.widgets.widget import Form, Widget
from .shell import Shell

LEAST_WIDTH = 264  # four menus, and a message of a readable width
LEAST_HEIGHT = 300
STRIP_MARGIN = 3
SOUNDS = {Effect.MARKED: "flag", Effect.OPENED: "reveal", Effect.WON: "win", Effect.LOST: "lose"}
_ENDING_FACES = {Outcome.WON: Face.SUNGLASSES, Outcome.LOST: Face.DEAD}


def command_button(shell: Shell, name: str, command_id: str, symbol: str = "") -> Button:
    return Button(name, partial(shell.request, command_id), symbol=symbol, least=56)


class Screen(Widget):
    """Nothing that a screen holds refers back to it, so one that is closed is freed at once."""

    def __init__(self, shell: Shell, settings: Settings, strip: Widget, face_command: str) -> None:
        self.shell, self.settings = shell, settings
        self.camera = Camera()
        self.area = PlayArea(self.camera)
        self.messages = MessageArea(shell.request)
        self.say = self.messages.say
        self.input = BoardInput(self.camera)
        self.face_button = Pressable("Face", partial(shell.request, face_command))
        self.children = [self.face_button, strip, self.input, self.messages]
        self.form = Form(Group(*self.children))
        self.form.focus, self.form.shows_focus = self.input, False
        self._strip = strip
        self._pointed_out = self.messages.message
        self._drawn: tuple[object, Readings, BoardPicture] | None = None

    # What a screen decides for itself.

    def menu(self) -> Menu:
        """Its own commands, for between Game and Help."""
        raise NotImplementedError

    def make(self, move: Move) -> None:
        """The player made a move on the board."""

    def point(self, kind: Pointer, x: int, y: int) -> None:
        """The pointer did something on the board."""

    def leave(self) -> None:
        """Another screen takes its place."""

    def seconds(self) -> int:
        return 0

    def counter(self) -> str:
        return f"{self.board.flags_left:0{self.area.counter_digits}}"

    def anxious(self) -> bool:
        return self.input.gestures.pressing

    def picture(self) -> BoardPicture:
        cursor = self.input.cursor if self.form.shows_focus and self.form.focus is self.input else None
        pressed = self.input.gestures.pressed(self.board)
        return BoardPicture(self.board.tiles, pressed, self.messages.message.highlights, cursor=cursor)

    def strip_state(self) -> object:
        """Something that is equal from one frame to the next only if the strip need not be drawn again."""
        return object()

    # The board, and the input on it.

    @property
    def board(self) -> Board:
        return self.input.board

    @property
    def holds_pointer(self) -> bool:
        return self.form.held

    @property
    def moving(self) -> bool:
        return self.form.moving

    def show_board(self, board: Board, corner: Point = (0, 0)) -> None:
        self.input.board = board
        if board.rules.shape != self.camera.shape:
            self.input.cursor = (0, 0)
        self.camera.show(board.rules.shape, corner)
        self.say("")

    def warn(self, text: str) -> None:
        self.say(text, warning=True)

    def zoom(self, by: int, about: Point | None = None) -> None:
        place = SQUARE_SIZES.index(self.shell.square_size) + by
        self.settings.change("square_size", SQUARE_SIZES[max(0, min(place, len(SQUARE_SIZES) - 1))])
        self.camera.zoom(self.shell.square_size, about)

    def handle(self, event: Input) -> bool:
        gestures = self.input.gestures
        gestures.marks, gestures.one_click_chord = self.settings.marks, self.settings.one_click_chord
        if event.kind is InputKind.WHEEL and event.ctrl:
            self.zoom(-event.delta[1], event.pos)
            return True
        used = self._handle_key(event) if event.kind is InputKind.KEY else self.form.handle(event)
        if event.kind is InputKind.PRESS:
            self.form.focus, self.form.shows_focus = self.input, False
        self._act_on_input()
        return used

    def step(self) -> None:
        self.form.step()
        self._act_on_input()

    def let_go(self) -> None:
        """Release every button that is held on the board, to no effect."""
        self.input.cancel()
        self._act_on_input()

    def _act_on_input(self) -> None:
        for done in self.input.take():
            if isinstance(done, Move):
                self.make(done)
            else:
                self.point(*done)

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

    # Layout.

    @property
    def shape(self) -> tuple[int, int]:
        return self.board.rules.shape

    def wanted_size(self, limit: Size) -> Size:
        self._follow_board()
        theme = self.shell.theme
        # The message area is taller when narrow, and the width depends on whether a scrollbar is needed.
        width = max(self.area.measure(theme, limit)[0], theme.px(LEAST_WIDTH))
        across, down = self.area.measure(theme, (limit[0], limit[1] - sum(self._bands(theme, width))))
        width = max(across, theme.px(LEAST_WIDTH))
        return width, down + sum(self._bands(theme, width))

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        self._follow_board()
        if self._pointed_out is not self.messages.message:
            self._pointed_out = self.messages.message
            self.camera.reveal(self._pointed_out.highlights.squares)
        (strip, message), margin = self._bands(theme, rect.width), theme.px(STRIP_MARGIN)
        message = min(message, max(rect.height * 3 // 10, theme.row_height * 2))  # beyond that it scrolls
        self._strip.place(theme, rect.move_to(height=strip).inflate(-4 * margin, -2 * margin))
        self.input.place(theme, rect.move_to(y=rect.y + strip, height=max(rect.height - strip - message, 0)))
        self.area.arrange(theme, self.input.rect)
        self.face_button.place(theme, self.area.face)
        self.messages.notice = self.shell.notice.text
        self.messages.place(theme, rect.move_to(y=self.input.rect.bottom, height=message))

    def _follow_board(self) -> None:
        self.camera.zoom(self.shell.square_size, None)
        self.area.counter_digits = max(3, len(str(self.board.rules.mines)), len(str(self.board.flags_left)))

    def _bands(self, theme: Theme, width: int) -> tuple[int, int]:
        """The heights of the strip and the message area."""
        margin = theme.px(STRIP_MARGIN)
        strip = self._strip.measure(theme, width - 4 * margin)[1] + 2 * margin
        return strip, self.messages.measure(theme, width)[1]

    # Drawing.

    def draw(self, surface: pygame.Surface, focused: bool = True) -> None:
        theme, readings, picture = self.theme, self._readings(), self.picture()
        surface.fill(theme.colours.chrome, self.rect.move_to(height=self.input.rect.top - self.rect.top))
        self.area.draw_frame(surface, theme)
        self.area.draw_readings(surface, theme, readings)
        self.draw_field(surface, picture)
        self.camera.scroller.draw(surface)
        self.form.draw(surface)
        if self.form.shows_focus and self.form.focus is self.face_button:
            draw_outline(surface, self.area.face, CURSOR_COLOUR)
        self._note_drawn(self._surroundings(), readings, picture)

    def draw_changes(self, surface: pygame.Surface) -> list[pygame.Rect] | None:
        """Draw over the last frame, and return where. None if more than squares and readings has changed."""
        surroundings, readings, picture = self._surroundings(), self._readings(), self.picture()
        if not self._drawn or surroundings != self._drawn[0]:
            return None
        parts = self.area.draw_readings(surface, self.theme, readings, self._drawn[1])
        if squares := changed_area(self.camera, self._drawn[2], picture):
            with clipped(surface, squares):
                self.draw_field(surface, picture)
            parts.append(squares)
        self._note_drawn(surroundings, readings, picture)
        return parts

    def draw_field(self, surface: pygame.Surface, picture: BoardPicture) -> None:
        draw_board(surface, self.theme, self.camera, picture)

    def _readings(self) -> Readings:
        face = _ENDING_FACES.get(self.board.outcome, Face.ANXIOUS if self.anxious() else Face.SMILING)
        return Readings(self.counter(), Face.PRESSED if self.face_button.sunken else face, self.seconds())

    def _surroundings(self) -> object:
        """All that is drawn, but for the squares and the readings."""
        camera, form, messages = self.camera, self.form, self.messages
        if form.shows_focus and form.focus is not self.input:
            return object()
        frame = self.theme, self.rect, self.area.face, self.area.counter_digits
        text = messages.message, messages.notice, messages.scroller.state
        return frame, camera.board_rect, camera.size, camera.scroller.state, text, self.strip_state()

    def _note_drawn(self, surroundings: object, readings: Readings, picture: BoardPicture) -> None:
        in_view = picture.tiles[self.camera.squares_in(self.camera.view)].copy()
        self._drawn = surroundings, readings, picture._replace(tiles=in_view)
