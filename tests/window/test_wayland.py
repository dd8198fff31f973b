"""The game on Wayland. Tiles are matched pixel for pixel, so a picture that is enlarged or broken fails."""

import shutil
import string
import subprocess
import sys
from contextlib import ExitStack, closing

import numpy as np
import pytest

from ..needs import ROOT, installed, need
from .desktop import wait_for
from .test_clipboard import BOARD
from .test_keyboards import LAYOUTS, keys_only, press
from .weston import TOOLS, WaylandGame, Weston

SMALL = "*..*...\n......."
NO_TITLE_BAR = {"LIBDECOR_PLUGIN_DIR": "no-such-folder"}
NO_OPENGL = {"__EGL_VENDOR_LIBRARY_DIRS": "no-such-folder"}
OTHER_WINDOW = """
import pygame
window = pygame.Window(size=(1, 1), borderless=True)
window.get_surface()
window.flip()
while pygame.event.wait().type != pygame.QUIT: pass
"""


@pytest.fixture
def weston():
    need(all(map(shutil.which, TOOLS)), ", ".join(TOOLS))
    with ExitStack() as desktops:
        yield lambda *scale, **size: desktops.enter_context(closing(Weston(*scale, **size)))


@pytest.fixture
def play(tmp_path):
    def play(desktop, board=SMALL, **options):
        (tmp_path / "board.txt").write_text(board)
        return WaylandGame(desktop, tmp_path, "board.txt", **options)

    yield play
    assert not (tmp_path / "errors.log").exists()


def whole_board(game, squares=14):
    """Wait for it, and aim at it."""
    game.corner = wait_for(lambda: len(found := game.find("H")) == squares and found, "every square")[0]
    return game


def is_on_xwayland(game):
    return b'"Minesweeper"' in game.desktop.ask("xwininfo", "-root", "-tree")


@pytest.mark.parametrize("scale", [1, 2])
def test_it_is_sharp_and_plays(weston, play, scale):
    game = whole_board(play(weston(scale), size=32 * scale))
    assert not is_on_xwayland(game)
    game.open(0, 1).open(1, 0).expect("H1HH 1HHH")


@pytest.mark.standalone
def test_the_standalone_program_finds_the_desktops_libraries(weston, play):
    game = whole_board(play(weston(2), size=64, command=[installed("standalone")]))
    assert not is_on_xwayland(game)


def test_the_first_picture_is_whole_with_no_event_to_redraw_it(weston, play):
    """Without XWayland to fall back on, a window with no title bar is better than none."""
    whole_board(play(weston(2), size=64, environment=NO_TITLE_BAR | {"DISPLAY": ""}))


@pytest.mark.parametrize("environment", [NO_TITLE_BAR, NO_OPENGL, {"SDL_VIDEODRIVER": "x11"}], ids=str)
def test_xwayland_is_taken_if_it_is_the_better_or_is_asked_for(weston, play, environment):
    assert is_on_xwayland(whole_board(play(weston(), environment=environment)))


def test_without_opengl_or_xwayland_it_says_so(weston):
    desktop = weston()
    environment = desktop.session | NO_OPENGL | {"DISPLAY": ""}
    process = desktop.start([sys.executable, ROOT / "main.py"], environment, stderr=subprocess.PIPE)
    assert b"Wayland needs OpenGL" in process.communicate(timeout=30)[1]
    assert process.returncode == 1


def test_its_app_id_is_the_name_of_its_menu_entry(weston, tmp_path):
    desktop = weston()
    command = [sys.executable, ROOT / "main.py", "--data-dir", tmp_path]
    process = desktop.start(command, desktop.session | {"WAYLAND_DEBUG": "client"}, stderr=subprocess.PIPE)
    assert b'("minesweeper")' in next(line for line in process.stderr if b"set_app_id" in line)
    process.kill()


def test_it_pauses_without_the_focus_and_the_click_that_returns_it_counts(weston, play):
    desktop = weston()
    game = whole_board(play(desktop)).open(0, 1).expect("H1HH HHHH")
    desktop.start([sys.executable, "-c", OTHER_WINDOW], desktop.session | {"SDL_VIDEODRIVER": "wayland"})
    game.expect("~~~~ ~~~~")
    game.point(1, 6).expect("H1HH HHHH")  # so the click is not made blind
    game.do("mousemove", 0, 0).expect("~~~~ ~~~~")
    game.click(1, 0).do("mousemove", 0, 0).expect("H1HH 1HHH")


