"""Where Ctrl and an arrow take the keyboard's cursor."""

import numpy as np

from ...core.grid import Square
from ...core.position import Tile, Tiles


def next_covered(tiles: Tiles, start: Square, way: tuple[int, int]) -> Square:
    """The next square that is neither open nor flagged: in line, or else the nearest that way.

    With none that way, the cursor stays. So the last few squares of a game can always be reached.
    """
    covered = (tiles == Tile.COVERED.value) | (tiles == Tile.QUESTION.value)
    line, place = (covered[:, start[1]], start[0]) if way[0] else (covered[start[0]], start[1])
    if (ahead := line[place + 1 :] if sum(way) > 0 else line[:place][::-1]).any():
        steps = int(ahead.argmax()) + 1
        return start[0] + way[0] * steps, start[1] + way[1] * steps
    rows, columns = covered.nonzero()
    down, across = rows - start[0], columns - start[1]
    that_way = np.flatnonzero(down * way[0] + across * way[1] > 0)
    if not that_way.size:
        return start
    nearest = that_way[(down[that_way] ** 2 + across[that_way] ** 2).argmin()]
    return int(rows[nearest]), int(columns[nearest])
