"""A chart of a figure over real dates or numbered games: a dot for each game, and a line through them."""

import math

import numpy as np
import pygame

from ..geometry import Size
from ..shapes import draw_symbol
from ..theme import Theme
from .plot import Floats, Plot
from .widget import Widget

MOST_ROUND_DOTS = 800  # more are drawn as a cloud, darker where they are dense


class Chart(Widget):
    role = "image"
    stretches = True

    def __init__(self, title: str, plot: Plot | None, empty_text: str, legend: str = "") -> None:
        self.name, self.plot, self.empty_text, self._legend = title, plot, empty_text, legend
        self._drawn: tuple[object, pygame.Surface] | None = None

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.px(200), theme.px(84) + 2 * theme.font.height

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        look = self.theme, self.rect.size
        if not self._drawn or self._drawn[0] != look:
            self._drawn = look, self._picture()
        surface.blit(self._drawn[1], self.rect)

    def area(self, plot: Plot) -> pygame.Rect:
        """Where the dots and the line are, from its own top left corner."""
        theme, font = self.theme, self.theme.font
        inside = self.rect.move_to(topleft=(0, 0)).inflate(-2 * theme.gap, -theme.gap)
        left = inside.left + max(font.width(text) for _, text in plot.levels) + theme.px(5)
        top, bottom = inside.top + theme.bold.height + theme.px(10), inside.bottom - font.height - theme.px(4)
        return pygame.Rect(left, top, max(inside.right - left, 1), max(bottom - top, 1))

    def _picture(self) -> pygame.Surface:
        theme, colors, font, plot = self.theme, self.theme.colors, self.theme.font, self.plot
        picture = pygame.Surface(self.rect.size)
        whole = picture.get_rect()
        picture.fill(colors.chrome)
        theme.box(picture, whole, colors.paper, colors.rule, 4)
        inside = whole.inflate(-2 * theme.gap, -theme.gap)
        title = theme.bold.draw(
            picture, theme.bold.shortened(self.name, inside.width), colors.text, topleft=inside.topleft
        )
        if not plot:
            font.draw(picture, self.empty_text, colors.faint, center=whole.center)
            return picture
        if title.right + theme.gap + font.width(self._legend) <= inside.right:
            font.draw(picture, self._legend, colors.faint, topright=inside.topright)
        area = self.area(plot)
        self._draw_scales(picture, plot, area)
        self._draw_dots(picture, plot, area)
        for x, y in pixels_of(plot.beyond, area).round().astype(int).tolist():  # over its dot
            draw_symbol(picture, "dot", colors.paper, theme.px(9), (x, y))
            draw_symbol(picture, "up", colors.text, theme.px(13), (x, y - theme.px(2)))
        points = pixels_of(plot.line, area).tolist()
        if len(points) > 1:
            pygame.draw.lines(picture, colors.text, False, points, 2 * theme.line)
        if plot.sources is None or not len(plot.sources):  # or it would pass for one that can be opened
            draw_symbol(
                picture, "dot", colors.text, theme.px(6), (round(points[-1][0]), round(points[-1][1]))
            )
        return picture

    def _draw_scales(self, picture: pygame.Surface, plot: Plot, area: pygame.Rect) -> None:
        theme, colors, font = self.theme, self.theme.colors, self.theme.font
        every = math.ceil(font.height * (len(plot.levels) - 1) / area.height)
        for up, text in plot.levels[::every]:
            y = round(area.bottom - up * area.height)
            picture.fill(colors.chrome if up else colors.rule, (area.left, y, area.width, theme.line))
            font.draw(picture, text, colors.faint, midright=(area.left - theme.px(5), y))
        widest = max((font.width(text) for _, text in plot.ticks), default=0) + 2 * theme.gap
        gap = (plot.ticks[1][0] - plot.ticks[0][0]) * area.width if len(plot.ticks) > 1 else widest
        for across, text in plot.ticks[:: math.ceil(widest / gap)]:
            x = round(area.left + across * area.width)
            picture.fill(colors.rule, (x, area.bottom, theme.line, theme.px(4)))
            x = min(x, picture.width - font.width(text) // 2 - theme.px(3))
            font.draw(picture, text, colors.faint, midtop=(x, area.bottom + theme.px(4)))

    def _draw_dots(self, picture: pygame.Surface, plot: Plot, area: pygame.Rect) -> None:
        theme, colors = self.theme, self.theme.colors
        color = colors.faint if theme.gray else colors.clue
        if len(plot.weights) <= MOST_ROUND_DOTS:
            size = theme.px(7 if len(plot.weights) < 40 else 5 if len(plot.weights) < 200 else 4)
            for x, y in pixels_of(plot.dots, area).round().astype(int).tolist():
                draw_symbol(picture, "dot", color, size, (x, y))
            return
        side = max(theme.px(2), math.ceil(area.width / 500))
        columns, rows = max(area.width // side, 1), max(area.height // side, 1)
        across = (plot.dots[0] * (columns - 1)).round().astype(np.intp)
        down = ((1 - plot.dots[1]) * (rows - 1)).round().astype(np.intp)
        counts = np.bincount(across * rows + down, plot.weights, columns * rows).reshape(columns, rows)
        cloud = pygame.Surface((columns, rows), pygame.SRCALPHA)
        cloud.fill(color)
        pygame.surfarray.pixels_alpha(cloud)[:] = (counts > 0) * (90 + 130 * np.sqrt(counts / counts.max()))
        picture.blit(pygame.transform.scale(cloud, area.size), area)


def pixels_of(places: Floats, area: pygame.Rect) -> Floats:
    """A pair of `(x, y)` for each of a plot's places."""
    pixels: Floats = places.T * (area.width, -area.height) + area.bottomleft
    return pixels
