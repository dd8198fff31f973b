"""The Modern look: its colors, and its drawings for every size.

All is drawn with a round pen, in units from the picture's middle. A picture is a list of layers, each
a mask and its color as 0xRRGGBB.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .looks import BLACK, WHITE, parse_colors
from .shapes import SAMPLES, Mask, Plane, Point, coverage

Layers = list[tuple[Mask, int]]
Key = tuple[int, int]  # a raised square's top, and the lip below it


@dataclass(frozen=True)
class ModernLook:
    ground: int  # between the squares: the palette's `face`
    well: int  # behind the counter and the clock: the palette's `chrome`
    ink: int
    open_square: int
    wash: int  # percent of a number's color in its square
    covered: Key
    flagged: Key
    pole: int
    pennant: int
    numbers: tuple[int, ...]
    color_blind: tuple[int, ...]
    mine: tuple[int, int]  # the square, and the mine on it
    exploded: tuple[int, int]
    crossed_out: tuple[int, int]  # the mine, and the cross over it
    icons: tuple[int, int]  # of the counter and the clock
    skin: Key
    cheek: int
    feature: int


LIGHT = ModernLook(
    ground=WHITE,
    well=0xEEF1FB,
    ink=0x1E2447,
    open_square=0xF5F7FD,
    wash=9,
    covered=(0x7FA6FF, 0x5C86EE),
    flagged=(0xFFD466, 0xF0AE35),
    pole=0x1E2447,
    pennant=0xE8304F,
    numbers=parse_colors("1F58DE 06764A CA1A40 6D35D6 A64C00 067082 1E2447 5E6582"),
    color_blind=parse_colors("1840F0 103020 B04000 400050 A04880 8030C0 000000 686850"),
    mine=(0xFFABB9, 0x5E1030),
    exploded=(0xE8304F, WHITE),
    crossed_out=(0xB4BBD4, 0xD6264A),
    icons=(0xE8304F, 0x3F66E8),
    skin=(0xFFD466, 0xF0AE35),
    cheek=0xFFA573,
    feature=0x1E2447,
)

DARK = replace(
    LIGHT,
    ground=0x12142A,
    well=0x1F2242,
    ink=0xF1F3FF,
    open_square=0x191C36,
    wash=11,
    covered=(0x5A5FDC, 0x4043AE),
    flagged=(0xFFC65C, 0xDB962E),
    pennant=0xDC2449,
    numbers=parse_colors("74B4FF 52DE9C FF7A90 C6A0FF FFBE55 4ADCE4 FFFFFF A0A6C4"),
    color_blind=parse_colors("40A0FF C0F020 FF8860 FFC0FF B0A010 80FFC0 FFFFFF 90A0A0"),
    mine=(0x8A2658, 0xFFD0DA),
    exploded=(0xF43F62, WHITE),
    crossed_out=(0x596088, 0xFF7A90),
    icons=(0xFF7A90, 0x9AA6FF),
)

LIGHT_GRAY = ModernLook(
    ground=WHITE,
    well=0xF0F0F0,
    ink=0x1C1C1C,
    open_square=0xF5F5F5,
    wash=4,
    covered=(0xAAAAAA, 0x888888),
    flagged=(0x484848, 0x242424),
    pole=WHITE,
    pennant=WHITE,
    numbers=(0x1C1C1C,) * 8,
    color_blind=(0x1C1C1C,) * 8,
    mine=(0xCCCCCC, 0x1C1C1C),
    exploded=(BLACK, WHITE),
    crossed_out=(0xB0B0B0, BLACK),
    icons=(0x606060, 0x606060),
    skin=(0xDEDEDE, 0xB8B8B8),
    cheek=0xC4C4C4,
    feature=0x1C1C1C,
)

DARK_GRAY = replace(
    LIGHT_GRAY,
    ground=0x141414,
    well=0x242424,
    ink=0xF2F2F2,
    open_square=0x1F1F1F,
    covered=(0x6C6C6C, 0x4E4E4E),
    flagged=(0xD0D0D0, 0xA0A0A0),
    pole=0x141414,
    pennant=0x141414,
    numbers=(0xF2F2F2,) * 8,
    color_blind=(0xF2F2F2,) * 8,
    mine=(0x444444, 0xF2F2F2),
    exploded=(WHITE, BLACK),
    crossed_out=(0x646464, WHITE),
    icons=(0xB0B0B0, 0xB0B0B0),
)

LOOKS = {"modern": LIGHT, "modern-mono": LIGHT_GRAY, "modern-dark": DARK, "modern-dark-mono": DARK_GRAY}

# The pen's path through each character. After its start, a step is the end of a line, or the two control
# points and the end of a Bezier curve.
_PATHS = {
    "0": "0 -4, 1.9 -4 2.6 -2.2 2.6 0, 2.6 2.2 1.9 4 0 4, -1.9 4 -2.6 2.2 -2.6 0, -2.6 -2.2 -1.9 -4 0 -4",
    "1": "-1.7 -2.5, .7 -4, .7 4",
    "2": "-2.4 -2.6, -1.6 -4.6 2.4 -4.6 2.4 -1.7, 2.4 0 0 1.6 -2.4 4, 2.6 4",
    "3": "-2.3 -3, -1.2 -4.6 2.3 -4.4 2.3 -2.1, 2.3 -.7 1 -.15 -.3 -.15, 1.3 -.15 2.6 .4 2.6 1.9,"
    "2.6 4.5 -1.4 4.6 -2.5 2.9",
    "4": "1.5 4, 1.5 -4, 1 -4, -3 2, 2.9 2",
    "5": "2.2 -4, -1.8 -4, -2.2 -.3, -.5 -1.5 2.6 -1.1 2.6 1.5, 2.6 4.4 -1.2 4.6 -2.4 3",
    "6": "1.7 -3.8, -1 -4.6 -2.6 -2.4 -2.6 1, -2.6 3 -1.5 4 0 4, 1.6 4 2.6 2.9 2.6 1.6,"
    "2.6 .1 1.5 -.8 .1 -.8, -1.3 -.8 -2.6 .1 -2.6 1.3",
    "7": "-2.5 -4, 2.5 -4, -.9 4",
    "8": "0 -.2, -3 -.4 -3 -4 0 -4, 3 -4 3 -.4 0 -.2, -3.5 0 -3.5 4 0 4, 3.5 4 3.5 0 0 -.2",
    "9": "-1.7 3.8, 1 4.6 2.6 2.4 2.6 -1, 2.6 -3 1.5 -4 0 -4, -1.6 -4 -2.6 -2.9 -2.6 -1.6,"
    "-2.6 -.1 -1.5 .8 -.1 .8, 1.3 .8 2.6 -.1 2.6 -1.3",
    "-": "-1.8 .4, 1.8 .4",
    "?": "-2.3 -2.7, -1.5 -4.7 2.4 -4.6 2.4 -2.1, 2.4 -.5 0 -.6 0 1.1",
}
_PENNANT = "-2.6 -4, -.4 -5 1.2 -2.9 4 -3.7, 4 .7, 1.2 1.5 -.4 -.6 -2.6 .4"
_CURVE_STEPS = 16


def draw_rows(look: ModernLook, size: int) -> list[list[NDArray[np.uint8]]]:
    """The pictures in each row of a sheet."""
    squares = _Squares(look, size)
    width = 9 * size // 16
    rows = [
        squares.numbers(look.numbers) + squares.others(),
        squares.numbers(look.color_blind),
        [[(_everywhere(size), look.well), *layers] for layers in _readings(look, size, width)],
        _faces(look, size),
    ]
    images = [[_painted(look.ground, layers) for layers in row] for row in rows]
    images[2] = [image[:, :width] for image in images[2]]
    return images


class _Squares:
    """Rounded, and a unit apart. Their straight edges lie between pixels."""

    def __init__(self, look: ModernLook, size: int) -> None:
        before = (size + 16) // 32
        after = before if size > 16 else 0
        self._look, self._middle, self._unit = look, (size + before - after) / 2, size / 16
        self._size, self._half = size, (size - before - after) / 2 / self._unit
        self._plane = self._scaled(1)
        self._shape = _rounded_square(self._plane, self._half, 3)
        self._lip = size // 16 / self._unit

    def numbers(self, inks: tuple[int, ...]) -> list[Layers]:
        """Each lies on a wash of its own color, so that the empty squares recede."""
        look, plane = self._look, self._scaled(0.88 if self._size > 16 else 1)
        return [[(self._shape, look.open_square)]] + [
            [
                (self._shape, _mixed(look.open_square, ink, look.wash)),
                (plane.stroke(_path(_PATHS[str(number)]), 2.05), ink),
            ]
            for number, ink in enumerate(inks, 1)
        ]

    def others(self) -> list[Layers]:
        look, plane, shape = self._look, self._plane, self._shape
        on_key = self._scaled(0.88, up=self._lip / 2)
        cross = _cross(plane, 0, 0, 4, 1.7)
        return [
            self._key(look.covered),
            [*self._key(look.flagged), *_flag(on_key, look.pole, look.pennant)],
            [*self._key(look.covered), (_question_mark(on_key), look.ink)],
            [(shape, look.mine[0]), (_mine(plane), look.mine[1])],
            [(shape, look.exploded[0]), (_mine(self._scaled(1.08)), look.exploded[1])],
            [(shape, look.open_square), (_mine(plane), look.crossed_out[0]), (cross, look.crossed_out[1])],
            [(shape, look.open_square), (_question_mark(self._scaled(0.88)), look.ink)],
        ]

    def _key(self, key: Key) -> Layers:
        top = _rounded_square(self._scaled(1, up=self._lip), self._half, 3)
        return [(self._shape, key[1]), (self._shape & top, key[0])]

    def _scaled(self, scale: float, up: float = 0) -> Plane:
        plane = Plane(self._size, self._middle, self._unit * scale)
        plane.y = plane.y + up / scale
        return plane


def _readings(look: ModernLook, size: int, width: int) -> list[Layers]:
    """The digits, minus, a flag and a clock, at the left of a square."""

    def scaled(scale: float) -> Plane:
        plane = Plane(size, size / 2, size / 16 * scale)
        plane.x = plane.x + (size - width) / 2 / (size / 16 * scale)
        return plane

    text, icon = scaled(1.2), scaled(0.95)
    clock = icon.ring(0, 0.5, 4.3, 1.3) | icon.stroke([(0, -1.3), (0, 0.6), (1.3, 1.4)], 1.1)
    clock |= icon.stroke([(-1.1, -4.8), (1.1, -4.8)], 1.2)
    digits = [[(text.stroke(_path(_PATHS[digit]), 1.6), look.ink)] for digit in "0123456789-"]
    return [*digits, _flag(scaled(0.9), look.icons[0], look.icons[0]), [(clock, look.icons[1])]]


def _faces(look: ModernLook, size: int) -> list[Layers]:
    """Smiling, anxious, dead, in sunglasses and pressed."""
    side = 24 * size // 16
    plane, ink = Plane(side, side / 2, size / 16), look.feature

    def pair(path: str, width: float) -> Mask:
        points = _path(path)
        return plane.stroke(points, width) | plane.stroke([(-x, y) for x, y in points], width)

    head = [(plane.disc(0, 0, 11.8), look.skin[1]), (plane.disc(0, -0.6, 11.2), look.skin[0])]
    cheeks = pair("6.6 2.2, 7.4 2.2", 2.8), look.cheek
    smile = plane.stroke(_path("-3.4 2.8, -1.9 5.8 1.9 5.8 3.4 2.8"), 1.6)
    frown = plane.stroke(_path("-3.2 5.6, -1.7 3.2 1.7 3.2 3.2 5.6"), 1.6)
    grin = plane.disc(0, 3, 4.4) & (plane.y > 3.2)
    lenses = (plane.disc(-4.5, -2.6, 3.8) | plane.disc(4.5, -2.6, 3.8)) & (plane.y > -4.6)
    return [
        [*head, cheeks, (pair("4 -3.2, 4 -1.6", 2.5) | smile, ink)],
        [*head, (pair("4 -3.8, 4 -2", 3.1) | plane.stroke([(0, 4), (0, 4.8)], 4.2), ink)],
        [*head, (_cross(plane, -4.2, -2.4, 1.6, 1.5) | _cross(plane, 4.2, -2.4, 1.6, 1.5) | frown, ink)],
        [*head, (lenses | pair("0 -4, 9.4 -4", 1.5) | grin, ink), (_glints(plane), WHITE)],
        [(plane.disc(0, 0.6, 10.8), look.skin[1]), (pair("2.6 -1, 3.2 -3 5.4 -3 6 -1", 1.5) | smile, ink)],
    ]


def _glints(plane: Plane) -> Mask:
    return plane.stroke([(-6.4, -1.9), (-5.2, -3.1)], 0.8) | plane.stroke([(2.6, -1.9), (3.8, -3.1)], 0.8)


def _flag(plane: Plane, pole: int, pennant: int) -> Layers:
    cloth = _path(_PENNANT)
    return [
        (plane.polygon(*cloth) | plane.stroke(cloth, 1), pennant),
        (plane.stroke([(-3.1, -4.5), (-3.1, 4.7)], 1.5), pole),
    ]


def _mine(plane: Plane) -> Mask:
    spikes = plane.stroke([(-5, 0), (5, 0)], 1.25) | plane.stroke([(0, -5), (0, 5)], 1.25)
    glint = plane.stroke(_path("-2.1 -.4, -1.9 -1.3 -1.3 -1.9 -.4 -2.1"), 0.9)
    return (plane.disc(0, 0, 3.6) | spikes | _cross(plane, 0, 0, 3.15, 1.05)) & ~glint


def _question_mark(plane: Plane) -> Mask:
    return plane.stroke(_path(_PATHS["?"]), 1.9) | plane.disc(0, 4, 1.15)


def _cross(plane: Plane, x: float, y: float, reach: float, width: float) -> Mask:
    falling = plane.stroke([(x - reach, y - reach), (x + reach, y + reach)], width)
    return falling | plane.stroke([(x - reach, y + reach), (x + reach, y - reach)], width)


def _rounded_square(plane: Plane, half: float, radius: float) -> Mask:
    across, down = (np.maximum(abs(axis) - half + radius, 0) for axis in (plane.x, plane.y))
    inside: Mask = np.square(across) + np.square(down) <= radius * radius
    return inside


def _mixed(ground: int, color: int, percent: int) -> int:
    channels = zip(ground.to_bytes(3), color.to_bytes(3), strict=True)
    return int.from_bytes(bytes(old + (new - old) * percent // 100 for old, new in channels))


def _everywhere(size: int) -> Mask:
    return np.ones((size * SAMPLES,) * 2, bool)


def _path(text: str) -> list[Point]:
    points: list[Point] = []
    for step in text.split(","):
        numbers = [float(word) for word in step.split()]
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        if len(given) == 1:
            points += given
        else:
            points += [_on_curve([points[-1], *given], (n + 1) / _CURVE_STEPS) for n in range(_CURVE_STEPS)]
    return points


def _on_curve(points: list[Point], t: float) -> Point:
    """By de Casteljau's method."""
    while len(points) > 1:
        points = [(x + (x1 - x) * t, y + (y1 - y) * t) for (x, y), (x1, y1) in pairwise(points)]
    return points[0]


def _painted(ground: int, layers: Layers) -> NDArray[np.uint8]:
    """Gives each sample its topmost color, then averages each pixel's."""
    painted, sums = np.zeros_like(layers[0][0]), np.zeros(3, np.int64)
    for mask, color in reversed([(~painted, ground), *layers]):
        sums = sums + coverage(mask & ~painted)[..., None] * list(color.to_bytes(3))
        painted |= mask
    return np.asarray(sums // SAMPLES**2, np.uint8)
