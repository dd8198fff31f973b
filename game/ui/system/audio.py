"""Sound. An open mixer costs CPU even in silence, so it is opened when sound is first wanted."""

import pygame

from ...core.board import Change, Effect
from ..assets import SOUNDS
from .sdl import libraries_silenced

NUMBERS = ["reveal", *(f"number-{number}" for number in range(1, 9))]
NAMES = ("tick", "flag", "win", "lose", "sweep", "chain", "record", *NUMBERS)
# What just the XP game plays in their place.
PLAIN = {"chain": "lose", "record": "win"} | dict.fromkeys(["sweep", *NUMBERS], "reveal")
LARGE_OPENING = 10  # squares


def sound_of(change: Change) -> str:
    """One for a move, however many squares it opens."""
    if change.effect is Effect.OPENED:
        return "sweep" if change.after.size >= LARGE_OPENING else NUMBERS[change.after.max()]
    return {Effect.WON: "win", Effect.LOST: "chain"}.get(change.effect, "flag")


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
