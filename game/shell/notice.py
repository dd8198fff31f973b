"""Word of trouble, such as a full disk. It stays above the messages that come and go."""

from ..core.text import sentences, tr
from ..storage.database import Database

READING_TIME_MS = 12_000


class Notice:
    def __init__(self) -> None:
        self._lines: list[str] = []  # the newest first, since the end may be scrolled out of sight
        self._seen_at: int | None = None
        self._trouble = ""

    @property
    def text(self) -> str:
        return sentences(*self._lines)

    @property
    def alert(self) -> str:
        """For the menu bar, as long as the trouble lasts."""
        return tr("Not saved") if self._trouble else ""

    def add(self, line: str) -> None:
        self._seen_at = None
        self._lines = [line, *(older for older in self._lines if older != line)]

    def follow(self, database: Database) -> list[str]:
        """Take in its state and its news, and return the news."""
        news = database.take_notices()
        for line in news:
            self.add(line)
        self.follow_trouble(database.trouble)
        return news

    def follow_trouble(self, trouble: str) -> None:
        """Say why nothing can be saved each time that it begins, and no longer once it has ended."""
        if trouble != self._trouble:
            self._lines = [line for line in self._lines if line != self._trouble]
            self._trouble = trouble
            self.repeat_trouble()

    def repeat_trouble(self) -> None:
        if self._trouble:
            self.add(self._trouble)

    def note_player(self, now: int) -> None:
        """It goes only once the player has been present for long enough to read it."""
        if self._seen_at is None:
            self._seen_at = now
        elif now - self._seen_at >= READING_TIME_MS:
            self._lines.clear()
