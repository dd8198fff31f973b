"""What can go wrong with a file's content. The text names the cause; the caller adds the file's name."""

from ..core.errors import GameError


class BadFileError(GameError):
    """The bytes are not what their format says, or are in a version that is not read."""


class OverLimitError(BadFileError):
    """The file is in its format, and holds more than is read."""


class CannotExportError(GameError):
    """The format has no way to hold this game."""
