"""The system's clipboard, for text."""

import pygame

from ...core.errors import GameError


def copy_text(text: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except (pygame.error, ValueError) as error:
        raise GameError(f"Cannot copy: {error}.") from error


def pasted_text() -> str:
    """Empty if the clipboard holds no text."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
