"""The player's rank, and the offer under a fresh board that shows it. It loads none of Rush itself."""

from ...core.plural import fill
from ...core.rules import Rules
from ...shell.services import Services
from ...storage.database import Database
from ...ui.widgets.message import Link

RANKS = {0: "Recruit", 10: "Scout", 20: "Sweeper", 30: "Sapper", 45: "Veteran", 60: "Master"}  # by best score


def rank(best: int) -> str:
    return RANKS[max(least for least in RANKS if least <= best)]


def best_score(database: Database, kind: str, since: int = 0, *, fresh: bool = True) -> int:
    sql = "SELECT max(score + 0) FROM runs WHERE kind = ? AND saved_at >= ?"
    return max([0, *(int(best or 0) for (best,) in database.query(sql, (kind, since), fresh=fresh))])


def tile(services: Services, rules: Rules) -> Link:
    best = best_score(services.database, "rush", fresh=False)
    note = fill("{rank}, best {best}", rank=rank(best), best=best) if best else "Three minutes"
    return Link("Rush", "rush", note, "star")
