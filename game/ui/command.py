"""Commands, and the menus that list them. In a label, `&` comes before the letter that chooses it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..core.text import changed, tr, translated

SEPARATOR = None
# Translators: for another alphabet, give the capital letters that your keyboard has in these 26 places.
_KEYBOARD = tr("QWERTYUIOPASDFGHJKLZXCVBNM")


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
    return changed(_without_mark, label)


def shown(label: str) -> str:
    """As a menu draws it."""
    return translated(label).replace("&", "")


def letter(label: str) -> str:
    """The key that chooses it. A letter of another alphabet goes by its key's place, as shortcuts do."""
    marked = translated(label).partition("&")[2][:1].upper()
    return dict(zip(translated(_KEYBOARD), _KEYBOARD, strict=False)).get(marked, marked)


def _without_mark(label: str) -> str:
    return re.sub(r"\(&.\)|&", "", label)  # Chinese adds its letter in brackets
