"""A handful of journeys through main.py, in a real window."""

import time
import wave
from contextlib import closing

import numpy as np

from game.storage.database import Database
from game.storage.settings import save_setting

from ..needs import ROOT
from .desktop import wait_for

BOARD = "*..*\n...."


def test_win_by_mouse(launch):
    game = launch(board=BOARD).find_board()
    for square in ((0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (1, 3)):
        game.click(*square)
    game.expect("F11F 1111").close()
    assert game.query("SELECT outcome, ranked FROM games") == [("won", 0)]


def test_win_by_keyboard_alone(launch):
    game = (
        launch(board=BOARD)
        .find_board()
        .keys("ctrl+Home", "f", "Right", "space", "Return", "End", "Down", "Return")
    )
    game.keys("Tab").expect("F11F 1111")


def test_lose_by_a_chord_over_a_wrong_flag(launch, tmp_path):
    with closing(Database(tmp_path)) as database:
        save_setting(database, "verdicts", False)  # a verdict would outline the 1, whenever it came
    launch(board="*..\n...\n..*").find_board().click(0, 1).click(1, 1, 3).click(0, 1, 2).expect("X10 1!1 HH*")


def test_chord_in_every_button_order(launch):
    game = launch(board=BOARD).find_board().click(0, 0, 3).click(0, 1).expect("F1HH HHHH")
    orders = [f"mousedown {a} mousedown {4 - a} mouseup {b} mouseup {4 - b}" for a in (1, 3) for b in (1, 3)]
    for chord in [*orders, "click 2", "keydown shift click 1 keyup shift", "click --repeat 2 --delay 30 1"]:
        game.do(*chord.split()).expect("F11H 111H").keys("ctrl+z").expect("F1HH HHHH")


def test_minimizing_stops_the_clock(launch):
    game = launch(board=BOARD).find_board()
    began = time.monotonic()
    game.click(0, 1).expect("H1HH").do("windowminimize", "--sync", game.window)
    time.sleep(2)  # the time that must not be counted
    game.do("windowactivate", "--sync", game.window).expect("H1HH").click(0, 0).expect("X1H*")
    real_ms = (time.monotonic() - began) * 1000
    game.close()
    [(time_ms,)] = game.query("SELECT time_ms FROM games")
    assert 0 < time_ms < real_ms - 1500


def test_color_off_and_sound_on_are_kept_and_a_sound_is_really_played(launch, tmp_path):
    game = launch(environment={"SDL_AUDIODRIVER": "dummy"}).find_board()
    game.keys("alt+g", "g", *["Tab"] * 4, "space", *["Tab"] * 6, "space", "Escape")
    wait_for(lambda: not np.ptp(game.screenshot(), axis=2).any(), "a gray window")
    game.close()

    speaker = tmp_path / "speaker.raw"
    game = launch(
        board=BOARD, look="mono", environment={"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(speaker)}
    )
    assert not np.ptp(game.find_board().click(0, 0).expect("XHH*").screenshot(), axis=2).any()
    with wave.open(str(ROOT / "sounds" / "chain.wav")) as explosion:
        peak = np.abs(np.frombuffer(explosion.readframes(10**6), "<i2")).max()
    wait_for(lambda: np.fromfile(speaker, "<i2").max(initial=0) > peak * 0.4, "the explosion")


def test_scroll_expert_at_64_pixels_and_click_its_last_square(launch):
    game = launch("--level", "expert", size=64).find_board().point(1, 1)
    first_view = game.find("H")
    wheel_down = ("click", "--repeat", 12, "--delay", 5, 5)
    game.do(*wheel_down)
    wait_for(lambda: game.find("H")[0][1] > first_view[0][1], "scrolling down")
    game.do("keydown", "shift", *wheel_down, "keyup", "shift")
    wait_for(lambda: game.find("H")[0][0] > first_view[0][0], "scrolling across")
    game.corner = game.find("H")[-1]
    game.click(0, 0).expect("0").close()
    [(game_id,)] = game.query("SELECT id FROM games")
    assert game.stored(game_id).entries[0].move.square == (15, 29)


def test_a_killed_game_comes_back(launch):
    game = launch(board=BOARD).find_board().click(0, 0, 3).click(0, 1).expect("F1HH")
    wait_for(lambda: game.query("SELECT id FROM games WHERE time_ms > 0"), "a save")
    game.process.kill()
    game.process.wait()
    again = launch()
    again.corner = game.corner
    again.keys("p").expect("F1HH HHHH")


def test_no_click_is_lost_however_fast_they_come(launch):
    game = launch(board="\n".join(["*" * 20, "." * 20] * 4)).find_board()
    squares = [(row, column) for row in (1, 3, 5, 7) for column in range(20)]
    clicks = [
        ("mousemove", "--window", game.window, *game.pixel(*square), "mousedown", 1, "mouseup", 1)
        for square in squares
    ]
    # Openbox holds the pointer for a moment at each plain click, and X then misplaces the ones that follow.
    # It lets clicks with Ctrl through, and the game treats them like any other.
    game.do("keydown", "ctrl", *(word for click in clicks for word in click), "keyup", "ctrl")
    game.expect("F" * 20).close()
    assert game.query("SELECT outcome, clicks FROM games") == [("won", len(squares))]
