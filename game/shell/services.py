"""What screens share that needs no window."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..jobs.jobs import Jobs
from ..storage.database import Database
from ..storage.one_game.game_locks import GameLocks
from ..storage.settings import load_settings
from .feature import Feature


class Services:
    def __init__(self, database: Database, features: Sequence[Feature]) -> None:
        self.database, self.features = database, features
        self.locks = GameLocks(database.folder)
        self.settings = load_settings(database)
        self.jobs = Jobs()
        self.kept: dict[str, Any] = {}  # what each feature remembers while its screen is closed, by its name
        self.now = 0  # the time of the frame in hand, in milliseconds, which only the loop sets

    @cached_property
    def random(self) -> "np.random.Generator":
        return np.random.default_rng()

    def close(self) -> None:
        self.jobs.close()
        self.database.close()
        if not self.database.writer.pending:
            self.locks.clear_markers()
        self.locks.release_all_but(None)
