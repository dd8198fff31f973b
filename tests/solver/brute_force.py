"""The naive versions: list every layout of a small position, and read odds and best play off the list."""

from functools import cache
from itertools import combinations

import numpy as np

from game.core.grid import count_neighbors, neighbors, squares_of
from game.core.position import Position, Tile


def position_showing(layout, opened):
    tiles = np.where(opened & ~layout, count_neighbors(layout), Tile.COVERED.value)
    return Position(tiles.astype(np.uint8), int(layout.sum()))


def scattered(random, shape, density, share_open):
    """A layout, and the position in which some of its safe squares are open."""
    layout = random.random(shape) < density
    return layout, position_showing(layout, random.random(shape) < share_open)


def all_layouts(position):
    shape = position.tiles.shape
    numbers = [(set(neighbors(at, shape)), position.tiles[at]) for at in squares_of(~position.covered)]
    layouts = map(frozenset, combinations(squares_of(position.covered), position.mines))
    return [mines for mines in layouts if all(len(mines & near) == number for near, number in numbers)]


def naive_odds(position):
    """None if no layout fits."""
    if not (layouts := all_layouts(position)):
        return None
    chances = np.full(position.tiles.shape, np.nan)
    for square in squares_of(position.covered):
        chances[square] = sum(square in mines for mines in layouts) / len(layouts)
    return chances


def naive_wins(position):
    """For each covered square, how many layouts perfect play wins after opening it."""
    covered = squares_of(position.covered)
    around = {square: frozenset(neighbors(square, position.tiles.shape)) for square in covered}

    def wins_after(square, layouts):
        by_number = {}
        for mines in layouts:
            if square not in mines:
                by_number.setdefault(len(mines & around[square]), []).append(mines)
        return [frozenset(part) for part in by_number.values()]

    @cache
    def wins(layouts):
        splits = [parts for square in covered if (parts := wins_after(square, layouts)) != [layouts]]
        return max([1, *(sum(map(wins, parts)) for parts in splits)])

    layouts = all_layouts(position)
    return {square: sum(map(wins, wins_after(square, layouts))) for square in covered}
