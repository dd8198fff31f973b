"""The real window through AT-SPI, the way of Linux's screen readers."""

import importlib.util
import re
from contextlib import closing

import numpy as np
import pytest

from game.coach import questions as jobs
from game.core.position import Position, Tile
from game.screen_reader.wording import STATES

from ..needs import need
from .atspi import Atspi, has_atspi
from .desktop import TOOLS, Desktop, has_tools, wait_for


@pytest.fixture
def desktop():
    """One of its own, since the bus changes its environment."""
    need(has_tools() and has_atspi(), ", ".join([*TOOLS, "at-spi2-core", "dbus", "python3-pyatspi"]))
    need(importlib.util.find_spec("accesskit"), "the accesskit package")
    with closing(Desktop()) as desktop:
        yield desktop


@pytest.fixture
def reader(desktop, tmp_path_factory):
    return Atspi(desktop, tmp_path_factory.mktemp("home"))


def position_read_by(reader):
    tiles = np.zeros((9, 9), np.uint8)
    for name in reader.names("push button"):
        if found := re.fullmatch(r"(.*), row (\d), column (\d)", name):
            tiles[int(found[2]) - 1, int(found[3]) - 1] = STATES.index(found[1])
    return Position(tiles, 10)


def test_a_game_is_won_through_atspi_alone(reader, launch):
    reader.switch(True)
    game = launch()
    reader.click("Game").click("No Guessing submenu").click("Standard")
    reader.click("covered, row 5, column 5").expect_focus("empty, row 5, column 5", saying="Opened")
    while ((position := position_read_by(reader)).tiles >= Tile.COVERED).sum() > 10:
        row, column = jobs.advise(position, (4, 4))[-1].highlights.safe[0]
        name = f"covered, row {row + 1}, column {column + 1}"
        reader.click(name)
        wait_for(lambda name=name: name not in reader.names(), "the square to open")
    reader.expect_focus(saying="par\u00a0")  # the last news, which may come with the win or after it
    assert any("Won in" in name for name in reader.names())
    assert wait_for(lambda: game.query("SELECT ranked FROM games WHERE outcome = 'won'")) == [(1,)]


def test_a_reader_may_come_and_go_and_finds_each_square_where_it_is_drawn(reader, launch):
    game = launch().find_board()
    assert reader.nodes() == []
    for column in range(1, 4):
        reader.switch(True).give_focus(f"row 1, column {column}")
        box = reader.expect_focus(f"covered, row 1, column {column}")["box"]
        assert box == [game.rect.x + game.corner[0] + 16 * (column - 1), game.rect.y + game.corner[1], 16, 16]
        game.keys("i")
        reader.expect_focus(saying="Above: edge.")
        wait_for(lambda: not reader.switch(False).nodes(), "the window to leave the bus")
    game.close()


def test_a_square_of_a_scrolled_board_is_where_it_is_drawn(reader, launch):
    reader.switch(True)
    game = launch("--rows", 200, "--columns", 200, "--mines", 4000).keys("Left", "ctrl+End", "f", "Up", "Up")
    reader.expect_focus("covered, row 198, column 200")
    [(x, y)] = wait_for(lambda: game.find("F"), "the flag")
    box = next(node["box"] for node in reader.nodes() if node["name"] == "flag, row 200, column 200")
    assert box == [game.rect.x + x, game.rect.y + y, 16, 16]
