"""Keeping the mistakes of the player's own games as puzzles."""

from functools import partial

from ...coach.questions import Loss
from ...coach.review import Judged
from ...core.position import Position
from ...core.record import Record
from ...jobs.jobs import Question
from ...shell.services import Services
from ...storage.database import Database
from ...ui.widgets.message import Link
from .answers import add_mistake
from .cutting import cut_around, mistake_puzzles

MOST_PUZZLES = 5  # from one game


def keep_from_loss(services: Services, position: Position, loss: Loss, question: Question) -> list[Link]:
    if loss.verdict and loss.verdict.avoidable:
        question.ask(partial(cut_around, position, loss.hit[0]), partial(_keep, services.database))
    return []


def keep_from_review(services: Services, record: Record, mistakes: list[Judged]) -> None:
    work = partial(mistake_puzzles, record, mistakes[:MOST_PUZZLES])
    Question(services.jobs).ask(work, lambda puzzles: _keep(services.database, *puzzles))


def _keep(database: Database, *puzzles: Position | None) -> None:
    for puzzle in filter(None, puzzles):
        add_mistake(database, puzzle)
