"""The game clock. It is told the real time and adds up the stretches in which nothing holds it."""

from enum import Enum, auto


class Hold(Enum):
    """Why the clock stands still. Each reason is lifted by itself, so none can cancel another."""

    NOT_STARTED = auto()
    OVER = auto()
    PLAYER = auto()
    MINIMIZED = auto()
    ELSEWHERE = auto()  # a dialog or another screen is in front


class Clock:
    def __init__(self, elapsed_ms: int, holds: set[Hold]) -> None:
        """It must start with a hold, since it has not yet been told the time."""
        self.holds = holds
        self._banked_ms = elapsed_ms
        self._since = 0

    @property
    def running(self) -> bool:
        return not self.holds

    def read(self, now: int) -> int:
        return self._banked_ms + (now - self._since if self.running else 0)

    def hold(self, reason: Hold, held: bool, now: int) -> None:
        self._banked_ms, self._since = self.read(now), now
        if held:
            self.holds.add(reason)
        else:
            self.holds.discard(reason)
