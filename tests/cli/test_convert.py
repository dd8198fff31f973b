import io
import sys
from pathlib import Path

import pytest

from game.cli.main import main

from ..formats.builders import avf, mbf

BOARD = "5x3x3\nS...*\n.....\n..*.*\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.avf").write_bytes(avf())
    Path("board.mbf").write_bytes(mbf())


def test_a_game_passes_through_every_format_that_is_written():
    names = ["game.avf", "a.EVF", "b.rawvf", "c.txt", "d.mbf"]
    assert [main(["convert", *names[step : step + 2]]) for step in range(4)] == [0] * 4
    assert b"Player: Ann\n" in Path("b.rawvf").read_bytes()
    assert b"Time: 2.340\n" in Path("b.rawvf").read_bytes()
    assert (Path("c.txt").read_bytes(), Path("d.mbf").read_bytes()) == (BOARD.encode(), mbf())


def test_a_dash_is_a_text_board_on_a_standard_stream(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(BOARD.lower().encode("utf-16"))))
    assert main(["convert", "-", "-"]) == 0
    assert capsys.readouterr().out == BOARD


def test_it_overwrites_only_with_force(capsys):
    Path("old.txt").write_bytes(b"mine")
    assert main(["convert", "game.avf", "old.txt"]) == 1
    assert "old.txt: it exists already; add --force" in capsys.readouterr().err
    assert Path("old.txt").read_bytes() == b"mine"
    assert main(["convert", "--force", "game.avf", "old.txt"]) == 0
    assert Path("old.txt").read_bytes() == BOARD.encode()


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        ("missing.avf", "a.evf", "missing.avf: cannot read it"),
        ("board.mbf", "a.evf", "a.evf: no move has been made"),
        ("game.avf", "a.rmv", "a.rmv: only its own program"),
        ("game.avf", "a", "a: the name does not end in a format"),
        ("game.avf", "nowhere/a.evf", "nowhere/a.evf: cannot write it"),
    ],
)
def test_a_refusal_is_one_line_and_leaves_no_file(source, target, message, capsys):
    assert main(["convert", source, target]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith(f"minesweeper: {message}")
    assert sorted(path.name for path in Path().iterdir()) == ["board.mbf", "game.avf"]
