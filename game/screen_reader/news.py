"""What has happened that a move of the focus does not tell. It is found by looking, as a player would."""

import weakref
from collections.abc import Iterable

from ..core.position import Tile, Tiles
from ..core.text import listed, translated
from ..play.screen import PlayScreen
from ..shell.board_screen import BoardScreen
from ..shell.screen import Screen
from ..ui.widgets.dialog import Dialog
from ..ui.widgets.message import Message
from ..ui.widgets.table import Table
from ..ui.widgets.text_field import TextField
from . import wording


class News:
    def __init__(self) -> None:
        self._screen: weakref.ref[Screen] | None = None  # weak, so that one which closes is freed
        self._board = 0  # which of the screen's
        self._tiles: Tiles | None = None
        self._message = Message()
        self._texts: dict[str, list[str]] = {}  # by subject, as they were at the last look

    def since_last_look(self, screen: Screen, dialog: Dialog | None) -> str:
        news = []
        if not self._screen or self._screen() is not screen:
            news.append(wording.KEYS if not self._screen and isinstance(screen, PlayScreen) else screen.name)
            self._screen, self._tiles, self._message = weakref.ref(screen), None, Message()
            self._texts = {"notice": self._texts.get("notice", [])}
        if isinstance(screen, BoardScreen):
            labels = (
                each.name for each in screen.form.root.leaves() if each.role == "label" and each.visible
            )
            news += [self._of_board(screen), *self._new("labels", labels), *self._of_messages(screen)]
            # Its cursor is part of it, or the arrow keys would meet with silence.
            paused = self._new(
                "paused", [str(screen.input.cursor)] if screen.paused and not screen.cover else []
            )
            news += self._new("cover", [screen.cover])
            news += [wording.PAUSED] * bool(paused)
        elif not screen.busy:
            news += self._new("status", (each.name for each in screen.walk() if each.role == "status"))
        return wording.with_stops([*news, *self._of_dialog(dialog)])

    def _of_board(self, screen: BoardScreen) -> str:
        tiles, before, replaced = screen.board.tiles, self._tiles, self._board != screen.boards_shown
        if screen.plays_by_itself and before is not None and not replaced:
            return ""  # it is faster than speech, and is summed up when it stops
        self._tiles, self._board = tiles.copy(), screen.boards_shown
        if before is None:
            return ""
        if replaced and (isinstance(screen, PlayScreen) or not _goes_on_from(before, tiles)):
            return wording.new_board(screen.board.rules)
        if screen.edits_squares:
            return wording.edit(before, tiles)
        cursor = screen.input.cursor if screen.shows_cursor else None
        return wording.change(before, tiles, cursor, screen.counter())

    def _of_messages(self, screen: BoardScreen) -> list[str]:
        """A message is said whenever it is given. Of the caption, which stands for long, only what is new."""
        area, last = screen.messages, self._message
        message = self._message = area.message
        news = self._new("notice", [area.notice])
        if message.words:
            repeats = message is last or (screen.plays_by_itself and message.words == last.words)
            return news + (_added(message, last, screen) or spoken(message, screen)) * (not repeats)
        if screen.plays_by_itself and "caption" in self._texts:
            return news
        return news + self._new("caption", spoken(area.caption, screen))

    def _of_dialog(self, dialog: Dialog | None) -> list[str]:
        """Its complaint, and the row that typing or an arrow chooses while a field keeps the focus."""
        rows = []
        if dialog and isinstance(dialog.form.focus, TextField):
            tables = (each for each in dialog.walk() if isinstance(each, Table))
            rows = [each.cells(each.selected)[0] if each.count else wording.NOTHING_LISTED for each in tables]
        had_rows = bool(self._texts.get("rows"))
        return self._new("rows", rows) * had_rows + self._new(
            "complaint", [dialog.complaint.name] if dialog else []
        )

    def _new(self, subject: str, texts: Iterable[str]) -> list[str]:
        before, self._texts[subject] = self._texts.get(subject, []), list(texts)
        return [text for text in self._texts[subject] if text not in before]


def _goes_on_from(before: Tiles, after: Tiles) -> bool:
    """The course makes a new board of the same position for each page."""
    return before.shape == after.shape and bool(((before == after) | (before == Tile.COVERED.value)).all())


def _added(message: Message, last: Message, screen: BoardScreen) -> list[str]:
    """What a card has gained, such as a verdict that had to be worked out."""
    text, before = translated(message.text), translated(last.text)
    if not message.headline or message.headline is not last.headline or not text.startswith(before):
        return []
    heard = spoken(last, screen)
    parts = spoken(message._replace(text=text.removeprefix(before), headline=None), screen)
    return [part for part in parts if part and part not in heard]


def spoken(message: Message, screen: BoardScreen) -> list[str]:
    """Its lines, and then its marks and links in words."""
    marks = "" if screen.hidden else wording.marked_squares(message.highlights, screen.picture().tiles)
    links = wording.LINKS.fill(links=listed(link.text for link in message.links)) if message.links else ""
    return [*map(str.strip, translated(message.words).splitlines()), marks, links]
