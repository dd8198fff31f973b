"""What every replay format holds, and how that becomes a record.

A replay file is a layout and timed pointer events, with no moves: those come from playing the events through
the same gestures as a live game. *Events* are a table with a row of `(time_ms, kind, x, y)` each.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...core.board import OPENING_EFFECTS, Board
from ...core.gestures import Gestures
from ...core.grid import Mask
from ...core.moves import Action, Move
from ...core.printable import printable
from ...core.progress import Report, reporting, unreported
from ...core.record import Entries, Entry, Origin, Record
from ...core.rules import Rules
from ...core.track import Pointer, Track
from ..binary import Numbers
from ..errors import BadFileError
from .modes import Mode

TIME, KIND, X, Y = range(4)
USUAL_RESOLUTION = 16
MOST_BUTTON_EVENTS = 1_000_000  # more than a day of fast play; it bounds the work that a file can ask for
_LARGEST = 2**31 - 1  # of the numbers in a track
_LONGEST_NAME = 200
_KINDS = {kind.value: kind for kind in Pointer}


@dataclass(eq=False)
class ImportedEvents:
    layout: Mask
    events: Numbers
    resolution: int = USUAL_RESOLUTION  # pixels in one square
    marks: bool = False
    player: str = ""
    mode: Mode = Mode.STANDARD
    clock_waits: bool = False  # the clock starts when the first square opens, and not at time 0


def event_table(times: ArrayLike, kinds: ArrayLike, x: ArrayLike, y: ArrayLike) -> Numbers:
    return np.stack(np.broadcast_arrays(times, kinds, x, y), axis=1, dtype=np.int64)


def on_board(events: Numbers, shape: tuple[int, ...], resolution: int) -> Mask:
    x, y = events[:, X], events[:, Y]
    return (x >= 0) & (y >= 0) & (x < shape[1] * resolution) & (y < shape[0] * resolution)


def to_record(replay: ImportedEvents, report: Report = unreported) -> Record:
    """The record of the game that the events make. Whatever follows a win or a loss is left out."""
    if replay.resolution == 0:
        raise BadFileError("it is damaged: its squares are 0 pixels wide")
    rows, columns = replay.layout.shape
    rules = Rules(
        rows,
        columns,
        int(np.count_nonzero(replay.layout)),
        opening=replay.mode is Mode.OPENING,
        flag_limit=False,
        no_guess=replay.mode is Mode.NO_GUESS,
    )
    events = _tidied(replay.events)
    moves, first_opening, over = _find_moves(events, replay, rules, report)
    if over:
        events = events[: moves[-1][0] + 1]
    if replay.clock_waits:
        started = _LARGEST if first_opening is None else events[first_opening, TIME]
        events[:, TIME] = np.maximum(events[:, TIME] - started, 0)
    times = events[:, TIME]
    entries = [Entry(0, Move(Action.AID))] if replay.mode is Mode.AIDED else []
    entries += [Entry(times.item(index), move, index + 1) for index, move in moves]
    return Record(
        rules,
        Origin.REPLAY,
        replay.layout,
        Entries(entries),
        track=Track(events, replay.resolution),
        time_ms=times.item(-1) if times.size else 0,
        player=printable(replay.player[:_LONGEST_NAME]).strip(),
    )


def _tidied(events: Numbers) -> Numbers:
    """A copy that a track can hold: time starts at 0 and never steps back, and no position is a dummy."""
    if events[:, TIME].max(initial=0) > _LARGEST:
        raise BadFileError("it is damaged: its events run on for more than 24 days")
    events = events.clip(-_LARGEST, _LARGEST)
    events[:, TIME] = np.maximum.accumulate(events[:, TIME].clip(0))
    if (dummies := events[:, KIND] == Pointer.SWITCH_MARKS.value).any():
        last_real = np.maximum.accumulate(np.where(dummies, 0, np.arange(len(events))))
        events[:, X:] = events[last_real, X:]
    return events


def _find_moves(
    events: Numbers, replay: ImportedEvents, rules: Rules, report: Report
) -> tuple[list[tuple[int, Move]], int | None, bool]:
    """Each move with its event's index, the index of the first to open a square, and whether the game ended.

    Movement changes nothing in the gestures but the square they point at, so only the rest is fed to them.
    """
    indices = np.flatnonzero(events[:, KIND] != Pointer.MOVE.value)
    if indices.size > MOST_BUTTON_EVENTS:
        raise BadFileError(f"it holds more than {MOST_BUTTON_EVENTS:,} presses and releases")
    buttons = events[indices]
    inside = on_board(buttons, rules.shape, replay.resolution).tolist()
    squares = zip(*(buttons[:, [Y, X]] // replay.resolution).T.tolist(), strict=True)
    board, gestures = Board(rules, replay.layout), Gestures(replay.marks)
    moves, first_opening = [], None
    fed = zip(indices.tolist(), buttons[:, KIND].tolist(), squares, inside, strict=True)
    for index, kind, square, placed in reporting(fed, indices.size, report):
        if move := gestures.feed(_KINDS[kind], square if placed else None, board):
            moves.append((index, move))
            if board.play(move).effect in OPENING_EFFECTS:
                first_opening = index if first_opening is None else first_opening
                if board.over:
                    break
    return moves, first_opening, board.over
