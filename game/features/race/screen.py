"""A race afterward: the viewer, with both curves, the time lost in each patch, and the rival's pointer."""

from functools import partial

import numpy as np
import pygame

from ...core.board import Outcome
from ...core.highlights import Highlights
from ...core.text import figure, sentences, tr, tr_in, translated
from ...shell.board_screen import command_button
from ...shell.shell import Shell
from ...ui.board.board_view import BoardPicture, draw_pointer
from ...ui.command import Command, Menu
from ...ui.geometry import Size
from ...ui.shapes import clipped
from ...ui.theme import Theme
from ...ui.widgets.chart import Chart
from ...ui.widgets.controls import Heading, Label
from ...ui.widgets.layout import Column, Flow
from ...ui.widgets.message import Link
from ...ui.widgets.widget import Widget
from ..replay.screen import ReplayScreen
from ..replay.time_tags import tag
from . import wording
from .differences import Comparison

WIDTH = 270
FAINTEST, STRONGEST = 20, 110  # a tint's opacity, of 255
LEAST_SHOWN_MS = 50


class _Panel(Column):
    name = tr("Comparison")

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.px(WIDTH), super().measure(theme, theme.px(WIDTH) - 2 * theme.gap)[1] + 2 * theme.gap

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect.inflate(-2 * theme.gap, -2 * theme.gap))
        self.rect = rect


class ComparisonScreen(ReplayScreen):
    name = tr("Race")

    def __init__(self, shell: Shell, found: Comparison) -> None:
        super().__init__(shell, found.playback)
        rival, pace = found.playback.record.rival, found.pace
        assert rival
        self._found, self._rivals_name = found, wording.name_of(rival)
        differences = [
            command_button(shell, wording.difference(each.lost_ms), f"race.difference_{place}")
            for place, each in enumerate(found.largest)
        ]
        key = tr("A plus on the board is seconds lost, and a minus is seconds gained.")
        guess = tr("A challenge holds no moves, so this supposes that your rival went your way.")
        self._panel = _Panel(
            Chart(tr("Squares open"), found.plot, ""),
            Label(wording.about(rival, wording.CURVES), "faint"),
            Heading(tr("Largest differences")),
            Flow(*differences, gap=3) if differences else Label(tr_in("no differences", "None")),
            command_button(shell, tr("Watch Both") if found.rival else tr("Watch"), "replay.watch"),
            Label(key if found.rival else sentences(key, guess), "faint"),
            gap=6,
        )
        self.seek(found.playback.end_ms)
        self._moved(running=False)
        if pace.outcome is Outcome.WON:
            self.say(wording.finish(rival, pace.times.item(-1)), [Link(tr("Race…"), "race_watched")])
        else:
            lost = [wording.about(rival, wording.LOST)] * (pace.outcome is Outcome.LOST)
            self.say(
                sentences(*lost, tr("You got {share:.0%} of the way.", share=pace.shares.item(-1))),
                [Link(tr("Race Again"), "race_again")],
            )

    def menu(self) -> Menu:
        menu = super().menu()
        differences = (
            Command(
                f"race.difference_{place}",
                tr("Difference {number}", number=place + 1),
                partial(self._show_difference, place),
                [str(place + 1)],
                listed=False,
            )
            for place in range(len(self._found.largest))
        )
        return Menu(menu.label, *menu.entries, *differences)

    def panel(self) -> Widget | None:
        return self.review_panel if self.reviewing else self._panel

    def views(self) -> list[Command]:
        """The comparison has the place of the figures."""
        return []

    def draw_field(self, surface: pygame.Surface, picture: BoardPicture) -> None:
        super().draw_field(surface, picture)
        with clipped(surface, self.camera.view):
            if self.playback.at_end and not self.reviewing:
                self._draw_patches(surface)
            elif self._found.rival and not picture.highlights.squares:
                self._draw_rival(surface)

    def _show_difference(self, place: int) -> None:
        lost_ms, square, began_ms = self._found.largest[place]
        self.seek(began_ms)
        self._moved(running=False)
        links = [Link(tr("Watch"), "replay.play"), Link(tr("Whole Race"), "replay.end")]
        self.say(wording.difference_at(lost_ms, *square), links, Highlights(noted=[square]))

    def _draw_patches(self, surface: pygame.Surface) -> None:
        camera, colors, side, lost_ms = self.camera, self.theme.colors, self._found.side, self._found.lost_ms
        for row, column in np.argwhere(abs(lost_ms) >= LEAST_SHOWN_MS).tolist():
            patch = camera.rect_of((row * side, column * side)).move_to(size=(side * camera.size,) * 2)
            if patch := patch.clip(camera.board_rect).clip(camera.view):
                lost = lost_ms.item(row, column)
                color, tint = colors.mine if lost > 0 else colors.safe, pygame.Surface(patch.size)
                tint.fill(color)
                tint.set_alpha(round(FAINTEST + (STRONGEST - FAINTEST) * abs(lost) / abs(lost_ms).max()))
                surface.blit(tint, patch)
                size = min(self.theme.px(32), side * camera.size // 2)
                label = tag(translated(figure(lost / 1000, "+.1f")), size, color)
                surface.blit(label, label.get_rect(center=patch.center))

    def _draw_rival(self, surface: pygame.Surface) -> None:
        """It bears their name, so the two pointers differ without color too."""
        rival, theme, camera = self._found.rival, self.theme, self.camera
        assert rival
        rival.seek(self.playback.time_ms)
        move, trail = rival.keyboard_move(), [camera.pixel_of(*point) for point in rival.trail()]
        if move and move.square:
            trail = [camera.rect_of(move.square).center]
        if trail:
            draw_pointer(surface, theme, camera.size, trail, theme.colors.best)
            label = tag(translated(self._rivals_name), theme.px(28), theme.colors.best)
            surface.blit(label, label.get_rect(bottomleft=trail[-1]).clamp(camera.board_rect))
