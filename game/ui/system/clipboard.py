"""The system's clipboard."""

import pygame

from ...core.errors import GameError
from ...core.text import tr


def copy_text(text: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except (pygame.error, ValueError) as error:
        raise GameError(tr("Cannot copy: {cause}.", cause=str(error))) from error


def clipboard_driver() -> str:
    """Whose clipboard it is, for asking for a picture away from the window's thread."""
    return pygame.display.get_driver()


def pasted_text() -> str:
    """Empty if the clipboard holds no text."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
