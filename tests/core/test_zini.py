import numpy as np

from game.core.grid import count_neighbors, neighbors
from game.core.measures import Terrain
from game.core.zini import zini

from ..boards import layout_of
from ..needs import need_peer


def zini_of(layout):
    return zini(layout, Terrain(layout))


def zini_by_scanning(layout):
    """The definition, word for word: every premium is worked out afresh for every step."""
    terrain, shape = Terrain(layout), layout.shape
    safe = [(row, column) for column in range(shape[1]) for row in range(shape[0]) if not layout[row, column]]
    covered, flags, clicks = set(safe), set(), 0

    def reveal(square):
        if square in covered:
            covered.remove(square)
            for near in neighbors(square, shape) if terrain.zeros[square] else ():
                reveal(near)

    def unflagged(square):
        return {near for near in neighbors(square, shape) if layout[near]} - flags

    def premium(square):
        block = covered & {square, *neighbors(square, shape)}
        openings = {terrain.opening_labels[near] for near in block if terrain.zeros[near]}
        gain = len(openings) + sum(int(terrain.lone_numbers[near]) for near in block)
        return gain - len(unflagged(square)) - 1 - (square in covered)

    while covered:
        best = max((square for square in safe if not terrain.zeros[square]), key=premium, default=None)
        if best and premium(best) >= 0:
            clicks += (best in covered) + len(unflagged(best)) + 1
            flags |= unflagged(best)
            for square in (best, *neighbors(best, shape)):
                reveal(square)
        else:
            clicks += 1
            reveal(next(s for s in safe if s in covered and (terrain.zeros[s] or terrain.lone_numbers[s])))
    return clicks


def test_a_chord_is_used_where_it_saves_clicks():
    assert zini_of(layout_of("... .*. ...")) == 5  # open, flag, and three chords, for a 3BV of 8
    assert zini_of(layout_of(".*.")) == 2
    assert zini_of(layout_of("...")) == 1


def test_it_equals_the_definition():
    random = np.random.default_rng(1)
    for _ in range(150):
        layout = random.random(random.integers(1, 11, 2)) < random.uniform(0, 0.4)
        assert zini_of(layout) == zini_by_scanning(layout), layout


def test_it_equals_the_peer_on_expert_boards():
    peer, random = need_peer(), np.random.default_rng(2)
    for _ in range(100):
        layout = random.random((16, 30)) < 0.2
        assert zini_of(layout) == peer.cal_zini(
            np.where(layout, -1, count_neighbors(layout).astype(int)).tolist()
        )
