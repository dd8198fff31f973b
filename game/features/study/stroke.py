"""A *stroke* is a drag over the study board. It paints one tile, and is taken back as one edit."""

from ...core.grid import Square
from ...core.position import Draft
from ...ui.board.camera import Camera
from ...ui.geometry import Point

STEPS_PER_SQUARE = 8


class Stroke:
    def __init__(self, camera: Camera, start: Point, tile: int, before: Draft) -> None:
        self.tile, self.before = tile, before
        self.is_drag = False  # until it leaves its first square it may be a click, or a long press
        self._camera, self._last = camera, start

    def reach(self, pixel: Point) -> list[Square]:
        """The squares to paint: all on the way there, since a fast hand passes many between two events."""
        (x, y), (across, down) = self._last, (pixel[0] - self._last[0], pixel[1] - self._last[1])
        self._last = pixel
        steps = max(abs(across), abs(down)) * STEPS_PER_SQUARE // self._camera.size + 1
        points = ((x + across * step // steps, y + down * step // steps) for step in range(steps + 1))
        passed = dict.fromkeys(map(self._camera.square_at, points))
        self.is_drag |= len(passed) > 1
        return [square for square in passed if square] if self.is_drag else []
