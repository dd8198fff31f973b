"""The search for the cheapest set of chords. It begins with ZiNi's, and only ever exchanges it for a better.

A beam is only as good as its front is short, so a large board is searched in overlapping *parts*.
"""

from itertools import product

from ..core.errors import GameError
from ..core.grid import Mask, Square
from ..core.moves import Move
from ..core.progress import Report, part_of, unreported
from ..core.text import tr
from ..core.zini import zini_chords
from .beam import cheapest_chords
from .candidates import candidates
from .cost import CostModel
from .route import route_of

MOST_SQUARES = 10_000
BEAM_WIDTH = 600
PART_BREADTH, PART_LENGTH, OVERLAP = 16, 32, 4


def find_route(layout: Mask, report: Report = unreported, start: Square | None = None) -> list[Move]:
    """The shortest way found to win from all covered, by way of any `start`. Par is its length."""
    if layout.size > MOST_SQUARES:
        refusal = tr("par is for boards of up to {most:,} squares, and this has {size:,}")
        raise GameError(refusal.fill(most=MOST_SQUARES, size=layout.size))
    model = CostModel(layout)
    chords = zini_chords(layout, model.terrain)
    parts = _parts(*layout.shape)
    for index, part in enumerate(parts):
        fixed = chords.difference(part)
        found = candidates(model, (square for square in part if square in model.mines_beside), fixed)
        progress = part_of(report, index / len(parts), (index + 1) / len(parts))
        tried = fixed | cheapest_chords(found, BEAM_WIDTH, progress)
        chords = min(tried, chords, key=model.clicks)
    return route_of(layout, model, chords, start)


def _parts(rows: int, columns: int) -> list[list[Square]]:
    """The squares of each, in the order of a sweep along its longer side."""
    if rows > columns:
        return [[square[::-1] for square in part] for part in _parts(columns, rows)]
    spans = product(_spans(columns, PART_LENGTH), _spans(rows, PART_BREADTH))
    return [[(row, column) for column in along for row in across] for along, across in spans]


def _spans(size: int, longest: int) -> list[range]:
    """As few overlapping ranges as cover the size, of about equal length."""
    shared = size - OVERLAP
    count = max(1, -(-shared // (longest - OVERLAP)))
    return [range(shared * each // count, shared * (each + 1) // count + OVERLAP) for each in range(count)]
