"""A record as it stood at any moment.

The record is played through once, keeping each entry's change. A seek then only makes or takes back the
changes between two moments, so it costs by the distance and not by the game.
"""

from bisect import bisect_left, bisect_right

import numpy as np

from .gestures import Gestures
from .measures import Performance, Terrain, count_clicks
from .moves import OPENING_ACTIONS, Move
from .record import Record
from .timeline import Timeline
from .track import Pointer

TRAIL_MS, LONGEST_TRAIL = 1000, 300
RECENT_BUTTON_EVENTS = 32  # enough to know what is held, since every release clears the machine's state


class Playback:
    def __init__(self, record: Record) -> None:
        assert record.layout is not None
        self.record = record
        timeline = Timeline(record)
        self._changes = [timeline.apply(entry.move) for entry in record.entries]
        self.board = timeline.board
        self.outcome = self.board.outcome
        self.made = len(self._changes)  # how many entries are on the board
        self._times = [entry.time_ms for entry in record.entries]
        self._effective = [index for index, change in enumerate(self._changes) if change.cells.size]
        self.openings = [
            index for index in self._effective if record.entries[index].move.action in OPENING_ACTIONS
        ]
        self._track = record.track.table()
        self._track_times = self._track[:, 0].astype(np.int64)
        self._button_events = np.flatnonzero(self._track[:, 1] != Pointer.MOVE.value)
        self._terrain = Terrain(record.layout)
        self._counted = (-1, 0, 0)  # solved 3BV and clicks, and the `made` that they were counted for
        self.rewind()

    @property
    def at_end(self) -> bool:
        return self.made == len(self._changes) and self.time_ms >= self.record.time_ms

    def rewind(self) -> None:
        self._go(0, 0, 0)

    def seek(self, time_ms: int) -> None:
        time_ms = max(0, min(time_ms, self.record.time_ms))
        events = int(self._track_times.searchsorted(time_ms, "right"))
        self._go(bisect_right(self._times, time_ms), time_ms, events)

    def seek_entry(self, index: int, *, made: bool) -> None:
        """Go to the moment of an entry, just before or just after it is made."""
        entry = self.record.entries[index]
        self._go(index + made, entry.time_ms, entry.pointer_events)

    def step(self, by: int) -> None:
        """Go forward or back by moves that changed the board."""
        place = bisect_left(self._effective, self.made) - 1 + by
        if place < 0:
            self.rewind()
        elif place < len(self._effective):
            self.seek_entry(self._effective[place], made=True)
        else:
            self.seek(self.record.time_ms)

    def gestures(self) -> Gestures:
        """The state of the buttons, from which follow the squares that look pressed."""
        gestures, shape = Gestures(), self.board.rules.shape
        count = int(self._button_events.searchsorted(self._events))
        for kind in self._track[
            self._button_events[max(count - RECENT_BUTTON_EVENTS, 0) : count], 1
        ].tolist():
            gestures.feed(Pointer(kind), None, self.board)
        if self._events:
            x, y = self._track[self._events - 1, 2:].tolist()
            gestures.square = self.record.track.square_at(x, y, shape)
        return gestures

    def trail(self) -> list[list[float]]:
        """The pointer's last second, oldest first, in sixteenths of a square."""
        first = int(self._track_times.searchsorted(self.time_ms - TRAIL_MS))
        events = self._track[
            max(min(first, self._events - 1), self._events - LONGEST_TRAIL, 0) : self._events
        ]
        places = events[events[:, 1] != Pointer.SWITCH_MARKS.value, 2:] * (16 / self.record.track.resolution)
        rows, columns = self.board.rules.shape
        trail: list[list[float]] = places.clip(-16, (16 * columns + 16, 16 * rows + 16)).tolist()
        return trail

    def keyboard_move(self) -> Move | None:
        """The last move, if no pointer event made it and the pointer has been still since."""
        entry = self.record.entries[self.made - 1] if self.made else None
        if entry is None or (self._events and self._track_times[self._events - 1] >= entry.time_ms):
            return None
        return entry.move

    def performance(self) -> Performance:
        if self._counted[0] != self.made:
            clicks = sum(count_clicks(self.record.entries[: self.made]))
            self._counted = self.made, self._terrain.solved_bbbv(self.board.tiles), clicks
        return Performance(self.time_ms, self._terrain.bbbv, *self._counted[1:])

    def branch(self) -> Record:
        """A new game that starts from this position, or from just before the end if it is over."""
        timeline = Timeline(self.record)
        for entry in self.record.entries[: self.made]:
            timeline.apply(entry.move)
        return self.record.restarted(timeline.standing_moves()[: -1 if self.board.over else None])

    def _go(self, made: int, time_ms: int, events: int) -> None:
        for change in self._changes[self.made : made]:
            self.board.patch(change)
        for change in reversed(self._changes[made : self.made]):
            self.board.patch(change.inverted())
        self.made, self.time_ms, self._events = made, time_ms, min(events, len(self._track))
