"""The pygame parts that own no game. Importing any of them first checks that it is the right pygame."""

import pygame

from ..core.errors import GameError

OLDEST_PYGAME = (2, 5, 2)

if not getattr(pygame, "IS_CE", False):
    _CURE = "python -m pip uninstall -y pygame && python -m pip install --force-reinstall pygame-ce"
    raise GameError(f"this needs pygame-ce, but plain pygame is installed; run: {_CURE}")
if tuple(pygame.version.vernum) < OLDEST_PYGAME:
    raise GameError(f"pygame-ce {pygame.version.ver} is too old; run: python -m pip install -U pygame-ce")
