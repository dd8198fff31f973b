"""A challenge comes back as it was written, or is refused. It is never another board."""

import json
import random
import textwrap
from contextlib import suppress

import numpy as np
import pytest

from game.cli.main import main
from game.core.deal import deal
from game.core.errors import GameError
from game.core.moves import Action, Move
from game.core.pace import race_against
from game.core.position import Tile
from game.core.record import Record
from game.core.rules import Level, Rules
from game.core.session import Session
from game.core.timeline import start_square
from game.formats.boards import challenge
from game.formats.registry import dump, load


def won(name="Ann", size=Level.EXPERT.value, seed=1):
    rules = Rules(*size)
    session = Session(Record(rules, layout=deal(rules, (4, 5), np.random.default_rng(seed)), player=name))
    for square in [(4, 5), *map(tuple, np.argwhere(~session.record.layout).tolist())]:
        if session.board.tile(square) == Tile.COVERED:
            session.play(Move(Action.REVEAL, square), 317 * len(session.record.entries))
    return session.record


def line_of(record):
    return dump("a.challenge", record).decode().strip()


def content(race):
    return race.layout.tolist(), start_square(race), race.rival


def test_an_expert_line_is_short_and_holds_the_whole_race():
    record = won("地雷" * 40)
    line = line_of(record)
    race = challenge.find(line)
    assert len(line) < 280
    assert content(race)[:2] == (record.layout.tolist(), (4, 5))
    assert (race.rival.name, race.rival.time_ms) == ("地雷" * 6, record.time_ms)
    assert race.rival.splits == pytest.approx(race_against(record).rival.splits, abs=1)


@pytest.mark.parametrize(
    "dress",
    [
        lambda line: f"[9:41] Ann: beat this {line} if you can\r\nBob: ok".encode("utf-16"),
        lambda line: f"```\n{line.upper()}\n```".encode(),
        lambda line: textwrap.fill(line, 72, initial_indent="> ", subsequent_indent="> ").encode(),
        lambda line: f"{line}\nYou wrote: {line}".encode(),
    ],
)
def test_it_is_found_among_other_words(dress):
    line = line_of(won())
    assert content(load("chat.txt", dress(line))) == content(challenge.find(line))


def test_it_may_be_wrapped_anywhere():
    line = line_of(won())
    for at in range(len(line)):
        assert content(challenge.find(f"{line[:at]}\r\n> {line[at:]}")) == content(challenge.find(line))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda line: line[:-1], "cut short"),
        (lambda line: line[:100] + "ab"[line[100] == "a"] + line[101:], "is damaged"),
        (lambda line: line.replace("-1-", "-2-"), "version 2"),
        (lambda line: "hello", "no challenge"),
    ],
)
def test_a_refusal_names_its_cause(spoil, cause):
    with pytest.raises(GameError, match=cause):
        load("a.challenge", spoil(line_of(won())).encode())


@pytest.mark.parametrize("quoted", [40, None])
def test_a_reply_that_quotes_a_challenge_gives_its_own(quoted):
    text = f"> {line_of(won('Ann'))[:quoted]}…\nbeat you: {line_of(won('Bob'))}"
    assert challenge.find(text).rival.name == "Bob"


def test_no_edit_makes_another_race():
    line, chance, refused = line_of(won()), random.Random(1), 0
    whole = content(challenge.find(line))
    for _ in range(3000):
        at, new = chance.randrange(len(line)), chance.choices("abz27 -\n1İ\ud800", k=chance.randrange(3))
        try:
            race = challenge.find(line[:at] + "".join(new) + line[at + chance.choice((0, 1, 2, 8, 999)) :])
            assert race is None or content(race) == whole
        except GameError:
            refused += 1
    assert refused > 2000


def test_any_content_under_a_right_check_is_playable_or_refused():
    line, chance, played = line_of(won(size=(9, 9, 10))), random.Random(2), 0
    body = challenge._body(1, line.rpartition("-")[2])
    for _ in range(1500):
        changed = bytearray(body)
        changed[chance.randrange(len(body))] = chance.choice((0, 255, chance.randrange(256)))
        digits = challenge.base64.b32encode(changed + challenge._check(changed)).decode()
        with suppress(GameError):
            race = challenge.find(f"minesweeper-race-1-{digits}")
            assert not race.layout[start_square(race)]
            assert list(race.rival.splits) == sorted(race.rival.splits)
            played += Session(race).started
    assert played > 300


def test_a_name_cannot_steer_a_terminal():
    assert challenge.find(line_of(won("a\x1b[2J\nb\u202e"))).rival.name == "a [2J b "


def test_convert_makes_one_of_a_win_and_analyze_reads_it(tmp_path, capsys):
    replay, target = tmp_path / "a.evf", tmp_path / "a.challenge"
    replay.write_bytes(dump("a.evf", record := won()))
    assert main(["convert", str(replay), str(target)]) == 0
    assert main(["analyze", str(replay), str(target), "--json"]) == 0
    whole, short = map(json.loads, capsys.readouterr().out.splitlines())
    assert (short["time_ms"], short["bbbv"], short["name"]) == (whole["time_ms"], whole["bbbv"], "Ann")
    record.entries = record.entries[:-1]
    replay.write_bytes(dump("a.evf", record))
    assert main(["convert", str(replay), str(target), "--force"]) == 1
    assert "only a won game" in capsys.readouterr().err
