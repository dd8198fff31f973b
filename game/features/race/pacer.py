"""What goes along with a race while it is played: the countdown, and the bar's figures."""

from collections.abc import Callable

import pygame

from ...core.clock import Hold
from ...core.pace import share_at, time_at
from ...core.record import Rival
from ...core.session import Session
from ...play.occasion import Companion
from ...ui.widgets.message import Say
from .bar import RaceBar, Standing
from .wording import READY, about, gap

COUNTDOWN_MS = 3000
TICK_MS = 100  # the bar follows the clock and not the moves, so a click's frame need not draw it


class Pacer(Companion):
    """A race begins paused, which hides its board. The countdown lifts that pause, as a click would."""

    def __init__(self, session: Session, rival: Rival, say: Say, play_sound: Callable[[str], None]) -> None:
        self.bar = RaceBar(rival)
        self.bars, self._bar_changed = [self.bar], False
        self._session, self._rival, self._say, self._play_sound = session, rival, say, play_sound
        self._to_open = session.timeline.changes.change(1).counts_after.safe_left
        self._counting = session.awaits_countdown
        self._go_at: int | None = None
        self._shown: object = None

    def update(self, now: int) -> bool:
        session, cover = self._session, self.cover
        if self._counting:
            self._count_down(now)
        if self.cover != cover:
            self._play_sound("tick")
        time_ms = session.clock.read(now)
        if self._shown == (moment := (time_ms // TICK_MS, session.board.over)):
            return self.cover != cover
        self._shown, self._bar_changed = moment, True
        share = 1 - session.board.counts.safe_left / max(self._to_open, 1)
        behind = gap(time_ms - float(time_at(self._rival, share)))
        self.bar.show(Standing(share, float(share_at(self._rival, time_ms)) * bool(time_ms), behind))
        return True

    def idle_ms(self, now: int) -> int | None:
        clock = self._session.clock
        if self._counting and clock.holds == {Hold.PLAYER}:
            return 0 if self._go_at is None else (self._go_at - now - 1) % 1000 + 1
        return TICK_MS - clock.read(now) % TICK_MS if clock.running else None

    def draw_changes(self, surface: pygame.Surface) -> list[pygame.Rect]:
        changed, self._bar_changed = self._bar_changed, False
        if changed:
            self.bar.draw(surface, False)
        return [self.bar.rect] * changed

    def _count_down(self, now: int) -> None:
        clock = self._session.clock
        if clock.holds - {Hold.PLAYER}:  # it begins anew once the player can see it
            self._go_at = None
            return
        if self._go_at is None:
            self._go_at = now + COUNTDOWN_MS
            self._say(about(self._rival, READY))
        self.cover = str(-((now - self._go_at) // 1000))
        if now >= self._go_at or clock.running:
            clock.hold(Hold.PLAYER, False, now)
            self._counting, self.cover = False, ""
            self._say("Go!")


def pacer(session: Session, say: Say, play_sound: Callable[[str], None]) -> Pacer | None:
    return Pacer(session, rival, say, play_sound) if (rival := session.record.rival) else None
