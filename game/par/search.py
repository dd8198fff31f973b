"""The search for the cheapest set of chords."""

from ..core.errors import GameError
from ..core.grid import Mask
from ..core.moves import Move
from ..core.progress import Report, unreported
from ..core.zini import zini_chords
from .cost import CostModel
from .route import route_of

MOST_SQUARES = 10_000


def find_route(layout: Mask, report: Report = unreported) -> list[Move]:
    """The shortest way found to win from all covered. Par is its length."""
    if layout.size > MOST_SQUARES:
        raise GameError(f"par is for boards of up to {MOST_SQUARES:,} squares, and this has {layout.size:,}")
    model = CostModel(layout)
    return route_of(layout, model, zini_chords(layout, model.terrain))
