"""A game's *quick start*: its first clicks, for as long as they leave no time to read the numbers.

Speed players begin with a few such clicks at random, in the hope of an opening. The review calls them *blind*
until the player is seen to read after all.
"""

from .moves import Action
from .record import Record

MOST_QUICK_CLICKS = 10
QUICK_MS = 1000  # from one click to the next


def quick_entries(record: Record) -> int:
    """How many entries it has. A board that came partly open could be read at leisure, so it has none."""
    count = last_ms = 0
    for time_ms, move, _ in record.entries[: 0 if record.given else MOST_QUICK_CLICKS]:
        if move.action is Action.FLAG or time_ms - last_ms >= QUICK_MS:
            break
        count, last_ms = count + 1, time_ms
    return count
