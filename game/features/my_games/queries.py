"""From the database to the summaries. That grows with the history, so it is work for a thread."""

import sqlite3
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.progress import Report, unreported
from ...storage.database import Database
from ...storage.one_game.summaries import HELPED
from ...storage.settings import save_setting
from .summaries import Player, Summaries, Trait

CHUNK = 5000  # rows read at once: few enough that no step keeps the interpreter from the window for long
LATEST_MS = 32 * 10**12  # a later date is a spoiled one
_PREFIX = "player."  # of the settings that say whose a name is

_TRAIT_TESTS = {
    Trait.RANKED: "ranked",
    Trait.AIDED: "aided",
    Trait.HELPED: HELPED,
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
_TYPES = (np.int64, np.int64, np.int64, np.int8, np.int8, np.uint16, np.int64, np.int32, np.int32, np.int32)
# Flags on a board that is not dealt are kept for the next start, but are no game yet.
_IS_GAME = "outcome IS NOT 'unfinished' OR time_ms OR board IS NOT NULL"
# A column comes as one text, which makes no Python object for each value and leaves the interpreter free.
_READ_CHUNK = f"""
    SELECT max(id), group_concat('x' || hex(substr(name, 1, 200)), ' '),
           {", ".join(f"group_concat(ifnull({number}, 0), ' ')" for number in _NUMBERS)}
    FROM (SELECT * FROM games WHERE id >= ? AND ({_IS_GAME}) ORDER BY id LIMIT {CHUNK})
"""


def read_answers(connection: sqlite3.Connection) -> dict[str, bool]:
    sql = f"SELECT name, value = 'true' FROM settings WHERE name GLOB '{_PREFIX}*' AND typeof(name) = 'text'"
    return {name.removeprefix(_PREFIX): bool(is_me) for name, is_me in connection.execute(sql)}


def save_answer(database: Database, name: str, is_me: bool) -> None:
    save_setting(database, _PREFIX + name, is_me)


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
