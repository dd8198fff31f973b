"""Every stored game's summary in numpy columns, oldest first, to filter and sort in memory.

A *row* is a game's place in those columns.
"""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import IntFlag, auto
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.grid import Mask
from ...core.measures import Performance
from ...core.rules import Grade
from ...storage.one_game.summaries import GRADE_CODES, RESTART_MS

BoardSize = tuple[int, int, int]  # rows, columns and mines
Rows = NDArray[np.intp]
Integers = NDArray[np.int64]

OUTCOMES = ("won", "lost", "abandoned", "unfinished")
WON, LOST, GIVEN_UP, UNFINISHED = range(len(OUTCOMES))

_GRADE_OF_CODE = {code: grade for grade, code in GRADE_CODES.items()}


class Trait(IntFlag):
    RANKED = auto()
    AIDED = auto()
    IMPORTED = auto()
    WAITING = auto()
    FLAGS = auto()  # a game whose moves were lost may have neither this nor the next
    NO_FLAGS = auto()
    DEFEAT = auto()  # lost or given up before it had any help
    JUDGED = auto()  # a loss with a verdict, which a blind start does not get
    AVOIDABLE = auto()
    DAILY = auto()  # a first try
    KNOWN_BOARD = auto()  # the player could have known its mines
    CUT_SHORT = auto()  # by a kill, so its time may be too low
    CLEARED = auto()  # from before the last reset of the best times
    RACE = auto()
    HELPED = auto()  # by an aid, whereas `AIDED` also counts a board that was seen
    OTHER_PLAYER = auto()  # imported under a name that is not the player's


class Player(NamedTuple):
    """A name on imported replays. Each answer is a setting of its own, so that a merge carries it."""

    name: str
    games: int
    is_me: bool | None  # None until it is answered


class ListedGame(NamedTuple):
    id: int
    played_at: datetime
    size: BoardSize
    grade: Grade | None
    outcome: str
    traits: Trait
    performance: Performance
    name: str


@dataclass(frozen=True, eq=False)
class Summaries:
    ids: Integers
    played_at: Integers  # milliseconds since 1970
    size: NDArray[np.int32]  # a place in `sizes`
    grade: NDArray[np.int8]  # see `GRADE_CODES`
    outcome: NDArray[np.int8]  # a place in `OUTCOMES`
    traits: NDArray[np.uint16]
    time_ms: Integers
    bbbv: NDArray[np.int32]
    solved_bbbv: NDArray[np.int32]
    clicks: NDArray[np.int32]
    name: NDArray[np.int32]  # a place in `names`
    sizes: list[BoardSize]  # smallest first
    names: list[str]  # in alphabetical order
    players: list[Player] = field(default_factory=list)  # the commonest first

    def __len__(self) -> int:
        return len(self.ids)

    def game(self, row: int) -> ListedGame:
        figures = (self.time_ms, self.bbbv, self.solved_bbbv, self.clicks)
        return ListedGame(
            int(self.ids[row]),
            local_time(int(self.played_at[row])),
            self.sizes[self.size[row]],
            _GRADE_OF_CODE[self.grade[row]],
            OUTCOMES[self.outcome[row]],
            Trait(int(self.traits[row])),
            Performance(*(int(column[row]) for column in figures)),
            self.names[self.name[row]],
        )

    def has(self, trait: Trait, rows: Rows) -> Mask:
        return (self.traits[rows] & trait.value).astype(np.bool_)

    def with_help(self, rows: Rows) -> Mask:
        """A race is on a board that was seen, which alone is not said to be help."""
        return np.where(self.has(Trait.RACE, rows), self.has(Trait.HELPED, rows), self.has(Trait.AIDED, rows))

    def is_restart(self, rows: Rows) -> Mask:
        given_up: Mask = self.outcome[rows] == GIVEN_UP
        return given_up & (self.time_ms[rows] < RESTART_MS) & ~self.has(Trait.DAILY, rows)

    def games(self, rows: Rows) -> Rows:
        """Those that a player would count: ended, and no restart."""
        ended: Mask = self.outcome[rows] != UNFINISHED
        return rows[ended & ~self.is_restart(rows)]

    def fair_wins(self, rows: Rows) -> Rows:
        """Those whose times can be compared."""
        won: Mask = self.outcome[rows] == WON
        return rows[won & ~self.has(Trait.AIDED | Trait.KNOWN_BOARD | Trait.CUT_SHORT, rows)]

    def seconds(self, rows: Rows) -> NDArray[np.float64]:
        return self.time_ms[rows] / 1000

    def speed(self, rows: Rows) -> NDArray[np.float64]:
        """3BV/s. Like the next two, it is NaN for a game that has none."""
        return self._ratios(self.solved_bbbv[rows], self.seconds(rows), rows)

    def efficiency(self, rows: Rows) -> NDArray[np.float64]:
        return self._ratios(self.solved_bbbv[rows], self.clicks[rows], rows)

    def pace(self, rows: Rows) -> NDArray[np.float64]:
        """Clicks per second."""
        return self._ratios(self.speed(rows), self.efficiency(rows), rows)

    def _ratios(self, above: NDArray[Any], below: NDArray[Any], rows: Rows) -> NDArray[np.float64]:
        ratios = np.full(len(rows), np.nan)
        np.divide(above, below, out=ratios, where=(below > 0) & (self.outcome[rows] != UNFINISHED))
        return ratios


def local_time(time_ms: float) -> datetime:
    return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=time_ms)).astimezone()
