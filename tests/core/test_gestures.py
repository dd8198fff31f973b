from itertools import product

import pytest

from game.core.gestures import Gestures
from game.core.moves import Action
from game.core.track import Pointer

from ..boards import start

EVENTS = {
    "L": Pointer.LEFT_DOWN,
    "l": Pointer.LEFT_UP,
    "R": Pointer.RIGHT_DOWN,
    "r": Pointer.RIGHT_UP,
    "M": Pointer.MIDDLE_DOWN,
    "m": Pointer.MIDDLE_UP,
    "S": Pointer.SHIFT_LEFT_DOWN,
    "x": Pointer.CANCEL,
    ".": Pointer.MOVE,
}
NUMBER, COVERED = (1, 1), (0, 0)


@pytest.fixture
def board():
    return start("*.. ... ..*").reveal(*NUMBER).flag(2, 2).board


def actions(board, events, square, gestures=None):
    gestures = gestures or Gestures()
    moves = [gestures.feed(EVENTS[event], square, board) for event in events]
    return " ".join(move.action.name.lower() for move in moves if move)


@pytest.mark.parametrize(
    ("events", "square", "expected"),
    [
        ("L", COVERED, ""),
        ("Ll", COVERED, "reveal"),
        ("R", COVERED, "flag"),
        ("Rr", NUMBER, "idle_mark"),
        *((both, NUMBER, "chord") for both in ("LRlr", "LRrl", "RLlr", "RLrl", "Mm", "Sl")),
        ("LRlr", COVERED, "chord"),
        ("RLlr", COVERED, "flag chord"),
        ("RLlLlr", NUMBER, "chord chord"),
        ("Lxl", COVERED, ""),
    ],
)
def test_what_the_buttons_do(board, events, square, expected):
    assert actions(board, events, square) == expected


def test_right_click_passes_through_a_question_mark_only_with_marks_on(board):
    assert actions(board, "R", (2, 2), Gestures(marks=True)) == "question"
    assert actions(board, "R", (2, 2)) == "clear"


def test_flag_mode_flags_unflags_and_chords(board):
    made = [
        actions(board, "Ll", square, Gestures(True, flag_mode=True)) for square in (COVERED, (2, 2), NUMBER)
    ]
    assert made == ["flag", "clear", "chord"]


def test_a_chord_sinks_its_block_except_flags_and_open_squares(board):
    actions(board, "LR", NUMBER, gestures := Gestures())
    assert sorted(gestures.pressed(board)) == [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]
    actions(board, "r", NUMBER, gestures)
    assert gestures.pressed(board) == []


def test_every_short_sequence_acts_on_the_right_edge_and_leaves_nothing_stuck(board):
    allowed = {"l": {Action.REVEAL, Action.CHORD}, "r": {Action.CHORD, Action.IDLE_MARK}, "m": {Action.CHORD}}
    allowed["R"] = {Action.FLAG}
    for events, square in product(product(EVENTS, repeat=4), (COVERED, NUMBER, None)):
        gestures = Gestures()
        for event in (*events, "l", "r", "m"):
            move = gestures.feed(EVENTS[event], square, board)
            assert move is None or (move.action in allowed[event] and move.square == square), events
        assert gestures == Gestures(square=square), events
