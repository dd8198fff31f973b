"""Commands, and the menus that list them. In a label, `&` comes before the letter that chooses it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

SEPARATOR = None


class Command(NamedTuple):
    id: str  # by which links, buttons and the face ask for it
    label: str
    action: Callable[[], object]
    keys: Sequence[str] = ()  # a menu shows the first
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], object] | None = None


class Menu:
    def __init__(self, label: str, *items: "Command | Menu | None", unlisted: Sequence[Command] = ()) -> None:
        """An `unlisted` command has keys or links, but no item."""
        self.label, self.items, self._unlisted = label, items, unlisted

    def commands(self) -> Iterator[Command]:
        """Those of its submenus too."""
        for item in filter(None, (*self.items, *self._unlisted)):
            yield from item.commands() if isinstance(item, Menu) else [item]


def plain(label: str) -> str:
    return label.replace("&", "")


def letter(label: str) -> str:
    return label[label.index("&") + 1].upper()
