import numpy as np
import pytest

from game.core.board import Outcome
from game.core.clock import Hold
from game.core.deal import deal
from game.core.moves import Action, Move
from game.core.playback import Playback
from game.core.record import Origin, Record
from game.core.rules import Level, Rules
from game.core.session import Session
from game.core.track import Pointer
from game.storage.one_game.codec import pack, unpack

from ..boards import Game, layout_of, start


def beginner(origin=Origin.DEALT):
    layout = layout_of(" ".join(["********.", "**......."] + ["........."] * 7))
    return Game(Record(Rules(*Level.BEGINNER.value), origin, layout))


def test_the_clock_runs_from_the_first_reveal_to_the_end():
    game = start("*.*.").flag(0, 0).reveal(0, 1).flag(0, 2).reveal(0, 3)
    assert [entry.time_ms for entry in game.record.entries] == [0, 0, 1000, 2000]
    assert game.clock.read(99_000) == 2000


def test_one_reason_to_pause_cannot_cancel_another():
    clock = start("*.*.").reveal(0, 1).clock
    clock.hold(Hold.PLAYER, True, 2000)
    clock.hold(Hold.MINIMIZED, True, 3000)
    clock.hold(Hold.MINIMIZED, False, 4000)
    assert clock.read(9000) == 1000
    clock.hold(Hold.PLAYER, False, 9000)
    assert clock.read(9500) == 1500


def test_a_start_square_neither_starts_the_clock_nor_can_be_undone():
    game = Game(Record.of_layout(layout_of("..*."), (0, 0)))
    assert (game.shown, game.clock.running, game.timeline.can_undo) == ("01HH", False, False)


def test_movement_is_recorded_at_most_sixty_times_a_second_and_presses_always():
    game = start("*.*.").reveal(0, 1)
    for now in range(1000, 2000):
        game.point(Pointer.MOVE, now, 0, now)
    assert 55 <= len(game.record.track) <= 60
    game.point(Pointer.LEFT_DOWN, 5, 6, 1999)
    assert game.record.track.table()[-1].tolist() == [999, Pointer.LEFT_DOWN, 5, 6]


@pytest.mark.parametrize("origin", Origin)
def test_only_a_fresh_deal_is_ranked(origin):
    assert beginner(origin).ranked == (origin is Origin.DEALT)


@pytest.mark.parametrize("action", [Action.UNDO, Action.AID, Action.INTERRUPTED])
def test_an_aid_or_a_kill_makes_a_game_unranked(action):
    assert not beginner().reveal(8, 8).do(action).ranked


def test_a_loss_that_was_undone_still_counts_as_a_loss():
    game = beginner().reveal(8, 8).reveal(0, 0).do(Action.UNDO).reveal(0, 8)
    assert (game.board.outcome, game.result, game.performance().time_ms) == (Outcome.WON, Outcome.LOST, 1000)


def test_undoing_a_win_does_not_cost_the_win():
    game = beginner().reveal(8, 8).reveal(0, 8).do(Action.UNDO)
    assert (game.board.over, game.result, game.ranked) == (False, Outcome.WON, True)


def test_undo_skips_idle_moves_and_a_new_move_ends_redo():
    game = start("*.*.*.").reveal(0, 1).reveal(0, 3).reveal(0, 3).do(Action.UNDO)
    assert game.shown == "H2HHHH"
    assert game.do(Action.REDO).shown == "H2H2HH"
    assert not game.do(Action.UNDO).flag(0, 0).timeline.can_redo


@pytest.mark.parametrize("seed", range(12))
def test_at_every_move_the_live_board_equals_the_reloaded_and_the_played_back_one(seed):
    random, rules = np.random.default_rng(seed), Rules(6, 7, 7)
    game, boards = Game(Record(rules, layout=deal(rules, (0, 0), random))), []
    for _ in range(80):
        action = Action.UNDO if game.board.over else Action(random.integers(Action.REDO + 1))
        game.point(Pointer.MOVE, *random.integers(-5000, 5000, 2).tolist(), game.now)
        game.do(action, *(() if action >= Action.UNDO else random.integers(rules.shape).tolist()))
        loaded = Session(unpack(pack(game.record)))
        assert (str(loaded.board.position()), loaded.board.counts) == (game.shown, game.board.counts)
        boards.append(game.shown)
    assert loaded.record.entries == game.record.entries
    assert (loaded.record.track.table() == game.record.track.table()).all()

    playback = Playback(game.record)
    for index in random.permutation(80).tolist():
        playback.seek_entry(index, made=True)
        assert str(playback.board.position()) == boards[index]


def test_playing_from_the_end_of_a_lost_game_starts_before_the_fatal_move():
    playback = Playback(start("*.*.*.").reveal(0, 1).flag(0, 0).reveal(0, 2).record)
    playback.seek(10**6)
    branch = Game(playback.branch())
    assert (branch.shown, branch.aided, branch.started) == ("F2HHHH", True, False)
    assert branch.record.entries[0].move == Move(Action.REVEAL, (0, 1))
