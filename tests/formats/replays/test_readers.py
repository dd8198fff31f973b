import json

import pytest

from game.cli.analyze import measure
from game.core.errors import GameError
from game.core.moves import Action, Move
from game.core.record import Entry, Origin
from game.core.session import Session
from game.core.track import Pointer
from game.formats import registry
from game.formats.registry import dump, load
from game.formats.replays import events_to_record

from ...boards import layout_of
from ...needs import need_replays
from ..builders import CODES, GAME, LAYOUT, REPLAYS, avf, evf, mbf, mvf, plain_mvf, rawvf, rmv

MOVES = [
    (0, Move(Action.REVEAL, (0, 0))),
    (600, Move(Action.FLAG, (0, 4))),
    (1010, Move(Action.REVEAL, (1, 4))),
    (1350, Move(Action.CHORD, (0, 3))),
    (2340, Move(Action.REVEAL, (2, 3))),
]


def moves_of(record):
    return [(entry.time_ms, entry.move) for entry in record.entries]


def actionsof(record):
    return [entry.move.action for entry in record.entries]


def clicks(words, x=72, y=8, time=0):
    return [(time, word, x, y) for word in words.split()]


def test_every_sample_gives_its_known_figures():
    folder = need_replays()
    for expected in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
        name = expected["file"]
        figures = measure(load(name, (folder / name).read_bytes()))
        wanted = {key: value for key, value in expected.items() if key not in ("file", "version", "review")}
        assert {key: figures[key] for key in wanted} == wanted, name


@pytest.mark.parametrize("name", REPLAYS)
def test_every_format_gives_the_same_record(name):
    record = load(name.upper(), REPLAYS[name]())
    assert (record.layout == LAYOUT).all()
    assert (record.origin, record.rules.flag_limit, record.player) == (Origin.REPLAY, False, "Ann")
    assert (moves_of(record), record.time_ms) == (MOVES, 2340)
    assert not Session(record).aided
    track = record.track.table().tolist()
    assert [track[entry.pointer_events - 1][:2] for entry in record.entries[:2]] == [[0, 3], [600, 4]]
    # An MVF begins by saying where the pointer is.
    assert track[name.endswith("mvf") :] == [[time, CODES[word], x, y] for time, word, x, y in GAME]


def test_the_oldest_mvf_has_no_name():
    record = load("a.mvf", plain_mvf(13))
    assert (moves_of(record), record.player) == (MOVES, "")


@pytest.mark.parametrize("name", ["a.avf", "1.rmv", "2007.mvf", "3.evf", "4.evf", "a.rawvf"])
def test_nothing_after_the_ending_is_kept(name):
    record = load(name, REPLAYS[name](events=GAME + clicks("mv rc rr", time=3000)))
    assert (moves_of(record), record.time_ms, record.track.table()[-1, 1]) == (MOVES, 2340, Pointer.LEFT_UP)


@pytest.mark.parametrize("name", REPLAYS)
@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("Zoë".encode(), "Zoë"),
        ("玩家".encode("gb18030"), "玩家"),
        (b"Ren\xe9", "René"),
        *((name.encode("cp1252"), name) for name in ("Jürgen", "Jörg", "Éric", "Léo", "Conceição")),
        *((name.encode("cp1252"), name) for name in ("JÖRG", "Jääskeläinen", "JÖRG Jääskeläinen")),
        (b"Fran\xe7ois", "François"),
        ("Tom猫".encode(), "Tom猫"),
        ("测试玩家".encode(), "测试玩家"),
        *((name.encode("gb18030"), name) for name in ("测试玩家", "李", "王刚", "林宇")),
        (b"a\x1b[2J\x07", "a [2J"),
    ],
)
def test_a_name_in_any_encoding_is_safe_to_show(name, raw, shown):
    declared_utf8 = name == "2.rmv"
    wanted = raw.decode(errors="replace") if declared_utf8 and not raw.isascii() else shown
    assert load(name, REPLAYS[name](name=raw)).player == wanted


