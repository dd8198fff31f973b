import os

import pytest

from game.core.text import ENGLISH, use_language

from .driver import Driver

# On a desktop pygame has just set this to "pytest", which the games that tests start would inherit.
os.environ.pop("SDL_VIDEO_X11_WMCLASS", None)


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path, monkeypatch):
    """No test may touch the data of whoever runs it."""
    monkeypatch.setenv("MINESWEEPER_DATA", str(tmp_path / "data"))


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    """Whatever the language of whoever runs it, or of the test before."""
    monkeypatch.setenv("LANGUAGE", "en")
    use_language(ENGLISH)


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Starts the whole app, with no screen and on fake time. A test's launches share one data folder."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    running = []

    def launch(*arguments, board=None, **options):
        if board:
            (tmp_path / "board.txt").write_text(board)
            arguments = (tmp_path / "board.txt", *arguments)
        running.append(Driver(*arguments, **options))
        return running[-1]

    yield launch
    for driver in running:
        driver.exit()
