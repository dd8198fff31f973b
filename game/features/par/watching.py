"""Watch Par: the route as a replay, played by an even hand."""

import math
from functools import partial

from ...core.grid import Mask
from ...core.moves import Action, Move
from ...core.playback import Playback
from ...core.progress import Report
from ...core.record import Entry, Origin, Record
from ...core.text import tr, tr_in
from ...core.track import Pointer
from ...par.search import find_route
from ...shell.background import in_background
from ...shell.shell import Shell
from ..replay.screen import ReplayScreen
from .routes import kept_route

PLAYER = tr_in("the name of the player in Watch Par", "Par")
TRIP_MS, PRESS_MS, FRAME_MS = 280, 120, 20  # the first is to the next square; Fitts's law gives the others
_BUTTONS = {
    Action.REVEAL: (Pointer.LEFT_DOWN, Pointer.LEFT_UP),
    Action.CHORD: (Pointer.MIDDLE_DOWN, Pointer.MIDDLE_UP),
    Action.FLAG: (Pointer.RIGHT_DOWN, Pointer.RIGHT_UP),
}


def watch(shell: Shell) -> None:
    def show(playback: Playback) -> None:
        shell.screens.show(ReplayScreen(shell, playback), returns=record.player != PLAYER)

    viewer = shell.screens.current
    assert isinstance(viewer, ReplayScreen)
    record = viewer.playback.record
    assert record.layout is not None
    route = kept_route(shell.services, record.layout)
    work = partial(_playback, record.layout, route)
    in_background(shell, tr("Finding Par"), work, show, may_be_short=bool(route))


def _playback(layout: Mask, route: list[Move] | None, report: Report) -> Playback:
    return Playback(record_of(layout, route or find_route(layout, report)), report)


def record_of(layout: Mask, route: list[Move]) -> Record:
    record = Record(Record.of_layout(layout).rules, Origin.REPLAY, layout, player=PLAYER)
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
