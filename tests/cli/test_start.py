"""Starting the game with bad input or in bad surroundings: one line and a status, never a traceback."""

import os
import subprocess
import sys

import pytest

from game import VERSION

from ..needs import ROOT


def start(folder, *arguments):
    """From another folder, whose modules hide the installed ones, and with no display."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    environment["PYTHONPATH"] = str(folder)
    command = [sys.executable, ROOT / "main.py", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=60)


def assert_one_line(result, status, cause):
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (status, "", 1), result.stderr
    assert cause in result.stderr


def test_version_and_help(tmp_path):
    assert start(tmp_path, "--version").stdout == f"Minesweeper {VERSION}\n"
    assert "autoplay" in start(tmp_path, "--help").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--level hard", "'hard' is not a level"),
        ("--rows 5", "go together"),
        ("--rows 5 --columns 5 --mines 25", "--mines must be from 1 to 24"),
        ("--square-size 161", "--square-size"),
        ("--seed -1", "--seed"),
        ("a.txt --level easy", "FILE"),
        ("--what", "--what"),
        ("analyse a.avf", "did you mean analyze?"),
    ],
)
def test_a_wrong_argument(tmp_path, arguments, cause):
    assert_one_line(start(tmp_path, *arguments.split()), 2, cause)


@pytest.mark.parametrize(
    ("name", "cause"), [("none.txt", "none.txt: cannot read"), (".", "folder"), ("a.txt", "line 2")]
)
def test_a_bad_file(tmp_path, name, cause):
    (tmp_path / "a.txt").write_text("*..\n..")
    assert_one_line(start(tmp_path, name), 1, cause)


@pytest.mark.parametrize("name", ["numpy", "pygame"])
def test_a_missing_dependency(tmp_path, name):
    (tmp_path / f"{name}.py").write_text(f"raise ModuleNotFoundError(name={name!r})")
    assert_one_line(start(tmp_path), 1, f"{name} is not installed")


def test_a_sub_command_without_numpy(tmp_path):
    (tmp_path / "numpy.py").write_text("raise ModuleNotFoundError(name='numpy')")
    assert_one_line(start(tmp_path, "history"), 1, "numpy is not installed")


def test_opening_a_file_without_chardet(tmp_path):
    (tmp_path / "chardet.py").write_text("raise ModuleNotFoundError(name='chardet')")
    (tmp_path / "a.txt").write_text("*..")
    assert_one_line(start(tmp_path, "a.txt"), 1, "pip install pygame-ce numpy chardet")


def test_plain_pygame(tmp_path):
    (tmp_path / "pygame.py").touch()
    assert_one_line(start(tmp_path), 1, "--force-reinstall pygame-ce")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_no_display(tmp_path):
    assert_one_line(start(tmp_path), 1, "no display")
