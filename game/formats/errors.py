"""What can go wrong with a file's content. The text names the cause; the caller adds the file's name."""

from ..core.errors import GameError
from ..core.text import tr


class BadFileError(GameError):
    """The bytes are not what their format says, or are in a version that is not read."""


class OverLimitError(BadFileError):
    """The file is in its format, and holds more than is read."""


class PositionNotBoardError(BadFileError):
    """The text shows what a player sees, where the mines themselves are wanted."""


class CannotExportError(GameError):
    """The format has no way to hold this game."""


def fault_in_line(number: int, cause: str) -> BadFileError:
    return BadFileError(tr("line {number}: {cause}", number=number, cause=cause))
