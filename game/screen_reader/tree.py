"""The widgets in front as a tree of nodes. Whatever only arranges other widgets is left out."""

from collections.abc import Iterator, Sequence

import pygame

from ..core.text import joined, listed, translated
from ..shell.board_screen import BoardScreen
from ..shell.figures_panel import FiguresPanel
from ..shell.screen import Screen
from ..ui.command import Menu, plain
from ..ui.languages import TITLE
from ..ui.widgets.controls import CheckBox, Pressable, ProgressBar, Slider
from ..ui.widgets.dialog import Dialog
from ..ui.widgets.drop_down import DropDown
from ..ui.widgets.menus import MenuBar
from ..ui.widgets.message_layout import LinkTile
from ..ui.widgets.page import Page, text_blocks
from ..ui.widgets.popup import MenuItem
from ..ui.widgets.table import Headings, Table
from ..ui.widgets.text_field import TextField
from ..ui.widgets.widget import Role, Widget
from . import wording
from .board_nodes import board_node, reading_nodes
from .node import TEXT_ROLES, Node

ROLES: dict[Role, str] = {
    "button": "BUTTON",
    "check box": "CHECK_BOX",
    "choice": "RADIO_GROUP",
    "column heading": "BUTTON",
    "dialog": "DIALOG",
    "document": "GROUP",  # as a document, a reader would keep the arrow keys for itself
    "drop-down": "COMBO_BOX",
    "group": "GROUP",
    "heading": "HEADING",
    "image": "IMAGE",
    "label": "PARAGRAPH",  # of true labels, Orca would pick some to read in place of a dialog's description
    "link": "LINK",
    "list": "LIST_BOX",
    "menu": "MENU",
    "menu bar": "MENU_BAR",
    "menu item": "MENU_ITEM",
    "option": "LIST_BOX_OPTION",
    "progress bar": "PROGRESS_INDICATOR",
    "row": "GROUP",
    "slider": "SLIDER",
    "status": "STATUS",
    "tab": "TAB",
    "tab list": "TAB_LIST",
    "tab panel": "TAB_PANEL",
    "table": "LIST_BOX",  # AccessKit passes on no rows or columns, so a row is one text
    "text field": "TEXT_INPUT",
}
_CLICKED_ROLES: tuple[Role, ...] = ("column heading", "link", "menu item", "option", "tab")


def build_tree(front: Screen | Dialog, menu_bar: MenuBar, window: pygame.Rect) -> tuple[Node, Node]:
    """The root, and the node that has the focus. Behind a dialog nothing works, so nothing is there."""
    if isinstance(front, Dialog):
        children = _nodes(front)
    elif isinstance(front, BoardScreen):
        children = [*_nodes(menu_bar), *_screen_nodes(front, menu_bar)]
    else:
        children = [node for widget in (menu_bar, *front.children) for node in _nodes(widget)]
    root = Node("WINDOW", TITLE, window, children=children)
    focused = (menu_bar.popup if not isinstance(front, Dialog) else None) or front.form.focus
    # The widget with the focus may have been hidden since.
    first = next((node for node in root.walk() if node.focusable), children[0])
    focus = next((node for node in root.walk() if focused and node.widget is focused), first)
    while focus.current:
        focus = focus.current
    focus.focusable = True
    for node in root.walk():  # Orca would follow a new selection away from the focus
        if node is not focus and node.properties.get("selected"):
            node.properties["selected"] = False
    return root, focus


def static_text(nodes: Sequence[Node]) -> str:
    """All that the focus never comes to. A label that only names a control is spoken with that."""
    every = [*_outside_controls(nodes)]
    controls = {node.name for node in every if node.role not in TEXT_ROLES}
    texts = (node.name for node in every if node.role in TEXT_ROLES)
    return wording.with_stops(text for text in texts if text.rstrip(":：") not in controls)


