"""What every screen with a board has, from the top: a strip of controls, the play area and the messages."""

from functools import partial

import pygame

from ..core.board import Board, Outcome
from ..core.moves import Move
from ..core.text import tr
from ..core.track import Pointer
from ..ui.board.board_input import JUMPS, BoardInput
from ..ui.board.board_view import CURSOR_COLOR, BoardPicture, changed_area, draw_board, draw_outline
from ..ui.board.camera import Camera
from ..ui.board.effects import Effects, Seen
from ..ui.board.play_area import PlayArea, Readings
from ..ui.geometry import Point, Size
from ..ui.shapes import clipped
from ..ui.sprites import LARGEST_SQUARE, Face
from ..ui.system.input import ARROWS, Input, InputKind
from ..ui.theme import Theme, font
from ..ui.widgets.controls import Button, Pressable
from ..ui.widgets.layout import Group
from ..ui.widgets.message_area import MessageArea
from ..ui.widgets.widget import Form, Widget
from .bands import Bands
from .screen import Screen
from .shell import Shell

SCREEN_FOR_CARDS = 420  # on a lower one, the board needs their room
ZOOM_STEPS = (16, 24, 32, 48, 64, 80, 96, 128, 160)
_ENDING_FACES = {Outcome.WON: Face.SUNGLASSES, Outcome.LOST: Face.DEAD}


def command_button(shell: Shell, name: str, command_id: str, symbol: str = "") -> Button:
    return Button(name, partial(shell.request, command_id), symbol=symbol, least=56)


