"""The current run of wins, at the cost of its own length. `statistics` counts the same from all games."""

from ...core.rules import Rules
from ..database import Database
from ..one_game.summaries import GRADE_CODES, RESTART_MS, level_name

# A ranked game is freshly dealt on a standard level. The index has `ranked`, so most rows are not fetched.
_ALIKE = """
    level = ?1 AND no_guess = ?2
    AND (ranked OR origin IN ('dealt', 'daily') AND (rows, columns, mines) = (?4, ?5, ?6))
"""


def wins_in_a_row(database: Database, rules: Rules, but: int) -> int:
    """Those on fresh boards of this size and grade since the last defeat, other than the game `but`."""
    sql = f"""
        SELECT count(*) FROM games
        WHERE {_ALIKE} AND outcome = 'won' AND NOT aided AND id != ?3
        AND played_at > coalesce((
            SELECT played_at FROM games
            WHERE {_ALIKE} AND CASE WHEN aided THEN defeat ELSE outcome != 'won' END
              AND outcome != 'unfinished' AND NOT (outcome = 'abandoned' AND time_ms < {RESTART_MS})
            ORDER BY played_at DESC LIMIT 1
        ), 0)
    """
    values = level_name(rules), GRADE_CODES[rules.grade], but, *rules.size
    return sum(count for (count,) in database.query(sql, values, fresh=False))
