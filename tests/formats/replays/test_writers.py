import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from game import VERSION
from game.cli.analyze import measure
from game.core.board import Outcome
from game.core.errors import GameError
from game.core.moves import Action, Move
from game.core.pointer_path import path_lengths
from game.core.position import Tile
from game.core.record import Origin, Record
from game.core.rules import Grade, Rules
from game.core.session import Session
from game.core.track import Pointer
from game.formats.registry import REPLAY_EXTENSIONS, WRITABLE_REPLAY_EXTENSIONS, dump, load

from ...boards import Game, layout_of, start
from ...needs import need_peer, need_replays
from ..builders import GAME, evf, rawvf
from ..players import CHORDS, LEFT, RIGHT, Player, dealt, mixed_game, plain_game

either_format = pytest.mark.parametrize("name", WRITABLE_REPLAY_EXTENSIONS)

PEER = """
import json, sys, ms_toollib
for path in sys.argv[1:]:
    video = ms_toollib.EvfVideo(path)
    video.parse()
    video.analyse()
    video.current_time = 1e8
    print(json.dumps([video.board, video.game_board, video.rtime_ms, video.is_completed]))
"""


def exported(name, record):
    return load(name, dump(name, record))


def words_of(name, record):
    return [Pointer(kind).name for kind in exported(name, record).track.table()[:, 1]]


def fresh(text, **rules):
    layout = layout_of(text)
    return Game(Record(Rules(*layout.shape, int(layout.sum()), **rules), layout=layout))


def samples():
    return [
        load(path.name, path.read_bytes())
        for path in sorted(need_replays().iterdir())
        if path.suffix in REPLAY_EXTENSIONS
    ]


def test_rawvf_has_exactly_this_shape():
    events = [
        (0, "lc", 16, 16),
        (0, "lr", 17, 17),
        (400, "mv", 99, 2),
        (700, "lc", 80, 48),
        (750, "lr", 80, 48),
    ]
    record = load("a.evf", evf(3, events, size=32, layout=layout_of("..* ...")))
    record.player = "Zoë\nBoard:"
    assert dump("a.rawvf", record).decode() == (
        f"RawVF_Version: Rev6\nProgram: Minesweeper for pygame\nVersion: {VERSION}\nPlayer: Zoë Board:\n"
        "Level: Custom\nWidth: 3\nHeight: 2\nMines: 1\nMarks: Off\nTime: 0.750\nBBBV: 2\nMode: Classic\n"
        "Board:\n00*\n000\nEvents:\n"
        "0.000 lc 1 1 (8 8)\n0.000 lr 1 1 (8 8)\n0.400 mv 4 3 (48 32)\n"
        "0.700 lc 3 2 (40 24)\n0.750 lr 3 2 (40 24)\n"
    )


def test_evf_has_exactly_these_bytes():
    record = fresh("..* ...", opening=False).reveal(0, 0).reveal(1, 2).record
    record.player = "A\0b"
    assert dump("a.evf", record) == (
        bytes.fromhex("03 90 00 02 03 0001 10 0000 0002 0003e8")
        + f"Minesweeper for pygame {VERSION}\0A b\0\0\0".encode()
        + b"0\x000\0\0\0\x20"
        + bytes.fromhex(
            "02 000000 0008 0008  03 000000 0008 0008  02 0003e8 0028 0018  03 0003e8 0028 0018 ff"
        )
    )


def test_a_board_is_written_with_the_first_square_that_opened():
    game = fresh("..* *..").flag(0, 0).reveal(0, 0).reveal(1, 2).reveal(0, 1)
    assert dump("a.TXT", game.record) == dump("-", game.record) == b"3x2x2\n..*\n*.S\n"
    assert dump("a.mbf", game.record) == bytes.fromhex("03 02 0002 0200 0001")
    assert dump("a.txt", fresh("..*").reveal(0, 2).record) == b"3x1x1\n..*\n"
    assert dump("a.txt", load("-", b".S*")) == b"3x1x1\n.S*\n"


@either_format
def test_a_plain_mouse_game_keeps_its_clicks_and_path(name):
    for seed in range(40):
        record = plain_game(seed).record
        copy = exported(name, record)
        assert [(e.time_ms, e.move) for e in copy.entries] == [(e.time_ms, e.move) for e in record.entries]
        assert copy.time_ms == record.time_ms
        assert path_lengths(copy)[-1] == pytest.approx(path_lengths(record)[-1])
        if name == ".rawvf":
            assert (copy.track.table()[: len(record.track), :2] == record.track.table()[:, :2]).all()


