"""What a tab of My Games must do. To add one, write a subclass and name it in a feature's `tabs`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

import pygame

from ...ui.geometry import Size
from ...ui.theme import Theme
from ...ui.widgets.controls import Choice, Segment
from ...ui.widgets.layout import FillingColumn, Group
from ...ui.widgets.widget import Widget
from .game_filter import GameFilter
from .summaries import ListedGame, Summaries

Found = TypeVar("Found")


class Tab(FillingColumn, Generic[Found]):
    """Its `name` is its title. It is asked afresh whenever the games or the filter have changed."""

    role = "tab panel"
    id: str
    label: str  # in the menu
    keys: tuple[str, ...] = ()
    found: Found | None = None
    outdated = True  # set it to be asked again
    first_focus: Widget | None = None
    filters: Sequence[Widget] = ()  # its own, after those that all tabs share
    meanings: Mapping[Widget, str] = {}  # of its terms, shown on hover and on focus
    buttons: Widget = Group()  # they stay in view below it

    def question(self, summaries: Summaries, chosen: GameFilter) -> Callable[[], Found]:
        """The work that finds what it shows. That runs on a thread, so it must touch no widget."""
        raise NotImplementedError

    def show(self, found: Found) -> None:
        raise NotImplementedError

    @property
    def busy(self) -> bool:
        """Whether `update` will soon have something to take in."""
        return False

    def update(self) -> None:
        """Go on with any work of its own. It is called only while the tab is in front."""

    def leave(self) -> None:
        """It is no longer in front, so its own work stops."""

    def follow_focus(self, focus: Widget | None) -> None:
        """Before each layout: bring its buttons into line with what is selected."""

    @property
    def game(self) -> ListedGame | None:
        """The game that Watch and Continue act on."""
        return None

    @property
    def summary(self) -> str:
        """A line for the foot of the screen."""
        return ""


class TabTitle(Segment):
    role = "tab"

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.bold.width(self.name) + theme.px(22), theme.row_height + theme.px(4)


class TabBar(Choice[str]):
    role = "tab list"

    def __init__(
        self, name: str, titles: dict[str, str], chosen: str, changed: Callable[[str], object]
    ) -> None:
        super().__init__(name, {}, chosen, changed)
        self.options = {key: TabTitle(title) for key, title in titles.items()}
        self.children = list(self.options.values())

    def measure(self, theme: Theme, width: int) -> Size:
        return super().measure(theme, width)[0], self.children[0].measure(theme, width)[1]

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors, bar = self.theme, self.theme.colors, self.theme.px(3)
        surface.fill(colors.rule, self.rect.move_to(y=self.rect.bottom - theme.line, height=theme.line))
        for key, tab in self.options.items():
            font = theme.bold if key == self.value else theme.font
            text = font.draw(surface, tab.name, colors.text, center=tab.rect.move(0, -theme.line).center)
            if key == self.value:
                surface.fill(colors.link, tab.rect.move_to(y=tab.rect.bottom - bar, height=bar))
                if focused:
                    theme.focus_mark(surface, text.inflate(theme.px(8), theme.px(2)))
