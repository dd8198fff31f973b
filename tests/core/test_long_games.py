"""Changes are kept in flat tables: they must give what plain lists would, and travel between processes."""

import pickle

import numpy as np
import pytest

from game.core.board import OPENING_EFFECTS
from game.core.deal import deal
from game.core.measures import Terrain
from game.core.moves import Action, Move
from game.core.playback import Playback
from game.core.record import Record
from game.core.rules import Rules
from game.core.session import Session
from game.core.timeline import Timeline, start_square
from game.core.track import Pointer

from ..boards import Game, start
from . import naive


def play_at_random(game, seed, moves):
    random = np.random.default_rng(seed)
    for _ in range(moves):
        action = Action.UNDO if game.board.over else Action(random.choice([*range(9), 0, 2, 6]))
        game.point(Pointer(random.integers(1, 6)), *random.integers(100, size=2).tolist(), game.now)
        game.do(action, *(() if action >= Action.UNDO else random.integers(game.board.rules.shape).tolist()))
    return game


def random_game(seed, moves=150):
    rules = Rules(6, 7, 6)
    layout = deal(rules, (0, 0), np.random.default_rng(seed))
    return play_at_random(Game(Record.of_layout(layout, (0, 0) if seed % 2 else None)), seed, moves)


def state(board):
    return board.tiles.tolist(), board.counts, board.targets(Move(Action.REVEAL, (3, 3)))


def sent(value, kind=bytearray):
    buffers = []
    data = pickle.dumps(value, 5, buffer_callback=buffers.append)
    return pickle.loads(data, buffers=[kind(buffer.raw()) for buffer in buffers])


@pytest.mark.parametrize("seed", range(10))
def test_any_seek_gives_the_board_of_the_moves_that_stand(seed):
    record = random_game(seed).record
    playback, standing, terrain = Playback(record), list(naive.standing_moves(record)), Terrain(record.layout)
    openings = [
        index
        for index, entry in enumerate(record.entries)
        if entry.move.action <= Action.CHORD and standing[index] != standing[index + 1]
    ]
    assert list(playback.openings) == openings
    for index in np.random.default_rng(seed).permutation(len(record.entries)).tolist():
        playback.seek_entry(index, made=False)
        board = naive.board_after(record, standing[index])
        assert state(playback.board) == state(board)
        clicks = sum(entry.move.action < Action.UNDO for entry in record.entries[:index])
        assert playback.performance()[2:] == (naive.solved_bbbv(terrain, board.tiles), clicks)
        assert playback.next_opening() == next((each for each in openings if each >= index), openings[-1])
        given = standing[index][: -1 if board.over else None]
        if not any(move.action is Action.REVEAL for move in given) and (start := start_square(record)):
            given = [Move(Action.REVEAL, start)]
        assert playback.branch().entries == record.restarted(given).entries


@pytest.mark.parametrize("seed", range(10))
def test_the_last_move_is_the_last_that_stands(seed):
    game = random_game(seed, 60).do(Action.QUESTION, 5, 6)
    *earlier, last = list(naive.standing_moves(game.record))[-1]
    position, move = game.timeline.last_move()
    assert (position.tiles.tolist(), move) == (naive.board_after(game.record, earlier).tiles.tolist(), last)
    timeline = Timeline(game.record)
    first = next(each for _, each, _ in game.record.entries if timeline.apply(each).effect in OPENING_EFFECTS)
    assert start_square(game.record) == (None if game.record.layout[first.square] else first.square)


def test_a_flag_stops_a_square_from_being_the_start_unless_it_was_undone():
    stopped = start("*.*.*.").flag(0, 1).reveal(0, 1).reveal(0, 3)
    undone = start("*.*.*.").flag(0, 1).do(Action.UNDO).reveal(0, 1).reveal(0, 3)
    assert start_square(stopped.record) == (0, 3)
    assert start_square(undone.record) == (0, 1)


@pytest.mark.parametrize("kind", [bytes, bytearray])
@pytest.mark.parametrize("seed", range(4))
def test_a_pickled_session_and_playback_go_on_like_the_originals(seed, kind):
    game = random_game(seed, 40).do(Action.UNDO)
    copy = sent(game, kind)
    for step in range(40):
        play_at_random(game, step, 2)
        play_at_random(copy, step, 2)
        assert (state(copy.board), copy.performance()) == (state(game.board), game.performance())
    assert copy.record.entries == game.record.entries
    assert copy.record.track.table().tolist() == game.record.track.table().tolist()

    playback = Playback(game.record)
    playback.step(5)
    both = playback, sent(playback, kind)
    for time_ms in np.random.default_rng(seed).integers(game.record.time_ms, size=30).tolist():
        for each in both:
            each.seek(time_ms)
            each.step(-1)
        ours, theirs = [
            (state(p.board), p.performance(), p.gestures(), p.trail(), p.next_opening()) for p in both
        ]
        assert ours == theirs


@pytest.mark.parametrize("build", [Session, Playback])
def test_a_long_game_reports_its_progress_and_pickles_as_a_few_buffers(build):
    game, shares, buffers = start("*.*.*.").reveal(0, 1), [], []
    for _ in range(2500):
        game.flag(0, 0).do(Action.CLEAR, 0, 0)
    data = pickle.dumps(build(game.record, shares.append), 5, buffer_callback=buffers.append)
    assert shares == sorted(shares)
    assert 0 == shares[0] < 0.5 < shares[-1] <= 1
    assert len(data) < 4000
    assert len(buffers) < 30
