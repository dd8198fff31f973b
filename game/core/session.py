"""A game being played: it applies each move to the board, times it, and adds it to the record."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from .board import OPENING_EFFECTS, Change, Effect, Outcome
from .clock import Clock, Hold
from .grid import Mask
from .measures import Performance, Terrain
from .moves import AIDS, Action, Move
from .position import Tile, Tiles
from .progress import Report, reporting, unreported
from .record import Entry, Origin, Record
from .tally import Clicks
from .timeline import Timeline
from .track import Pointer

MOVEMENT_INTERVAL_MS = 17  # movement is recorded at most 60 times a second
# Of the boards played here, those that the player cannot have seen.
FRESH_ORIGINS = (Origin.DEALT, Origin.DAILY)


class Session:
    def __init__(self, record: Record, report: Report = unreported) -> None:
        """Take up a record where it stops. If it is under way, it waits on the player's pause."""
        self.record = record
        self.timeline = Timeline(record)
        self.board = self.timeline.board
        self.started = False
        self.last_change = self.board.no_change()  # that `play` made
        # The first ending is the game's result, whatever is undone afterward.
        self.result = Outcome.UNFINISHED
        self._result_entries = 0
        self._result_tiles: Tiles | None = None
        self._counted = (-1, 0)  # a number of entries, and the solved 3BV after them
        self.aided = record.origin is Origin.RETRY
        self.helped = False  # an aid was used, which a retry alone is not
        self.interrupted = False
        self.lost_unaided = False  # which no later undo changes
        self._moved_at = -MOVEMENT_INTERVAL_MS
        for count, entry in enumerate(reporting(record.entries, len(record.entries), report), 1):
            self._apply(entry.move, count)
        # A rival does not wait for the first move.
        self.started |= record.rival is not None and not self.board.over
        # Make room now, or the first click in a long game would copy the whole record.
        record.entries.reserve()
        record.track.reserve()
        waiting = Hold.OVER if self.board.over else Hold.PLAYER if self.started else Hold.NOT_STARTED
        self.clock = Clock(record.time_ms, {waiting})

    @property
    def under_way(self) -> bool:
        return self.started and not self.board.over

    @property
    def hidden(self) -> bool:
        """While the clock is stopped the board is covered, so that it cannot be studied untimed."""
        return self.under_way and not self.clock.running

    @property
    def awaits_countdown(self) -> bool:
        """Whether it is a race whose board has not been shown yet."""
        record = self.record
        untouched = not record.time_ms and len(record.entries) == record.given
        return record.rival is not None and self.hidden and untouched

    @property
    def ranked(self) -> bool:
        """Whether the game may set a best time."""
        fresh = self.record.origin is Origin.DEALT and self.record.rules.level is not None
        return fresh and not self.aided and not self.interrupted

    @property
    def result_ms(self) -> int:
        """The time of the result, or of the game so far if it has none."""
        count = self._result_entries
        return self.record.entries[count - 1].time_ms if count else self.record.time_ms

    @property
    def result_tiles(self) -> Tiles:
        return self.board.tiles if self._result_tiles is None else self._result_tiles

    def performance(self) -> Performance:
        """The figures of the result, or of the game so far if it has none."""
        count = self._result_entries or len(self.record.entries)
        if self._counted[0] != count:
            self._counted = count, self.terrain.solved_bbbv(self.result_tiles)
        return Performance(self.result_ms, self.terrain.bbbv, self._counted[1], self.clicks().total)

    def percent_open(self) -> int:
        """Of the safe squares, at the result, or so far if there is none."""
        rules = self.record.rules
        return 100 * int((self.result_tiles < Tile.COVERED.value).sum()) // (rules.squares - rules.mines)

    def clicks(self) -> Clicks:
        """Up to the result, or so far if there is none."""
        return self.timeline.tally.clicks(self._result_entries or None)

    def openings(self) -> Sequence[int]:
        """The indices of the entries that opened a square, up to the result."""
        openings = self.timeline.tally.openings
        return openings[: bisect_left(openings, self._result_entries or len(self.record.entries))]

    @cached_property
    def terrain(self) -> Terrain:
        """Worked out when first needed, unless one that was made in the background is assigned before."""
        assert self.record.layout is not None
        return Terrain(self.record.layout)

    def needs_layout(self, move: Move) -> bool:
        return self.record.layout is None and bool(self.board.targets(move))

    def lay(self, layout: Mask) -> None:
        self.record.layout = layout
        self.board.lay(layout)

    def play(self, move: Move, now: int) -> Effect:
        """Make and record a move, even one that achieves nothing: efficiency counts those."""
        if self.board.over and move.action is not Action.UNDO:
            return Effect.NOTHING
        self.record.entries.append(Entry(self.stamp(now), move, len(self.record.track)))
        self.last_change = self._apply(move, len(self.record.entries))
        self.clock.hold(Hold.NOT_STARTED, not self.started, now)
        self.clock.hold(Hold.OVER, self.board.over, now)
        return self.last_change.effect

    def note_aid(self, now: int) -> None:
        """The player was helped, or could see the mines."""
        if not self.helped:
            self.play(Move(Action.AID), now)

    def point(self, kind: Pointer, x: int, y: int, now: int) -> None:
        """Record a pointer event, in sixteenths of a square."""
        if self.board.over:
            return
        if kind is Pointer.MOVE:
            if not self.clock.running or now - self._moved_at < MOVEMENT_INTERVAL_MS:
                return
            self._moved_at = now
        self.record.track.append(self.stamp(now), kind, x, y)

    def stamp(self, now: int) -> int:
        """Bring the record's time up to date, and return it."""
        self.record.time_ms = self.clock.read(now)
        return self.record.time_ms

    def _apply(self, move: Move, count: int) -> Change:
        change = self.timeline.apply(move)
        if change.effect in OPENING_EFFECTS and count > self.record.given:
            self.started = True
        # Undoing moves after a win must not make that win count as aided.
        if self.result is not Outcome.WON:
            self.helped |= move.action in AIDS
            self.aided |= self.helped
            self.interrupted |= move.action is Action.INTERRUPTED
        if self.result is Outcome.UNFINISHED and self.board.over:
            self.result, self._result_entries = self.board.outcome, count
            self.lost_unaided = self.result is Outcome.LOST and not self.aided
            self._result_tiles = self.board.tiles.copy()
        return change
