"""A *goal*: to keep a habit under a fixed count in five won games. Only whole games train such a habit."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ...core.board import Outcome
from ...core.plural import fill
from ...core.record import Origin
from ...jobs.jobs import Question
from ...lazy import at_first_use
from ...play.ending import Result
from ...shell.services import Services
from ...storage.database import Database
from ...storage.one_game.games import now_ms

with at_first_use():  # every ending loads this file, and few players have a goal
    from . import digest

GAMES = 5


class Goal(NamedTuple):
    id: int
    habit: int
    size: list[int]
    most: int
    counts: list[int]


def save_goal(database: Database, goal: Goal) -> None:
    details = json.dumps([goal.habit, goal.size, goal.most, goal.counts])
    sql, row = "REPLACE INTO runs VALUES (?, 'goal', ?, ?, ?)", (goal.id, now_ms(), len(goal.counts), details)
    database.writer.submit(("run", goal.id), lambda connection: connection.execute(sql, row))


def open_goal(database: Database, *, fresh: bool) -> Goal | None:
    """The latest one, unless its games have been played."""
    sql = "SELECT id, details FROM runs WHERE kind = 'goal' ORDER BY saved_at DESC LIMIT 1"
    for goal_id, details in database.query(sql, fresh=fresh):
        with suppress(ValueError, TypeError, OverflowError, RecursionError):
            habit, size, most, counts = json.loads(details)
            if len(counts) < GAMES:
                return Goal(goal_id, int(habit), [*size], int(most), [*map(int, counts)])
    return None


def count_game(services: Services, result: Result) -> None:
    session, goal = result.session, open_goal(services.database, fresh=False)
    record = session.record
    if not goal or goal.size != [*record.rules.size]:
        return
    if record.origin is not Origin.RETRY and record.entries.first_aid() is None:
        then = partial(_counted, services.database, goal, session.result is Outcome.WON, result.add_later)
        Question(services.jobs).ask(partial(digest.count_lapses, record.snapshot(), goal.habit), then)


def _counted(database: Database, goal: Goal, won: bool, say: Callable[[str], None], count: int) -> None:
    """A game that is lost early would meet any goal, so only a win is one of the five."""
    sentences = ["Your habit showed {count:once|twice|{count} times}, and your goal is at most {most}."]
    if won:
        goal.counts.append(count)
        save_goal(database, goal)
        sentences.append("That is game {played} of {games}.")
    else:
        sentences.append("Only wins count toward it.")
    if len(goal.counts) == GAMES:
        sentences.append("You met it in {met} of them.")
    met = sum(each <= goal.most for each in goal.counts)
    say(fill(*sentences, count=count, most=goal.most, played=len(goal.counts), games=GAMES, met=met))