@pytest.mark.parametrize("name", ["a.avf", "1.rmv", "2.rmv", "0.97.mvf", "2007.mvf", "0.96.mvf"])
@pytest.mark.parametrize(("marks", "second"), [(True, Action.QUESTION), (False, Action.CLEAR)])
def test_the_marks_setting_is_read(name, marks, second):
    data = REPLAYS[name](events=GAME[:2] + clicks("rc rr rc rr lc lr"), marks=marks)
    assert actionsof(load(name, data))[1:3] == [Action.FLAG, second]


@pytest.mark.parametrize(
    ("name", "data", "aided"),
    [
        *(("a.evf", evf(4, mode=mode), mode not in (0, 3, 4, 5)) for mode in range(11)),
        *(("a.rmv", rmv(1, mode=mode), mode > 0) for mode in range(3)),
        *(("a.mvf", mvf("6", mode=mode), mode > 2) for mode in range(1, 5)),
        ("a.evf", evf(3, summary=0x80), True),
        ("a.evf", evf(3, summary=0x80)[:-33] + b"\xff", False),
        ("a.rawvf", rawvf(header=b"mode: upk\n"), True),
        ("a.rawvf", rawvf(header=b"Mode: Density\n"), False),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_game_that_was_not_fair_is_marked_as_aided(name, data, aided):
    record = load(name, data)
    assert Session(record).aided == aided
    assert moves_of(record)[aided:] == MOVES


def test_avf_has_standard_levels_and_second_codes():
    layout = layout_of("********" + " **......" + " ........" * 6)
    events = [(0, 11, 8, 8), (0, 21, 8, 8), (0, 9, 8, 8), (0, 145, 8, 8), (0, 33, 8, 8), (300_000, 193, 8, 8)]
    record = load("a.avf", avf(events, layout=layout, level=3))
    assert (record.layout == layout).all()
    assert (actionsof(record), record.time_ms) == ([Action.CHORD, Action.FLAG, Action.CHORD], 300_000)


def test_rmv_has_early_flags_and_its_own_square_size():
    record = load(
        "a.rmv", rmv(2, [(t, word, 2 * x, 2 * y) for t, word, x, y in GAME], flags=[(2, 2)], size=32)
    )
    assert record.entries[0] == Entry(0, Move(Action.FLAG, (2, 2)), 1)
    assert (moves_of(record)[1:], record.track.resolution) == (MOVES, 32)


def test_rmv_may_declare_utf8():
    assert load("a.rmv", rmv(1, name="玩家".encode("gb18030"), utf8=True)).player != "玩家"


@pytest.mark.parametrize("version", [3, 4])
def test_the_clock_of_an_evf_waits_for_the_first_opening(version):
    early = clicks("pf", 40, 40) + clicks("mv", time=40_000)
    record = load("a.evf", evf(version, early + [(time + 70_000, *rest) for time, *rest in GAME]))
    assert moves_of(record) == [(0, Move(Action.FLAG, (2, 2))), *MOVES]
    assert load("a.evf", evf(version, early)).time_ms == 0


def test_evf_may_only_say_that_a_button_changed():
    events = [(time, word if word == "mv" else word[0], x, y) for time, word, x, y in GAME]
    assert moves_of(load("a.evf", evf(3, events))) == MOVES
    assert actionsof(load("a.evf", evf(3, clicks("l cc r l l l")))) == [Action.CHORD, Action.REVEAL]


def test_evf_4_counts_the_time_of_records_that_it_skips():
    extra = b"\x51\1" + b"\x64\1ab" + b"\xc8\1ab12345678" + b"\xc9\1\0\0text\0"
    record = load("a.evf", evf(4, extra=extra, summary=0xA8))
    assert (record.player, record.time_ms) == ("Ann", 2340 + 4 * (len(GAME) - 2))


def test_rawvf_is_read_with_all_its_liberties():
    record = load(
        "a.rawvf",
        b"WIDTH : 3\r\n\r\nheight:1\nSkin: a:b\nMines: 1\nQuestionMarks: ON\nSquareSize: 10\nLevel: Expert\n"
        b" board: \n\n .*x\n"
        b"-0.25 rc 2 1 (15 5) (r)\n-0.2 rr (15 5)\nflag 2 1\n0.000 start\n0.5 mvx\n"
        b"1.001 rc (15 5)\n0.99 rr (15 5)\n1.1 mt (0 0)\n1.2 lc (-3 5)\n1,25 lr (-3 5)\n2.00 mv 1 1 (1",
    )
    flag, question = (Move(action, (0, 1)) for action in (Action.FLAG, Action.QUESTION))
    assert moves_of(record) == [(0, flag), (1001, question), (1250, Move(Action.REVEAL))]
    assert record.track.table()[3:5].tolist() == [[1001, 5, 15, 5], [1100, Pointer.SWITCH_MARKS, 15, 5]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_rawvf_survives_an_editor(encoding, line_end):
    text = rawvf(name="Zoë".encode()).decode().replace("\n", line_end).replace(" ", "\N{NO-BREAK SPACE}")
    record = load("a.rawvf", text.encode(encoding))
    assert (moves_of(record), record.player) == (MOVES, "Zoë")


@pytest.mark.parametrize("name", ["a.mbf", "a.ABF"])
def test_mbf_is_a_board(name):
    record = load(name, bytes.fromhex("03 02 00 01 02 00"))
    assert (record.layout == layout_of("..* ...")).all()
    assert (record.origin, record.entries) == (Origin.FILE, [])


FAULTS = [
    ("a.evf", b"", "it is empty"),
    ("a.mvr", b"x", "encrypted"),
    ("a.mbf", mbf()[:-1], "ends inside the board"),
    ("a.mbf", mbf() + b"\0", "goes on after its last mine"),
    ("a.mbf", b"\0\2\0\0", "2 by 0"),
    ("a.mbf", b"\2\2\0\1\2\0", "outside the board"),
    ("a.mbf", b"\2\2\0\2\1\0\1\0", "listed twice"),
    ("a.mbf", b"\1\1\0\1\0\0", "must leave a safe square"),
    ("a.avf", avf(level=7), "7 is not a level"),
    ("a.avf", avf()[:20], "details are missing"),
    ("a.avf", avf()[:100], "ends inside the events"),
    ("a.avf", avf([*GAME, (3000, 2, 0, 0)]), "2 is not the code"),
    ("a.rmv", b"*rmv\0\3", "version 3"),
    ("a.rmv", b"hello", "not an RMV file"),
    ("a.rmv", rmv(2)[:-20], "ends inside the events"),
    ("a.rmv", rmv(2, size=0), "0 pixels"),
    ("a.rmv", rmv(2, mode=11), "mode 11"),
    ("a.rmv", rmv(1, GAME + clicks("pf")), "8 is not the code"),
    ("a.mvf", mvf("8"), "modified"),
    ("a.mvf", bytes(200), "modified"),
    ("a.mvf", mvf("5")[:-9], "ends inside the events"),
    ("a.mvf", mbf() + bytes(20), "ends inside the events"),
    ("a.evf", evf(3, mode=11), "mode 11"),
    ("a.evf", evf(3)[:6] + b"\4" + evf(3)[7:], "count is 4, but the board has 3"),
    ("a.evf", evf(3)[:-40], "ends inside the events"),
    ("a.evf", evf(4)[:-1], "ends inside the checksum"),
    ("a.evf", evf(3, [(0, 13, 0, 0)]), "13 is not the code"),
    ("a.evf", evf(4, [(0, 13, 0, 0)]), "13 is not the code"),
    ("a.rawvf", b"Width: 3", "no line 'Board:'"),
    ("a.rawvf", rawvf().replace(b"Width", b"Wide"), "no line 'Width:'"),
    ("a.rawvf", rawvf().replace(b"Width: 5", b"Width: five"), "Width is 'five'"),
    ("a.rawvf", rawvf().replace(b"Width: 5", b"Width: 1001"), "1 to 1000"),
    ("a.rawvf", rawvf().replace(b"00*0*", b"0*0*"), "line 8: the width is 5"),
    ("a.rawvf", rawvf().replace(b"00*0*", b"0000*"), "count is 3, but the board has 2"),
    ("a.rawvf", rawvf().split(b"00*0*")[0], "ends after 2 rows"),
    ("a.rawvf", rawvf().replace(b"(11 12)", b"(11)"), "line 12: the event has no readable position"),
    ("a.rawvf", rawvf().replace(b"0.100", b"0.1.0"), "line 12: the event has no readable time"),
    ("a.rawvf", rawvf(clicks("mv", time=10**10)), "24 days"),
    ("a.rawvf", rawvf(header=b"Level: marathon\n"), "Level: Marathon"),
    ("a.rawvf", rawvf(header=b"Mode: CHEAT\n"), "Mode: Cheat"),
    ("a.rawvf", rawvf(header=b"SuperFlag: on\n"), "SuperFlag: On"),
    ("a.rawvf", rawvf(header=b"SuperClick: maybe\n"), "'maybe', not On or Off"),
    ("a.rawvf", rawvf().replace(b"00*0*", b"00*0*\n00000"), "line 9: the height is 3"),
    ("a.rawvf", rawvf() * 2, "a second game"),
    ("a.txt", bytes(16 * 2**20 + 1), "larger than 16 MB"),
    ("a.avf", rmv(1), "really a .rmv file"),
    ("a.txt", evf(3), "really a .evf file"),
    ("download", rawvf(), "really a .rawvf file"),
    ("a.mbf", b"3x1x1\n*..\n", "really a .txt file"),
    ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
]


@pytest.mark.parametrize(("name", "data", "cause"), FAULTS, ids=[cause for _, _, cause in FAULTS])
def test_a_bad_file_is_refused_with_its_cause(name, data, cause):
    with pytest.raises(GameError, match=cause):
        load(name, data)


@pytest.mark.parametrize("name", REPLAYS)
def test_too_many_presses_are_refused_before_any_is_played(name, monkeypatch):
    monkeypatch.setattr(events_to_record, "MOST_BUTTON_EVENTS", 10)
    assert moves_of(load(name, REPLAYS[name]())) == MOVES
    monkeypatch.setattr(events_to_record, "MOST_BUTTON_EVENTS", 7)
    monkeypatch.setattr(registry, "to_record", None)
    with pytest.raises(GameError, match="more than 7 presses"):
        load(name, REPLAYS[name]())


@pytest.mark.parametrize(("value", "last"), [(b"On", Action.CHORD), (b"off", Action.REVEAL)])
def test_with_superclick_a_left_click_on_a_number_chords(value, last):
    events = GAME[:7] + clicks("lc lr", 56, 8, time=700)
    record = load("a.rawvf", rawvf(events, header=b"SuperClick: %s\n" % value))
    assert actionsof(record) == [Action.REVEAL, Action.FLAG, last]


def test_rawvf_in_a_windows_code_page_may_have_no_break_spaces():
    record = load("a.rawvf", rawvf(name=b"J\xfcrgen").replace(b" ", b"\xa0"))
    assert (moves_of(record), record.player) == (MOVES, "Jürgen")


@pytest.mark.parametrize("name", ["a.rawvf", "a.evf"])
def test_a_long_game_is_read_and_written_whole_with_rising_progress(name):
    read, written = [], []
    record = load("a.rawvf", rawvf(GAME[:2] + clicks("rc rr") * 10_000), read.append)
    again = load(name, dump(name, record, written.append))
    assert actionsof(again) == [Action.REVEAL, *[Action.FLAG, Action.CLEAR] * 5000]
    for shares in (read, written):
        assert shares == sorted(shares)
        assert 0 <= shares[0] < 0.1 < 0.9 < shares[-1] <= 1
