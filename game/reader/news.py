"""What has happened that a move of the focus does not tell. It is found by looking, as a player would."""

from ..core.position import Tile, Tiles
from ..screens.any_screen import AnyScreen
from ..screens.base import Screen
from ..screens.play.screen import PlayScreen
from ..ui.widgets.dialog import Dialog
from ..ui.widgets.message_area import Message
from . import wording


class News:
    def __init__(self) -> None:
        self._board = "", 0  # the screen's name, and which of its boards
        self._tiles: Tiles | None = None
        self._message = Message()
        self._texts: dict[str, str] = {}

    def since_last_look(self, screen: AnyScreen, dialog: Dialog | None) -> str:
        first = not self._texts
        name = self._if_new("screen", screen.name)
        news = [wording.KEYS if first and isinstance(screen, PlayScreen) else name]
        if isinstance(screen, Screen):
            news += [self._of_board(screen), self._of_messages(screen, again=bool(name))]
        elif not screen.busy:
            status = " ".join(each.name for each in screen.walk() if each.role == "status")
            news.append(self._if_new("status", status) or status * bool(name))
        news.append(self._if_new("complaint", dialog.complaint.name if dialog else ""))
        return wording.sentences(news)

    def _of_board(self, screen: Screen) -> str:
        tiles, before, last = screen.board.tiles, self._tiles, self._board
        self._board = screen.name, screen.boards_shown
        if before is None or last[0] != screen.name:
            self._tiles = tiles.copy()
            return ""
        if last != self._board and (isinstance(screen, PlayScreen) or not _goes_on_from(before, tiles)):
            self._tiles = tiles.copy()
            return wording.new_board(screen.board.rules)
        if screen.moving:  # a replay or the coach plays faster than anyone speaks, so it is summed up after
            return ""
        self._tiles = tiles.copy()
        cursor = screen.input.cursor if screen.shows_cursor else None
        paused = self._if_new("paused", wording.PAUSED * screen.paused)
        return paused or wording.change(before, tiles, cursor, screen.counter())

    def _of_messages(self, screen: Screen, again: bool) -> str:
        area, last = screen.messages, self._message
        message = self._message = area.message
        news = [self._if_new("notice", area.notice)]
        if message.text and message is not last and not (screen.moving and message.text == last.text):
            news.append(spoken(message, screen))
        elif not message.text and (again or not screen.moving):
            caption = spoken(area.caption, screen)
            news.append(self._if_new("caption", caption) or caption * again)
        return wording.sentences(news)

    def _if_new(self, subject: str, text: str) -> str:
        before, self._texts[subject] = self._texts.get(subject), text
        return "" if text == before else text


def _goes_on_from(before: Tiles, after: Tiles) -> bool:
    """The course makes a new board of the same position for each page."""
    return before.shape == after.shape and bool(((before == after) | (before == Tile.COVERED.value)).all())


def spoken(message: Message, screen: Screen) -> str:
    """With its marks and links in words."""
    marks = "" if screen.hidden else wording.marked_squares(message.highlights, screen.picture().tiles)
    links = f"Links: {', '.join(link.text for link in message.links)}." * bool(message.links)
    return wording.sentences([*message.text.splitlines(), marks, links])
