"""Merging another data folder's database, as the player's own history."""

from contextlib import closing
from pathlib import Path

from ...core.errors import reason
from ...core.plural import fill
from ...core.progress import Report, part_of
from ...storage.file.copies import private_copy
from ...storage.file.faults import READ_ERRORS
from ...storage.merging.histories import merge_history
from .totals import Refusal, Totals

_IN_PLAY = (
    "it has gone further with {games:a game that is|{games:,} games that are} open in a window here; "
    "close that window and merge again"
)


def merge_database(database: Path, source: str, report: Report) -> Totals:
    try:
        with closing(private_copy(Path(source), part_of(report, 0, 0.3))) as other:
            merged = merge_history(database, other, part_of(report, 0.3, 1))
    except READ_ERRORS as error:
        return Totals(refused=[Refusal(source, f"cannot merge it: {reason(error)}")])
    left = [Refusal(source, fill(_IN_PLAY, games=merged.in_play))] if merged.in_play else []
    return Totals(merged.added, merged.duplicates, left)
