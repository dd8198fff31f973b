"""Which games count as wins and as defeats, and which are counted apart."""

from dataclasses import dataclass

import numpy as np

from ...core.grid import Mask
from .summaries import UNFINISHED, WON, Rows, Summaries, Trait


@dataclass(frozen=True)
class Statistics:
    counted: Rows  # the games that count, oldest first
    wins: Mask  # for each of those, whether it was won
    judged: Rows  # the losses that have a verdict
    avoidable: Mask  # for each of those
    helped: int  # games left out because they had help, or their board had been seen
    set_boards: int  # games left out because their board came from a file or a seed
    restarts: int  # games left out because they were given up in their first seconds
    imported: int  # replays, left out because an archive holds only wins

    @property
    def games(self) -> int:
        """Those played here, without the restarts."""
        return len(self.counted) + self.helped + self.set_boards

    @property
    def streaks(self) -> tuple[int, int]:
        """The current run of wins, and the longest."""
        breaks = np.flatnonzero(np.concatenate([[True], ~self.wins, [True]]))
        runs = np.diff(breaks) - 1
        return int(runs[-1]), int(runs.max())


def statistics_of(summaries: Summaries, rows: Rows) -> Statistics:
    imported = summaries.has(Trait.IMPORTED, rows)
    played = rows[~imported]
    ended = played[summaries.outcome[played] != UNFINISHED]
    full = ended[~summaries.is_restart(ended)]
    unaided = full[~summaries.with_help(full) | summaries.has(Trait.DEFEAT, full)]
    counted = unaided[~summaries.has(Trait.KNOWN_BOARD, unaided)]
    judged = played[summaries.has(Trait.JUDGED, played) & ~summaries.has(Trait.KNOWN_BOARD, played)]
    return Statistics(
        counted,
        (summaries.outcome[counted] == WON) & ~summaries.has(Trait.AIDED, counted),
        judged,
        summaries.has(Trait.AVOIDABLE, judged),
        helped=len(full) - len(unaided),
        set_boards=len(unaided) - len(counted),
        restarts=len(ended) - len(full),
        imported=len(rows) - len(played),
    )
