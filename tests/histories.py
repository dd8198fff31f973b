"""Made-up histories, written straight into the table of summaries, and what is counted from one."""

from contextlib import closing

import numpy as np

from game.features.my_games.game_filter import GameFilter
from game.features.my_games.queries import read_summaries
from game.features.my_games.statistics import statistics_of
from game.storage.database import FILE_NAME
from game.storage.file.schema import connect

DAY_MS = 86_400_000
USUAL = {
    "rows": 9, "columns": 9, "mines": 10, "level": "beginner", "no_guess": 0, "outcome": "won",
    "time_ms": 9000, "bbbv": 20, "solved_bbbv": 20, "clicks": 30, "ranked": 1, "aided": 0,
    "name": "Anonymous", "defeat": 0, "imported": 0, "no_flag": 0, "avoidable": None, "waiting_since": None,
    "interrupted": 0,
    "origin": "dealt", "cleared": 0,
}  # fmt: skip


def statistics(database, **chosen):
    database.writer.wait(30)
    career = read_summaries(database)
    return statistics_of(career, GameFilter(**chosen).rows(career))


def add_games(folder, *games):
    """Each is a dict of the columns in which it is unusual. Without a date it follows the one before."""
    with closing(connect(folder / FILE_NAME, 5)) as database, database:
        database.execute("BEGIN IMMEDIATE")
        (first,) = database.execute("SELECT ifnull(max(id), 0) + 1 FROM games").fetchone()
        names = [*USUAL, "id", "played_at"]
        sql = f"INSERT INTO games ({', '.join(names)}) VALUES ({', '.join(f':{name}' for name in names)})"
        numbered = enumerate(games, first)
        database.executemany(
            sql,
            (USUAL | {"id": n, "played_at": 1_700_000_000_000 + n * 60_000} | game for n, game in numbered),
        )


def add_long_history(folder, count, until_ms=1_790_000_000_000):
    """Five years of a player who improves, all on Expert, which is the most work. Records are stand-ins."""
    random = np.random.default_rng(1)
    age, outcomes = np.linspace(1, 0, count), random.choice(3, count, p=(0.4, 0.45, 0.15))
    bbbv = random.normal(172, 19, count).astype(int)
    solved = (bbbv * np.where(outcomes, random.random(count) ** outcomes, 1)).astype(int)
    times = 1000 * solved / (2.6 - 1.5 * age**2) * random.lognormal(0, 0.12, count)
    clicks = solved * random.uniform(1.1, 1.7, count)
    columns = (
        random.integers(2**56, size=count),
        outcomes,
        times,
        bbbv,
        solved,
        clicks,
        until_ms - age * 1826 * DAY_MS,
    )
    table = np.column_stack([column.astype(np.int64) for column in columns])
    sql = """
        INSERT INTO games (id, rows, columns, mines, level, no_guess, outcome, time_ms, bbbv, solved_bbbv,
                           clicks, ranked, aided, name, played_at, defeat, avoidable, no_flag, effective,
                           identity)
        VALUES (?1, 16, 30, 99, 'expert', 0,
                CASE ?2 WHEN 0 THEN 'won' WHEN 1 THEN 'lost' ELSE 'abandoned' END,
                ?3, ?4, ?5, ?6, 1, 0, 'Anonymous', ?7, ?2 > 0, CASE ?2 WHEN 1 THEN ?3 % 2 END,
                ?4 % 5 = 0, ?5, ?1)
    """
    with closing(connect(folder / FILE_NAME, 5)) as database, database:
        database.execute("PRAGMA cache_size = -400000")
        database.execute("BEGIN")
        database.executemany(sql, (row.tolist() for row in table[np.argsort(table[:, 0])]))
        database.execute(
            "INSERT INTO records SELECT id, '{}', NULL, x'', zeroblob(100), 0, 0, 0, 0 FROM games"
        )
