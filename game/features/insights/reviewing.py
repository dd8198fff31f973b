"""Gathering the digests that Insights needs: the stored ones on a thread, and the rest in a process.

That process is not the coach's, so no hint waits for it. It gets one short batch at a time, and only while
the tab is in front.
"""

import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple

from ...core.errors import GameError
from ...jobs.jobs import Worker
from ...storage.database import READ_ERRORS, Database
from ...storage.one_game.games import load_game
from ..my_games.game_filter import GameFilter, on_commonest_size
from ..my_games.summaries import UNFINISHED, BoardSize, Summaries, Trait
from .digest import VERSION, Digest, digest
from .findings import DigestedGame, Insights, insights
from .reviews import ReviewKey, read_reviews, save_reviews

MOST_GAMES = 1000  # older ones would weigh next to nothing
BATCH_S = 0.7

Made = dict[ReviewKey, bytes | None]  # None for a game that cannot be read


class Gathered(NamedTuple):
    size: BoardSize | None
    chosen: GameFilter
    games: int
    missing: list[ReviewKey]  # newest first
    unreadable: int
    insights: Insights  # from the games before the first that is missing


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
    ids, stored = summaries.ids[rows].tolist(), {}
    # The screen reports a database that cannot be read.
    with suppress(*READ_ERRORS), closing(Database(database.folder)) as own:
        stored = own.read(lambda connection: read_reviews(connection, ids, VERSION))
    games: list[DigestedGame] = []
    missing, unreadable = [], 0
    traits = summaries.has(Trait.IMPORTED, rows).tolist(), (summaries.grade[rows] != 0).tolist()
    for game_id, clicks, imported, no_guess in zip(
        ids, summaries.clicks[rows].tolist(), *traits, strict=True
    ):
        data = made.get((game_id, clicks), stored.get(game_id, b""))
        if data is None:
            unreadable += 1
        elif (found := Digest.from_bytes(data)) is None:
            missing.append((game_id, clicks))
        elif not missing:
            games.append(DigestedGame(game_id, imported, no_guess, found))
    return Gathered(size, chosen, len(ids), missing, unreadable, insights(games))


def digest_batch(database: Database, keys: Sequence[ReviewKey]) -> Made:
    """The first of these games, and as many more as there is time for."""
    made: Made = {}
    deadline = time.monotonic() + BATCH_S
    with closing(database):
        for key in keys:
            try:
                made[key] = digest(load_game(database, key[0]).record).to_bytes()
            except GameError:
                made[key] = None
            if time.monotonic() > deadline:
                break
    return made


class Digester:
    def __init__(self, database: Database) -> None:
        self.made: Made = {}
        self.failure = ""
        self._database, self._worker = database, Worker()

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def begin(self, missing: Sequence[ReviewKey]) -> None:
        """The next batch, unless one is under way."""
        if not self.busy and not self.failure and (keys := [key for key in missing if key not in self.made]):
            self._worker.submit(partial(digest_batch, self._database, keys), self._keep, self._fail)

    def update(self) -> bool:
        """Return whether a batch has ended."""
        if ended := self._worker.has_answers:
            self._worker.deliver()
        return ended

    def close(self) -> None:
        self._worker.close()

    def _keep(self, made: Made) -> None:
        self.made |= made
        save_reviews(self._database, {key: data for key, data in made.items() if data}, VERSION)

    def _fail(self, cause: str) -> None:
        self.failure = cause
