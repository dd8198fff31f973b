"""A replay's slider, with marks at the moments worth a look, and bands for what the time went on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from ...core.text import tr
from ...ui.shapes import draw_symbol
from ...ui.widgets.controls import Slider

MARK_SIZE, BAND_HEIGHT = 9, 3


class Mark(NamedTuple):
    time_ms: int
    mistake: bool  # a cross; otherwise a triangle, for a guess


class TimeBands(NamedTuple):
    profile: NDArray[np.float64]  # the time of each kind (a row) in each equal slice of the game
    game_ms: int
    colors: Sequence[str]
    chosen: int | None = None  # a kind that hangs lower than the rest, as far as it fills each moment


class SeekBar(Slider):
    def __init__(self, duration_ms: int) -> None:
        """Its owner reads `value` after each event."""
        super().__init__(tr("Time"), 0, duration_ms, lambda _: None, lambda: None)
        self.marks: list[Mark] = []
        self.bands: TimeBands | None = None
        self._spaced: tuple[object, list[tuple[int, bool]]] = None, []

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        if self.bands:
            self._draw_bands(surface, self.bands)
        super().draw(surface, focused)
        theme = self.theme
        for x, mistake in self.spaced_marks():
            name, color = ("cross", theme.colors.mine) if mistake else ("down", theme.colors.guess)
            draw_symbol(surface, name, color, theme.px(MARK_SIZE), (x, self.rect.top + theme.px(4)))

    def spaced_marks(self) -> list[tuple[int, bool]]:
        """Where marks are drawn. One stands for all that would overlap it, and a mistake goes first."""
        if self._spaced[0] != (state := (self.marks[:], self.rect, self.theme)):
            self._spaced = state, self._space_marks()
        return self._spaced[1]

    def _space_marks(self) -> list[tuple[int, bool]]:
        room, placed = self.theme.px(MARK_SIZE + 1), dict[int, bool]()
        for time_ms, mistake in sorted(self.marks, key=lambda mark: not mark.mistake):
            x = self.x_of(time_ms)
            if all(abs(x - other) >= room for other in placed):
                placed[x] = mistake
        return sorted(placed.items())

    def _draw_bands(self, surface: pygame.Surface, bands: TimeBands) -> None:
        """Under the groove, each pixel takes the color of the kind that fills most of its time."""
        groove = self._groove.move_to(width=self.x_of(bands.game_ms) - self._groove.left)
        thin = self.theme.px(BAND_HEIGHT)
        if groove.width <= 0 or not bands.profile.any():
            return
        firsts = np.arange(groove.width) * bands.profile.shape[1] // groove.width
        spent = np.add.reduceat(bands.profile, firsts, axis=1)
        top = groove.bottom + self.theme.line
        kinds = spent.argmax(axis=0)
        starts = np.flatnonzero(np.diff(kinds, prepend=-1)).tolist()
        for start, end in zip(starts, [*starts[1:], groove.width], strict=True):
            surface.fill(bands.colors[kinds[start]], (groove.left + start, top, end - start, thin))
        if bands.chosen is not None:
            shares = (spent[bands.chosen] / spent.sum(axis=0)).round(6)
            for x in np.flatnonzero(shares).tolist():
                height = thin + int(np.ceil(shares[x] * (self.rect.bottom - top - thin)))
                surface.fill(bands.colors[bands.chosen], (groove.left + x, top, 1, height))
