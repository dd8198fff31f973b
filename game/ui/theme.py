"""The colors and text size of everything that is not a sprite."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import pygame

from ..core.text import ENGLISH, Language, Text
from .fonts import Font
from .shapes import draw_rounded, draw_symbol
from .sprites import GRAY_LOOKS, MODERN_LOOKS, Sprites, load_sprites

SMALLEST_TEXT = 9


class Palette(NamedTuple):
    """The defaults are the classic look."""

    face: str = "#C0C0C0"  # the play area
    shadow: str = "#808080"
    highlight: str = "#FFFFFF"
    chrome: str = "#ECE9D8"  # menu bar, message area and dialogs
    paper: str = "#FFFFFF"  # menus, lists and fields
    button: str = "#F6F5F0"
    sunken: str = "#D8D5C4"
    outline: str = "#003C74"
    rule: str = "#ACA899"
    text: str = "#000000"
    faint: str = "#77746A"
    accent: str = "#316AC5"
    on_accent: str = "#FFFFFF"
    link: str = "#0046D5"
    title: str = "#0A5AE0"
    close: str = "#DC4A28"
    warning: str = "#B00000"
    clue: str = "#0050FF"
    safe: str = "#00A028"
    mine: str = "#E01010"
    guess: str = "#FF9800"
    best: str = "#8030C0"


PALETTES = {
    "classic": Palette(),
    "mono": Palette(
        chrome="#E8E8E8", button="#F6F6F6", sunken="#D0D0D0", rule="#A0A0A0", faint="#707070"
    )._replace(
        **dict.fromkeys(("outline", "accent", "title", "close"), "#404040"),
        **dict.fromkeys(("link", "warning", "clue", "safe", "mine", "guess", "best"), "#000000"),
    ),
    "dark": Palette(
        face="#3C4048",
        shadow="#1E2126",
        highlight="#666C78",
        chrome="#2B2E34",
        paper="#1E2025",
        button="#434852",
        sunken="#22252A",
        outline="#8891A0",
        rule="#565B66",
        text="#ECEEF2",
        faint="#9299A6",
        accent="#3D74CC",
        link="#8AB8FF",
        title="#27508F",
        warning="#FF9088",
        clue="#6CB0FF",
        safe="#70E890",
        mine="#FF988C",
        best="#9A50E0",
    ),
    "dark-mono": Palette(
        face="#404040",
        shadow="#212121",
        highlight="#6C6C6C",
        chrome="#2E2E2E",
        paper="#202020",
        button="#484848",
        sunken="#252525",
        outline="#919191",
        rule="#5B5B5B",
        text="#EEEEEE",
        faint="#9C9C9C",
        accent="#747474",
        title="#505050",
        close="#747474",
    )._replace(**dict.fromkeys(("link", "warning", "clue", "safe", "mine", "guess", "best"), "#FFFFFF")),
    "modern": Palette(
        face="#FFFFFF",
        chrome="#EEF1FB",
        button="#FFFFFF",
        sunken="#DFE4F5",
        outline="#C2CAE4",
        rule="#CBD2E8",
        text="#1E2447",
        faint="#636A88",
        accent="#3F66E8",
        link="#2F54D4",
        warning="#C4183C",
        clue="#1C3CC8",
        safe="#06703F",
        mine="#C4183C",
        guess="#F59E0B",
        best="#7A35D6",
    ),
    "modern-dark": Palette(
        face="#12142A",
        chrome="#1F2242",
        paper="#161932",
        button="#30345E",
        sunken="#282C52",
        outline="#474C7E",
        rule="#414674",
        text="#F1F3FF",
        faint="#A0A6C8",
        accent="#5A5FDC",
        link="#A4AFFF",
        warning="#FF94A6",
        clue="#8FDCFF",
        safe="#6CF0B0",
        mine="#FFA8B8",
        guess="#FFC65C",
        best="#E29CFF",
    ),
}
PALETTES["modern-mono"] = PALETTES["mono"]._replace(
    face="#FFFFFF", chrome="#F0F0F0", button="#FFFFFF", sunken="#E0E0E0", outline="#BCBCBC", rule="#C4C4C4"
)
PALETTES["modern-dark-mono"] = PALETTES["dark-mono"]._replace(
    face="#141414", chrome="#242424", paper="#191919", button="#383838", sunken="#2E2E2E", outline="#505050"
)


class Theme:
    def __init__(self, look: str, color_blind: bool, scale: float, language: Language = ENGLISH) -> None:
        """Another language makes another theme, so that all that was laid out is laid out again."""
        self.look, self.language = look, language
        self.colors = PALETTES[look]
        self.modern = look in MODERN_LOOKS
        self._color_blind = color_blind
        self._scale = scale
        self.font = font(self.px(12), bold=False)
        self.line = max(1, int(scale))  # the thickness of a thin line
        self.gap = self.px(8)
        # Of a button, a field or the menu bar.
        self.row_height = self.font.height + self.px(10 if self.modern else 8)

    @property
    def gray(self) -> bool:
        """Whether all is in black, white and gray."""
        return self.look in GRAY_LOOKS

    @property
    def bold(self) -> Font:
        return font(self.px(12), bold=True)

    def px(self, length: float) -> int:
        """A length on a 1080-line screen, in this screen's pixels."""
        return round(length * self._scale)

    def enlarged(self, factor: float) -> "Theme":
        return make_theme(self.look, self._color_blind, self._scale * factor, self.language)

    def fitting_font(self, text: str, width: int, size: int = 12, bold: bool = False) -> Font:
        """For a line that can neither wrap nor get more room: as much smaller as it needs, while readable."""
        for pixels in range(self.px(size), self.px(SMALLEST_TEXT) - 1, -1):
            if (face := font(pixels, bold=bold)).width(text) <= width:
                break
        return face

    def widened(self, width: int, texts: Collection[Text]) -> int:
        """A width that suits these texts in English, with what more the widest needs in this language."""
        english = max(self.font.width(text.say(ENGLISH)) for text in texts)
        return self.px(width) * max(english, *map(self.font.width, texts)) // english

    def sprites(self, size: int) -> Sprites:
        return load_sprites(self.look, size, self._color_blind)

    def box(self, surface: pygame.Surface, rect: pygame.Rect, fill: str, edge: str, radius: int = 0) -> None:
        """A modern box is rounder than `radius`, and a faint edge is fainter still."""
        if self.modern:
            draw_rounded(surface, rect, fill, self.px(radius + 4))
            edge = self.colors.outline if edge == self.colors.faint else edge
            draw_rounded(surface, rect, edge, self.px(radius + 4), self.line)
            return
        pygame.draw.rect(surface, fill, rect, border_radius=self.px(radius))
        pygame.draw.rect(surface, edge, rect, self.line, border_radius=self.px(radius))

    def button_face(
        self,
        surface: pygame.Surface,
        rect: pygame.Rect,
        *,
        sunken: bool,
        lit: bool = False,
        focused: bool = False,
        enabled: bool = True,
    ) -> str:
        """Return the ink for what is written on it."""
        colors = self.colors
        ink, edge = (colors.text, colors.outline) if enabled else (colors.faint, colors.rule)
        fill = colors.sunken if sunken else colors.button
        if lit := lit and enabled and not sunken:
            ink, fill, edge = colors.on_accent, colors.accent, colors.accent if self.modern else edge
        self.box(surface, rect, fill, edge, 3)
        if focused:
            self.focus_mark(surface, rect.inflate(-self.px(6), -self.px(6)), ink if lit else None)
        return ink

    def check_box(
        self, surface: pygame.Surface, rect: pygame.Rect, checked: bool, fill: str, edge: str
    ) -> None:
        ink = self.colors.text
        if not self.modern:
            self.box(surface, rect, fill, edge)
        elif checked:
            draw_rounded(surface, rect.inflate(2, 2), self.colors.accent, self.px(4))
            ink = self.colors.on_accent
        else:
            draw_rounded(surface, rect.inflate(2, 2), fill, self.px(4))
            draw_rounded(surface, rect.inflate(2, 2), self.colors.faint, self.px(4), self.line)
        if checked:
            draw_symbol(surface, "tick", ink, self.px(9), rect.center)

    def selection(self, surface: pygame.Surface, rect: pygame.Rect, color: str) -> None:
        """The bar behind a chosen line of a menu or a list."""
        draw_rounded(surface, rect, color, self.px(5) * self.modern)

    def focus_mark(self, surface: pygame.Surface, rect: pygame.Rect, color: str | None = None) -> None:
        if self.modern:
            draw_rounded(surface, rect, color or self.colors.link, self.px(4), self.line)
            return
        dot, color = self.line, color or self.colors.text
        for x in range(rect.left, rect.right - dot + 1, 2 * dot):
            surface.fill(color, (x, rect.top, dot, dot))
            surface.fill(color, (x, rect.bottom - dot, dot, dot))
        for y in range(rect.top, rect.bottom - dot + 1, 2 * dot):
            surface.fill(color, (rect.left, y, dot, dot))
            surface.fill(color, (rect.right - dot, y, dot, dot))


make_theme = lru_cache(maxsize=2)(Theme)  # the window's, and one that is enlarged


@lru_cache(maxsize=32)
def font(pixels: int, *, bold: bool) -> Font:
    """It can be asked for in one way only, or the caches would hold each font and its texts twice."""
    return Font(pixels, bold)
