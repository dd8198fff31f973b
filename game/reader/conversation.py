"""The time in which a reader is there: what it is shown and told, and what it asks for."""

from collections.abc import Iterator

import pygame

from ..screens.any_screen import AnyScreen
from ..screens.base import Screen
from ..ui.system.input import CANCEL, LEFT, Input, InputKind
from ..ui.widgets.dialog import Dialog
from ..ui.widgets.menus import MenuBar
from . import wording
from .news import News, spoken
from .node import Node, Numbering
from .tree import build_tree, static_text

NEIGHBOURS_KEY, STATUS_KEY = "I", "Shift+I"


class Conversation:
    def __init__(self, menu_bar: MenuBar, has_live_nodes: bool) -> None:
        self.root = self.focus = Node("WINDOW", "", pygame.Rect(0, 0, 0, 0))
        self._menu_bar, self._has_live_nodes = menu_bar, has_live_nodes
        self._news, self._numbering = News(), Numbering()
        self._answer = ""  # to one of the keys, until the next look
        self._announcement = ""

    def look(self, screen: AnyScreen, dialog: Dialog | None, window: pygame.Rect) -> None:
        """Make `root` and `focus` anew, with the news where the reader will speak it."""
        last = self.focus
        self.root, self.focus = build_tree(dialog or screen, self._menu_bar, window)
        news = self._news.since_last_look(screen, dialog)
        live = Node("LABEL", "", window.move_to(size=(1, 1)), {"live": True})
        self.root.children += [live] * self._has_live_nodes
        self._numbering.number(self.root, (dialog or screen).name)
        if self.focus.id != last.id and (left := self.root.path_to(last.id)):
            # A description that changed as the focus left would still be spoken.
            left[-1].properties["description"] = last.properties.get("description", "")
        if news := f"{self._answer} {news}".strip():
            # The same text twice makes no event.
            self._announcement = f"{news}\u00a0" if news == self._announcement else news
        elif self.focus.id != last.id:
            self._announcement = ""
        self._answer, live.name = "", self._announcement
        if self._announcement and not self._has_live_nodes:
            own = "" if self.focus.square else self.focus.properties.get("description", "")
            self.focus.properties["description"] = f"{self._announcement} {own}".strip(" ")

    def answer(self, key: str, screen: AnyScreen) -> bool:
        """Return whether it is one of the reader's keys."""
        if key == STATUS_KEY:
            self._answer = self._status(screen)
        elif key == NEIGHBOURS_KEY and isinstance(screen, Screen):
            square, tiles = screen.input.cursor, screen.picture().tiles
            self._answer = wording.PAUSED if screen.hidden else wording.neighbours(tiles, square)
            if not screen.shows_cursor and not screen.hidden:
                self._answer = f"{wording.square_name(square, tiles[square])}. {self._answer}"
        return bool(self._answer)

    def inputs_for(self, node_id: int, clicks: bool, front: AnyScreen | Dialog) -> Iterator[Input]:
        """What a player would do to focus or click a node. The window is laid out anew after each."""
        if not (path := self.root.path_to(node_id)) or not (
            path[-1].clickable if clicks else path[-1].focusable
        ):
            return
        node, leaves = path[-1], [*front.form.root.leaves()]
        owner = next((each.widget for each in reversed(path) if each.widget in leaves), None)
        if path[1].widget not in [*front.walk(), self._menu_bar]:  # it has closed since
            return
        if owner and owner.focusable:
            front.form.focus, front.form.shows_focus = owner, True
        if node.square and isinstance(front, Screen):
            front.input.cursor = node.square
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

    def _status(self, screen: AnyScreen) -> str:
        parts = self.root.children
        if not isinstance(screen, Screen):
            return static_text(parts)
        area = screen.messages
        rest = static_text(
            [node for node in parts if node.widget is not area and "live" not in node.properties]
        )
        message = spoken(area.message if area.message.text else area.caption, screen)
        return wording.sentences([rest, area.notice, message])
