"""Sound. An open mixer costs CPU even in silence, so it is opened when sound is first wanted."""

import pygame

from ..assets import SOUNDS
from .sdl import libraries_silenced

NAMES = ("tick", "reveal", "flag", "win", "lose")


class Audio:
    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def open(self) -> bool:
        """Return whether there is a device to play on."""
        if not self._sounds:
            try:
                with libraries_silenced():
                    pygame.mixer.init(44100, buffer=512)
                self._sounds = {name: pygame.mixer.Sound(SOUNDS / f"{name}.wav") for name in NAMES}
            except (pygame.error, NotImplementedError):
                return False
        return True

    def play(self, name: str, volume: int) -> None:
        if sound := self._sounds.get(name):
            sound.set_volume(volume / 100)
            sound.play()
