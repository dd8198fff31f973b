import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pytest

from game.cli import autoplay
from game.cli.main import main
from game.core.errors import GameError
from game.core.rules import Rules
from game.jobs import pool
from game.solver.guess.autoplay import layout_of_game, wins

from ..needs import ROOT

SMALL = ["--rows", "8", "--columns", "8", "--mines", "14"]


@pytest.mark.parametrize(("cores", "safe_only"), [(1, []), (3, []), (2, ["--safe-only"])])
def test_a_seed_gives_the_same_wins_on_any_number_of_cores(cores, safe_only, capsys, monkeypatch):
    monkeypatch.setattr(pool, "cores", lambda: cores)
    rules = Rules(8, 8, 14, opening=not safe_only)
    expected = sum(wins(rules, layout_of_game(rules, 7, game)) for game in range(20))
    assert main(["autoplay", *SMALL, *safe_only, "--games", "20", "--seed", "7", "--json"]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out), err) == ({"games": 20, "wins": expected}, "")


def test_a_person_gets_the_rate_and_its_interval(capsys):
    assert main(["autoplay", "--rows", "3", "--columns", "3", "--mines", "8", "--games", "1"]) == 0
    assert capsys.readouterr().out == "Won 1 of 1 game: 100.0 % (95 % confidence interval 20.7 to 100.0 %)\n"


@pytest.mark.parametrize("arguments", [["--games", "0"], ["--seed", "-1"], ["--rows", "5"], ["file.txt"]])
def test_wrong_usage(arguments, capsys):
    assert main(["autoplay", *arguments]) == 2
    assert re.fullmatch("minesweeper: .*\n", capsys.readouterr().err)


@pytest.mark.parametrize("playing", [False, True])
def test_a_killed_process_is_an_error_and_not_a_hang(playing, monkeypatch):
    monkeypatch.setattr(pool, "cores", lambda: 2)
    before = set(multiprocessing.active_children())

    def kill_one(done):
        players = set(multiprocessing.active_children()) - before
        if len(players) == 2 and (done > 0 or not playing):
            players.pop().kill()

    with pytest.raises(GameError, match="process stopped"):
        autoplay.count_wins(Rules(8, 8, 14), 1, 10**9, kill_one)
    assert set(multiprocessing.active_children()) <= before


@pytest.mark.skipif(os.name != "posix", reason="needs process groups and a pseudo-terminal")
@pytest.mark.parametrize(("send", "how", "status"), [("killpg", "SIGINT", 130), ("kill", "SIGKILL", -9)])
def test_stopping_it_is_quiet_and_leaves_no_process(send, how, status):
    screen, terminal = os.openpty()
    command = [sys.executable, ROOT / "main.py", "autoplay", *SMALL, "--games", "1000000000"]
    # A test run in a shell's background would pass on an ignored SIGINT.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=terminal, start_new_session=True, preexec_fn=heed
    ) as process:
        try:
            shown = os.read(screen, 1000)
            getattr(os, send)(process.pid, getattr(signal, how))
            os.set_blocking(screen, False)
            # Every process holds standard output open, so this returns once the last has gone.
            assert process.communicate(timeout=30)[0] == b""
        finally:
            process.kill()
    with suppress(BlockingIOError):
        shown += os.read(screen, 100_000)
    os.close(screen)
    os.close(terminal)
    assert process.returncode == status
    assert re.fullmatch(rb"[\r \[\]0%]+", shown)
    assert b"] 0 %" in shown
