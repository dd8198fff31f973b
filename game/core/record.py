"""A game is a record: its rules, its layout and its timed moves. Everything else is derived from it.

All times are readings of the game clock, in milliseconds. They leave out pauses, never run backward,
and are 0 for whatever happened before the clock started.
"""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import Enum
from typing import NamedTuple

from .entries import Entries as Entries
from .entries import Entry as Entry
from .grid import Mask, Square
from .moves import Action, Move
from .rules import Rules
from .track import Track

NO_NAME = "Anonymous"


class Origin(Enum):
    """Where the board came from. These values are stored with every game."""

    DEALT = "dealt"
    SEEDED = "seeded"
    DAILY = "daily"
    FILE = "file"  # a board that was opened or pasted
    RETRY = "retry"  # a board that the player has seen before
    REPLAY = "replay"  # a game that was read from a replay file


class Rival(NamedTuple):
    """The won game that another is measured against."""

    name: str  # empty if it is the player's own game
    splits: tuple[int, ...]  # when it had opened each equal share of the squares that its start left covered

    @property
    def time_ms(self) -> int:
        return self.splits[-1]


@dataclass(eq=False, repr=False)  # each generated method adds to the start-up time
class Record:
    rules: Rules
    origin: Origin = Origin.DEALT
    layout: Mask | None = None  # None until the first reveal
    entries: Entries = field(default_factory=Entries)
    given: int = 0  # how many of the first entries were made for the player, such as a start square
    track: Track = field(default_factory=Track)
    time_ms: int = 0  # the clock's last reading
    player: str = ""
    day: date | None = None  # whose daily board it is
    played_at: datetime | None = None  # the start, in local time; it has a zone only if its file gave one
    rival: Rival | None = None

    def __post_init__(self) -> None:
        # A list will do too. Wrapping it anew keeps two records from sharing the entries that are added.
        self.entries = Entries(self.entries)

    @classmethod
    def of_layout(cls, layout: Mask, start: Square | None = None) -> "Record":
        """An unplayed game on a known board, with its `start` square open."""
        rows, columns = layout.shape
        entries = Entries([] if start is None else [Entry(0, Move(Action.REVEAL, start))])
        return cls(Rules(rows, columns, int(layout.sum())), Origin.FILE, layout, entries, given=len(entries))

    def restarted(self, given: list[Move]) -> "Record":
        """Another game on the same board, in which the `given` moves are already made."""
        return Record(
            self.rules, Origin.RETRY, self.layout, Entries(Entry(0, move) for move in given), len(given)
        )

    def snapshot(self) -> "Record":
        """A copy that later play does not change. It shares the rows so far, so it costs nothing."""
        return replace(self, track=Track(self.track.table(), self.track.resolution))
