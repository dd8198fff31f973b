"""What a player can do. A move names its result, so that no setting can change what a record means."""

from enum import IntEnum
from typing import NamedTuple

from .grid import Square


class Action(IntEnum):
    """These values are stored with every game: add to them, never renumber."""

    REVEAL = 0
    CHORD = 1
    FLAG = 2
    QUESTION = 3
    CLEAR = 4
    IDLE_MARK = 5  # a right click with nothing to mark
    UNDO = 6
    REDO = 7
    AID = 8  # the coach showed or did something
    INTERRUPTED = 9  # the program was killed, so the last second of play may be missing


OPENING_ACTIONS = frozenset({Action.REVEAL, Action.CHORD})
MARKING_ACTIONS = frozenset({Action.FLAG, Action.QUESTION, Action.CLEAR, Action.IDLE_MARK})
AIDS = frozenset({Action.UNDO, Action.REDO, Action.AID})


class Move(NamedTuple):
    action: Action
    square: Square | None = None  # None off the board, and for actions that have no place
