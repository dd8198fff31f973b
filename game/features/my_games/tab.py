"""What a tab of My Games must do. To add one, write a subclass and name it in a feature's `tabs`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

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
