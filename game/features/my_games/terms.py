"""What the *terms* of My Games mean, and the tip that shows a meaning beside its term."""

import pygame

from ...ui.theme import Theme
from ...ui.widgets.controls import Label
from ...ui.widgets.widget import Widget

GAMES = "The games that have ended, apart from those given up in the first five seconds."
WINS = "The games in which you opened every safe square."
BEST_TIME = "Your fastest win without help, on a board that you had not seen before."
MEDIAN_TIME = "Your usual time: half of your wins were faster, and half were slower."
TIME_PLAYED = "The time on the clocks of all these games together."
WIN_RATE = "The share of games that you won without help. Imported replays and set boards are left out."
STREAK = "Wins in a row. A loss or an abandoned game ends a streak."
AVOIDABLE = "The share of losses in which the numbers showed a safe square, or showed the mine."
HELPED = "Games with a hint, an undo or a board that you had seen. They set no records."
RESTARTS = "Games given up in the first five seconds. They do not count as losses."
SET_BOARDS = "Games on a board from a file or a seed. They set no records."
BBBV = "3BV is the fewest left clicks that clear a board, so a higher one means more work."
SPEED = "Your speed: how many of the clicks that a board needs (its 3BV) you get done in a second."
EFFICIENCY = "The clicks that a board needs (its 3BV), as a share of the clicks that you made."
GRADE = "A classic board may force a guess. A no-guess board never does, and its grade says how hard it is."


class Tip(Label):
    """As a status, it is spoken by a screen reader whenever it changes."""

    role = "status"

    def arrange(self, theme: Theme, term: Widget, within: pygame.Rect) -> None:
        """Below its term if there is room, but never over the rows that a column's heading sorts."""
        within = within.inflate(-3 * theme.gap, -2 * theme.gap)
        rect = pygame.Rect((0, 0), self.measure(theme, min(theme.px(280), within.width)))
        rect.midtop = term.rect.move(0, theme.gap).midbottom
        if rect.bottom > within.bottom or term.role == "column heading":
            rect.bottom = term.rect.top - theme.gap
        self.place(theme, rect.clamp(within))

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors = self.theme, self.theme.colors
        theme.box(surface, self.rect.inflate(2 * theme.gap, theme.gap), colors.button, colors.outline, 4)
        super().draw(surface, focused)
