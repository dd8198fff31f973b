"""A record as plain mouse events that give the same game in another program.

A record's track does not always explain its moves: a key or a tap has no click, a click in Flag mode
means something else elsewhere, and a refused flag would be placed. So the track is cut into *strokes*, each
from a press until every button is up again, and each stroke is tried on the gestures of a plain mouse. If
it yields just the recorded moves, it is kept as it was. If not, its events are kept as mere movement, and
each move gets a *synthetic* click: a press and a release of its own.
"""

from collections import deque
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ...core.board import OPENING_EFFECTS, Board, Effect, Outcome
from ...core.gestures import Gestures
from ...core.grid import Mask, Square
from ...core.moves import MARKING_ACTIONS, OPENING_ACTIONS, Action, Move
from ...core.position import Tile
from ...core.printable import printable
from ...core.progress import Report, reporting
from ...core.record import Entries, Entry, Origin, Record
from ...core.session import Session
from ...core.text import tr
from ...core.track import Pointer
from ..binary import Numbers
from ..errors import CannotExportError
from .events_to_record import KIND, Mode, X, on_board, rows_of

PROGRAM = "Minesweeper for pygame"

Event = tuple[int, int, int, int]  # time_ms, kind, x, y

_CLICKS = {
    Action.REVEAL: (Pointer.LEFT_DOWN, Pointer.LEFT_UP),
    Action.CHORD: (Pointer.MIDDLE_DOWN, Pointer.MIDDLE_UP),
} | dict.fromkeys(MARKING_ACTIONS, (Pointer.RIGHT_DOWN, Pointer.RIGHT_UP))


class Dialect(NamedTuple):
    """What a format can express."""

    question_marks: bool
    shift: bool
    early_flags: bool
    early_clicks_on_flags: bool  # before the clock starts; ms_toollib never lets go of the button after one


@dataclass(eq=False)
class ExportedEvents:
    layout: Mask
    events: Numbers
    resolution: int
    marks: bool  # for the whole game, since RAWVF's reference parser stops at a switch
    player: str
    mode: Mode
    outcome: Outcome
    flagged: bool  # a flag was placed
    first_opening_ms: int | None
    time_ms: int

    def events_at(self, resolution: int) -> Numbers:
        """The events for squares of this size, with all that are off the board at its bottom right corner."""
        rows, columns = self.layout.shape
        events = self.events.copy()
        events[:, X:] = events[:, X:] * resolution // self.resolution
        events[~on_board(events, (rows, columns), resolution), X:] = (columns * resolution, rows * resolution)
        return events


def to_events(record: Record, dialect: Dialect, report: Report) -> ExportedEvents:
    if record.layout is None or (record.origin is not Origin.REPLAY and len(record.entries) == record.given):
        raise CannotExportError(
            tr("no move has been made on this board, so it has no replay; use .txt or .mbf")
        )
    entries = list(takewhile(lambda entry: entry.move.action is not Action.UNDO, record.entries))
    session = Session(replace(record, entries=Entries(entries)))
    # What a player takes back after a win is no part of that game.
    if len(entries) < len(record.entries) and session.result is not Outcome.WON:
        raise CannotExportError(tr("a move was undone in this game, and no replay format can hold that"))
    finished = session.result is not Outcome.UNFINISHED
    time_ms = entries[-1].time_ms if finished else record.time_ms
    writer = _EventWriter(record, entries, dialect)
    writer.write_track(record.track.table()[: entries[-1].pointer_events if finished else None], report)
    if not finished:
        writer.wait_until(time_ms)
    return ExportedEvents(
        record.layout,
        np.array(writer.events, np.int64).reshape(-1, 4),
        record.track.resolution,
        writer.marks,
        printable(record.player).strip(),
        _mode(session),
        session.result,
        writer.flagged,
        writer.first_opening_ms,
        time_ms,
    )


def _mode(session: Session) -> Mode:
    record = session.record
    unseen = record.origin in (Origin.DEALT, Origin.REPLAY) and not record.given
    if session.aided or session.interrupted or not unseen:
        return Mode.AIDED
    return Mode.NO_GUESS if record.rules.no_guess else Mode.OPENING if record.rules.opening else Mode.STANDARD