class BoardScreen(Screen):
    """Nothing that a screen holds refers back to it, so one that is closed is freed at once."""

    has_board = True
    shows_results = False  # as cards, for which its message area keeps room
    edits_squares = False  # they are set, and not played

    def __init__(self, shell: Shell, strip: Widget, face_command: str) -> None:
        self.shell, self.services, self.settings = shell, shell.services, shell.services.settings
        self.camera = Camera()
        self.area, self.effects = PlayArea(self.camera), Effects(self.camera)
        self.messages = MessageArea(shell.request)
        self.say = self.messages.say
        self.input = BoardInput(self.camera)
        self.face_command = face_command
        self.boards_shown = 0
        self.face_button = Pressable(tr("Face"), partial(shell.request, face_command))
        self.bands = Bands(strip, self.messages)
        self.children = [
            self.input,
            self.face_button,
            strip,
            self.bands.above,
            self.bands.side,
            self.messages,
        ]
        self.form = Form(Group(*self.children))
        self.form.focus, self.form.shows_focus = self.input, False
        self._pointer: Point = (-1, -1)  # where the mouse rests
        self._pointed_out = self.messages.message
        self._drawn: tuple[object, Readings, BoardPicture] | None = None
        self._seen: Seen | None = None

    # What a screen decides for itself.

    def make(self, move: Move) -> None:
        """The player made a move on the board."""

    def point(self, kind: Pointer, x: int, y: int) -> None:
        """The pointer did something on the board."""

    def seconds(self) -> int:
        return 0

    def counter(self) -> str:
        return f"{self.board.flags_left:0{self.area.counter_digits}}"

    @property
    def paused(self) -> bool:
        return False

    @property
    def hidden(self) -> bool:
        """Whether the squares are kept from the player."""
        return False

    @property
    def cover(self) -> str:
        """What the hidden board says in place of "Paused", if anything."""
        return ""

    @property
    def plays_by_itself(self) -> bool:
        return False

    def anxious(self) -> bool:
        return self.input.gestures.pressing

    def picture(self) -> BoardPicture:
        cursor = self.input.cursor if self.shows_cursor else None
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
    def moving(self) -> bool:
        return self.form.moving

    @property
    def animating(self) -> bool:
        return self.effects.running

    @property
    def shows_cursor(self) -> bool:
        return self.form.shows_focus and self.form.focus is self.input

    @property
    def is_drawn(self) -> bool:
        return self._drawn is not None

    def show_board(self, board: Board, corner: Point = (0, 0)) -> None:
        self.input.board = board
        self.boards_shown += 1
        self.effects.stop()
        if board.rules.shape != self.camera.shape:
            self.input.cursor = None
        self.camera.show(board.rules.shape, corner)
        self.say("")

    def animate(self, move: Move, *, best_time: bool = False) -> None:
        """Show the effect of a move that has been made, whether or not it changed anything."""
        if self._seen and self.settings.animated:
            self.effects.note(move, self._seen, best_time)

    def after_frame(self) -> None:
        if self.effects.running:
            self.effects.begin(self.board)

    def follow_visibility(self, *, in_front: bool, minimized: bool, slept: bool) -> None:
        if minimized or not in_front:
            self.effects.stop()

    def tell(self, text: str) -> None:
        self.say(text)

    def warn(self, text: str) -> None:
        self.say(text, warning=True)

    def zoom(self, by: int, about: Point | None = None) -> None:
        """Fix the squares at the next size up or down."""
        size = self.camera.size
        for _ in range(abs(by)):
            further = [step for step in ZOOM_STEPS if (step - size) * by > 0] or [size]
            size = further[0] if by > 0 else further[-1]
        self.settings.change("square_size", size)
        if about is None and self.shows_cursor:
            self.camera.reveal([self.input.cursor])
        self.camera.zoom(size, about)

    def handle(self, event: Input) -> bool:
        gestures = self.input.gestures
        gestures.marks, gestures.one_click_chord = self.settings.marks, self.settings.one_click_chord
        if event.kind is InputKind.WHEEL and event.ctrl:
            self.zoom(-event.delta[1], event.pos)
            return True
        # A hand in a hurry often clicks once more on a board that has ended.
        if event.key or (event.kind is InputKind.PRESS and not self.camera.view.collidepoint(event.pos)):
            self.effects.stop(only_ending=True)
        if event.kind in (InputKind.MOTION, InputKind.PRESS):
            self._pointer = (-1, -1) if event.touch else event.pos
        used = self._handle_key(event) if event.kind is InputKind.KEY else self.form.handle(event)
        if event.kind is InputKind.PRESS:
            self.form.focus, self.form.shows_focus = self.input, False
        self._act_on_input()
        return used

    def step(self) -> None:
        self.form.step()
        self._act_on_input()

    def step_effects(self) -> None:
        self.effects.step()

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
        if not self.input.focusable or self.shows_cursor:
            return (form.shows_focus or key.endswith("Tab")) and form.handle(event)
        if not form.shows_focus and key in ("F", "Space") and self.input.act_at(self._pointer, key):
            return True
        if self._enters_board(key):
            # The first key only shows the cursor, so that it never acts on a square the player cannot see.
            form.focus, form.shows_focus = self.input, True
            self.input.enter()
            return key not in JUMPS or self.input.handle(event)
        return form.shows_focus and form.handle(event)

    def _enters_board(self, key: str) -> bool:
        if not self.form.shows_focus:
            return key in (*ARROWS, *JUMPS, "F", "Enter", "Space", "Tab", "Shift+Tab")
        if self.form.focus is self.messages:
            return key in ("Left", "Right") and len(self.messages.children) < 2
        return key in (*ARROWS, *JUMPS, "F")

    # Layout.

    @property
    def shape(self) -> tuple[int, int]:
        return self.board.rules.shape

    @property
    def square_size(self) -> int:
        return self.camera.size

    def parts_shown(self) -> tuple[bool, bool]:
        """Whether the strip and the message area have a place of their own."""
        return True, True

    def panel(self) -> Widget | None:
        """What stands beside the board."""
        return None

    def wanted_size(self, limit: Size) -> Size:
        """That of the whole screen with squares of the usual size, or smaller ones if those then fit."""
        self._follow_board()
        theme, layouts = self.shell.theme, list[tuple[int, int, int, int]]()
        side = self.bands.side_size(theme)
        limit = max(limit[0] - side[0], limit[0] // 2), limit[1]
        for least in self.bands.widths(theme, limit[0]):
            width = limit[0]
            for _ in range(2):  # the bands depend on the width, and a scrollbar makes the board wider
                bands = self.bands.height(theme, (width, limit[1]))
                size = self._size_for(room := (limit[0], limit[1] - bands), most=self.shell.usual_size)
                self.camera.zoom(size, None)
                across, down = self.area.measure(theme, room)
                width = max(across, least)
            # It is widened only for clearly larger squares, or for clearly more rows of them.
            rows = self.area.rows_in_view
            if not layouts or size > layouts[-1][0] * 1.15 or rows > layouts[-1][1] * 1.1:
                layouts.append((size, rows, width, down + bands))
        *_, width, height = layouts[-1]
        return width + side[0], min(max(height, side[1], self.bands.least_height(theme, width)), limit[1])

    def arrange(
        self, theme: Theme, rect: pygame.Rect, window: pygame.Rect, beside_menus: pygame.Rect
    ) -> None:
        self.place(theme, rect)
        self._follow_board()
        self._follow_message()
        self.input.place(theme, room := self.bands.arrange(theme, rect, window, beside_menus))
        self.camera.zoom(self._size_for(room.size), None)
        self.area.arrange(theme, room)
        self.face_button.place(theme, self.area.face)
        self.bands.align_with(theme, self.area.rect)
        if self.form.focus is self.messages and not self.messages.focusable:
            self.form.focus = self.input

    def extra_height(self, theme: Theme, width: int) -> int:
        """What the window must gain below the screen, for a message that has no place of its own."""
        self._follow_board()
        self.messages.notice = self.shell.notice.text
        return self.bands.extra_height(theme, width)

    def _size_for(self, room: Size, most: int = LARGEST_SQUARE) -> int:
        if self.settings.square_size:
            return self.settings.square_size
        # A board that scrolls however large the window is would gain nothing from tiny squares.
        readable = self.shell.readable_size
        if self.area.filling_size(self.shell.window.limit) < readable:
            return self.shell.usual_size
        return max(min(self.area.filling_size(room), most), readable)

    def _follow_board(self) -> None:
        self.bands.shows_strip, self.bands.shows_messages = self.parts_shown()
        tall = self.shell.window.limit[1] >= self.shell.theme.px(SCREEN_FOR_CARDS)
        self.messages.has_cards = self.shows_results and self.bands.shows_messages and tall
        if (panels := list(filter(None, [self.panel()]))) != self.bands.side.children:
            if self.form.focus in [*self.bands.side.leaves()]:
                self.form.focus, self.form.shows_focus = self.input, False
            self.bands.side.children = panels
        self.area.counter_digits = max(3, len(str(self.board.rules.mines)), len(str(self.board.flags_left)))

    def _follow_message(self) -> None:
        self.messages.notice = self.shell.notice.text
        if self._pointed_out is not self.messages.message:
            self._pointed_out = self.messages.message
            highlights = self._pointed_out.highlights
            if highlights.squares:
                self.camera.reveal(highlights.squares)
            if to_open := highlights.safe or highlights.best:
                self.input.cursor = to_open[0]

    # Drawing.

    def draw(self, surface: pygame.Surface, focused: bool = True) -> None:
        theme, readings, picture = self.theme, self._readings(), self.picture()
        surface.fill(theme.colors.chrome, self.rect.move_to(height=self.input.rect.top - self.rect.top))
        surface.fill(theme.colors.chrome, self.bands.side.rect)
        self.area.draw_frame(surface, theme)
        self.area.draw_readings(surface, theme, readings)
        self.effects.take_area()
        self.draw_field(surface, picture)
        self.camera.scroller.draw(surface)
        if self.form.shows_focus and self.form.focus is self.face_button:
            draw_outline(surface, self.area.face, CURSOR_COLOR)
        self.form.draw(surface)
        self._note_drawn(self._surroundings(), readings, picture)

    def draw_changes(self, surface: pygame.Surface) -> list[pygame.Rect] | None:
        """Draw over the last frame, and return where. None if more than squares and readings has changed."""
        surroundings, readings, picture = self._surroundings(), self._readings(), self.picture()
        if not self._drawn or surroundings != self._drawn[0]:
            return None
        parts = self.area.draw_readings(surface, self.theme, readings, self._drawn[1])
        areas = [
            *filter(None, [changed_area(self.camera, self._drawn[2], picture), *self.effects.take_area()])
        ]
        if areas:
            squares = areas[0].unionall(areas)
            with clipped(surface, squares):
                self.draw_field(surface, picture)
            parts.append(squares)
        self._note_drawn(surroundings, readings, picture)
        return parts

    def draw_field(self, surface: pygame.Surface, picture: BoardPicture) -> None:
        if not self.hidden:
            draw_board(surface, self.theme, self.camera, picture, self.effects)
            return
        theme, view = self.theme, self.camera.view
        surface.fill(theme.colors.face, view)
        prompt = tr("Click or press P")
        lines = (
            (font(theme.px(56 if self.cover else 20), bold=True), self.cover or tr("Paused"), "midbottom"),
            (theme.fitting_font(prompt, view.width), prompt, "midtop"),
        )
        with clipped(surface, view):
            for face, text, anchor in lines[: 1 + (self.paused and not self.cover)]:
                if face.width(text) <= view.width:
                    face.draw(surface, text, theme.colors.text, **{anchor: view.center})

    def _readings(self) -> Readings:
        face = _ENDING_FACES.get(self.board.outcome, Face.ANXIOUS if self.anxious() else Face.SMILING)
        return Readings(self.counter(), Face.PRESSED if self.face_button.sunken else face, self.seconds())

    def _surroundings(self) -> object:
        """All that is drawn, but for the squares and the readings."""
        camera, form, messages = self.camera, self.form, self.messages
        if (form.shows_focus and form.focus is not self.input) or self.bands.floating:
            return object()
        if not self.input.rect.contains(self.area.rect):  # in a tiny window the bands lie over the readings
            return object()
        frame = self.theme, self.rect, self.input.rect, self.area.face, self.area.counter_digits
        return (
            frame,
            camera.board_rect,
            camera.size,
            camera.scroller.state,
            messages.state,
            self.strip_state(),
        )

    def _note_drawn(self, surroundings: object, readings: Readings, picture: BoardPicture) -> None:
        rows, columns = self.camera.squares_in(self.camera.view)
        self._seen = Seen(rows, columns, picture.tiles[rows, columns].copy())
        self._drawn = surroundings, readings, picture._replace(tiles=self._seen.tiles)
