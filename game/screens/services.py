"""What screens share that needs no window."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from ..core.position import Draft
from ..importing import tasks
from ..storage.database import Database
from ..storage.one_game.game_locks import GameLocks
from ..storage.settings import load_settings
from ..worker.client import Worker


class Services:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self.locks = GameLocks(folder)
        self.settings = load_settings(self.database)
        self.worker = Worker()
        self.tasks: dict[tasks.Task, Callable[[], None]] = {}  # each with what the window does at its end
        self.last_import: tasks.Task | None = None
        self._filling: tasks.Task | None = None
        self.studied: Draft | None = None  # what is on the study board, or was when it closed
        self.now = 0  # the time of the frame in hand, in milliseconds, which only the loop sets

    @cached_property
    def random(self) -> "np.random.Generator":
        return np.random.default_rng()

    def fill_older_rows(self) -> None:
        """Work out the figures that games of earlier versions lack, in the background and once in a run."""
        self._filling = self._filling or tasks.Task(
            partial(tasks.run_filling, self.database), in_background=True
        )

    def take_finished(self) -> list[Callable[[], None]]:
        return [self.tasks.pop(task) for task in list(self.tasks) if not task.running]

    def close(self) -> None:
        for task in filter(None, (*self.tasks, self._filling)):
            task.close()
        self.worker.close()
        self.database.close()
        self.locks.release_all_but(None)
