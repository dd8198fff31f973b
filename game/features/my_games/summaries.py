"""Every stored game's summary in numpy columns, oldest first, to filter and sort in memory.

A *row* is a game's place in those columns. Reading them grows with the history, so it is work for a thread.
"""

import sqlite3
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from enum import IntFlag, auto
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.grid import Mask
from ...core.measures import Performance
from ...core.progress import Report, unreported
from ...core.rules import Grade
from ...storage.database import Database
from ...storage.one_game.summaries import GRADE_CODES, RESTART_MS
from ...storage.settings import save_setting

BoardSize = tuple[int, int, int]  # rows, columns and mines
Rows = NDArray[np.intp]
Integers = NDArray[np.int64]

OUTCOMES = ("won", "lost", "abandoned", "unfinished")
WON, LOST, GIVEN_UP, UNFINISHED = range(len(OUTCOMES))
CHUNK = 5000  # rows read at once: few enough that no step keeps the interpreter from the window for long
LATEST_MS = 32 * 10**12  # a later date is a spoiled one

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
    OTHER_PLAYER = auto()  # imported under a name that is not the player's


_TRAIT_TESTS = {
    Trait.RANKED: "ranked",
    Trait.AIDED: "aided",
    Trait.IMPORTED: "imported",
    Trait.WAITING: "waiting_since IS NOT NULL",
    Trait.FLAGS: "NOT no_flag",
    Trait.NO_FLAGS: "no_flag",
    Trait.DEFEAT: "defeat",
    Trait.JUDGED: "avoidable IS NOT NULL",
    Trait.AVOIDABLE: "avoidable",
    Trait.DAILY: "origin = 'daily'",
    Trait.KNOWN_BOARD: "origin NOT IN ('dealt', 'daily', 'replay')",
    Trait.CUT_SHORT: "interrupted",
    Trait.CLEARED: "cleared",
    Trait.RACE: "rival IS NOT NULL",
}
# SQLite lets any column hold anything. A bit operation makes an integer of it, so no row hides another.
_NUMBERS = (
    "id",
    "played_at | 0",
    "((rows & 1023) << 30) + ((columns & 1023) << 20) + (mines & 1048575)",
    "no_guess & 3",
    "CASE outcome WHEN 'won' THEN 0 WHEN 'lost' THEN 1 WHEN 'unfinished' THEN 3 ELSE 2 END",
    " + ".join(f"CASE WHEN {test} THEN {trait.value} ELSE 0 END" for trait, test in _TRAIT_TESTS.items()),
    *(f"{column} | 0" for column in ("time_ms", "bbbv", "solved_bbbv", "clicks")),
)
_TYPES = (np.int64, np.int64, np.int64, np.int8, np.int8, np.int16, np.int64, np.int32, np.int32, np.int32)
# A column comes as one text, which makes no Python object for each value and leaves the interpreter free.
_READ_CHUNK = f"""
    SELECT max(id), group_concat('x' || hex(substr(name, 1, 200)), ' '),
           {", ".join(f"group_concat(ifnull({number}, 0), ' ')" for number in _NUMBERS)}
    FROM (SELECT * FROM games WHERE id >= ? ORDER BY id LIMIT {CHUNK})
"""


_PREFIX = "player."


class Player(NamedTuple):
    """A name on imported replays. Each answer is a setting of its own, so that a merge carries it."""

    name: str
    games: int
    is_me: bool | None  # None until it is answered


def read_answers(connection: sqlite3.Connection) -> dict[str, bool]:
    sql = f"SELECT name, value = 'true' FROM settings WHERE name GLOB '{_PREFIX}*' AND typeof(name) = 'text'"
    return {name.removeprefix(_PREFIX): bool(is_me) for name, is_me in connection.execute(sql)}


def save_answer(database: Database, name: str, is_me: bool) -> None:
    save_setting(database, _PREFIX + name, is_me)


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
    traits: NDArray[np.int16]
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

    def speed(self, rows: Rows) -> NDArray[np.float64]:
        """3BV/s, or NaN for a game that has none."""
        return self._solved_per(self.time_ms[rows] / 1000, rows)

    def pace(self, rows: Rows) -> NDArray[np.float64]:
        """Clicks per second, or NaN for a game that has none."""
        times, clicks = self.time_ms[rows] / 1000, self.clicks[rows]
        paces = np.full(len(rows), np.nan)
        np.divide(clicks, times, out=paces, where=(times > 0) & (clicks > 0))
        return paces

    def efficiency(self, rows: Rows) -> NDArray[np.float64]:
        return self._solved_per(self.clicks[rows], rows)

    def _solved_per(self, amounts: NDArray[Any], rows: Rows) -> NDArray[np.float64]:
        known = (amounts > 0) & (self.outcome[rows] != UNFINISHED)
        ratios = np.full(len(rows), np.nan)
        np.divide(self.solved_bbbv[rows], amounts, out=ratios, where=known)
        return ratios


