"""What each effect looks like, at an *age* from 0 to 1.

No square lights up more than once in an effect, and during play a number is only ever tinted or shifted.
"""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from ...core.grid import Square
from ...core.position import Tile, Tiles
from ..shapes import symbol
from ..theme import Theme
from .camera import Camera

FRAMES = 16  # the pictures of one square's part in a wave
SHAKE = 0.2  # of a loss's length
SMOOTHING = 2  # a burst is drawn this many times too large, and scaled down
PIECES, STARS = 110, 36  # of confetti in a volley, and for a best time
CONFETTI = ("#FF4D6D", "#FFC93C", "#2ED47A", "#3CA8FF", "#B66BFF", "#FF8A3C")
GOLD = "#FFC400"


class Canvas(NamedTuple):
    surface: pygame.Surface
    theme: Theme
    camera: Camera
    tiles: Tiles


class Wave:
    """Squares that each take their turn, the nearest to an origin first."""

    def __init__(self, squares: NDArray[np.intp], origin: Square) -> None:
        self.squares = squares
        distances = np.hypot(*(squares - origin).T)
        # By rank, so that it does not stand still between one group of squares and the next.
        ranks = np.searchsorted(np.sort(distances), distances) ** 0.7
        self._turns = ranks / ranks.max(initial=1)

    @property
    def corners(self) -> tuple[Square, Square]:
        (top, left), (bottom, right) = self.squares.min(0).tolist(), self.squares.max(0).tolist()
        return (top, left), (bottom, right)

    def draw(
        self,
        canvas: Canvas,
        age: float,
        turn: float,
        picture: Callable[[int], pygame.Surface],
        only: int | None = None,
    ) -> None:
        """Each square shows the pictures for a `turn` of the whole time, if it is still the tile `only`."""
        frames = np.floor((age - self._turns * (1 - turn)) / turn * FRAMES).astype(int)
        shown = (frames >= 0) & (frames < FRAMES)
        if only is not None:
            shown &= canvas.tiles[tuple(self.squares.T)] == only
        centers = self.squares[shown, ::-1] * canvas.camera.size + canvas.camera.rect_of((0, 0)).center
        pictures = {frame: picture(frame) for frame in set(frames[shown].tolist())}
        images = map(pictures.__getitem__, frames[shown].tolist())
        placed = zip(images, centers.tolist(), strict=True)
        canvas.surface.fblits(
            [(each, (x - each.width // 2, y - each.height // 2)) for each, (x, y) in placed]
        )


def ripple(wave: Wave, canvas: Canvas, age: float) -> None:
    """The tint is faint, so that no open square is taken for a covered one."""
    tint = (canvas.theme.colors.accent, 48) if canvas.theme.modern else ("#FFFFFF", 90)
    wave.draw(canvas, age, 0.55, partial(_glow, *tint, canvas.camera.size))


def plant(wave: Wave, canvas: Canvas, age: float) -> None:
    _move(wave, canvas, age, 1, Tile.FLAG, _planted)


def nudge(wave: Wave, canvas: Canvas, age: float) -> None:
    if (number := canvas.tiles.item(*wave.squares[0])) < Tile.COVERED:
        _move(wave, canvas, age, 1, number, _nudged)


def chain(mines: Wave, canvas: Canvas, age: float) -> None:
    size = canvas.camera.size
    mines.draw(canvas, age, 0.26, partial(_burst, canvas.theme.gray, size))
    if age < SHAKE:
        reach, turn = min(size, 48) / 6 * (1 - age / SHAKE), age / SHAKE * math.tau
        canvas.surface.scroll(round(reach * math.sin(3 * turn)), round(reach * math.sin(2 * turn) / 2))


def celebrate(flags: Wave, best_time: bool, canvas: Canvas, age: float) -> None:
    _move(flags, canvas, age * 1.8, 0.4, Tile.FLAG, _raised)
    for volley, start in enumerate((0, 0.12, 0.24) if best_time else (0,)):
        _confetti(canvas, volley, (age - start) / (0.76 if best_time else 1), stars=volley == 1)


class Pose(NamedTuple):
    """Of a flag or a number on its square. Lengths are in squares."""

    across: float = 0
    up: float = 0
    scale: float = 1
    degrees: float = 0


def _planted(age: float) -> Pose:
    """It drops in, and quivers."""
    if (falling := 1 - age / 0.35) > 0:
        return Pose(up=0.22 * falling, scale=1 + 0.3 * falling, degrees=-14 * falling)
    return Pose(degrees=14 * (1 - age) * math.sin((age - 0.35) * 14))


def _nudged(age: float) -> Pose:
    return Pose(across=0.14 * (1 - age) * math.sin(2 * math.tau * age))


def _raised(age: float) -> Pose:
    height = math.sin(math.pi * age)
    return Pose(up=0.45 * height, scale=1 + 0.45 * height, degrees=12 * math.sin(math.tau * age))


def _move(
    wave: Wave, canvas: Canvas, age: float, turn: float, tile: int, pose: Callable[[float], Pose]
) -> None:
    """Take the flag or the number off its square, and draw it in a pose."""
    tiles = canvas.theme.sprites(canvas.camera.size).tiles
    bare = tiles[Tile.COVERED if tile == Tile.FLAG else 0]
    wave.draw(canvas, age, turn, lambda _: bare, tile)
    wave.draw(canvas, age, turn, lambda frame: _posed(tiles[tile], bare, pose((frame + 1) / FRAMES)), tile)


@lru_cache(maxsize=3 * FRAMES)
def _posed(tile: pygame.Surface, bare: pygame.Surface, pose: Pose) -> pygame.Surface:
    """The figure is wherever its tile differs from a bare one."""
    size, unlike = tile.width, pygame.mask.from_threshold(tile, (0, 0, 0), (24, 24, 24, 255), bare)
    unlike.invert()
    figure = pygame.Surface(tile.size, pygame.SRCALPHA)
    unlike.to_surface(
        figure, setsurface=tile.convert(figure), unsetcolor=(*bare.get_at((size // 2,) * 2)[:3], 0)
    )
    figure = pygame.transform.rotozoom(figure, pose.degrees, pose.scale)
    image = pygame.Surface((2 * size, 2 * size), pygame.SRCALPHA)
    image.blit(figure, figure.get_rect(center=(size + pose.across * size, size - pose.up * size)))
    return _trimmed(image)


def _trimmed(image: pygame.Surface) -> pygame.Surface:
    """Without its empty margins, which take as long to draw as the rest. Its center stays its center."""
    used, whole = image.get_bounding_rect(), image.get_rect()
    across, down = min(used.left, whole.right - used.right), min(used.top, whole.bottom - used.bottom)
    return image.subsurface(whole.inflate(-2 * across, -2 * down))


@lru_cache(maxsize=FRAMES)
def _glow(color: str, opacity: int, size: int, frame: int) -> pygame.Surface:
    """A tint that shrinks and fades, as if the cover were melting."""
    left = 1 - frame / FRAMES
    image, inset = pygame.Surface((size, size), pygame.SRCALPHA), round(size * (1 - left) ** 2 / 3)
    tint = (*pygame.Color(color)[:3], round(opacity * min(1.5 * left, 1)))
    pygame.draw.rect(image, tint, image.get_rect().inflate(-2 * inset, -2 * inset), border_radius=size // 6)
    return image


@lru_cache(maxsize=FRAMES)
def _burst(gray: bool, size: int, frame: int) -> pygame.Surface:
    """A ball of fire that swells and hollows into a ring, with sparks."""
    age, side = (frame + 1) / (FRAMES + 1), min(size * 5 // 2, 240)
    image, middle = pygame.Surface((side * SMOOTHING,) * 2, pygame.SRCALPHA), side * SMOOTHING / 2
    image.fill("#FF7A1A00")
    spread = 1 - (1 - age) ** 3
    for color, radius in (("#F0401A", 0.72), ("#FF9A1F", 0.6), ("#FFE566", 0.44)):
        pygame.draw.circle(image, color, (middle, middle), middle * radius * spread)
    pygame.draw.circle(image, "#FFE56600", (middle, middle), middle * 0.76 * max(1.5 * age - 0.45, 0))
    for spark in range(10):
        way = pygame.Vector2(middle * spread * (0.92 - 0.12 * (spark % 2)), 0).rotate(36 * spark + 10)
        pygame.draw.circle(
            image, ("#FFB01F", "#40302C")[spark % 2], way + pygame.Vector2(middle), middle * (1 - age) / 11
        )
    image = _trimmed(pygame.transform.smoothscale(image, (side, side)))
    return pygame.transform.grayscale(image) if gray else image


def _confetti(canvas: Canvas, volley: int, age: float, *, stars: bool) -> None:
    """Thrown up from both lower corners of the view, slowed by the air, and gone by the end."""
    if not 0 < age < 1:
        return
    surface, view = canvas.surface, canvas.camera.view
    across, up, weight, spin = np.random.default_rng(volley).random((4, STARS if stars else PIECES))
    thrown, from_right = 1 - math.exp(-9 * age), np.arange(len(up)) % 2
    x = thrown * (0.05 + 0.75 * across) + 0.03 * age * np.sin(12 * age + 6 * spin)
    y = 1.05 - thrown * (0.5 + 0.7 * up) + age**2 * (1.25 + 0.7 * weight)
    places = np.stack([np.abs(from_right - x), y], 1) * view.size + view.topleft
    side = max(4, min(view.size) // 50)
    if stars:
        star = symbol("star", "#FFFFFF" if canvas.theme.gray else GOLD, 4 * side)
        surface.fblits([(star, place) for place in places.tolist()])
        return
    turns = spin * 7 + age * 16
    long = side * np.stack([np.cos(turns / 2), np.sin(turns / 2)], 1)
    short = long[:, ::-1] * (-1, 1) * (0.15 + 0.45 * np.abs(np.cos(turns)))[:, None]  # it tumbles
    pieces = places[:, None] + np.stack([long + short, long - short, -long - short, short - long], 1)
    colors = [each.grayscale() if canvas.theme.gray else each for each in map(pygame.Color, CONFETTI)]
    for number, corners in enumerate(pieces.tolist()):
        pygame.draw.polygon(surface, colors[number // 2 % len(colors)], corners)
