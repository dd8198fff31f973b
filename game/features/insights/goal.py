"""A *goal*: to keep a habit under a fixed count in five games. Only whole games train such a habit."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ...core.record import Origin
from ...core.text import sentences, tr, tr_n
from ...jobs.jobs import Question
from ...lazy import at_first_use
from ...play.ending import Result
from ...shell.services import Services
from ...storage.database import Database
from ...storage.one_game.games import now_ms

with at_first_use():  # every ending loads this file, and few players have a goal
    from . import digest, habits

GAMES = 5
LEAST_CLEARED = 0.5  # of a lost game. Less says too little of the whole


class Goal(NamedTuple):
    id: int
    habit: int
    size: list[int]
    most: int
    counts: list[int]


def save_goal(database: Database, goal: Goal) -> None:
    details = json.dumps([goal.habit, goal.size, goal.most, goal.counts])
    sql, row = "REPLACE INTO runs VALUES (?, 'goal', ?, ?, ?)", (goal.id, now_ms(), len(goal.counts), details)
    database.writer.submit_sql(("run", goal.id), sql, row)


def open_goal(database: Database, *, fresh: bool) -> Goal | None:
    """The latest one, unless its games have been played or its habit is no longer named."""
    sql = "SELECT id, details FROM runs WHERE kind = 'goal' ORDER BY saved_at DESC LIMIT 1"
    for goal_id, details in database.query(sql, fresh=fresh):
        with suppress(ValueError, TypeError, OverflowError, RecursionError):
            habit, size, most, counts = json.loads(details)
            if len(counts) < GAMES:
                return Goal(goal_id, habits.Habit(habit), [*size], int(most), [*map(int, counts)])
    return None


def count_game(services: Services, result: Result) -> None:
    record, goal = result.session.record, open_goal(services.database, fresh=False)
    if not goal or goal.size != [*record.rules.size]:
        return
    if record.origin is not Origin.RETRY and record.entries.first_aid() is None:
        cleared = result.session.performance().progress
        then = partial(_counted, services.database, goal, cleared, result.add_later)
        Question(services.jobs).ask(partial(digest.count_lapses, record.snapshot(), goal.habit), then)


def _counted(database: Database, goal: Goal, cleared: float, say: Callable[[str], None], count: int) -> None:
    """A lost game would meet a goal too easily, so it counts as a whole one at the same rate."""
    if cleared < LEAST_CLEARED:
        lines = [tr("This game ended too early to count toward your goal.")]
    else:
        goal.counts.append(count := round(count / cleared))
        save_goal(database, goal)
        # Translators: both blanks are how often the habit shows in a game.
        whole = tr("Your habit's count was {count}, and your goal is at most {most}.")
        # Translators: of a lost game. Both blanks are how often the habit shows in a whole one.
        part = tr("Your habit was on course for {count} in the whole game, and your goal is at most {most}.")
        lines = [(whole if cleared == 1 else part).fill(count=count, most=goal.most)]
    lines.append(tr("Games played: {played} of {games}.", played=len(goal.counts), games=GAMES))
    if len(goal.counts) == GAMES:
        met = sum(each <= goal.most for each in goal.counts)
        lines.append(tr_n("You met your goal in {n} game.", "You met your goal in {n} games.", met))
    say(sentences(*lines))
