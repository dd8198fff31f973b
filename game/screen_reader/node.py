"""A *node* is one thing that a screen reader can name. Roles and properties have AccessKit's names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

import pygame

from ..core.grid import Square
from ..core.text import translated
from ..ui.widgets.widget import Widget

ROOT_ID = 0
TEXT_ROLES = ("LABEL", "PARAGRAPH", "HEADING", "STATUS")
MOST_CHANGED_CHILDREN = 100  # Orca spends 3 ms on each, so with more their parent is replaced instead
_IDS = count(ROOT_ID + 1)


@dataclass(slots=True, eq=False)
class Node:
    role: str
    name: str
    rect: pygame.Rect
    properties: dict[str, object] = field(default_factory=dict)
    children: list[Node] = field(default_factory=list)
    current: Node | None = None  # the child that the keys act on
    widget: Widget | None = None
    square: Square | None = None
    focusable: bool = False
    clickable: bool = False
    id: int = ROOT_ID

    def __post_init__(self) -> None:
        self.name = translated(self.name)

    def rename(self, name: str) -> None:
        self.name = translated(name)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    def path_to(self, node_id: int) -> list[Node]:
        """From this node down to that one, or nothing if it is not here."""
        if self.id == node_id:
            return [self]
        return next(([self, *path] for child in self.children if (path := child.path_to(node_id))), [])


class Numbering:
    """Gives a node the id that it had in the last tree. It goes by role and name, as widgets are made anew.

    So a control with a new name is a new node, which every reader speaks. Texts and squares keep their ids.
    An id never comes back once it has gone, since Orca takes its node for dead and then stays silent.
    """

    def __init__(self) -> None:
        self._children: dict[int, dict[object, int]] = {}  # by their parent's id
        self._front = ""

    def number(self, root: Node, front: str) -> None:
        """No node outlasts the screen or dialog named `front`."""
        last = self._children if front == self._front else {}
        self._children, self._front = {}, front
        self._number_children(root, _keys(root), last)

    def _number_children(self, node: Node, keys: list[object], last: dict[int, dict[object, int]]) -> None:
        known, ids = last.get(node.id, {}), self._children.setdefault(node.id, {})
        for key, child in zip(keys, node.children, strict=True):
            child.id = known.get(key) or next(_IDS)
            if child.children or child.id in last:
                own = _keys(child)
                if len(last.get(child.id, {}).keys() ^ own) > MOST_CHANGED_CHILDREN:
                    child.id = next(_IDS)
                self._number_children(child, own, last)
            ids[key] = child.id


def _keys(node: Node) -> list[object]:
    met, keys = Counter[tuple[str, str]](), list[object]()
    for child in node.children:
        kind = child.role, "" if child.role in (*TEXT_ROLES, "TEXT_RUN") else child.name
        met[kind] += not child.square
        keys.append(child.square or (kind, met[kind]))
    return keys