def test_the_board_stays_in_place_when_a_dialog_widens_the_window(weston, play):
    game = whole_board(play(weston(size=(1024, 768)), BOARD, size=32), 81)
    x, y = game.corner

    def menu_titles():
        return game.screenshot()[x : x + 100, top : top + 16].astype(int)

    top = np.flatnonzero(game.screenshot()[x - 16, :y, 0] > 200)[0]  # below the dark title bar
    before = menu_titles()
    assert before.std() > 10
    game.keys("F1")
    wait_for(lambda: np.abs(menu_titles() - before * 0xB4 / 255).max() < 2, "the same titles, dimmed")


def test_it_opens_again_in_full_screen_and_leaves_that_maximized(weston, play):
    desktop = weston()
    game = whole_board(play(desktop))

    def shows(top):
        """The window fills the desktop, and has a dark title bar at the top or else its menus."""
        shot = game.screenshot()
        return shot[[0, -1], -1].min() > 150 and (shot[200, 8].min() > 150) == (top == "menus")

    for key, top in (("super+shift+m", "title"), ("F11", "menus")):
        game.keys(key)
        wait_for(lambda top=top: shows(top), top)
    game.process.terminate()
    assert game.process.wait(30) == 0
    wait_for(lambda: not shows("menus"), "the window to go")
    game = play(desktop)
    wait_for(lambda: shows("menus"), "full screen")
    game.keys("F11")
    wait_for(lambda: shows("title"), "a maximized window")
    whole_board(game.do("mousemove", 0, 0))


def test_a_screenshot_is_pasted_and_its_position_copied(weston, play, tmp_path):
    desktop, shot = weston(), tmp_path / "shot.png"
    game = whole_board(play(desktop, BOARD, size=24), 81).open(0, 0)
    rows = wait_for(lambda: "~" not in (shown := game.shown(9, 9)) and shown.split(), "the ripple to pass")
    desktop.run("import", "-silent", "-window", "root", shot)
    with shot.open() as picture:
        desktop.start(["wl-copy", "--foreground", "--type", "image/png"], desktop.session, stdin=picture)
    wait_for(lambda: b"image/png" in desktop.ask("wl-paste", "--list-types"), "the copy")

    def top_of_face(yellow):
        heights = np.flatnonzero((game.screenshot() == (yellow, yellow, 0)).all(axis=2).any(axis=0))
        return heights[0] if heights.size else -1

    # wl-paste borrows the focus, so the board comes and goes. Until the question is up, Enter would play.
    top = top_of_face(0xFF)
    game.expect("\n".join(rows)).keys("ctrl+v")
    wait_for(lambda: top_of_face(0xB4) > top, "the study board, which lies lower, dimmed by its question")
    game.keys("Return")  # the usual mine count is right
    wait_for(lambda: top_of_face(0xFF) > top, "the question to go")

    def copied():
        game.keys("ctrl+c")
        return (text := desktop.ask("wl-paste")).startswith(b"9x9x10") and text

    assert wait_for(copied, "the position").decode().split()[1:] == rows


@pytest.mark.parametrize("layout", ["fr", "cz", "il"])
def test_shortcuts_on_other_layouts(weston, layout):
    desktop = weston()
    desktop.run("setxkbmap", layout)
    environment = desktop.session | {"SDL_VIDEODRIVER": "wayland", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    command = ["timeout", 60, sys.executable, "-m", "tests.window.key_echo"]
    process = desktop.start(command, environment, cwd=ROOT, stdout=subprocess.PIPE)
    process.stdout.readline()
    letters, plus, minus = LAYOUTS[layout]
    signs = [f"ctrl+{key}" for key in (*plus.split(), minus, "0")]
    press(desktop, *letters, *string.digits, *signs, "f12")
    names = keys_only(iter(lambda: process.stdout.readline().decode().strip() or "F12", "F12"))
    assert names == [
        *string.ascii_uppercase,
        *string.digits,
        *["Ctrl++"] * len(plus.split()),
        "Ctrl+-",
        "Ctrl+0",
    ]