@either_format
def test_a_game_played_by_any_means_is_the_same_game(name):
    outcomes = set()
    for seed in range(120):
        session = mixed_game(seed)
        copy = Session(exported(name, session.record))
        tiles = session.board.tiles.copy()
        if name == ".evf":
            tiles[tiles == Tile.QUESTION] = Tile.COVERED
        assert (copy.board.tiles == tiles).all(), seed
        assert Pointer.SWITCH_MARKS not in copy.record.track.table()[:, 1]
        assert (copy.record.time_ms, copy.aided) == (session.record.time_ms, session.aided), seed
        assert copy.clicks().left == session.clicks().left
        outcomes.add(copy.result)
    assert outcomes == set(Outcome)


@either_format
def test_the_real_movement_is_kept_between_synthetic_clicks(name):
    player = Player(dealt(1)).click((0, 0))
    player.gestures.flag_mode = True
    for square in np.argwhere(player.session.record.layout).tolist():
        player.click(square)
    record = player.session.record
    assert path_lengths(exported(name, record))[-1] == pytest.approx(path_lengths(record)[-1])
    assert Session(exported(name, record)).clicks()[:3] == (1, 5, 0)


@either_format
def test_a_refused_flag_is_left_out(name):
    player = Player(dealt(1, (3, 3, 1))).click((2, 2), RIGHT).click((2, 1), RIGHT)
    assert words_of(name, player.session.record) == ["RIGHT_DOWN", "RIGHT_UP", "MOVE", "MOVE"]


def test_rawvf_holds_a_game_in_which_marks_were_switched_without_the_switch():
    player = Player(dealt(1, (3, 3, 1))).click((2, 2), RIGHT).click((2, 2), RIGHT).click((2, 1), RIGHT)
    player.gestures.marks = True
    session = player.click((2, 1), RIGHT).session
    assert b" mt " not in dump(".rawvf", session.record)
    assert str(Session(exported(".rawvf", session.record)).board.position()) == "HHH\nHHH\nH?H"


def test_each_format_gets_only_the_events_that_it_knows():
    early = load("a.evf", evf(3, [(0, word, 72, 8) for word in ("pf", "lc", "cc", "lr", "rr")]))
    chord = ["LEFT_DOWN", "RIGHT_DOWN", "LEFT_UP", "RIGHT_UP"]
    assert words_of(".rawvf", early) == ["RIGHT_DOWN", "RIGHT_UP", *chord]
    assert words_of(".evf", early) == ["EARLY_FLAG", *chord]
    shifted = [(0, "mt", 0, 0), (0, "sc", 8, 8), (0, "lr", 8, 8), (0, "mc", 8, 8), (0, "mr", -1, 8)]
    assert words_of(".evf", load("a.rawvf", rawvf(shifted))) == [
        "MIDDLE_DOWN",
        "MIDDLE_UP",
        "MIDDLE_DOWN",
        "MOVE",
    ]


@either_format
@pytest.mark.parametrize("origin", Origin)
def test_only_a_board_that_nobody_could_have_seen_is_exported_as_fair(name, origin):
    record = replace(fresh("..*.").reveal(0, 0).record, origin=origin)
    assert Session(exported(name, record)).aided == (origin not in (Origin.DEALT, Origin.REPLAY))


@either_format
@pytest.mark.parametrize("action", [Action.AID, Action.INTERRUPTED])
def test_an_aid_stays_marked_through_every_conversion(name, action):
    record = fresh("..*.", grade=Grade.STANDARD).reveal(0, 0).do(action).reveal(0, 3).record
    assert b"Mode: UPK\n" in dump(".rawvf", exported(name, record))
    assert dump(".evf", exported(name, record))[8:10] == b"\0\1"


@pytest.mark.parametrize(
    ("rules", "mode"), [({"opening": False}, 0), ({}, 4), ({"grade": Grade.STANDARD}, 5)]
)
def test_evf_says_how_a_fair_game_was_dealt(rules, mode):
    record = fresh("..*.", **rules).reveal(0, 0).flag(0, 2).record
    assert dump(".evf", record)[1] == 0
    assert dump(".evf", record)[9] == dump(".evf", exported(".evf", record))[9] == mode


def test_rawvf_says_that_a_game_needed_no_guess():
    record = fresh("..*.", grade=Grade.STANDARD).reveal(0, 0).record
    assert b"Mode: NoGuess\n" in dump(".rawvf", record)
    again = exported(".rawvf", record)
    assert (again.rules.no_guess, Session(again).aided, dump(".evf", again)[9]) == (True, False, 5)


