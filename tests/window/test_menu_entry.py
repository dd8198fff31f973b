"""The entry in the desktop's menu, checked and launched by the desktop's own tools."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ..needs import ROOT, STANDALONE, WHEEL, installed, need
from .desktop import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="menu entries are for Linux")
CHECKOUT = [sys.executable, ROOT / "main.py"]
ENTRY, ICON = "applications/minesweeper.desktop", "icons/hicolor/64x64/apps/minesweeper.png"
AWKWARD = 'it\'s 100% "é" $HOME `a` \\n %f a=b;'


def menu_entry(command, share, *arguments, **environment):
    environment = os.environ | {"XDG_DATA_HOME": str(share)} | environment
    command = [*command, "menu-entry", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


def add_and_launch(desktop, command, tmp_path):
    need(shutil.which("gio") and shutil.which("desktop-file-validate"), "gio and desktop-file-validate")
    share, data = tmp_path / "my share", tmp_path / f"data {AWKWARD}"
    assert menu_entry(command, share, "add", "--data-dir", data).returncode == 0
    checked = subprocess.run(["desktop-file-validate", share / ENTRY], capture_output=True)
    assert (checked.returncode, checked.stdout, checked.stderr) == (0, b"", b"")
    fields = dict(line.split("=", 1) for line in (share / ENTRY).read_text("utf-8").splitlines()[1:])
    assert Path(fields["Icon"]).read_bytes() == (ROOT / "sprites/icon.png").read_bytes()

    def windows():
        listed = map(str.split, desktop.run("wmctrl", "-lx").decode().splitlines())
        return [window for window, _, names, *_ in listed if names.endswith(f".{fields['StartupWMClass']}")]

    wait_for(lambda: not windows(), "an empty desktop")
    assert desktop.start(["gio", "launch", share / ENTRY], cwd="/").wait(30) == 0
    (window,) = wait_for(windows, "the game's window")
    desktop.run("wmctrl", "-ic", window)
    wait_for(lambda: not windows() and (data / "minesweeper.db").exists(), "an exit, and the chosen folder")


@pytest.mark.parametrize("name", ["plain", "with 'quotes' and \\", AWKWARD])
def test_a_checkout_is_launched_from_any_folder(desktop, tmp_path, name):
    (copy := tmp_path / name).mkdir()
    (copy / "source").symlink_to(ROOT)
    (copy / "python").symlink_to(sys.prefix)
    python = copy / "python" / Path(sys.executable).relative_to(sys.prefix)
    add_and_launch(desktop, [python, copy / "source/main.py"], tmp_path)


@pytest.mark.parametrize("copy", [WHEEL, STANDALONE])
def test_an_installed_copy_is_launched(desktop, tmp_path, copy):
    add_and_launch(desktop, [installed(copy)], tmp_path)


@pytest.mark.parametrize("variable", ["", "a/relative/path"])
def test_adding_twice_and_removing_twice_in_the_home_folder(tmp_path, variable):
    def files_after(action):
        assert menu_entry(CHECKOUT, variable, action, HOME=str(tmp_path)).returncode == 0
        return {path for path in tmp_path.rglob("*") if path.is_file()}

    share = tmp_path / ".local/share"
    assert files_after("add") == files_after("add") == {share / ENTRY, share / ICON}
    assert files_after("remove") == files_after("remove") == set()


@pytest.mark.parametrize(
    ("share", "data", "cause"),
    [
        ("file", "data", "cannot change"),
        ("share", "a\nExec=b", "plain UTF-8"),
        ("share", "\udcff", "plain UTF-8"),
    ],
    ids=["blocked", "two lines", "not UTF-8"],
)
def test_what_cannot_be_added_is_one_line_and_no_file(tmp_path, share, data, cause):
    (tmp_path / "file").touch()
    result = menu_entry(CHECKOUT, tmp_path / share, "add", "--data-dir", tmp_path / data)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
