"""Commands, and the menus that list them. In a label, `&` comes before the letter that chooses it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

SEPARATOR = None


class Command(NamedTuple):
    id: str  # by which links, buttons and the face ask for it; "id:text" gives the action that text
    label: str
    action: Callable[..., object]
    keys: Sequence[str] = ()  # a menu shows the first
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], object] | None = None
    listed: bool = True  # or else it has only keys and links


class Menu:
    def __init__(self, label: str, *entries: "Command | Menu | None") -> None:
        """A separator with nothing after it, where a feature is missing, is left out."""
        self.label, self.entries = label, entries
        listed = [each for each in entries if not isinstance(each, Command) or each.listed]
        self.items = [each for each, after in zip(listed, [*listed[1:], None], strict=False) if each or after]

    def commands(self) -> Iterator[Command]:
        """Those of its submenus too."""
        for entry in filter(None, self.entries):
            yield from entry.commands() if isinstance(entry, Menu) else [entry]


def plain(label: str) -> str:
    return label.replace("&", "")


def letter(label: str) -> str:
    return label[label.index("&") + 1].upper()
