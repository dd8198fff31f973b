"""The window among the desktop's own ways: its place, its states, its scale, and a tiling manager."""

import json
import shutil
import time
from contextlib import closing

import pytest

from ..needs import need
from .desktop import TOOLS, Desktop, Game, has_tools, wait_for

BOARD = "*..*\n....\n"


@pytest.fixture(autouse=True)
def x11_tools():
    need(all(map(shutil.which, ("xwininfo", "xprop", "xrdb"))), "xwininfo, xprop, xrdb")


def becomes(game, rect):
    wait_for(lambda: game.rect == rect, f"the window at {rect}, from {game.rect}")


def changed(game, *keys):
    before = game.rect.size
    game.keys(*keys)
    wait_for(lambda: game.rect.size != before, "another size")
    return game.rect


def maximize(game, on=True):
    change = f"{'add' if on else 'remove'},maximized_vert,maximized_horz"
    game.desktop.run("wmctrl", "-ir", game.window, "-b", change)
    wait_for(lambda: (game.rect.width == 1280) == on, "the new state")
    return game.rect


def setting(game, name):
    return next((json.loads(v) for n, v in game.query("SELECT name, value FROM settings") if n == name), None)


def test_the_class_is_ours(launch):
    game = launch()
    assert b'"minesweeper", "minesweeper"' in game.desktop.run("xprop", "-id", game.window, "WM_CLASS")


def test_size_and_place_come_back_and_never_creep(launch):
    game = launch(size=None)
    game.do("windowsize", game.window, 360, 600).do("windowmove", game.window, 90, 70)
    wait_for(lambda: (setting(game, "window") or [])[:4] == [90, 70, 360, 600], "the stored place")
    chosen = game.rect
    changed(game, "ctrl+o")  # growth is no part of what is remembered
    for _ in range(2):
        game.close()
        becomes(game := launch(size=None), chosen)
    game.close()
    other = launch("--level", "intermediate", size=None).rect
    assert (other.x, other.size != chosen.size) == (chosen.x, True)


def test_maximized_and_full_screen_come_back_and_lead_back(launch):
    game = launch(size=None)
    usual, maximized, full = game.rect, maximize(game), changed(game, "F11")
    assert full == (0, 0, 1280, 1024)
    wait_for(lambda: (setting(game, "window") or [])[4:6] == [True, True], "the stored state")
    game.close()
    becomes(game := launch(size=None), full)
    becomes(game.keys("F11"), maximized)
    maximize(game, False)
    becomes(game, usual)
    game.close()
    assert setting(game, "fitted_size") is None


@pytest.mark.parametrize("state", ["maximized", "full screen"])
def test_a_dialog_closed_and_a_level_chosen_in_a_state_count_when_it_ends(launch, state):
    game = launch("--level", "expert")
    expert = game.rect.size
    changed(game, "F5")
    changed(game, "ctrl+o")
    change = "maximized_vert,maximized_horz" if state == "maximized" else "fullscreen"
    game.desktop.run("wmctrl", "-ir", game.window, "-b", f"add,{change}")
    wait_for(lambda: game.rect.width == 1280)
    game.keys("Escape", "F7")
    wait_for(lambda: len(game.find("H")) == 16 * 30, "Expert")
    game.desktop.run("wmctrl", "-ir", game.window, "-b", f"remove,{change}")
    wait_for(lambda: game.rect.size == expert, "Expert's size")


def test_the_desktops_scale_is_followed(launch, desktop, tmp_path):
    game = launch(size=None)
    plain = game.rect
    game.close()
    (tmp_path / "resources").write_text("Xft.dpi: 144\n")
    desktop.run("xrdb", "-nocpp", "-load", tmp_path / "resources")
    try:
        scaled = launch(size=None).rect
    finally:
        desktop.run("xrdb", "-remove")
    assert scaled.size == pytest.approx((plain.width * 1.5, plain.height * 1.5), rel=0.05)


@pytest.fixture
def i3(tmp_path):
    need(has_tools() and shutil.which("i3"), ", ".join([*TOOLS, "i3"]))
    (tmp_path / "i3.conf").write_text(f"# i3 config file (v4)\nfont fixed\nipc-socket {tmp_path}/ipc\n")
    with closing(Desktop(manager=("i3", "-c", tmp_path / "i3.conf"))) as desktop:
        yield desktop
    assert not (tmp_path / "errors.log").exists()


def test_another_workspace_stops_the_clock_under_i3(i3, tmp_path):
    (tmp_path / "board.txt").write_text(BOARD)
    game = Game(i3, tmp_path, "board.txt")
    wait_for(lambda: (found := game.find("H")) and found[0][0] > 500, "the board in the middle of its tile")
    began = time.monotonic()
    game.find_board().click(0, 1).expect("H1HH")
    i3.run("i3-msg", "workspace 2")
    time.sleep(2)  # the time that must not be counted
    i3.run("i3-msg", "workspace 1")
    game.expect("H1HH").click(0, 0).expect("X1H*")
    real_ms = (time.monotonic() - began) * 1000
    game.close()
    [(time_ms,)] = game.query("SELECT time_ms FROM games")
    assert 0 < time_ms < real_ms - 1500


def test_a_tile_is_filled_and_is_not_the_players_size(i3, tmp_path):
    (tmp_path / "other").mkdir()
    Game(i3, tmp_path / "other")
    game = Game(i3, tmp_path, size=None)
    tile = game.rect
    assert changed(game, "F7", "ctrl+o", "Escape", "F11") == (0, 0, 1280, 1024)
    becomes(game.keys("F5", "F11"), tile)
    game.size = tile.width * 16 // (16 * 9 + 24)
    wait_for(lambda: len(game.find("H")) == 81, "squares that fill the tile")
    game.close()
    assert setting(game, "fitted_size") is None
    assert not any((setting(game, "window") or [])[2:])
