"""Choosing among the stored games."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from .summaries import BoardSize, Rows, Summaries, Trait


class Whose(Enum):
    MINE = auto()  # played here, or imported under one of the player's names
    ANYONE = auto()


class GameFilter(NamedTuple):
    """None lets every game through. Other players' games come through only if they are asked for."""

    size: BoardSize | None = None
    grade: int | None = None  # see `GRADE_CODES`
    flags: bool | None = None
    dates: tuple[int, int] | None = None  # the first millisecond, and the one after the last
    imported: bool | None = None
    player: Whose | str = Whose.MINE  # or another player's name

    def rows(self, summaries: Summaries) -> Rows:
        """Oldest first."""
        first, end = np.searchsorted(summaries.played_at, self.dates) if self.dates else (0, len(summaries))
        span, kept = slice(first, end), np.ones(end - first, np.bool_)
        if self.size is not None:
            kept &= summaries.size[span] == (
                summaries.sizes.index(self.size) if self.size in summaries.sizes else -1
            )
        if self.grade is not None:
            kept &= summaries.grade[span] == self.grade
        if self.flags is not None:
            kept &= summaries.traits[span] & (Trait.FLAGS if self.flags else Trait.NO_FLAGS).value != 0
        if self.imported is not None:
            kept &= (summaries.traits[span] & Trait.IMPORTED.value != 0) == self.imported
        if self.player is not Whose.ANYONE:
            kept &= (summaries.traits[span] & Trait.OTHER_PLAYER.value == 0) == (self.player is Whose.MINE)
        if isinstance(self.player, str):
            kept &= summaries.name[span] == (
                summaries.names.index(self.player) if self.player in summaries.names else -1
            )
        return np.flatnonzero(kept) + first


def on_commonest_size(summaries: Summaries, rows: Rows) -> tuple[BoardSize | None, Rows]:
    """Times on different boards cannot be compared, so this keeps those of the size that occurs most."""
    if not len(rows):
        return None, rows
    sizes = summaries.size[rows]
    commonest = int(np.bincount(sizes).argmax())
    return summaries.sizes[commonest], rows[sizes == commonest]
