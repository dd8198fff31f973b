"""The time in which a reader is there: what it is shown and told, and what it asks for."""

from collections.abc import Iterator

import pygame

from ..shell.board_screen import BoardScreen
from ..shell.screen import Screen
from ..ui.system.input import CANCEL, LEFT, Input, InputKind
from ..ui.widgets.dialog import Dialog
from ..ui.widgets.menus import MenuBar
from ..ui.widgets.picker import Option, Picker
from . import keys, wording
from .news import News
from .node import Node, Numbering
from .tree import build_tree


class Conversation:
    def __init__(self, menu_bar: MenuBar, has_live_nodes: bool) -> None:
        self.root = self.focus = Node("WINDOW", "", pygame.Rect(0, 0, 0, 0))
        self._menu_bar, self._has_live_nodes = menu_bar, has_live_nodes
        self._news, self._numbering = News(), Numbering()
        self._key = self._answer = ""  # the last key and any answer to it, until the next look
        self._announcement = ""

    def look(self, screen: Screen, dialog: Dialog | None, window: pygame.Rect) -> bool:
        """Make `root` and `focus` anew, with the news where the reader will speak it.

        Return whether the node that the focus has left is out of date, and needs another look.
        """
        last, key, answer = self.focus, self._key, self._answer
        self._key = self._answer = ""
        self.root, self.focus = build_tree(dialog or screen, self._menu_bar, window)
        live = Node("LABEL", "", window.move_to(size=(1, 1)), {"live": True})
        self.root.children += [live] * self._has_live_nodes
        self._numbering.number(self.root, (dialog or screen).name)
        moved = self.focus.id != last.id
        news = wording.with_stops([answer, self._news.since_last_look(screen, dialog)])
        if key and not news and not moved:
            news = wording.with_stops([keys.silent_result(key, screen, self.focus, self._menu_bar)])
        if news or moved:  # the same text twice would make no event
            self._announcement = f"{news}\u00a0" if news and news == self._announcement else news
        live.name = self._announcement
        if self._announcement and not self._has_live_nodes:
            own = "" if self.focus.square else self.focus.properties.get("description", "")
            self.focus.properties["description"] = f"{self._announcement} {own}".strip(" ")
        if not moved or not (path := self.root.path_to(last.id)):
            return False
        left, description = path[-1], last.properties.get("description", "")
        if (left.name, left.properties.get("description", "")) == (last.name, description):
            return False
        # What changed in it as the focus left would still be spoken.
        left.name, left.properties["description"] = last.name, description
        return True

    def take_key(self, key: str, screen: Screen, used: bool) -> bool:
        """Note a key that the screen has had. Return whether it was one of the reader's own."""
        if used:
            self._key = key
            return False
        self._answer = keys.answer(key, screen, self.root)
        return bool(self._answer) or keys.move_on_watched_board(key, screen)

    def inputs_for(self, node_id: int, clicks: bool, front: Screen | Dialog) -> Iterator[Input]:
        """What a player would do to focus or click a node. The window is laid out anew after each."""
        path = self.root.path_to(node_id)
        if len(path) < 2 or not (path[-1].clickable if clicks else path[-1].focusable):
            return
        node, leaves = path[-1], [*front.form.root.leaves()]
        owner = next((each.widget for each in reversed(path) if each.widget in leaves), None)
        if path[1].widget not in [*front.walk(), self._menu_bar]:  # it has closed since
            return
        if owner and owner.focusable:
            front.form.focus, front.form.shows_focus = owner, True
        if node.square and isinstance(front, BoardScreen):
            front.form.focus, front.input.cursor = front.input, node.square
        if isinstance(owner, Picker) and isinstance(node.widget, Option):  # which may be out of view
            owner.select(node.widget.number)
            node = path[-2]
        before = (owner.rect if owner else node.rect).topleft
        if path[1].widget is not self._menu_bar:
            yield CANCEL  # which closes a menu, and lets a dialog scroll to its new focus
        if clicks and (node.square or (owner and node.widget is owner)):
            yield Input(InputKind.KEY, key="Enter" if node.square else "Space")
        elif clicks:
            x, y = (owner.rect if owner else node.rect).topleft
            point = node.rect.move(x - before[0], y - before[1]).center
            yield Input(InputKind.PRESS, point, LEFT)
            yield Input(InputKind.RELEASE, point, LEFT)
