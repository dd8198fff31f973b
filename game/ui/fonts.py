"""Finding a font, and measuring, wrapping and drawing text with it."""

import os
import re
from functools import cache, lru_cache
from pathlib import Path

import pygame

from ..core.printable import printable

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
_EAST_ASIAN = "([\u2e80-\ud7ff\uf900-\uffef]+)"  # slow to compile, so not until it is needed


class Font:
    def __init__(self, pixels: int, bold: bool = False) -> None:
        self._pixels = pixels
        self._face = _open(_font_file(bold), pixels)
        self.height = self._face.get_linesize()

    def width(self, text: str) -> int:
        return _width(self, text)

    def draw(self, surface: pygame.Surface, text: str, colour: str, **anchor: tuple[int, int]) -> pygame.Rect:
        """Draw one line at an anchor that a Rect knows, such as `midleft=`."""
        image = _render(self, text, colour)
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

    def runs(self, text: str) -> list[tuple[pygame.font.Font, str]]:
        """The text in stretches that each need one face, since few faces have both Latin and East Asian."""
        parts = enumerate([printable(text)] if text.isascii() else re.split(_EAST_ASIAN, printable(text)))
        return [
            ((number % 2 and _east_asian_face(self._pixels)) or self._face, part)
            for number, part in parts
            if part
        ]


@cache
def _font_file(bold: bool) -> Path | str | None:
    usual = next((pair[bold] for pair in USUAL_FILES if pair[bold].is_file()), None)
    return usual or pygame.font.match_font(FAMILIES, bold)


@cache
def _east_asian_face(pixels: int) -> pygame.font.Font | None:
    file = pygame.font.match_font(_EAST_ASIAN_FAMILIES)
    return _open(file, pixels) if file else None


def _open(file: Path | str | None, pixels: int) -> pygame.font.Font:
    try:
        if file:
            return pygame.font.Font(file, pixels)
    except (OSError, pygame.error):
        pass
    return pygame.font.Font(None, round(pixels * 1.45))  # pygame draws its own font that much smaller


@lru_cache(maxsize=1024)
def _width(font: Font, text: str) -> int:
    return sum(face.size(part)[0] for face, part in font.runs(text))


@lru_cache(maxsize=256)
def _render(font: Font, text: str, colour: str) -> pygame.Surface:
    # Rendering raises on text of no width, such as a lone combining mark.
    pieces = [face.render(part, True, colour) for face, part in font.runs(text) if face.size(part)[0]]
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
