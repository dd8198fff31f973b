"""What screens share that needs no window."""

from functools import cached_property
from pathlib import Path

import numpy as np

from ..storage.database import Database
from ..storage.game_locks import GameLocks
from ..storage.settings import load_settings
from ..worker.client import Worker


class Services:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self.locks = GameLocks(folder)
        self.settings = load_settings(self.database)
        self.worker = Worker()
        self.now = 0  # the time of the frame in hand, in milliseconds, which only the loop sets

    @cached_property
    def random(self) -> "np.random.Generator":
        return np.random.default_rng()

    def close(self) -> None:
        self.worker.close()
        self.database.close()
        self.locks.release_all_but(None)
