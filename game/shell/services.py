"""What screens share that needs no window."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import numpy as np

from ..core.position import Draft
from ..core.progress import Report, unreported
from ..features.importing import tasks
from ..jobs.jobs import Worker
from ..storage.database import Database
from ..storage.one_game.game_locks import GameLocks
from ..storage.settings import load_settings


class Services:
    def __init__(self, folder: Path, report: Report = unreported) -> None:
        self.database = Database(folder).start(report)
        self.locks = GameLocks(folder)
        self.settings = load_settings(self.database)
        self.worker = Worker()
        self.tasks: dict[tasks.Task, Callable[[], None]] = {}  # each with what the window does at its end
        self.last_import: tasks.Task | None = None
        self.studied: Draft | None = None  # what is on the study board, or was when it closed
        self.now = 0  # the time of the frame in hand, in milliseconds, which only the loop sets

    @cached_property
    def random(self) -> "np.random.Generator":
        return np.random.default_rng()

    def take_finished(self) -> list[Callable[[], None]]:
        return [self.tasks.pop(task) for task in list(self.tasks) if not task.running]

    def close(self) -> None:
        for task in self.tasks:
            task.close()
        self.worker.close()
        self.database.close()
        if not self.database.writer.pending:
            self.locks.clear_markers()
        self.locks.release_all_but(None)
