"""Gathering the digests that Insights needs: the stored ones on a thread, and the rest in a process.

That process is not the worker, so no hint waits for it, and it runs only while the tab is in front.
"""

import sqlite3
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...core.errors import GameError
from ...core.progress import Report
from ...storage.database import Database
from ...storage.one_game.games import load_game
from ..my_games.game_filter import GameFilter, on_commonest_size
from ..my_games.summaries import UNFINISHED, BoardSize, Summaries, Trait
from .advice import Scene, Tip, choose_advice, is_beginner, scene_of
from .digest import VERSION, Digest, digest
from .findings import DigestedGame, Finding, Insights, insights

MOST_GAMES = 1000  # older ones would weigh next to nothing
SAVE_EVERY_S = 0.7  # which is how the tab learns of its progress

ReviewKey = tuple[int, int]  # a game's id, and its clicks, which tell whether it has been played on since
Made = dict[ReviewKey, bytes | None]  # None for a game that cannot be read


class Gathered(NamedTuple):
    size: BoardSize | None
    chosen: GameFilter
    games: int  # to review
    ended: int  # on that size, as the Overview counts them
    missing: list[ReviewKey]  # newest first
    unreadable: int
    insights: Insights  # from the games before the first that is missing
    advice: list[tuple[Finding | Tip, Scene | None]]


def gather(
    database: Database, made: Mapping[ReviewKey, bytes | None], summaries: Summaries, chosen: GameFilter
) -> Gathered:
    """From any thread. What was just `made` may not have reached the disk."""
    rows = chosen.rows(summaries)
    rows = rows[
        (summaries.outcome[rows] != UNFINISHED) & ~summaries.has(Trait.WAITING | Trait.KNOWN_BOARD, rows)
    ]
    size, rows = on_commonest_size(summaries, rows)
    rows = rows[::-1][:MOST_GAMES]
    ids = summaries.ids[rows].tolist()
    with database.for_this_thread() as own:
        stored = own.read(lambda connection: read_reviews(connection, ids, VERSION))
    games: list[DigestedGame] = []
    missing, unreadable = [], 0
    traits = summaries.has(Trait.IMPORTED, rows), summaries.grade[rows] != 0, summaries.is_restart(rows)
    for game_id, clicks, imported, no_guess, restart in zip(
        ids, *(each.tolist() for each in (summaries.clicks[rows], *traits)), strict=True
    ):
        data = made.get((game_id, clicks), stored.get(game_id, b""))
        if data is None:
            unreadable += 1
        elif (found := Digest.from_bytes(data)) is None:
            missing.append((game_id, clicks))
        elif not missing:
            games.append(DigestedGame(game_id, imported, no_guess, found, restart))
    told = insights(games)
    with database.for_this_thread() as own:
        advice = [
            (each, each.scene if isinstance(each, Tip) else scene_of(own, each))
            for each in choose_advice(told.findings, is_beginner(summaries))
        ]
    ended = len(summaries.games(chosen._replace(size=size).rows(summaries)))
    return Gathered(size, chosen, len(ids), ended, missing, unreadable, told, advice)


def digest_games(database: Database, keys: Sequence[ReviewKey], report: Report) -> Made:
    made: Made = {}
    unsaved, saved_at = {}, time.monotonic()
    with database.for_this_thread() as own:
        for key in keys:
            try:
                made[key] = unsaved[key] = digest(load_game(own, key[0]).record).to_bytes()
            except GameError:
                made[key] = None
            if time.monotonic() > saved_at + SAVE_EVERY_S or key == keys[-1]:
                save_reviews(own, unsaved, VERSION)
                unsaved, saved_at = {}, time.monotonic()
    return made


def read_reviews(connection: sqlite3.Connection, ids: Sequence[int], version: int) -> dict[int, bytes]:
    listed = ", ".join(map(str, ids))  # an old SQLite takes fewer than a thousand values for a statement
    sql = f"SELECT id, data FROM reviews WHERE id IN ({listed}) AND version = ? AND typeof(data) = 'blob'"
    return dict(connection.execute(sql, (version,)))


def save_reviews(database: Database, reviews: Mapping[ReviewKey, bytes], version: int) -> None:
    """That of a game which was deleted or played on in the meantime is dropped."""
    sql = "INSERT OR REPLACE INTO reviews SELECT id, ?, ? FROM games WHERE id = ? AND clicks = ?"
    rows = [(version, data, *key) for key, data in reviews.items()]
    if rows:
        database.writer.submit(("reviews", *reviews), lambda connection: connection.executemany(sql, rows))
