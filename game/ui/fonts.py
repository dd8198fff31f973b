"""Finding a font, and measuring, wrapping and drawing text with it."""

import os
import re
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from ..core.printable import printable
from .text_direction import stretches

_WINDOWS = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
_MAC = Path("/System/Library/Fonts/Supplemental")
_DEBIAN = Path("/usr/share/fonts/truetype/dejavu")
# Asking the system for its fonts takes 25 ms or more, so first look in the usual places.
USUAL_FILES = [
    (_WINDOWS / "tahoma.ttf", _WINDOWS / "tahomabd.ttf"),
    (_MAC / "Tahoma.ttf", _MAC / "Tahoma Bold.ttf"),
    (_DEBIAN / "DejaVuSans.ttf", _DEBIAN / "DejaVuSans-Bold.ttf"),
]
FAMILIES = "tahoma,segoeui,dejavusans,notosans,liberationsans,verdana,arial"
_EAST_ASIAN_FAMILIES = (
    "microsoftyahei,pingfangsc,hiraginosansgb,notosanscjksc,droidsansfallback,arialunicodems"
)
_KOREAN_FAMILIES = "malgungothic,applesdgothicneo,notosanscjkkr,nanumgothic,undotum," + _EAST_ASIAN_FAMILIES
# Korean, then Chinese and Japanese. Slow to compile, so not until it is needed.
_EAST_ASIAN = "([\u1100-\u11ff\u3130-\u318f\uac00-\ud7ff]+)|([\u2e80-\u312f\u3190-\uabff\uf900-\uffef]+)"
_FAMILIES_BY_SCRIPT = {
    "Hebr": "tahoma,dejavusans,notosanshebrew,liberationsans,arial",
    "Arab": "tahoma,dejavusans,notosansarabic,notonaskharabic,geezapro,arial",
}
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
        self._face = _open(_font_file(bold), pixels)
        self.height = self._face.get_linesize()

    def width(self, text: str) -> int:
        return _width(self, text)

    def draw(self, surface: pygame.Surface, text: str, color: str, **anchor: tuple[int, int]) -> pygame.Rect:
        """Draw one line at an anchor that a Rect knows, such as `midleft=`."""
        image = _render(self, text, color)
        rect = image.get_rect(**anchor)
        surface.blit(image, rect)
        return rect

    def wrap(self, text: str, width: int) -> tuple[str, ...]:
        return _wrap(self, text, width)

    def fitting(self, text: str, width: int) -> int:
        """How many of the first characters fit in a width."""
        low, high = 0, min(len(text), max(width, 0))
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if self.width(text[:middle]) <= width else (low, middle - 1)
        return low

    def shortened(self, text: str, width: int) -> str:
        if self.width(text) <= width:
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
        """From left to right. Few faces have both Latin and East Asian, and a face shapes one script."""
        text, runs = printable(text), []
        if text.isascii():
            return [TextRun(self._face, text)]
        for begin, end, script in stretches(text):
            if script:
                face = _right_to_left_face(self._pixels, self._bold, script)
                runs.append(TextRun(face, text[begin:end], begin, right_to_left=True))
                continue
            for number, part in enumerate(re.split(_EAST_ASIAN, text[begin:end])):
                if part:
                    families = (None, _KOREAN_FAMILIES, _EAST_ASIAN_FAMILIES)[number % 3]
                    face = (families and _east_asian_face(self._pixels, families)) or self._face
                    runs.append(TextRun(face, part, begin))
                    begin += len(part)
        return runs


@cache
def _font_file(bold: bool) -> Path | str | None:
    usual = next((pair[bold] for pair in USUAL_FILES if pair[bold].is_file()), None)
    return usual or pygame.font.match_font(FAMILIES, bold)


@cache
def _east_asian_face(pixels: int, families: str) -> pygame.font.Font | None:
    file = pygame.font.match_font(families)
    return _open(file, pixels) if file else None


@cache
def _right_to_left_face(pixels: int, bold: bool, script: str) -> pygame.font.Font:
    face = _open(pygame.font.match_font(_FAMILIES_BY_SCRIPT[script], bold) or _font_file(bold), pixels)
    face.set_script(script)
    face.set_direction(pygame.DIRECTION_RTL)
    return face


def _open(file: Path | str | None, pixels: int) -> pygame.font.Font:
    try:
        if file:
            return pygame.font.Font(file, pixels)
    except (OSError, pygame.error):
        pass
    return pygame.font.Font(None, round(pixels * 1.45))  # pygame draws its own font that much smaller


@lru_cache(maxsize=1024)
def _width(font: Font, text: str) -> int:
    return sum(run.width for run in font.runs(text))


@lru_cache(maxsize=512)  # the fullest frame, a grid of times, must fit
def _render(font: Font, text: str, color: str) -> pygame.Surface:
    # Rendering raises on text of no width, such as a lone combining mark.
    pieces = [run.face.render(run.text, True, color) for run in font.runs(text) if run.width]
    if len(pieces) == 1:
        return pieces[0]
    line, left = pygame.Surface((font.width(text), font.height), pygame.SRCALPHA), 0
    for piece in pieces:
        left += line.blit(piece, piece.get_rect(midleft=(left, font.height // 2))).width
    return line


@lru_cache(maxsize=256)
def _wrap(font: Font, text: str, width: int) -> tuple[str, ...]:
    lines = []
    for rest in text.split("\n"):
        while (fits := max(font.fitting(rest, width), 1)) < len(rest):
            space = rest.rfind(" ", 0, fits + 1)
            end = space if space > 0 else fits
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)
