"""The error for bad input, as opposed to a bug."""

from collections.abc import Iterator
from contextlib import contextmanager

from .text import Text, tr

# The system and SQLite give their causes in English. These are the ones that a player is likely to meet.
_SYSTEMS_OWN = (
    tr("permission denied"),
    tr("operation not permitted"),
    tr("no such file or directory"),
    tr("is a directory"),
    tr("not a directory"),
    tr("file name too long"),
    tr("no space left on device"),
    tr("disk quota exceeded"),
    tr("read-only file system"),
    tr("input/output error"),
    tr("database is locked"),
    tr("database or disk is full"),
    tr("disk I/O error"),
    tr("unable to open database file"),
    tr("attempt to write a readonly database"),
    tr("database disk image is malformed"),
)


class GameError(Exception):
    """A file or request that cannot be served. Its text is one line for the player, naming the cause."""


def reason(error: Exception) -> str:
    """An error's cause, to follow a colon, without its number and path."""
    text = getattr(error, "strerror", None) or str(error)
    if isinstance(text, Text):
        return text
    text = text[:1].lower() + text[1:]
    return next((known for known in _SYSTEMS_OWN if known == text), text)


@contextmanager
def blaming(name: str, as_sentence: bool = False) -> Iterator[None]:
    """Put a name, such as a file's, in front of whatever goes wrong."""
    try:
        yield
    except GameError as error:
        # Translators: a file's name or a heading, and what is wrong with it.
        line = tr("{name}: {cause}.") if as_sentence else tr("{name}: {cause}")
        raise GameError(line.fill(name=name, cause=str(error))) from error
