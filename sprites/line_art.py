"""The drawings for squares of 24 pixels and more: the pixel art's shapes, more finely drawn.

Level and upright edges lie between pixels, so they are sharp; only curves and slopes are smoothed.
A unit is a sixteenth of a square: one pixel of the pixel art.
"""

from functools import lru_cache

import numpy as np

from .looks import Ink
from .shapes import Drawing, Mask, Plane, Point


@lru_cache(maxsize=1)
def numerals(size: int) -> list[Drawing]:
    """1 to 8."""
    pen = _NumeralPen(size)
    glyphs = (pen.one, pen.two, pen.three, pen.four, pen.five, pen.six, pen.seven, pen.eight)
    return [[(Ink.SOLID, glyph())] for glyph in glyphs]


@lru_cache(maxsize=1)
def symbols(size: int) -> list[Drawing]:
    """The mine, flag, broad flag, question mark and cross."""
    return [_mine(size), _flag(size), _broad_flag(size), _question_mark(size), _cross(size)]


@lru_cache(maxsize=1)
def faces(size: int) -> list[Drawing]:
    """Smiling, anxious, dead and in sunglasses."""
    side = size * 24 // 16
    plane = Plane(side, origin=side / 2, unit=size / 16)
    head = [(Ink.FEATURE, plane.disc(0, 0, 8.67)), (Ink.SKIN, plane.disc(0, 0, 7.8))]
    return [[*head, *features(plane)] for features in (_smiling, _anxious, _dead, _sunglasses)]


def icon(size: int) -> Drawing:
    """A mine that fills the square, stout enough to be shrunk. The first mask is its outline."""
    plane = Plane(size, origin=size / 2, unit=size / 16)

    def body(rim: float) -> Mask:
        width = 1.5 + 2 * rim
        spikes = plane.stroke([(-6.5, 0), (6.5, 0)], width)
        spikes |= plane.stroke([(0, -6.5), (0, 6.5)], width)
        return plane.disc(0, 0, 5.1 + rim) | spikes | _saltire(plane, (0, 0), 4.5, width)

    glint = plane.disc(-1.8, -1.8, 1.5)
    return [(Ink.GLINT, body(rim=0.7)), (Ink.SOLID, body(rim=0)), (Ink.GLINT, glint)]


