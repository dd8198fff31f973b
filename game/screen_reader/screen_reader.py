"""What the app asks of the screen reader. While none is running, each call returns at once."""

from __future__ import annotations

import sys
from collections.abc import Iterator

import pygame

from ..core.text import tr
from ..lazy import at_first_use
from ..shell.board_screen import BoardScreen
from ..shell.screen import Screen
from ..shell.shell import Shell
from ..storage.crash_log import log_error
from ..ui.system.input import Input
from ..ui.widgets.menus import MenuBar
from . import adapter

with at_first_use():
    from . import conversation

ANSWER_PATIENCE_MS = 500  # the reader waits this long for the coach, or each hint would begin with "Thinking"


class ScreenReader:
    def __init__(self, shell: Shell, menu_bar: MenuBar) -> None:
        services = shell.services
        self.adapter: adapter.Adapter | None = None
        try:
            self.adapter = adapter.connect(shell.window)
        except adapter.LibraryPanic as panic:  # nobody may want a reader, so the player is not told
            log_error(services.database.folder, panic)
        self._shell, self._services, self._menu_bar = shell, services, menu_bar
        self._conversation: conversation.Conversation | None = None
        self._outdated = self._failed = False
        self._busy_since = sys.maxsize

    def follow(self, screen: Screen, changed: bool) -> None:
        """After each frame, whether or not anything `changed`. A fault that repeats must not end the game."""
        try:
            self._follow(screen, changed)
        except Exception:
            if self._failed or (self.adapter and not self.adapter.active):
                self.close()
                self._shell.notice.add(
                    tr("The screen reader gets no more from the game until it is started again.")
                )
            self._failed = True
            raise
        self._failed = False

    def _follow(self, screen: Screen, changed: bool) -> None:
        if not (self.adapter and self.adapter.active):
            self._conversation = None
            return
        if fresh := not self.adapter.has_tree:
            self._conversation = conversation.Conversation(self._menu_bar, self.adapter.has_live_nodes)
        now, busy = self._services.now, self._services.jobs.busy or screen.busy
        busy |= (
            isinstance(screen, BoardScreen) and screen.edits_squares and screen.moving
        )  # it is about to ask
        self._outdated |= changed or fresh
        self._busy_since = min(self._busy_since, now) if busy else sys.maxsize
        if self._conversation and self._outdated and not 0 <= now - self._busy_since < ANSWER_PATIENCE_MS:
            self._outdated = False
            dialog, window = self._shell.dialog, self._shell.window.surface.get_rect()
            again = True
            while again:
                again = self._conversation.look(screen, dialog, window)
                self.adapter.publish(self._conversation.root, self._conversation.focus)
        if self.adapter.active:
            self.adapter.follow_window()

    def take_key(self, key: str, screen: Screen, used: bool) -> bool:
        """After the screen, which may have `used` it. Return whether it was one of the reader's own."""
        return self._conversation is not None and self._conversation.take_key(key, screen, used)

    def inputs_for(self, event: pygame.Event, screen: Screen) -> Iterator[Input]:
        """Those that do what the reader asks, if this event is a request of its."""
        if self._conversation and event.type == adapter.REQUEST:
            front = self._shell.dialog or screen
            yield from self._conversation.inputs_for(event.node_id, event.clicks, front)

    def close(self) -> None:
        if self.adapter:
            self.adapter.close()
