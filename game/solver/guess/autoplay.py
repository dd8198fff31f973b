"""Let the solver play whole games. It is shown positions, and never the layout."""

from collections.abc import Callable, Iterator
from math import sqrt

import numpy as np

from ...core.deal import deal
from ...core.grid import Mask, Square, cell_of, count_neighbors, flood_fill, pad, unpad
from ...core.position import Position, Tile
from ...core.rules import Rules
from ..odds import Odds, odds
from ..odds.first_pass import FirstPass
from .choice import best_square, first_square

Guesser = Callable[[Position, Odds], Square | None]
Z_95 = 1.96


def next_cells(position: Position, guess: Guesser) -> list[int]:
    """The padded cells to open next: all that the cheapest reasoning proves safe, or else one guess."""
    first_pass = FirstPass(position)
    first_pass.apply_one_clue_rule(rounds=1)
    cells: list[int] = first_pass.safe.nonzero()[0].tolist()
    if cells:
        return cells
    chances = odds(position)
    cells = pad(chances.safe).nonzero()[0].tolist()
    if not cells and (square := guess(position, chances)):
        return [first_pass.cell(square)]
    return cells


def positions(rules: Rules, layout: Mask, guess: Guesser = best_square) -> Iterator[Position]:
    """What the player sees after each turn that it survives. A turn may open many squares."""
    stride = rules.columns + 2
    mines, numbers, closed = pad(layout), pad(count_neighbors(layout)), pad(np.ones_like(layout))
    zeros, tiles = numbers == 0, np.full_like(numbers, Tile.COVERED.value)
    cells = [cell_of(first_square(rules), stride)]
    while cells and not mines[cells].any():
        opened = flood_fill(cells, zeros, closed, stride)
        tiles[opened] = numbers[opened]
        position = Position(unpad(tiles, stride).copy(), rules.mines)
        yield position
        cells = next_cells(position, guess)


def layout_of_game(rules: Rules, seed: int, game: int) -> Mask:
    """Each game has random numbers of its own, so it does not matter which process plays it, or when."""
    return deal(rules, first_square(rules), np.random.default_rng([seed, game]))


def wins(rules: Rules, layout: Mask, guess: Guesser = best_square) -> bool:
    return any(np.count_nonzero(seen.covered) == rules.mines for seen in positions(rules, layout, guess))


def confidence_interval(won: int, games: int) -> tuple[float, float]:
    """Wilson's 95 % interval for the win rate, which holds for few games and rare wins too."""
    middle = won + Z_95**2 / 2
    reach = Z_95 * sqrt(won * (games - won) / games + Z_95**2 / 4)
    return max((middle - reach) / (games + Z_95**2), 0.0), min((middle + reach) / (games + Z_95**2), 1.0)
