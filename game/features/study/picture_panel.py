"""The screenshot beside its reading. It shows the same squares as the board, however that is scrolled."""

import pygame

from ...core.grid import Square
from ...core.position import Picture
from ...core.text import tr
from ...ui.board.board_input import BoardInput
from ...ui.board.board_view import CURSOR_COLOR, draw_outline
from ...ui.board.camera import Camera
from ...ui.geometry import Size
from ...ui.shapes import clipped
from ...ui.system.input import LEFT, Input, InputKind
from ...ui.theme import Theme
from ...ui.widgets.widget import Widget

MOST_WIDTH = 0.48  # of the largest window, which leaves the board as much, and its frame


def cut_out(picture: Picture, squares: pygame.Rect, size: int) -> pygame.Surface:
    """Those of these squares, counted in columns and rows, that the picture has. Each is `size` wide."""
    (rows, columns), (width, height) = picture.shape, picture.size
    if not (part := squares.clip(0, 0, columns, rows)):
        return pygame.Surface((0, 0))
    left, right = (column * width // columns for column in (part.left, part.right))
    top, bottom = (row * height // rows for row in (part.top, part.bottom))
    whole = pygame.image.frombuffer(picture.rgb, picture.size, "RGB")
    pixels = whole.subsurface(left, top, right - left, bottom - top)
    return pygame.transform.smoothscale(pixels, (part.width * size, part.height * size))


class PicturePanel(Widget):
    role = "image"
    name = tr("Screenshot")

    def __init__(self, camera: Camera, board: BoardInput) -> None:
        self.picture: Picture | None = None
        self.square_size = self.window_width = 0  # those that the window is made for
        self._camera, self._board = camera, board
        self._scaled: tuple[object, pygame.Surface] | None = None
        self._frame = pygame.Rect(0, 0, 0, 0)  # where the board's view was last drawn, scaled

    def measure(self, theme: Theme, width: int) -> Size:
        wanted = min(self._camera.shape[1] * self.square_size, round(self.window_width * MOST_WIDTH))
        return max(wanted, theme.bold.width(self.name)) + 2 * theme.gap, 0

    def handle(self, event: Input) -> bool:
        """A mistake is noticed here, so a click makes its square the current one, to be typed over."""
        frame, view = self._frame, self._camera.view
        if event.presses(LEFT) and frame.collidepoint(event.pos):
            x = view.x + (event.pos[0] - frame.x) * view.width // frame.width
            y = view.y + (event.pos[1] - frame.y) * view.height // frame.height
            self._board.cursor = self._camera.square_at((x, y))
            return True
        return event.kind is InputKind.WHEEL and self._board.handle(event)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        assert self.picture
        theme, camera, view = self.theme, self._camera, self._camera.view
        room = self.rect.inflate(-2 * theme.gap, -2 * theme.gap)
        room = room.move_to(y=room.y + theme.row_height, height=room.height - theme.row_height)
        if min(*room.size, *view.size) <= 0:
            return
        size = max(1, int(camera.size * min(1, room.width / view.width, room.height / view.height)))
        scale = size / camera.size
        frame = pygame.Rect(0, 0, round(view.width * scale), round(view.height * scale))
        frame = frame.move_to(midtop=(room.centerx, view.top)).clamp(room)  # row beside row, if there is room
        self._frame = frame

        def rect_of(square: Square) -> pygame.Rect:
            x, y = camera.rect_of(square).move(-view.x, -view.y).topleft
            return pygame.Rect(frame.x + round(x * scale), frame.y + round(y * scale), size, size)

        rows, columns = camera.squares_in(view)
        squares = pygame.Rect(columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start)
        if not self._scaled or self._scaled[0] != (self.picture, squares, size):
            self._scaled = (self.picture, squares, size), cut_out(self.picture, squares, size)
        theme.bold.draw(surface, self.name, theme.colors.text, bottomleft=(frame.x, frame.y - theme.px(4)))
        surface.fill(theme.colors.outline, frame.inflate(2 * theme.line, 2 * theme.line))
        with clipped(surface, frame):
            surface.blit(self._scaled[1], rect_of((rows.start, columns.start)))
            draw_outline(surface, rect_of(self._board.cursor), CURSOR_COLOR)
