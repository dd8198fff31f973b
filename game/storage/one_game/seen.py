"""The boards that the player has met, so that one which comes back is known for a retry."""

from collections.abc import Iterable

from ...core.grid import Mask
from ..database import Database
from .fingerprints import NOTE, SHOWN, layout_fingerprint


def note_seen(database: Database, layout: Mask) -> None:
    """The player was shown these mines, so every game on them is a retry from now on."""
    note(database, [layout_fingerprint(layout)], SHOWN)


def note(database: Database, fingerprints: Iterable[int], game_id: int) -> None:
    for fingerprint in fingerprints:
        key = ("shown" if game_id == SHOWN else "met", fingerprint)
        database.writer.submit_sql(key, NOTE, (fingerprint, game_id))


def is_known(database: Database, fingerprint: int, game_id: int, *, noted: bool) -> bool:
    """Whether it was met outside this game, which has or has not `noted` it itself. It never waits."""
    holds = database.writer.holds
    if holds(("shown", fingerprint)) or (not noted and holds(("met", fingerprint))):
        return True
    sql = "SELECT 1 FROM seen WHERE fingerprint = ? AND game != ?"
    return bool(database.query(sql, (fingerprint, game_id), fresh=False))
