"""A message as lines and links, in one of three ways: as running text, as a card, or with tiles."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from ...core.text import tr, translated
from ..fonts import Font
from ..geometry import Point
from ..shapes import draw_symbol
from ..theme import Theme, font
from .message import TASK, Headline, Link, Message
from .widget import Widget

SMALL_TEXT = 10  # a tile gives up its symbol before its words are smaller
HEADLINE_WIDTH = 210  # so that the first button stays where it is from one game to the next
TILE_WIDTHS, TALLEST_TILE = (120, 200, 330), 52  # the least, the usual and the most


class Line(NamedTuple):
    font: Font
    text: str
    ink: str
    corner: Point


class LinkText(Widget):
    role = "link"
    sunken = False
    leads = False  # it is the usual next step

    def __init__(self, theme: Theme, link: Link, rect: pygame.Rect) -> None:
        self.link, self.name = link, link.text
        self.place(theme, rect)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme = self.theme
        face = theme.fitting_font(self.name, self.rect.width)
        rect = face.draw(surface, self.name, theme.colors.link, topleft=self.rect.topleft)
        surface.fill(theme.colors.link, rect.move_to(y=self.rect.bottom - 2 * theme.line, h=theme.line))


class LinkButton(LinkText):
    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        ink = self.theme.button_face(surface, self.rect, sunken=self.sunken, lit=self.leads)
        face = self.theme.fitting_font(self.name, self.rect.width - self.theme.gap)
        face.draw(surface, self.name, ink, center=self.rect.center)


class LinkTile(LinkText):
    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors, rect, link = self.theme, self.theme.colors, self.rect, self.link
        theme.box(surface, rect, colors.sunken if self.sunken else colors.paper, colors.rule, 5)
        side, cross = max(theme.px(15), rect.height * 2 // 5), theme.px(13) if link.dismissal else 0
        x, right = rect.left + 2 * side - theme.px(2), rect.right - theme.px(3)
        title, note = (font(theme.px(SMALL_TEXT), bold=bold) for bold in (True, False))
        if max(title.width(link.text) + cross, note.width(link.note)) <= right - x:
            draw_symbol(surface, link.symbol, colors.link, side, rect.move(side, 0).midleft)
        else:  # the words matter more
            x = rect.left + theme.px(6)
        y, room = rect.centery, right - x
        bold = theme.fitting_font(link.text, room - cross, bold=True)
        bold.draw(surface, bold.shortened(link.text, room - cross), colors.text, bottomleft=(x, y))
        small = theme.fitting_font(link.note, room, 11)
        small.draw(surface, small.shortened(link.note, room), colors.text, topleft=(x, y + theme.line))


class LinkCross(LinkText):
    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        draw_symbol(surface, "cross", self.theme.colors.faint, self.theme.px(8), self.rect.center)


class Layout:
    """Places count from its top left corner."""

    def __init__(self, theme: Theme, width: int, notice: str, message: Message, least_height: int) -> None:
        """Tiles fill the `least_height`, and a card has its further buttons at the foot of it."""
        self.lines: list[Line] = []
        self.links: list[LinkText] = []
        self.height = 0
        self._theme, self._width, colors = theme, width, theme.colors
        self._add_text(notice, colors.warning)
        if message.headline:
            self._add_card(message.headline, message, least_height)
            return
        self._add_text(message.text, colors.warning if message.warning else colors.text)
        if any(link.note for link in message.links):
            self._add_tiles(message.links, least_height)
        elif message.links:
            self._add_links(message.links)

    def _add_text(self, text: str, ink: str) -> None:
        theme = self._theme
        for part in translated(text).split("\n") if text else ():
            face, color = (theme.bold, theme.colors.link) if part.startswith(TASK) else (theme.font, ink)
            for line in face.wrap(part.removeprefix(TASK), self._width):
                self.lines.append(Line(face, line, color, (0, self.height)))
                self.height += theme.font.height

    def _add_links(self, links: Sequence[Link]) -> None:
        """After the text, on its last line if all of them fit."""
        theme, space = self._theme, self._theme.px(12)
        widths = [theme.font.width(link.text) for link in links]
        x = 0
        if self.lines:
            last = self.lines[-1]
            x = last.font.width(last.text) + space if last.text else 0
            if x + sum(widths) + space * (len(widths) - 1) > self._width and x:
                x = 0
            else:
                self.height -= theme.font.height
        self._add_row(LinkText, links, widths, x, theme.font.height, (space, 0))

    def _add_card(self, headline: Headline, message: Message, least_height: int) -> None:
        theme, colors, links, gap = self._theme, self._theme.colors, message.links, self._theme.px(4)
        widths = [theme.font.width(link.text) + theme.px(14) for link in links]
        left = min(theme.px(HEADLINE_WIDTH), self._width - widths[0] - gap)
        left = left if self._width > 2 * left else self._width - widths[0] - gap
        faces = [font(theme.px(size), bold=True) for size in (19, 16)]
        smallest = theme.fitting_font(headline.text, left, 13, bold=True)
        face = next((each for each in faces if each.width(headline.text) <= left), smallest)
        ink = {"won": colors.text, "record": colors.link, "lost": colors.warning}[headline.tone]
        self.lines.append(
            Line(face, headline.text, ink, (0, self.height + (theme.row_height - face.height) // 2))
        )
        beside = len(links) if left + sum(widths) + gap * len(widths) <= self._width else 1
        self._add_row(LinkButton, links[:beside], widths[:beside], left + gap, theme.row_height, (gap, gap))
        self.height += gap // 2
        self._add_text(message.text, colors.text)
        if links[beside:]:
            lines = 1 + (sum(widths[beside:]) + gap * (len(widths) - 2) > self._width)
            self.height = max(self.height + gap // 2, least_height + gap - lines * (theme.row_height + gap))
            self._add_row(LinkButton, links[beside:], widths[beside:], 0, theme.row_height, (gap, gap))
        self.links[0].leads = True

    def _add_tiles(self, links: Sequence[Link], least_height: int) -> None:
        """Side by side in a wide window, and otherwise in as many lines as there is room for."""
        theme, gap, cross = self._theme, self._theme.px(5), self._theme.px(24)
        (least, usual, most), lowest = map(theme.px, TILE_WIDTHS), 2 * theme.font.height + theme.gap
        self.height += gap if self.lines else 0
        room = max(least_height - self.height, lowest) + gap
        across = max(-(-len(links) // (room // (lowest + gap))), min(len(links), self._width // usual))
        across = max(1, min(across, (self._width + gap) // (least + gap)))
        width = min((self._width + gap) // across - gap, most)
        height = max(min(room // -(-len(links) // across) - gap, theme.px(TALLEST_TILE)), lowest)
        self._add_row(LinkTile, links, [width] * len(links), 0, height, (gap, gap))
        for tile in [each for each in self.links if each.link.dismissal]:
            link = Link(tr("Dismiss: {name}", name=tile.name), tile.link.dismissal)
            rect = pygame.Rect(0, 0, cross, cross).move_to(topright=tile.rect.topright)
            self.links.insert(self.links.index(tile) + 1, LinkCross(theme, link, rect))

    def _add_row(
        self, kind: type[LinkText], links: Sequence[Link], widths: list[int], x: int, height: int, gaps: Point
    ) -> None:
        """It goes on in another line where it is too long."""
        for link, width in zip(links, widths, strict=True):
            if x and x + width > self._width:
                x, self.height = 0, self.height + height + gaps[1]
            self.links.append(
                kind(self._theme, link, pygame.Rect(x, self.height, min(width, self._width), height))
            )
            x += width + gaps[0]
        self.height += height
