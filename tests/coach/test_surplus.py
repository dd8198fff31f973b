from collections import Counter

import numpy as np

from game.coach.review import review
from game.coach.surplus import BetterWay, Kind, surplus
from game.core.board import Board
from game.core.deal import deal
from game.core.grid import neighbors, squares_of
from game.core.measures import Terrain
from game.core.moves import Action, Move
from game.core.playback import Playback
from game.core.position import Tile
from game.core.record import Entry, Record
from game.core.rules import Rules
from game.solver.odds import odds

from ..boards import layout_of

ACTIONS = {"o": Action.REVEAL, "f": Action.FLAG, "c": Action.CHORD, "u": Action.CLEAR}
# A click at (0, 0) opens three rows but for the mine. The 1 at (2, 1) then has three lone numbers below it.
WALL = """
    ......
    ......
    *.....
    ...*.*
    .*....
"""


def played(board, clicks):
    """Each click is a letter, a row and a column."""
    record = Record.of_layout(layout_of(board))
    for click in clicks.split():
        record.time_ms += 300
        move = Move(ACTIONS[click[0]], (int(click[1]), int(click[2])))
        record.entries.append(Entry(record.time_ms, move))
    return record


def found(record):
    return [(kind, list(entries), way) for kind, entries, way, _ in surplus(record, review(record))]


def random_win(seed):
    """By a player who sees the mines, and clicks, flags, unflags and chords at random."""
    random = np.random.default_rng(seed)
    rules = Rules(7, 9, int(random.integers(4, 18)))
    record = Record(rules, layout=deal(rules, (3, 4), random))
    board, liking = Board(rules, record.layout), random.dirichlet([1, 1, 1])
    while not board.over:
        is_open = board.tiles < Tile.COVERED
        kind = random.choice(3, p=liking) if is_open.any() and random.random() < 0.8 else 0
        squares = squares_of([~is_open & ~record.layout, record.layout, is_open][kind])
        square = squares[random.integers(len(squares))]
        action = [Action.REVEAL, Action.FLAG, Action.CHORD][kind]
        if board.tile(square) == Tile.FLAG and random.random() < 0.2:
            action = Action.CLEAR
        record.time_ms += 300
        record.entries.append(Entry(record.time_ms, Move(action, square)))
        board.play(Move(action, square))
    return record


def check(record):
    """No click is of two kinds, and the exact solver proves each better way from the position before it."""
    every, playback = surplus(record, review(record)), Playback(record)
    assert set(Counter(entry for each in every for entry in each.entries).values()) <= {1}
    for each in every:
        if not (way := each.better_way):
            continue
        playback.seek_entry(way.entry, made=False)
        known, board = odds(playback.board.position()), playback.board
        assert way.opens and all(known.safe[each] for each in way.opens)
        assert all(known.mines[each] for each in way.mines)
        if each.kind is Kind.OPENED_ANYWAY:  # so the ticked square had to be blank, and opens the clicked one
            around = neighbors(way.opens[0], record.rules.shape)
            assert all(known.safe[near] or board.tile(near) <= 8 for near in around)
            assert record.entries[way.entry].move.square in around
        if way.chord:
            covered = {each for each in neighbors(way.chord, record.rules.shape) if board.tile(each) > 8}
            assert board.tile(way.chord) == len(way.mines) and covered == {*way.opens, *way.mines}
    return every


def test_empty_clicks_and_marks_that_no_chord_used():
    assert found(played(WALL, "o00 o00 c11 f20 u20")) == [
        (Kind.EMPTY, [1, 2], None),
        (Kind.UNUSED_FLAGS, [3, 4], None),
    ]


def test_a_flag_and_a_chord_for_one_square_cost_a_click():
    assert found(played(WALL, "o00 o30 o31 f20 c21"))[0] == (Kind.COSTLY_CHORDS, [4], BetterWay(4, [(3, 2)]))


def test_a_chord_that_only_breaks_even_is_no_surplus():
    assert Kind.COSTLY_CHORDS not in [kind for kind, *_ in found(played(WALL, "o00 o30 f20 c21"))]


def test_the_edge_of_an_opening_is_surplus_unless_a_chord_needed_it():
    assert found(played(WALL, "o10 o00")) == [(Kind.OPENED_ANYWAY, [0], None)]
    assert Kind.OPENED_ANYWAY not in [kind for kind, *_ in found(played(WALL, "o21 f20 c21"))]


def test_without_flags_the_surplus_is_exactly_the_clicks_above_3bv():
    for seed in range(20):
        random = np.random.default_rng(seed)
        record = Record.of_layout(deal(Rules(8, 8, 10), (3, 3), random))
        board = Board(record.rules, record.layout)
        for square in random.permutation(squares_of(~record.layout)).tolist():
            if not board.over:
                record.entries.append(Entry(0, move := Move(Action.REVEAL, tuple(square))))
                board.play(move)
        spare = sum(len(entries) for _, entries, _ in found(record))
        assert spare == len(record.entries) - Terrain(record.layout).bbbv


def test_every_better_way_could_have_been_proven():
    ways = Counter(each.kind for seed in range(60) for each in check(random_win(seed)) if each.better_way)
    assert min(ways[kind] for kind in (Kind.COSTLY_CHORDS, Kind.OPENED_ANYWAY, Kind.MISSED_CHORDS)) >= 5


def test_a_chord_is_missed_only_if_its_mine_could_be_proven_and_the_player_uses_flags():
    way = BetterWay(1, [(3, 0), (3, 1), (3, 2)], (2, 1), [(2, 0)], clicks=2)
    assert found(played(WALL, "o00 o30 o31 o32 f41"))[1:] == [(Kind.MISSED_CHORDS, [3], way)]
    assert found(played(WALL, "o21 o30 o31 o32 f41"))[1:] == [(Kind.OPENED_ANYWAY, [0], None)]
    assert found(played(WALL, "o00 o30 o31 o32")) == []
