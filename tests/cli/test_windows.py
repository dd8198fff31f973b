"""What a command has to do for itself on Windows. Whatever can be is tested on the other systems too."""

import json
import os
import subprocess
import sys

import pytest

from game import console as wildcards
from game.cli.main import main, parse

from ..features.importing.archives import archive
from ..needs import ROOT, on_windows

MAIN = [sys.executable, ROOT / "main.py"]
POSITION, BOARD = "3x1x1\n1HH", "*..\n..."


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(wildcards, "EXPANDED_HERE", True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(("command", "text"), [("analyze", BOARD), ("solve", POSITION)])
def test_wildcards_are_expanded_in_order_and_a_bracket_is_a_letter(folder, capsys, command, text):
    for name in ("B.txt", "a.txt", "a [1].txt", "a 1.txt"):
        (folder / name).write_text(text)
    assert main([command, "?.txt", "*.none", "a [1]*", "a [1].txt", "--json"]) == 1
    out, err = capsys.readouterr()
    names = [json.loads(line)["file"] for line in out.splitlines()]
    assert names == ["a.txt", "B.txt", "a [1].txt", "a [1].txt"]
    assert err == "minesweeper: *.none: no file matches it\n"


def test_import_takes_wildcards_and_a_quoted_folder_that_ends_in_a_backslash(folder, capsys):
    archive(folder / "old", 3)
    assert main(["import", "*.none", "--json"]) == 1
    assert main(["import", "o*/*/*.avf", "*.none", "--json"]) == 1
    assert main(["import", 'old"', "--json"]) == 0
    totals = [tuple(json.loads(line).values()) for line in capsys.readouterr().out.splitlines()]
    assert totals == [(0, 0, 1), (3, 0, 1), (0, 3, 0)]


def test_where_one_file_is_wanted_a_wildcard_must_match_one(folder, capsys):
    for name in ("a.txt", "b.txt"):
        (folder / name).write_text(BOARD)
    assert parse(["a.*"]).file == "a.txt"
    assert main(["convert", "a.*", "a.mbf"]) == 0
    assert main(["convert", "*.txt", "b.mbf"]) == main(["*.none"]) == 1
    assert capsys.readouterr().err.splitlines() == [
        "minesweeper: *.txt: 2 files match it, and only one can be taken",
        "minesweeper: *.none: no file matches it",
    ]


def test_only_windows_expands_them(tmp_path):
    (tmp_path / "a.txt").write_text(BOARD)
    status = subprocess.run([*MAIN, "analyze", "*.txt"], cwd=tmp_path, capture_output=True).returncode
    assert status == (0 if sys.platform == "win32" else 1)


@pytest.mark.parametrize("count", ["1", "100000"])
def test_a_reader_that_stops_reading_is_no_error(count):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*MAIN, "generate", "--count", count], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (0, b"")


@on_windows
def test_redirected_text_is_utf_8(tmp_path):
    (tmp_path / "Ярослав é.txt").write_text(BOARD)
    result = subprocess.run(
        [*MAIN, "analyze", "Ярослав é.txt", "地雷.txt"], cwd=tmp_path, capture_output=True
    )
    assert result.stdout.decode().startswith("Ярослав é.txt")
    assert result.stderr.decode().startswith("minesweeper: 地雷.txt")


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("generate --count 2", 0),
        ("autoplay --level easy --games 2", 0),
        ("history --csv", 0),
        ("history --help", 0),
        ("analyze a.txt", 0),
        ("convert a.txt -", 0),
        ("solve -", 1),
        ("import a.txt", 1),
        ("generate --what", 2),
    ],
)
def test_a_sub_command_needs_no_console(tmp_path, arguments, status):
    (tmp_path / "a.txt").write_text(BOARD)
    # As under pythonw. A crash would have nowhere to be told, so it gets a status of its own.
    script = """
import os, sys
from game.cli.main import main
sys.stdin = sys.stdout = sys.stderr = None
sys.excepthook = lambda *error: os._exit(99)
sys.exit(main())
"""
    command = [sys.executable, "-c", script, *arguments.split()]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    assert subprocess.run(command, cwd=tmp_path, env=environment, timeout=60).returncode == status
