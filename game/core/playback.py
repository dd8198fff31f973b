"""A record as it stood at any moment.

The record is played through once, keeping each change. A seek then takes back the changes that only the old
moment has, and makes those that only the new one has, each lot in a single assignment.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .entries import ACTION, POINTER_EVENTS, TIME, Entries
from .gestures import Gestures
from .measures import Performance, Terrain
from .moves import Action, Move
from .progress import Report, reporting, unreported
from .record import Origin, Record
from .tally import Clicks
from .timeline import Timeline, start_square
from .track import Pointer

TRAIL_MS, LONGEST_TRAIL = 1000, 300
RECENT_BUTTON_EVENTS = 32  # enough to know what is held, since every release clears the machine's state


class Playback:
    """Columns are searched with `bisect`, since `searchsorted` would first copy the whole of one."""

    def __init__(self, record: Record, report: Report = unreported) -> None:
        assert record.layout is not None
        self.record = record
        self.end_ms = record.time_ms  # later, if there is more to watch beside the game
        timeline, count = Timeline(record), len(record.entries)
        self._reached = np.zeros(count + 1, np.int32)  # by `made`, the board's number among the changes
        for made, entry in enumerate(reporting(record.entries, count, report), 1):
            timeline.apply(entry.move)
            self._reached[made] = timeline.reached
        self.board, self._changes, self._tally = timeline.board, timeline.changes, timeline.tally
        self.outcome = self.board.outcome
        self.made = count  # how many entries are on the board
        self._path = self._changes.path(timeline.reached)
        self._effective = np.flatnonzero(np.diff(self._reached)).astype(np.int32)
        self._button_events = np.flatnonzero(self._track[:, 1] != Pointer.MOVE.value).astype(np.int32)
        self._terrain = Terrain(record.layout)
        self._solved = (-1, 0)  # a board's number, and its solved 3BV
        self.rewind()

    @property
    def at_end(self) -> bool:
        return self.made == len(self.record.entries) and self.time_ms >= self.end_ms

    @property
    def clock_ms(self) -> int:
        return min(self.time_ms, self.record.time_ms)

    @property
    def board_number(self) -> int:
        """Equal at two moments only if the board is."""
        return self._reached.item(self.made)

    @property
    def openings(self) -> Sequence[int]:
        """The indices of the entries that opened a square."""
        return self._tally.openings

    def next_opening(self) -> int:
        """The first of the `openings` that is still to be made, or else the last. There must be one."""
        openings = self.openings
        return openings[min(bisect_left(openings, self.made), len(openings) - 1)]

    def rewind(self) -> None:
        self._go(0, 0, 0)

    def seek(self, time_ms: int) -> None:
        time_ms = max(0, min(time_ms, self.end_ms))
        events = bisect_right(self._track[:, 0], time_ms)
        self._go(bisect_right(self.record.entries.table()[:, TIME], time_ms), time_ms, events)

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
            self.seek_entry(self._effective.item(place), made=True)
        else:
            self.seek(self.end_ms)

    def gestures(self) -> Gestures:
        """The state of the buttons, from which follow the squares that look pressed."""
        gestures, shape = Gestures(), self.board.rules.shape
        count = bisect_left(self._button_events, self.pointer_events)
        recent = self._button_events[max(count - RECENT_BUTTON_EVENTS, 0) : count]
        for kind in self._track[recent, 1].tolist():
            gestures.feed(Pointer(kind), None, self.board)
        if self.pointer_events:
            x, y = self._track[self.pointer_events - 1, 2:].tolist()
            gestures.square = self.record.track.square_at(x, y, shape)
        return gestures

    def trail(self) -> list[list[float]]:
        """The pointer's last second, oldest first, in sixteenths of a square."""
        first, end = bisect_left(self._track[:, 0], self.time_ms - TRAIL_MS), self.pointer_events
        events = self._track[max(min(first, end - 1), end - LONGEST_TRAIL, 0) : end]
        places = events[events[:, 1] != Pointer.SWITCH_MARKS.value, 2:] * (16 / self.record.track.resolution)
        rows, columns = self.board.rules.shape
        trail: list[list[float]] = places.clip(-16, (16 * columns + 16, 16 * rows + 16)).tolist()
        return trail

    def keyboard_move(self) -> Move | None:
        """The last move, if no pointer event made it and the pointer has been still since."""
        entry = self.record.entries[self.made - 1] if self.made else None
        events = self.pointer_events
        if entry is None or (events and self._track[events - 1, 0] >= entry.time_ms):
            return None
        return entry.move

    def performance(self) -> Performance:
        reached = self.board_number
        if self._solved[0] != reached:
            self._solved = reached, self._terrain.solved_bbbv(self.board.tiles)
        return Performance(self.clock_ms, self._terrain.bbbv, self._solved[1], self.clicks().total)

    def clicks(self) -> Clicks:
        return self._tally.clicks(self.made)

    def branch(self, report: Report = unreported) -> Record:
        """A new game that starts from this position, or from just before the end if it is over.

        Where nothing is open yet, it starts from the start square, since a blind click could lose at once.
        """
        standing = self._changes.entries().take(self._path[: -1 if self.board.over else None])
        given = self.record.entries.table().take(standing, axis=0)
        given[:, TIME] = given[:, POINTER_EVENTS] = 0
        report(1)
        if Action.REVEAL.value not in given[:, ACTION] and (start := start_square(self.record)):
            return self.record.restarted([Move(Action.REVEAL, start)])
        return Record(self.record.rules, Origin.RETRY, self.record.layout, Entries(given), len(given))

    @property
    def _track(self) -> NDArray[np.int32]:
        return self.record.track.table()

    def _go(self, made: int, time_ms: int, events: int) -> None:
        if self._reached[made] != self._reached[self.made]:
            old, new = self._path, self._changes.path(self._reached.item(made))
            shared = np.count_nonzero(old[: new.size] == new[: old.size])  # paths share only their start
            if shared < old.size:
                self.board.patch(self._changes.combined(old[shared:], backward=True))
            if shared < new.size:
                self.board.patch(self._changes.combined(new[shared:]))
            self._path = new
        self.made, self.time_ms = made, time_ms
        self.pointer_events = min(events, len(self._track))  # how many of the track's have happened
