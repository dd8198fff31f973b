"""The error for bad input, as opposed to a bug."""

from collections.abc import Iterator
from contextlib import contextmanager


class GameError(Exception):
    """A file or request that cannot be served. Its text is one line for the player, naming the cause."""


def reason(error: Exception) -> str:
    """An error's cause as the end of a sentence, without its number and path."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]


@contextmanager
def blaming(name: str, ending: str = "") -> Iterator[None]:
    """Put a name, such as a file's, in front of whatever goes wrong."""
    try:
        yield
    except GameError as error:
        raise GameError(f"{name}: {error}{ending}") from error