class _EventWriter:
    """Goes through a track and its moves together, writing each stroke both real and synthetic."""

    def __init__(self, record: Record, entries: list[Entry], dialect: Dialect) -> None:
        self.events: list[Event] = []
        self.marks = dialect.question_marks and any(entry.move.action is Action.QUESTION for entry in entries)
        self.flagged = False
        self.first_opening_ms: int | None = None
        self._track, self._dialect = record.track, dialect
        self._board = Board(record.rules, record.layout)
        self._waiting = deque(entry for entry in entries if entry.move.action in _CLICKS)
        self._mouse = Gestures()
        self._shifted = False  # the left button is down with Shift, and is written as the middle one
        self._real: list[Event] | None = []  # None once the stroke is known to mislead
        self._synthetic: list[Event] = []

    def write_track(self, track: Numbers, report: Report) -> None:
        self._write_key_moves(0)
        for count, (time_ms, kind, x, y) in enumerate(reporting(rows_of(track), len(track), report), 1):
            event = time_ms, kind, x, y
            if event[KIND] == Pointer.MOVE:
                self._write([event], [event])
            elif event[KIND] != Pointer.SWITCH_MARKS:  # the moves tell when the setting mattered
                self._button(event, count)
            self._write_key_moves(count)
        self._end_stroke()

    def wait_until(self, time_ms: int) -> None:
        """An unfinished game lasts until its last event, so it needs one at the end of its time."""
        if self.events and self.events[-1][0] < time_ms:
            _, _, x, y = self.events[-1]
            self.events.append((time_ms, Pointer.MOVE, x, y))

    def _write_key_moves(self, count: int) -> None:
        """Write clicks for the moves that were made after this many events, but by none of them."""
        while self._waiting and self._waiting[0].pointer_events <= count:
            entry = self._waiting.popleft()
            self._write(None, self._play(entry, self._center(entry.move.square)))

    def _button(self, event: Event, count: int) -> None:
        time_ms, kind, x, y = event
        if kind == Pointer.CANCEL:
            self._mouse, self._shifted = Gestures(), False
            self._write(None, [])
            return
        square = self._track.square_at(x, y, self._board.rules.shape)
        own = self._own_entry(count, time_ms, square)
        kind = self._translate(Pointer(kind))
        expressible = self._can_express(kind)
        self._mouse.marks = own is not None and own.move.action is Action.QUESTION
        faithful = self._mouse.feed(kind, square, self._board) == (own and own.move) and expressible
        clicks = self._play(own, (x, y)) if own else []
        if own and own.move.action is not Action.IDLE_MARK:
            # A move that takes anything but one click in this place is not what the event would do elsewhere.
            faithful &= [click[X:] for click in clicks] == [(x, y)] * 2
        real: list[Event] | None = [(time_ms, kind, x, y)] if faithful else None
        self._write(real, clicks or [(time_ms, Pointer.MOVE, x, y)])

    def _own_entry(self, count: int, time_ms: int, square: Square | None) -> Entry | None:
        """Take the move that this event made, if it made one."""
        if self._waiting:
            entry = self._waiting[0]
            if (entry.pointer_events, entry.time_ms, entry.move.square) == (count, time_ms, square):
                return self._waiting.popleft()
        return None

    def _translate(self, kind: Pointer) -> Pointer:
        if kind is Pointer.BOTH_DOWN:
            return Pointer.RIGHT_DOWN if self._mouse.left else Pointer.LEFT_DOWN
        if kind is Pointer.SHIFT_LEFT_DOWN and not self._dialect.shift:
            self._shifted = True
            return Pointer.MIDDLE_DOWN
        if kind is Pointer.LEFT_UP and self._shifted:
            self._shifted = False
            return Pointer.MIDDLE_UP
        return kind

    def _can_express(self, kind: Pointer) -> bool:
        """Readers differ over a press of a button that is down, or a release of one that is up."""
        mouse = self._mouse
        match kind:
            case Pointer.LEFT_DOWN | Pointer.SHIFT_LEFT_DOWN | Pointer.LEFT_UP:
                return mouse.left == (kind is Pointer.LEFT_UP)
            case Pointer.RIGHT_DOWN | Pointer.RIGHT_UP:
                return mouse.right == (kind is Pointer.RIGHT_UP)
            case Pointer.MIDDLE_DOWN | Pointer.MIDDLE_UP:
                return mouse.middle == (kind is Pointer.MIDDLE_UP)
        return self._dialect.early_flags and self.first_opening_ms is None

    def _write(self, real: list[Event] | None, synthetic: list[Event]) -> None:
        if real is None:
            self._real = None
        elif self._real is not None:
            self._real += real
        self._synthetic += synthetic
        if not self._mouse.held:
            self._end_stroke()

    def _end_stroke(self) -> None:
        self.events += self._synthetic if self._real is None else self._real
        self._real, self._synthetic = [], []

    def _play(self, entry: Entry, position: tuple[int, int]) -> list[Event]:
        """Make a move, and return the synthetic clicks for it."""
        move = entry.move
        before = self._tile(move)
        early_on_flag = move.action is Action.REVEAL and before == Tile.FLAG and self.first_opening_ms is None
        if early_on_flag and not self._dialect.early_clicks_on_flags:
            position = self._center(None)  # off the board, which is also a click that does nothing
        effect = self._board.play(move).effect
        if effect in OPENING_EFFECTS and self.first_opening_ms is None:
            self.first_opening_ms = entry.time_ms
        self.flagged |= effect is Effect.MARKED and move.action is Action.FLAG
        if move.action in OPENING_ACTIONS or before < Tile.COVERED:
            kinds = list(_CLICKS[move.action])
        else:
            kinds = self._right_clicks(before, self._tile(move))
        return [(entry.time_ms, kind, *position) for kind in kinds]

    def _tile(self, move: Move) -> int:
        """A move's square as the format sees it. Off the board there is nothing to mark, as on a 0."""
        tile = 0 if move.square is None else self._board.tile(move.square)
        return Tile.COVERED if tile == Tile.QUESTION and not self._dialect.question_marks else tile

    def _right_clicks(self, tile: int, wanted: int) -> list[Pointer]:
        """The clicks that take a square round its cycle of marks to the one wanted."""
        kinds: list[Pointer] = []
        while tile != wanted:
            if tile == Tile.FLAG:
                tile = Tile.QUESTION if self.marks else Tile.COVERED
            else:
                tile = Tile.FLAG if tile == Tile.COVERED else Tile.COVERED
            kinds += _CLICKS[Action.FLAG]
        return kinds

    def _center(self, square: Square | None) -> tuple[int, int]:
        row, column = square or (-1, -1)
        size = self._track.resolution
        return column * size + size // 2, row * size + size // 2
