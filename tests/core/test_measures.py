import numpy as np
import pytest

from game.core.grid import count_neighbors
from game.core.measures import Performance, Terrain
from game.core.moves import Action, Move
from game.core.pointer_path import path_lengths
from game.core.record import Record
from game.core.session import Session
from game.core.track import Pointer, Track

from ..boards import layout_of, start
from ..needs import need_peer

TWO_OPENINGS = """
    ..*.*..
    ..*.*..
"""


def test_3bv_is_openings_plus_lone_numbers():
    terrain = Terrain(layout_of(TWO_OPENINGS))
    assert (terrain.openings, terrain.islands(), terrain.bbbv) == (2, 1, 4)


def test_an_opening_is_solved_only_when_all_its_zeros_are_open():
    game = start(TWO_OPENINGS)
    terrain = Terrain(game.record.layout)
    assert terrain.solved_bbbv(game.flag(1, 0).reveal(0, 0).reveal(0, 5).board.tiles) == 0
    assert terrain.solved_bbbv(game.reveal(0, 6).reveal(0, 3).board.tiles) == 2
    assert terrain.solved_bbbv(game.reveal(0, 2).board.tiles) == 2


def test_the_terrain_equals_the_peers():
    peer, random = need_peer(), np.random.default_rng(3)
    for _ in range(100):
        layout = random.random((16, 30)) < random.uniform(0.05, 0.3)
        terrain, board = Terrain(layout), np.where(layout, -1, count_neighbors(layout).astype(int)).tolist()
        theirs = (peer.cal_bbbv(board), peer.cal_op(board), peer.Board(board).isl)
        assert (terrain.bbbv, terrain.openings, terrain.islands()) == theirs


def test_every_click_counts_and_nothing_else():
    game = start(TWO_OPENINGS).reveal(0, 0).reveal(0, 0).reveal().chord(0, 1).flag(0, 2)
    game.do(Action.IDLE_MARK, 0, 0).do(Action.AID).do(Action.UNDO)
    assert game.clicks()[:3] == (3, 2, 1)


def test_speed_needs_time_and_efficiency_needs_clicks():
    done, untouched = Performance(4000, 20, 10, 8), Performance(0, 20, 0, 0)
    assert (done.speed, done.efficiency, untouched.speed, untouched.efficiency) == (2.5, 1.25, None, None)


@pytest.mark.parametrize("resolution", [16, 32])
def test_the_path_runs_over_the_board_from_the_players_first_opening(resolution):
    record = Record.of_layout(layout_of(TWO_OPENINGS), start=(0, 6))
    record.track = Track(resolution=resolution)
    session = Session(record)
    session.point(Pointer.LEFT_DOWN, 30, 30, 0)
    assert not path_lengths(record).any()
    session.point(Pointer.LEFT_UP, 0, 0, 0)
    session.play(Move(Action.REVEAL, (0, 0)), 0)
    for now, (kind, x, y) in enumerate(
        [
            (Pointer.MOVE, 3, 4),
            (Pointer.MOVE, -1, 4),
            (Pointer.MOVE, 3, 2 * resolution),
            (Pointer.SWITCH_MARKS, 0, 0),
            (Pointer.CANCEL, 0, 0),
            (Pointer.RIGHT_DOWN, 8, 16),
        ]
    ):
        session.point(kind, x, y, now * 100)
    assert (path_lengths(record) * resolution / 16).tolist() == [0, 0, 0, 5, 5, 5, 5, 5, 5 + 13]