def _outside_controls(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        if not node.focusable:
            yield from _outside_controls(node.children)


def _screen_nodes(screen: BoardScreen, menu_bar: MenuBar) -> list[Node]:
    nodes = reading_nodes(screen)
    for child in screen.children:
        nodes += [board_node(screen)] if child is screen.input else _nodes(child)
    face = next(node for node in nodes if node.widget is screen.face_button)
    if command := menu_bar.command_of_id(screen.face_command):
        face.rename(wording.FACE.fill(command=plain(command.label)))
    return nodes


def _nodes(widget: Widget) -> list[Node]:
    """Its node, or those of its children in its place."""
    if not widget.visible:
        return []
    children = [node for child in widget.children for node in _nodes(child)]
    if not widget.name and widget.role in ("group", "label", "status"):
        return children
    node = Node(
        ROLES[widget.role],
        " ".join(translated(widget.name).split()),
        widget.rect,
        {},
        children,
        widget=widget,
    )
    node.current = next((child for child in children if child.widget is widget.current), None)
    node.properties["disabled"] = not widget.enabled
    node.focusable = widget.focusable and widget.enabled
    node.clickable = widget.enabled and (isinstance(widget, Pressable) or widget.role in _CLICKED_ROLES)
    _describe(widget, node)
    return [node]


def _describe(widget: Widget, node: Node) -> None:
    """Add what this kind of widget shows besides its name."""
    properties = node.properties
    match widget:
        case CheckBox():
            properties["toggled"] = widget.checked
        case DropDown():
            node.rename(wording.titled(widget.name, widget.text))
            properties["expanded"] = bool(widget.children)
        case LinkTile():
            node.rename(wording.titled(widget.name, widget.link.note))
        case MenuItem():
            _describe_menu_item(widget, node)
        case TextField():
            # The caret is told as a place in a run of text, whose characters are measured in UTF-8.
            lengths = [len(character.encode(errors="replace")) for character in widget.text]
            node.children = [Node("TEXT_RUN", widget.text, widget.rect, {"character_lengths": lengths})]
            properties["caret"] = widget.caret  # a selection would make Orca 43 say nothing of the field
        case Slider():
            _set_percent(node, widget.value / max(widget.highest, 1))
        case ProgressBar():
            _set_percent(node, min(widget.done, 1))
        case Headings() if widget.sorted_by:
            field, descending = widget.sorted_by
            node.children[field].rename(wording.SORTED[descending].fill(heading=node.children[field].name))
        case Table():
            _add_rows(widget, node)
        case FiguresPanel():
            node.role = "GROUP"
            lines = (
                wording.titled(name, value) for name, value in widget.figures.items() if value.strip("–- ")
            )
            node.children = [Node("PARAGRAPH", line, widget.rect) for line in lines]
        case Page():
            node.children = [Node("PARAGRAPH", text, widget.rect) for text in _paragraphs(widget.text)]
            properties["description"] = static_text(node.children)
        case Dialog():
            properties |= {"modal": True, "description": static_text(node.children)}
        case _ if widget.role in ("choice", "list", "tab list"):
            for option in node.children:
                option.role = "RADIO_BUTTON" if widget.role == "choice" else option.role
                option.properties["toggled" if widget.role == "choice" else "selected"] = (
                    option is node.current
                )


def _describe_menu_item(item: MenuItem, node: Node) -> None:
    if isinstance(item.entry, Menu):
        node.rename(wording.SUBMENU.fill(item=node.name))  # AT-SPI is not told that an item has one
    elif item.entry.checked:
        node.role, node.properties["toggled"] = "MENU_ITEM_CHECK_BOX", item.checked
    if item.shortcut:
        node.rename(listed([node.name, item.shortcut]))


def _set_percent(node: Node, share: float) -> None:
    node.properties |= {"min_numeric_value": 0, "max_numeric_value": 100, "numeric_value": round(100 * share)}


def _add_rows(table: Table, node: Node) -> None:
    """Those in view, and the selected one wherever it is. A table that cannot be worked is plain text."""
    if not table.enabled:
        node.role, node.properties = "GROUP", {}
        node.children = [
            Node("PARAGRAPH", _row_text(table, i), table.row_rect(i)) for i in table.rows_in_view
        ]
    elif not table.count:
        node.properties["description"] = translated(table.empty_text)
    else:
        node.properties["size_of_set"] = table.count
        for index in sorted({*table.rows_in_view, table.selected}):
            row = Node("LIST_BOX_OPTION", _row_text(table, index), table.row_rect(index))
            row.properties = {"selected": index == table.selected, "position_in_set": index}
            row.clickable = index in table.rows_in_view
            node.children.append(row)
            node.current = row if index == table.selected else node.current


def _row_text(table: Table, index: int) -> str:
    titled = zip(table.headings.children, table.cells(index), strict=True)
    marked = [wording.MARKED_ROW] if table.marked is not None and table.marked[index] else []
    return listed(marked + [joined(" ", [heading.name, cell]) for heading, cell in titled if cell])


def _paragraphs(text: str) -> Iterator[str]:
    for kind, lines in text_blocks(translated(text)):
        yield from (
            [wording.drawn_rows(lines)] if kind == "board" else (line.replace(" | ", ": ") for line in lines)
        )
