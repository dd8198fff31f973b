"""Watch Par: the route as a replay, played by an even hand. Its times are made up, so none is shown."""

import math
from functools import partial

from ...core.errors import GameError
from ...core.grid import Mask
from ...core.moves import Action, Move
from ...core.playback import Playback
from ...core.progress import Report
from ...core.record import Entry, Origin, Record
from ...core.text import tr
from ...core.track import Pointer
from ...jobs.jobs import raise_failure
from ...par.search import MOST_SQUARES
from ...shell.background import in_background
from ...shell.dialogs.common import ProgressDialog
from ...shell.shell import Shell
from ...ui.command import Command, Menu
from ...ui.widgets.message import Message
from ..replay.screen import PLAY_FROM_HERE, ReplayScreen
from .routes import is_searchable, search_for

TRIP_MS, PRESS_MS, FRAME_MS = 280, 120, 20  # the first is to the next square; Fitts's law gives the others
_BUTTONS = {
    Action.REVEAL: (Pointer.LEFT_DOWN, Pointer.LEFT_UP),
    Action.CHORD: (Pointer.MIDDLE_DOWN, Pointer.MIDDLE_UP),
    Action.FLAG: (Pointer.RIGHT_DOWN, Pointer.RIGHT_UP),
}


class ParScreen(ReplayScreen):
    """Nobody played it, so there is nothing to judge, time, race or save."""

    def menu(self) -> Menu:
        return Menu(tr("&Replay"), *self.playing_commands(), self.branch_command())

    def views(self) -> list[Command]:
        return []

    def panel(self) -> None:
        return None

    def seconds(self) -> int:
        return 0

    def caption(self) -> Message:
        par = len(self.playback.record.entries)
        return Message(
            tr("Par: click {made:,} of {par:,}.", made=self.playback.made, par=par), [PLAY_FROM_HERE]
        )


def watch(shell: Shell) -> None:
    def prepare(route: list[Move]) -> None:
        in_background(shell, title, partial(_playback, search.layout, route), show, may_be_short=True)

    def show(playback: Playback) -> None:
        shell.screens.show(ParScreen(shell, playback), returns=True)

    viewer, title = shell.screens.current, tr("Finding Par")
    assert isinstance(viewer, ReplayScreen)
    if not is_searchable(viewer.playback.record):
        raise GameError(tr("Par is found only on boards of up to {most:,} squares.", most=MOST_SQUARES))
    search = search_for(shell.services, viewer.playback.record)
    search.when_found(prepare, raise_failure)
    if not search.route:
        shell.open(ProgressDialog(title, search.job))


def _playback(layout: Mask, route: list[Move], report: Report) -> Playback:
    return Playback(record_of(layout, route), report)


def record_of(layout: Mask, route: list[Move]) -> Record:
    record = Record(Record.of_layout(layout).rules, Origin.REPLAY, layout)
    track, now, hand = record.track, -PRESS_MS, None  # the clock starts as the first click is let go

    def point(after_ms: int, kind: Pointer, place: complex) -> None:
        x, y = (round((each + 0.5) * track.resolution) for each in (place.real, place.imag))
        track.append(max(now + after_ms, 0), kind, x, y)

    for move in route:
        assert move.square
        goal = complex(move.square[1], move.square[0])
        hand = goal if hand is None else hand
        trip_ms = round(TRIP_MS * math.log2(1 + abs(goal - hand)))
        for ms in range(FRAME_MS, trip_ms, FRAME_MS):
            point(ms, Pointer.MOVE, hand + (goal - hand) * (1 - math.cos(math.pi * ms / trip_ms)) / 2)
        for after_ms, kind in zip((trip_ms, trip_ms + PRESS_MS), _BUTTONS[move.action], strict=True):
            point(after_ms, kind, goal)
            if kind in (Pointer.LEFT_UP, Pointer.MIDDLE_UP, Pointer.RIGHT_DOWN):
                record.entries.append(Entry(now + after_ms, move, len(track)))
        now, hand = now + trip_ms + PRESS_MS, goal
    record.time_ms = record.entries[-1].time_ms
    return record
