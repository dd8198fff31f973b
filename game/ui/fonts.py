"""Measuring, wrapping and drawing text. It is here that a `Text` is translated."""

from bisect import bisect_left
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame

from ..core.printable import printable
from ..core.text import translated
from .font_files import open_face
from .text_direction import stretches

_KOREAN = ("\u1100", "\u11ff"), ("\u3130", "\u318f"), ("\uac00", "\ud7ff")
_CHINESE = ("\u2e80", "\u312f"), ("\u3190", "\uabff"), ("\uf900", "\uffef")  # and Japanese
_CLOSING, _OPENING = "，。、；：？！）》」』】”’…—·,.;:?!)%\u00a0", "（《「『【“‘( \u00a0"
_JOINER = "\u200d"


class TextRun(NamedTuple):
    """A part of a line that has one face and one direction."""

    face: pygame.font.Font
    text: str
    begin: int = 0  # its place in the line
    right_to_left: bool = False

    @property
    def width(self) -> int:
        return self.face.size(self.text)[0]

    def x_of(self, place: int) -> int:
        """How far from the run's left edge a place in the line is, or the run's nearest end."""
        count = max(place - self.begin, 0)
        if not self.right_to_left:
            return self.face.size(self.text[:count])[0]
        # An Arabic letter has another shape, and another width, at the end of a word.
        joiner = _JOINER if count and self.text[count : count + 1].isalpha() else ""
        return max(self.width - self.face.size(self.text[:count] + joiner)[0], 0)


class Font:
    def __init__(self, pixels: int, bold: bool = False) -> None:
        self._pixels, self._bold = pixels, bold
        self._face = open_face("Latn", pixels, bold) or _pygames_face(pixels)
        self.height, self.ascent = self._face.get_linesize(), self._face.get_ascent()

    def width(self, text: str) -> int:
        return _width(self, translated(text))

    def draw(self, surface: pygame.Surface, text: str, color: str, **anchor: tuple[int, int]) -> pygame.Rect:
        """Draw one line at an anchor that a Rect knows, such as `midleft=`."""
        image = _render(self, translated(text), color)
        rect = image.get_rect(**anchor)
        surface.blit(image, rect)
        return rect

    def wrap(self, text: str, width: int) -> tuple[str, ...]:
        return _wrap(self, translated(text), width)

    def fitting(self, text: str, width: int) -> int:
        """How many of the first characters fit in a width."""
        low, high = 0, min(len(text), max(width, 0))
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if self.width(text[:middle]) <= width else (low, middle - 1)
        return low

    def shortened(self, text: str, width: int) -> str:
        if self.width(text := translated(text)) <= width:
            return text
        return text[: self.fitting(text, width - self.width("…"))] + "…"

    def caret_x(self, text: str, place: int) -> int:
        """Where a caret stands: at the far edge of the character before it, in that one's direction."""
        left = 0
        for run in self.runs(text):
            if run.begin < max(place, 1) <= run.begin + len(run.text):
                return left + run.x_of(place)
            left += run.width
        return left

    def place_at(self, text: str, x: int) -> int:
        """The place for a caret that is nearest to `x`."""
        left, nearest = 0, [(abs(self.caret_x(text, 0) - x), 0)]
        for run in self.runs(text):
            places, way = range(run.begin + 1, run.begin + len(run.text) + 1), -1 if run.right_to_left else 1
            beyond = bisect_left(places, way * (x - left), key=lambda place: way * run.x_of(place))
            around = places[max(beyond - 1, 0) : beyond + 1]
            nearest += [(abs(left + run.x_of(place) - x), place) for place in around]
            left += run.width
        return min(nearest)[1]

    def spans(self, text: str, begin: int, end: int) -> list[tuple[int, int]]:
        """The left edge and width of each piece of `text[begin:end]`. Two directions can part them."""
        left, found = 0, []
        for run in self.runs(text):
            if width := abs((first := run.x_of(begin)) - (last := run.x_of(end))):
                found.append((left + min(first, last), width))
            left += run.width
        return found

    def runs(self, text: str) -> list[TextRun]:
        """From left to right."""
        text, runs = printable(text), []
        if text.isascii():
            return [TextRun(self._face, text)]
        for begin, end, script in stretches(text):
            if script:
                face = _right_to_left_face(script, self._pixels, self._bold)
                runs.append(TextRun(face, text[begin:end], begin, right_to_left=True))
                continue
            for script, characters in groupby(text[begin:end], _script_of):
                face = open_face(script, self._pixels, self._bold) or self._face
                runs.append(TextRun(face, "".join(characters), begin))
                begin += len(runs[-1].text)
        return runs


def can_draw(text: str) -> bool:
    return all(open_face(script, 12, False) for script in {*map(_script_of, text)} - {"Latn"})


@cache
def _script_of(character: str) -> str:
    """Latin stands for all that its fonts have, such as Cyrillic."""
    for script, ranges in ("Kore", _KOREAN), ("Hans", _CHINESE):
        if any(first <= character <= last for first, last in ranges):
            return script
    return "Latn"


@cache
def _right_to_left_face(script: str, pixels: int, bold: bool) -> pygame.font.Font:
    face = open_face(script, pixels, bold) or _pygames_face(pixels)
    face.set_script(script)
    face.set_direction(pygame.DIRECTION_RTL)
    return face


def _pygames_face(pixels: int) -> pygame.font.Font:
    return pygame.font.Font(None, round(pixels * 1.45))  # pygame draws its own font that much smaller


@lru_cache(maxsize=1024)
def _width(font: Font, text: str) -> int:
    return sum(run.width for run in font.runs(text))


@lru_cache(maxsize=512)  # the fullest frame, a grid of times, must fit
def _render(font: Font, text: str, color: str) -> pygame.Surface:
    # Rendering raises on text of no width, such as a lone combining mark.
    pieces = [(run.face.render(run.text, True, color), run.face) for run in font.runs(text) if run.width]
    if len(pieces) == 1 and pieces[0][1].get_ascent() == font.ascent:
        return pieces[0][0]
    height = max(font.height, font._face.size("g")[1])  # a descender may reach into the next line
    line, left = pygame.Surface((font.width(text), height), pygame.SRCALPHA), 0
    for piece, face in pieces:  # on one baseline
        line.blit(piece, (left, font.ascent - face.get_ascent()))
        left += piece.width
    return line


@lru_cache(maxsize=256)
def _wrap(font: Font, text: str, width: int) -> tuple[str, ...]:
    lines = []
    for rest in text.split("\n"):
        while (fits := max(font.fitting(rest, width), 1)) < len(rest):
            end = next((end for end in range(fits, 0, -1) if _may_break(rest[end - 1], rest[end])), fits)
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)


def _may_break(before: str, after: str) -> bool:
    """At a space. Chinese has none, so beside any of its characters, but never inside a mark's phrase."""
    chinese = "Hans" in (_script_of(before), _script_of(after))
    return after == " " or (chinese and after not in _CLOSING and before not in _OPENING)
