"""The *players*: the names on imported replays, and whether each is the person who plays here.

Each answer is a row of its own among the settings, so a merge carries it. Replays that have no name share the
empty one. A name is somebody else's until it is answered.
"""

import sqlite3
from typing import NamedTuple

from ...storage.database import Database
from ...storage.settings import save_setting

_PREFIX = "player."


class Player(NamedTuple):
    name: str
    games: int
    is_me: bool | None  # None until it is answered


def read_answers(connection: sqlite3.Connection) -> dict[str, bool]:
    sql = f"SELECT name, value = 'true' FROM settings WHERE name GLOB '{_PREFIX}*' AND typeof(name) = 'text'"
    return {name.removeprefix(_PREFIX): bool(is_me) for name, is_me in connection.execute(sql)}


def save_answer(database: Database, name: str, is_me: bool) -> None:
    save_setting(database, _PREFIX + name, is_me)
