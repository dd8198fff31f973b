"""The player's rank, and the offer under a fresh board that shows it. It loads none of Rush itself."""

from ...core.rules import Rules
from ...core.text import tr, tr_in
from ...shell.services import Services
from ...storage.database import Database
from ...ui.widgets.message import Link

RANKS = {  # by best score
    0: tr_in("a rank in Rush", "Recruit"),
    10: tr_in("a rank in Rush", "Scout"),
    20: tr_in("a rank in Rush", "Sweeper"),
    30: tr_in("a rank in Rush", "Sapper"),
    45: tr_in("a rank in Rush", "Veteran"),
    60: tr_in("a rank in Rush", "Master"),
}


def rank(best: int) -> str:
    return RANKS[max(least for least in RANKS if least <= best)]


def best_score(database: Database, kind: str, since: int = 0, *, fresh: bool = True) -> int:
    sql = "SELECT max(score + 0) FROM runs WHERE kind = ? AND saved_at >= ?"
    return max([0, *(int(best or 0) for (best,) in database.query(sql, (kind, since), fresh=fresh))])


def tile(services: Services, rules: Rules) -> Link:
    best = best_score(services.database, "rush", fresh=False)
    # Translators: the player's rank in Rush, and their best score.
    note = tr("{rank}, best {best}", rank=rank(best), best=best) if best else tr("Three minutes")
    return Link(tr("Rush"), "rush", note, "star")
