from contextlib import closing

import pytest

from ..needs import need
from .desktop import TOOLS, Desktop, Game, has_tools


@pytest.fixture(scope="package")
def desktop():
    need(has_tools(), ", ".join(TOOLS))
    with closing(Desktop()) as desktop:
        yield desktop


@pytest.fixture
def launch(desktop, tmp_path):
    games = []

    def launch(*arguments, board=None, **options):
        if board:
            (tmp_path / "board.txt").write_text(board)
            arguments = ("board.txt", *arguments)
        games.append(Game(desktop, tmp_path, *arguments, **options))
        return games[-1]

    yield launch
    for game in games:
        game.process.kill()
        game.process.wait()
    assert not (tmp_path / "errors.log").exists()