@either_format
def test_an_undo_is_refused_unless_the_game_was_won_by_then(name):
    with pytest.raises(GameError, match="undone"):
        dump(name, fresh("..*.").reveal(0, 0).reveal(0, 2).do(Action.UNDO).record)
    copy = Session(
        exported(name, fresh("..*.").reveal(0, 0).reveal(0, 3).do(Action.UNDO).reveal(0, 2).record)
    )
    assert (copy.result, copy.record.time_ms, copy.aided) == (Outcome.WON, 1000, False)


def test_what_a_format_cannot_hold_is_refused_with_the_reason():
    wide = start("*.*" + "." * 253).reveal(0, 1).record
    slow = start("*.*.").reveal(0, 1)
    slow.play(Move(Action.REVEAL, (0, 3)), 2**24 + 1000)
    for name, record, cause in [
        ("a.evf", wide, "at most 255 rows and columns.*use .rawvf"),
        ("a.mbf", wide, "at most 255 rows and columns.*use .txt"),
        ("a.evf", slow.record, "4 hours 39 minutes; use .rawvf"),
        ("a.evf", load("-", b".S*"), "no move has been made"),
        ("a.txt", Record(Rules(9, 9, 10)), "not dealt"),
        ("a.avf", wide, "only its own program"),
        ("a.doc", wide, "format that can be written"),
    ]:
        with pytest.raises(GameError, match=cause):
            dump(name, record)
    assert exported(".rawvf", wide).rules.columns == 256
    assert exported(".rawvf", slow.record).time_ms == 2**24


@pytest.mark.parametrize(("size", "written"), [(4, 16), (5, 5), (255, 255), (256, 16)])
def test_evf_keeps_a_square_size_that_others_can_read(size, written):
    events = [(time, word, x * size // 16, y * size // 16) for time, word, x, y in GAME]
    copy = exported(".evf", load("a.rawvf", rawvf(events, header=b"SquareSize: %d\n" % size)))
    assert (copy.track.resolution, Session(copy).result) == (written, Outcome.WON)


@either_format
def test_the_samples_survive_a_round_trip(name):
    for record in samples():
        before, after = measure(record), measure(exported(name, record))
        assert before.pop("time_ms") - after.pop("time_ms") in ((0, 10) if name == ".evf" else (0,))
        if name == ".rawvf" and record.track.resolution != 16:
            before["path"] = pytest.approx(before["path"], rel=0.05)
        if name == ".evf" and any(entry.move.action is Action.QUESTION for entry in record.entries):
            before |= {"right": after["right"], "double": after["double"]}
        assert after == before


def check_with_peer(records, folder):
    paths = [folder / f"{index}.evf" for index in range(len(records))]
    for path, record in zip(paths, records, strict=True):
        path.write_bytes(dump(path.name, record))
    # The peer aborts its interpreter on input that it dislikes.
    run = subprocess.run([sys.executable, "-c", PEER, *paths], capture_output=True, text=True, check=False)
    assert run.returncode == 0, (len(run.stdout.splitlines()), run.stderr)
    for path, record, line in zip(paths, records, run.stdout.splitlines(), strict=True):
        layout, shown, time_ms, won = json.loads(line)
        board = Session(record).board
        assert ((np.array(layout) == -1) == record.layout).all()
        assert ((np.array(shown) < 9) == (board.tiles < Tile.COVERED)).all(), path.name
        assert (time_ms, won) == (load(path.name, path.read_bytes()).time_ms, board.outcome is Outcome.WON)


def test_the_peer_finds_the_same_game_in_our_evf(tmp_path):
    need_peer()
    check_with_peer([play(seed).record for play in (plain_game, mixed_game) for seed in range(60)], tmp_path)


def test_the_peer_follows_whatever_is_clicked_before_the_clock_starts(tmp_path):
    need_peer()
    records = []
    for seed in range(100):
        player = Player(dealt(seed), seed).click((5, 6), RIGHT)
        for _ in range(5):
            square = player.random.choice([(5, 6), (5, 6), (5, 5), (-1, 0)])
            player.click(square, player.random.choice([LEFT, LEFT, RIGHT, RIGHT, *CHORDS]))
        records.append(player.click((0, 0)).click(player.pick()).session.record)
    check_with_peer(records, tmp_path)
    assert all(Session(exported(".evf", r)).clicks()[:2] == Session(r).clicks()[:2] for r in records)


def test_the_peer_finds_the_same_game_in_converted_samples(tmp_path):
    need_peer()
    check_with_peer(samples(), tmp_path)
