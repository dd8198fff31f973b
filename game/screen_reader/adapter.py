"""The connection to the system's screen reader, and the only user of `accesskit`.

It sleeps until a reader asks for the window, and is *active* from then until the reader goes.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

import pygame

from ..ui.system.window import Window

try:
    import accesskit
except ImportError:
    accesskit = None

if TYPE_CHECKING:
    from .node import Node

REQUEST = pygame.event.custom_type()  # with `node_id`, and `clicks` unless it only asks for the focus
_NEEDS_HANDLE = sys.platform in ("win32", "darwin")


class LibraryPanic(Exception):
    """Stands for the library's own error, which is no `Exception` and so would pass every handler."""


@contextmanager
def _catching_panics() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as panic:
        raise LibraryPanic("the connection to the screen reader broke") from panic


def connect(window: Window) -> Adapter | None:
    """On Windows and macOS this must come before the window is first shown."""
    on_desktop = window.system_handle if _NEEDS_HANDLE else pygame.display.get_driver() != "dummy"
    with _catching_panics():
        return Adapter(window) if accesskit and on_desktop else None


class Adapter:
    # Orca before version 45 ignores a live node, and every version speaks the focus's new description.
    has_live_nodes = _NEEDS_HANDLE

    def __init__(self, window: Window) -> None:
        self._window = window
        self._active = False
        self._sent: Mapping[int, object] = {}
        self._sent_focus: int | None = None
        self._sent_window: object = None
        # The library's thread holds a lock while it waits for the GIL to tell us of a reader, and every call
        # on the adapter holds the GIL while it waits for that lock. So no call is made until we have been
        # told, and the handlers are written in C, which cannot give up the GIL half way.
        self._switches: SimpleQueue[bool] = SimpleQueue()
        on, off = partial(self._switches.put, True), partial(self._switches.put, False)
        self._system: Any
        if sys.platform == "win32":
            self._system = accesskit.windows.SubclassingAdapter(window.system_handle, on, _forward)
        elif sys.platform == "darwin":
            accesskit.macos.add_focus_forwarder_to_window_class("SDLWindow")
            self._system = accesskit.macos.SubclassingAdapter.for_window(window.system_handle, on, _forward)
        else:
            self._system = accesskit.unix.Adapter(on, _forward, off)

    @property
    def active(self) -> bool:
        while not self._switches.empty():
            self._active = self._switches.get()
            self._sent, self._sent_focus, self._sent_window = {}, None, None
        return self._active and self._system is not None

    @property
    def has_tree(self) -> bool:
        return bool(self._sent)

    def publish(self, root: Node, focus: Node) -> None:
        """Send the nodes that differ from those sent before."""
        states, changed = {}, []
        for node in root.walk():
            children = [child.id for child in node.children]
            state = node.name, node.rect.copy(), node.properties, children, node.focusable, node.clickable
            states[node.id] = state
            if state != self._sent.get(node.id):
                changed.append((node.id, _converted(node)))
        if changed or focus.id != self._sent_focus:
            update = accesskit.TreeUpdate(focus.id)
            update.tree = accesskit.Tree(root.id)
            update.nodes.extend(changed)
            self._sent, self._sent_focus = states, focus.id
            self._call(self._system.update_if_active, lambda: update)

    def follow_window(self) -> None:
        """Windows sees the focus and the window's place for itself; the others must be told."""
        focused, rect = state = pygame.key.get_focused(), self._window.desktop_rect
        if state == self._sent_window:
            return
        self._sent_window, system = state, self._system
        if sys.platform == "darwin":
            self._call(system.update_view_focus_state, focused)
        elif sys.platform != "win32":
            self._call(system.set_root_window_bounds, _corners(rect), _corners(rect))
            self._call(system.update_window_focus_state, focused)

    def close(self) -> None:
        self._system = None

    def _call(self, method: Callable[..., Any], *arguments: object) -> None:
        if self._system is None or not self._switches.empty():  # it may be about to tell of a new reader
            return
        try:
            with _catching_panics():
                if events := method(*arguments):
                    events.raise_events()
        except LibraryPanic:
            self.close()  # every later call would repeat it
            raise


def _forward(request: Any) -> None:
    """On the library's thread. Posting an event also wakes the loop."""
    if request.action in (accesskit.Action.CLICK, accesskit.Action.FOCUS) and pygame.display.get_init():
        clicks = request.action == accesskit.Action.CLICK
        pygame.event.post(pygame.Event(REQUEST, node_id=request.target, clicks=clicks))


def _converted(node: Node) -> Any:
    converted = accesskit.Node(getattr(accesskit.Role, node.role))
    converted.set_bounds(_corners(node.rect))
    converted.set_children([child.id for child in node.children])
    if node.role in ("LABEL", "TEXT_RUN"):
        converted.set_value(_encodable(node.name))
    else:
        converted.set_label(_encodable(node.name))
    if node.focusable:
        converted.add_action(accesskit.Action.FOCUS)
    if node.clickable:
        converted.add_action(accesskit.Action.CLICK)
    for name, value in node.properties.items():
        _set_property(converted, node, name, value)
    return converted


def _set_property(converted: Any, node: Node, name: str, value: Any) -> None:
    match name:
        case "disabled" | "modal":
            if value:
                getattr(converted, f"set_{name}")()
        case "toggled":
            converted.set_toggled(accesskit.Toggled.TRUE if value else accesskit.Toggled.FALSE)
        case "live":
            converted.set_live(accesskit.Live.POLITE)
        case "origin":
            converted.set_transform(accesskit.Affine([1, 0, 0, 1, *value]))
        case "caret":
            place = accesskit.TextPosition(node.children[0].id, value)
            converted.set_text_selection(accesskit.TextSelection(place, place))
        case _:
            getattr(converted, f"set_{name}")(_encodable(value) if isinstance(value, str) else value)


def _encodable(text: str) -> str:
    """A file's name may hold bytes that are no text, and a NUL would have the bus drop the connection."""
    return text.encode(errors="replace").decode().replace("\0", "?")


def _corners(rect: pygame.Rect) -> Any:
    return accesskit.Rect(rect.left, rect.top, rect.right, rect.bottom)
