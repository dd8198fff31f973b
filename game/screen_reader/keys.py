"""The keys that only a screen reader has, and what to say of any other key that changed nothing."""

from ..play.screen import PlayScreen
from ..shell.board_screen import BoardScreen
from ..shell.screen import Screen
from ..ui.command import plain
from ..ui.system.input import ARROWS
from ..ui.widgets.menus import MenuBar
from . import wording
from .news import spoken
from .node import Node
from .tree import static_text

NEIGHBORS_KEY, STATUS_KEY = "I", "Shift+I"


def answer(key: str, screen: Screen, root: Node) -> str:
    if key == STATUS_KEY:
        return _status(screen, root)
    if key != NEIGHBORS_KEY or not isinstance(screen, BoardScreen):
        return ""
    if screen.hidden:
        return wording.PAUSED
    square, tiles = screen.input.cursor, screen.picture().tiles
    unnamed = screen.input.focusable and not screen.shows_cursor
    return wording.with_stops(
        [wording.square_name(square, tiles.item(square)) if unnamed else "", wording.neighbors(tiles, square)]
    )


def move_on_watched_board(key: str, screen: Screen) -> bool:
    """There the plain arrows are the player's controls. Return whether the key was one for this."""
    step = ARROWS.get(key.removeprefix("Ctrl+")) if key.startswith("Ctrl+") else None
    if not step or not isinstance(screen, BoardScreen) or screen.input.focusable:
        return False
    (row, column), (rows, columns) = screen.input.cursor, screen.shape
    screen.input.cursor = max(0, min(row + step[0], rows - 1)), max(0, min(column + step[1], columns - 1))
    screen.camera.reveal([screen.input.cursor])
    screen.form.focus = screen.input
    return True


def silent_result(key: str, screen: Screen, focus: Node, menu_bar: MenuBar) -> str:
    if focus.square and isinstance(screen, PlayScreen) and key in ("Enter", "Space", "F"):
        return wording.no_effect(screen.board.tiles, focus.square, flags=key == "F")
    command = menu_bar.command_of_key(key)
    if not command or not command.enabled() or key == "Escape" or (key in ARROWS and not focus.square):
        return ""
    label = plain(command.label)
    return wording.SWITCHED[bool(command.checked())].fill(command=label) if command.checked else label


def _status(screen: Screen, root: Node) -> str:
    parts = [node for node in root.children if "live" not in node.properties]
    if not isinstance(screen, BoardScreen):
        return static_text(parts)
    area = screen.messages
    texts = static_text([node for node in parts if node.widget is not area])
    choices = [
        wording.titled(node.name, node.current.name)
        for node in parts
        if node.role == "RADIO_GROUP" and node.current
    ]
    message = spoken(area.message if area.message.words else area.caption, screen)
    return wording.with_stops([texts, *choices, area.notice, *message])