class _NumeralPen:
    """Draws in a square five bars high. Level strokes are a bar thick, upright ones a stem."""

    def __init__(self, size: int) -> None:
        self.bar = size // 8
        self.stem = size * 3 // 16
        self.side = 5 * self.bar
        self.cut = self.bar * 2 // 3  # how much is taken off a corner
        self.plane = Plane(size, origin=(size + size // 16 - self.side) // 2)

    def one(self) -> Mask:
        left = (self.side - self.stem) // 2
        right, bar = left + self.stem, self.bar
        beak = (left - bar, bar + bar // 2), (left - bar, 2 * bar), (left, 2 * bar)
        stem = self.plane.polygon((left + bar // 2, 0), *beak, (left, 4 * bar), (right, 4 * bar), (right, 0))
        return stem | self.plane.box(left - bar, 4 * bar, right + bar, self.side)

    def two(self) -> Mask:
        side, stem, bar, cut = self.side, self.stem, self.bar, self.cut
        shoulder, inner = bar + bar * 2 // 3, side - stem
        outside = (0, shoulder), (0, cut), (cut, 0), (side - cut, 0), (side, cut), (side, 2.3 * bar)
        foot = (stem, 4 * bar), (side, 4 * bar), (side, side), (0, side), (0, 3.3 * bar)
        inside = (inner, 1.6 * bar), (inner, bar), (stem, bar), (stem, shoulder)
        return self.plane.polygon(*outside, *foot, *inside)

    def three(self) -> Mask:
        bowls = self._two_bowls(left=-self.side)
        return bowls & (self.plane.x > 0) & ~self.plane.box(0, self.bar, self.stem, 4 * self.bar)

    def four(self) -> Mask:
        side, stem, bar = self.side, self.stem, self.bar
        right = side - bar // 2
        arm = self.plane.polygon((bar, 0), (bar + stem, 0), (stem, 2 * bar), (0, 2 * bar))
        return arm | self.plane.box(0, 2 * bar, side, 3 * bar) | self.plane.box(right - stem, 0, right, side)

    def five(self) -> Mask:
        top = self.plane.box(0, 0, self.side, self.bar) | self.plane.box(0, 0, self.stem, 3 * self.bar)
        return top | self._bowl(2, left=-self.side) & (self.plane.x > 0)

    def six(self) -> Mask:
        hook = self._bowl(0, right=2 * self.side) & (self.plane.x < self.side - self.bar // 2)
        back = self.plane.box(0, self.bar, self.stem, 4 * self.bar)
        return hook & (self.plane.y < self.bar) | back | self._bowl(2)

    def seven(self) -> Mask:
        side, stem, bar = self.side, self.stem, self.bar
        foot, knee, inner = 2 * bar, 1.5 * bar, side - stem
        leg = self.plane.polygon((inner, knee), (side, knee), (foot + stem, side), (foot, side))
        return self.plane.box(0, 0, side, bar) | self.plane.box(inner, 0, side, knee) | leg

    def eight(self) -> Mask:
        return self._two_bowls(left=0)

    def _two_bowls(self, left: int) -> Mask:
        """One above the other, pinched at the waist."""
        from_edge = np.minimum(self.plane.x - left, self.side - self.plane.x)
        pinch: Mask = from_edge + abs(self.plane.y - self.side / 2) < self.cut
        return (self._bowl(0, left) | self._bowl(2, left)) & ~pinch

    def _bowl(self, bars_down: int, left: int = 0, right: int | None = None) -> Mask:
        """A loop three bars high with its corners cut off."""
        right = self.side if right is None else right
        top, bottom, cut = bars_down * self.bar, (bars_down + 3) * self.bar, self.cut
        outside = self.plane.polygon(
            *[(left + cut, top), (right - cut, top), (right, top + cut), (right, bottom - cut)],
            *[(right - cut, bottom), (left + cut, bottom), (left, bottom - cut), (left, top + cut)],
        )
        return outside & ~self.plane.box(
            left + self.stem, top + self.bar, right - self.stem, bottom - self.bar
        )


def _pole_width(size: int) -> int:
    """A unit, rounded up to whole pixels."""
    return -(-size // 16)


def _mine_plane(size: int) -> Plane:
    """Centerd on the part of an open square that its grid lines leave, as near as stays sharp."""
    return Plane(size, origin=size // 2 + _pole_width(size) / 2, unit=size / 16)


def _mine(size: int) -> Drawing:
    plane = _mine_plane(size)
    half = _pole_width(size) / 2 * 16 / size
    reach = half + 6
    spikes = plane.box(-half, -reach, half, reach) | plane.box(-reach, -half, reach, half)
    spikes |= _saltire(plane, (0, 0), reach=4, width=1.2)
    return [(Ink.SOLID, plane.disc(0, 0, 4.7) | spikes), (Ink.GLINT, plane.disc(-1.6, -1.6, 1.25))]


def _cross(size: int) -> Drawing:
    return [(Ink.CROSS, _saltire(_mine_plane(size), (0, 0), reach=5.6, width=1.6))]


def _flag(size: int) -> Drawing:
    """Measured in pixels from the pole's left edge and the square's middle."""
    plane = Plane(size, origin=size // 2)
    unit, pole = size / 16, _pole_width(size)
    stand = plane.box(0, 0, pole, 2 * unit)
    for overhang, top in (int(1.5 * unit), 2 * unit), (int(3.5 * unit), int(3.4 * unit)):
        stand |= plane.box(-overhang, top, pole + overhang, int(5 * unit))
    tip, middle = -5.4 * unit, -2.25 * unit
    spread = (pole - tip) / 2
    pennant = plane.polygon((tip, middle), (pole, middle - spread), (pole, middle + spread))
    return [(Ink.SOLID, stand), (Ink.PENNANT, pennant)]


def _broad_flag(size: int) -> Drawing:
    """Flies to the right, away from the beak of a 1. Measured in pixels from the square's middle."""
    plane = Plane(size, origin=size // 2)
    unit, pole = size / 16, _pole_width(size)
    left, end, overhang = -4 * unit, int(5 * unit), int(unit)
    right = left + pole
    foot = plane.box(left - overhang, end - pole, right + overhang, end)
    pennant = plane.polygon((right, -end), (5.6 * unit, -1.5 * unit), (right, 2 * unit))
    return [(Ink.SOLID, plane.box(left, -end, right, end) | foot), (Ink.PENNANT, pennant)]


def _question_mark(size: int) -> Drawing:
    plane = Plane(size, origin=size // 2, unit=size / 16)
    hook = plane.ring(0, -2, 3.33, 2) & (plane.y < -2)
    neck = plane.stroke([(2.33, -2), (2.1, -1.2), (0.3, 0.2), (0, 1), (0, 2)], 2) & (plane.y < 2)
    return [(Ink.SOLID, hook | neck | plane.box(-1, 3, 1, 5))]


def _saltire(plane: Plane, center: Point, reach: float, width: float) -> Mask:
    x, y = center
    falling = plane.stroke([(x - reach, y - reach), (x + reach, y + reach)], width)
    return falling | plane.stroke([(x - reach, y + reach), (x + reach, y - reach)], width)


def _mouth(plane: Plane, half_width: float, corners: float, middle: float) -> Mask:
    """A parabola from one corner of the mouth through its middle to the other."""
    steps = [step / 6 for step in range(-6, 7)]
    return plane.stroke([(t * half_width, middle + (corners - middle) * t * t) for t in steps], 1)


def _eyes(plane: Plane, y: float, radius: float) -> Mask:
    return plane.disc(-2.7, y, radius) | plane.disc(2.7, y, radius)


def _smiling(plane: Plane) -> Drawing:
    return [(Ink.FEATURE, _eyes(plane, -2.3, 1.2) | _mouth(plane, 4, corners=2, middle=4.4))]


def _anxious(plane: Plane) -> Drawing:
    return [(Ink.FEATURE, _eyes(plane, -2.7, 1.6) | plane.ring(0, 3.3, 2.5, 1))]


def _dead(plane: Plane) -> Drawing:
    eyes = _saltire(plane, (-3, -2.5), 1.2, 0.9) | _saltire(plane, (3, -2.5), 1.2, 0.9)
    return [(Ink.FEATURE, eyes | _mouth(plane, 3.7, corners=4.4, middle=2.3))]


def _sunglasses(plane: Plane) -> Drawing:
    glasses = plane.box(-5, -3.33, 5, -2.33)
    for side in (-1, 1):
        glasses |= plane.disc(2.9 * side, -1.8, 2.4) & (plane.y > -3.33)
        glasses |= plane.stroke([(5 * side, -2.85), (7.9 * side, -0.8)], 0.9)
    return [(Ink.FEATURE, glasses | _mouth(plane, 3.2, corners=3, middle=4.5))]
