import json
import pickle

import numpy as np
import pytest

from game.coach.review import Judged, MoveKind, Review, classify, review
from game.core.deal import deal
from game.core.grid import squares_of
from game.core.moves import Action, Move
from game.core.record import Record
from game.core.rules import Rules
from game.formats.registry import load
from game.solver.odds import odds

from ..boards import Game, layout_of, start
from ..needs import need_replays

WALL = """
    *....
    .***.
    .....
    .....
"""


def kinds(game):
    return [move.kind.value for move in review(game.record).moves]


def test_every_real_game_gets_its_expected_counts():
    folder = need_replays()
    games = [game for game in json.loads((folder / "expected.json").read_bytes()) if "review" in game]
    assert games
    for game in games:
        record = load(game["file"], (folder / game["file"]).read_bytes())
        assert review(record).counts() == {"unknown": 0} | game["review"], game["file"]


def test_each_kind_of_move():
    game = start(WALL).reveal(3, 2).reveal(0, 4).reveal(1, 0).flag(1, 1).reveal(1, 2)
    assert kinds(game) == ["needless", "safe", "blunder"]
    assert kinds(start("*. ..").reveal(1, 1).reveal(0, 1)) == ["forced"]


def test_the_summary_gives_the_counts_the_survival_and_the_slowest_moves():
    game = start("*. ..").reveal(1, 1).reveal(0, 1).flag(0, 0).reveal(1, 0)
    reviewed = review(game.record)
    assert reviewed.survival == pytest.approx(2 / 3 * 1 / 2)
    assert [(move.entry, move.thought_ms) for move in reviewed.slowest()] == [(3, 2000), (1, 1000)]
    assert reviewed.summary() == [
        "Safe moves: 0 of 2",
        "Forced guesses (no square was safe): 2",
        "Needless guesses (a square was safe): 0",
        "Blunders (the numbers showed a mine): 0",
        "Chance of surviving the guesses: 33%",
        "Slowest moves (rows and columns count from 0):",
        "  2.0 s on row 1, column 0 (at 3.0 s)",
        "  1.0 s on row 0, column 1 (at 1.0 s)",
    ]
    assert pickle.loads(pickle.dumps(reviewed)) == reviewed


def test_a_quick_move_is_never_among_the_slowest():
    (move,) = review(start("*. ..").reveal(1, 1).reveal(0, 1).record).moves
    assert Review([move._replace(thought_ms=100)]).slowest() == []


def test_a_chord_risks_as_much_as_its_flag_is_in_doubt():
    (chord,) = review(start("*. ..").reveal(1, 1).flag(0, 0).chord(1, 1).record).moves
    assert chord.squares == [(0, 1), (1, 0)]
    assert (chord.chance, chord.best_chance) == pytest.approx((2 / 3, 1 / 3))


def test_a_forced_guess_is_charged_the_chance_to_win_that_it_gave_up():
    reviewed = review(start("... **. ..*").reveal(0, 0).reveal(0, 1).record)
    assert reviewed.moves[0].wins[:2] == pytest.approx((1 / 3, 2 / 3))
    assert reviewed.totals()[-1] == "Share of the chance to win that guesses gave up: 50%"


def test_what_an_undone_move_showed_no_longer_counts():
    game = start("*.. ... ..*").reveal(0, 1).reveal(0, 2).do(Action.UNDO).do(Action.AID).reveal(1, 1)
    assert kinds(game) == ["forced", "forced"]
    game = start(".*.. .... ...*").reveal(0, 0).reveal(1, 0).reveal(2, 0).do(Action.UNDO).do(Action.UNDO)
    assert kinds(game.reveal(2, 1)) == ["forced", "safe", "forced"]


def test_given_moves_are_not_the_players():
    record = Record.of_layout(layout_of(WALL)).restarted([Move(Action.REVEAL, s) for s in ((3, 2), (0, 4))])
    assert kinds(Game(record).reveal(1, 0)) == ["safe"]


@pytest.mark.parametrize("record", [Record(Rules(9, 9, 10)), start("*.. ... ...").reveal(2, 2).record])
def test_a_game_with_no_moves_or_won_at_once_has_nothing_to_review(record):
    reviewed = review(record)
    assert (sum(reviewed.counts().values()), reviewed.survival) == (0, 1)
    assert reviewed.summary()[0].startswith("Nothing to review")


@pytest.mark.parametrize(
    ("name", "value"), [("odds", lambda position, _: odds(position, 0)), ("REVIEW_BUDGET", 0)]
)
def test_a_move_beyond_the_budget_is_unknown(monkeypatch, name, value):
    monkeypatch.setattr(f"game.coach.review.{name}", value)
    reviewed = review(start("*.. ... ..*").reveal(0, 1).reveal(1, 1).record)
    assert [(move.kind, move.chance) for move in reviewed.moves] == [(MoveKind.UNKNOWN, None)]
    assert "Too complex to judge: 1" in reviewed.summary()


def test_the_short_cuts_on_a_large_board_agree_with_the_odds_before_every_move():
    random = np.random.default_rng(1)
    layout = deal(Rules(55, 55, 500), (0, 0), random)
    game, expected = Game(Record.of_layout(layout, (0, 0))), []
    for _ in range(150):
        position = game.board.position()
        known = odds(position)
        edge = squares_of(position.covered & ~layout)[:12]
        move = Move(Action.REVEAL, edge[random.integers(len(edge))])
        expected.append(classify(position, known, move, [move.square]).kind.value)
        game.reveal(*move.square)
    assert kinds(game) == expected
    assert {"safe", "needless"} <= set(expected)


def test_a_loss_on_the_largest_board():
    layout = deal(Rules(1000, 1000, 150_000), (500, 500), np.random.default_rng(2))
    game = Game(Record.of_layout(layout, (500, 500)))
    game.reveal(*squares_of(odds(game.board.position()).mines)[0])
    assert kinds(game) == ["blunder"]


def test_the_key_move_is_the_fatal_one_then_a_mistake_then_a_guess_then_a_pause():
    def move(kind, chance=0.0, thought_ms=0, fatal=False):
        return Judged(0, 0, [(0, 0)], thought_ms, kind, chance, 0.0, fatal)

    moves = [
        move(MoveKind.SAFE, thought_ms=2000),
        move(MoveKind.SAFE, thought_ms=9000),
        move(MoveKind.FORCED, 0.2),
        move(MoveKind.FORCED, 0.5),
        move(MoveKind.NEEDLESS, 0.1),
        move(MoveKind.NEEDLESS, 0.3),
        move(MoveKind.FORCED, 0.05, fatal=True),
    ]
    assert [Review(moves[:count]).key_move() for count in range(8)] == [None, *moves]
