"""Other keyboard layouts, worked by X key codes as a real keyboard sends them."""

import shutil
import string
import subprocess
import sys
from contextlib import closing

import pytest

from ..needs import ROOT, need
from .desktop import TOOLS, Desktop, has_tools, wait_for

# The X code of each key, by what a US keyboard has there.
ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'", 52: "zxcvbnm,./"}
CODES = {key: first + place for first, row in ROWS.items() for place, key in enumerate(row)}
CODES |= {"ctrl": 37, "shift": 50, "alt": 64, "enter": 36, "f12": 96, "numlock": 77}
CODES |= {"kp.": 91, "kpenter": 104, "kpplus": 86, "kp-": 82}
CODES |= dict(
    zip((f"kp{digit}" for digit in range(10)), (90, 87, 88, 89, 83, 84, 85, 79, 80, 81), strict=True)
)

US = string.ascii_lowercase
QWERTZ = US[:-2] + "zy"
# Where A to Z are, then the ways to type a plus, and a minus.
LAYOUTS = {
    "us": (US, "= shift+=", "-"),
    "de": (QWERTZ, "]", "/"),
    "us(dvorak)": ("anihdyujgcvpmlsrxo;kf.,bt/", "] shift+]", "'"),
    "fr": ("qbcdefghijkl;noparstuvzxyw", "= shift+=", "6"),
    "cz": (QWERTZ, "1 -", "/"),
    "ch": (QWERTZ, "shift+1", "/"),
    "il": (US, "= shift+=", "-"),
    "th": (US, "= shift+1", "-"),
    "ru": (US, "= shift+=", "-"),
}


@pytest.fixture(scope="module")
def desktop():
    """One of its own, so that no other test meets a strange layout."""
    need(has_tools() and shutil.which("setxkbmap"), ", ".join((*TOOLS, "setxkbmap")))
    with closing(Desktop()) as desktop:
        yield desktop


def press(desktop, *chords):
    codes = ("+".join(str(CODES[key]) for key in chord.split("+")) for chord in chords)
    desktop.run("xdotool", "key", "--delay", 2, *codes)


@pytest.fixture(scope="module")
def echo(desktop):
    command = [sys.executable, "-m", "tests.window.key_echo"]
    process = desktop.start(command, {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}, cwd=ROOT, stdout=subprocess.PIPE)
    window = desktop.window_of(process)
    process.stdout.readline()  # keys that come while the window is being made are lost

    def echo(*chords):
        desktop.run("xdotool", "windowactivate", "--sync", window)
        press(desktop, *chords, "f12")
        return list(iter(lambda: process.stdout.readline().decode().strip() or "F12", "F12"))

    return echo


def keys_only(echoed):
    return [each for each in echoed if not each.startswith("text:")]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_letter_digit_and_sign_has_its_name(desktop, echo, layout):
    desktop.run("setxkbmap", layout)
    letters, plus, minus = LAYOUTS[layout]
    for held in ("", "Shift+", "Ctrl+", "Alt+", "Ctrl+Shift+"):
        names = keys_only(echo(*(held.lower() + key for key in letters)))
        assert names == [held + letter for letter in string.ascii_uppercase]
    for held in ("", "shift+"):
        assert keys_only(echo(*(held + digit for digit in string.digits))) == list(string.digits)
    for name, keys in (("Ctrl++", f"{plus} kpplus"), ("Ctrl+-", f"{minus} kp-"), ("Ctrl+0", "0 shift+0 kp0")):
        assert keys_only(echo(*(f"ctrl+{key}" for key in keys.split()))) == [name] * len(keys.split())


@pytest.mark.parametrize("layout", ["us", "de"])
def test_the_keypad_moves_with_num_lock_off_and_types_with_it_on(desktop, echo, layout):
    desktop.run("setxkbmap", layout)
    keys = ["kp1", "kp2", "kp3", "kp4", "kp6", "kp7", "kp8", "kp9", "kp.", "kpenter"]
    names = ["End", "Down", "PageDown", "Left", "Right", "Home", "Up", "PageUp", "Delete", "Enter"]
    for held in ("", "Ctrl+", "Shift+"):
        assert echo(*(held.lower() + key for key in keys)) == [held + name for name in names]
    typed = echo("numlock", *(f"kp{digit}" for digit in string.digits), "numlock")
    assert typed[1:-1] == [each for digit in string.digits for each in (digit, f"text:{digit}")]


@pytest.mark.parametrize("layout", ["fr", "il"])
def test_play_undo_and_type_a_custom_size(desktop, launch, layout):
    desktop.run("setxkbmap", layout)
    at = dict(zip(US, LAYOUTS[layout][0], strict=True))
    game = launch(board="*..*...\n.......").find_board()
    press(desktop, "ctrl+kp7", "ctrl+kp7", at["f"], "kp6", "kpenter", "kp1")
    game.expect("F1HH HHHH")
    press(desktop, f"ctrl+{at['z']}", "kp7", "kp6", "kp2", "kpenter", "kp1")
    game.expect("FHHH H1HH")
    press(desktop, f"alt+{at['g']}", at["c"], "numlock", "kp1", "kp2", "numlock", "enter")
    # The cursor may hide a few squares, so count the rows in which any is found.
    wait_for(lambda: len({y for _, y in game.find("H")}) == 12, "a board of twelve rows")
