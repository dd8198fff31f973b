"""The error for bad input, as opposed to a bug."""


class GameError(Exception):
    """A file or request that cannot be served. Its text is one line for the player, naming the cause."""


def reason(error: Exception) -> str:
    """An error's cause as the end of a sentence, without its number and path."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]
