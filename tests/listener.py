"""Stands in for the connection to a screen reader, and holds each tree to what the real one demands."""

import pygame

from game.screen_reader import adapter


class Listener:
    active, has_live_nodes = True, False

    def __init__(self, game):
        self.root = self.focus = None
        self.heard = []
        self._game, self._ids, self._gone = game, set(), set()
        game.app.screen_reader.adapter = self
        game.send(after=0)

    @property
    def has_tree(self):
        return self.root is not None

    def publish(self, root, focus):
        nodes = list(root.walk())
        ids = {node.id for node in nodes}
        assert len(ids) == len(nodes), "two nodes share an id"
        assert focus.id in ids
        assert not ids & self._gone, "an id came back"
        assert all(node.name for node in nodes if node.focusable or node.clickable)
        if adapter.accesskit:
            for node in nodes:
                if not node.square or node is focus:
                    adapter._converted(node)
        said = focus.properties.get("description")
        if said and not (self.focus and self.focus.properties.get("description") == said):
            self.heard.append(said.replace("\u00a0", " ").strip())
        self._gone |= self._ids - ids
        self.root, self.focus, self._ids = root, focus, ids

    def follow_window(self):
        pass

    def close(self):
        self.active = False

    def take(self):
        """What has been said since this was last asked."""
        self._game.think().send(after=0)
        heard, self.heard = self.heard, []
        return " ".join(heard)

    def names(self, role):
        return [node.name for node in self.root.walk() if node.role == role]

    @property
    def squares(self):
        return {node.square: node for node in self.root.walk() if node.square}

    def ask(self, node, clicks=True):
        """`node` may be given by the beginning of its name."""
        if isinstance(node, str):
            node = next(each for each in self.root.walk() if each.clickable and each.name.startswith(node))
        self._game.send(pygame.Event(adapter.REQUEST, node_id=node.id, clicks=clicks))
        return self