def local_time(time_ms: float) -> datetime:
    return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=time_ms)).astimezone()


def games_on_board(database: Database, game_id: int) -> tuple[int, ...]:
    """The ids of the games that have this one's layout, its own among them. It never waits."""
    sql = "SELECT id FROM games WHERE board = (SELECT board FROM games WHERE id = ?) LIMIT ?"
    return tuple(each for (each,) in database.query(sql, (game_id, CHUNK), fresh=False))


def no_summaries() -> Summaries:
    return _in_order([], {})


def read_summaries(database: Database, report: Report = unreported) -> Summaries:
    """From any thread. Its reports only let it be stopped."""
    chunks: list[list[NDArray[Any]]] = []
    names: dict[str, int] = {}
    with database.for_this_thread() as own:
        first_id = -(2**63)
        while first_id < 2**63:
            report(0)
            last_id, hex_names, *texts = own.rows(_READ_CHUNK, (first_id,))[0]
            if last_id is None:
                break
            if last_id < first_id:
                raise sqlite3.DatabaseError("database disk image is malformed")
            chunk = [
                np.fromstring(text, np.int64, sep=" ").astype(kind)
                for text, kind in zip(texts, _TYPES, strict=True)
            ]
            chunk.append(
                np.array([names.setdefault(name, len(names)) for name in hex_names.split()], np.int32)
            )
            chunks.append(chunk)
            first_id = last_id + 1
        answers = own.read(read_answers)
    return _with_players(_in_order(chunks, names), answers)


def _with_players(summaries: Summaries, answers: dict[str, bool]) -> Summaries:
    imported = summaries.traits & Trait.IMPORTED.value != 0
    is_me = np.array([answers.get(name, False) for name in summaries.names], np.bool_)
    summaries.traits[imported & ~is_me[summaries.name]] |= Trait.OTHER_PLAYER.value
    counts = np.bincount(summaries.name[imported], minlength=len(summaries.names)).tolist()
    counted = zip(summaries.names, counts, strict=True)
    players = [Player(name, games, answers.get(name)) for name, games in counted if games]
    return replace(summaries, players=sorted(players, key=lambda player: -player.games))


def _in_order(chunks: list[list[NDArray[Any]]], hex_names: dict[str, int]) -> Summaries:
    kinds = (*_TYPES, np.int32)
    columns: list[NDArray[Any]] = [
        np.concatenate([np.empty(0, kind), *(chunk[place] for chunk in chunks)])
        for place, kind in enumerate(kinds)
    ]
    chunks.clear()
    order = np.argsort(columns[1].clip(0, LATEST_MS, out=columns[1]), kind="stable")
    for place, column in enumerate(columns):
        columns[place] = column[order]
    # Sorting frees the interpreter, and `np.unique`, which hashes, may not.
    packed = np.sort(columns[2])
    packed = packed[np.diff(packed, prepend=-1) != 0]
    sizes = [(size >> 30, size >> 20 & 1023, size & 1048575) for size in packed.tolist()]
    sizes, places = _ranked(sizes, [(rows * columns, mines) for rows, columns, mines in sizes])
    columns[2] = places[np.searchsorted(packed, columns[2])]
    names = [bytes.fromhex(name[1:]).decode(errors="replace") for name in hex_names]
    names, places = _ranked(names, [name.casefold() for name in names])
    columns[-1] = places[columns[-1]]
    return Summaries(*columns, sizes, names)  # type: ignore[call-arg, arg-type]


def _ranked(values: list[Any], keys: list[Any]) -> tuple[list[Any], NDArray[np.int32]]:
    """The values in the order of their keys, and the place that each then has."""
    order = sorted(range(len(keys)), key=keys.__getitem__)
    return [values[place] for place in order], np.argsort(order).astype(np.int32)
