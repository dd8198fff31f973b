"""From a set of chords to the moves that win with it, in an order that a hand could follow."""

from collections.abc import Collection

import numpy as np

from ..core.board import Board
from ..core.grid import Mask, Square, neighbors
from ..core.moves import Action, Move
from ..core.position import Tile
from ..core.rules import Rules
from .cost import CostModel


def route_of(
    layout: Mask, model: CostModel, chords: Collection[Square], start: Square | None = None
) -> list[Move]:
    """Go to the nearest chord or unit that can be played. This takes no more clicks than the set costs,
    but for one on a `start` square that the set has no use for.
    """
    rows, columns = layout.shape
    board = Board(Rules(rows, columns, int(layout.sum())), layout)
    groups = model.groups(chords) + [[unit] for unit in sorted(model.units_left(chords))]
    stops = [square for group in groups for square in group]
    group_of = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    stop_rows, stop_columns = np.array(stops).T
    # Stops near the starting edge come sooner, so that the hand leaves none behind to come back for.
    ahead = stop_columns if columns >= rows else stop_rows
    waiting, unbegun = np.ones(len(stops), np.bool_), np.ones(len(stops), np.bool_)
    route: list[Move] = []
    hand = (0, 0)

    def play(action: Action, square: Square) -> None:
        route.append(Move(action, square))
        board.play(route[-1])

    if start:
        play(Action.REVEAL, hand := start)
        unbegun = ~np.isin(group_of, group_of[board.tiles[stop_rows, stop_columns] < Tile.COVERED])
    while not board.over:
        ready = np.flatnonzero(waiting & (unbegun | (board.tiles[stop_rows, stop_columns] < Tile.COVERED)))
        trips = abs(stop_rows - hand[0]) + abs(stop_columns - hand[1])
        index = ready[(trips + ahead)[ready].argmin()]
        stop, waiting[index] = stops[index], False
        if unbegun[index]:
            unbegun[group_of == group_of[index]] = False
            play(Action.REVEAL, hand := stop)
        if stop in chords and _opens_something(board, layout, stop):
            unflagged = [mine for mine in model.mines_beside[stop] if board.tile(mine) != Tile.FLAG]
            while unflagged:
                hand = min(
                    unflagged, key=lambda mine: (abs(mine[0] - hand[0]) + abs(mine[1] - hand[1]), mine)
                )
                unflagged.remove(hand)
                play(Action.FLAG, hand)
            play(Action.CHORD, hand := stop)
    return route


def _opens_something(board: Board, layout: Mask, chord: Square) -> bool:
    return any(
        board.tile(near) == Tile.COVERED and not layout[near] for near in neighbors(chord, layout.shape)
    )
