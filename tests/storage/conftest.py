from contextlib import closing

import pytest

from game.storage.database import Database
from game.storage.file import writer


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "LOCK_PATIENCE_S", 0.01)
    monkeypatch.setattr(writer, "RETRY_S", 0.01)
    with closing(Database(tmp_path)) as database:
        yield database
