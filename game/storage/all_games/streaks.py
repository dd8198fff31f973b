"""The current run of wins, at the cost of its own length. `statistics` counts the same from all games."""

from ...core.rules import Rules
from ..database import Database
from ..one_game.summaries import GRADE_CODES, PLAYED_HERE, RESTART_MS, level_name


def wins_in_a_row(database: Database, rules: Rules, but: int) -> int:
    """Those on this level and kind of board since the last defeat, other than the game `but`."""
    sql = f"""
        SELECT count(*) FROM games
        WHERE level = ?1 AND no_guess = ?2 AND outcome = 'won' AND NOT aided AND id != ?3 AND {PLAYED_HERE}
        AND played_at > coalesce((
            SELECT played_at FROM games
            WHERE level = ?1 AND no_guess = ?2 AND {PLAYED_HERE}
              AND CASE WHEN aided THEN defeat ELSE outcome != 'won' END
              AND outcome != 'unfinished' AND NOT (outcome = 'abandoned' AND time_ms < {RESTART_MS})
            ORDER BY played_at DESC LIMIT 1
        ), 0)
    """
    return sum(
        count
        for (count,) in database.query(sql, (level_name(rules), GRADE_CODES[rules.grade], but), fresh=False)
    )
