"""A game on a known layout: the clicks to make, and the tiles that they leave."""

import numpy as np

from game.core.position import SYMBOLS, Tile

LEFT, RIGHT = 1, 3


def around(mask):
    """How many of the nine squares at and around each square are set."""
    rows, columns = mask.shape
    padded = np.pad(mask.astype(np.uint8), 1)
    return sum(padded[r : r + rows, c : c + columns] for r in range(3) for c in range(3))


class Play:
    def __init__(self, dice, rows, columns, mines):
        self.dice = dice
        self.first = dice.randrange(rows), dice.randrange(columns)
        far = [s for s in np.ndindex(rows, columns) if np.abs(np.subtract(s, self.first)).max() > 1]
        self.mines = np.zeros((rows, columns), bool)
        self.mines[tuple(zip(*dice.sample(far, mines), strict=True))] = True
        self.numbers = around(self.mines)
        self.tiles = np.full((rows, columns), Tile.COVERED, np.uint8)
        self.flag_share = dice.choice([0, 0.3, 0.7, 0.9, 1])

    def open(self, square):
        opened = np.zeros_like(self.mines)
        opened[square] = True
        while (more := (around(opened & (self.numbers == 0)) > 0) & ~opened).any():
            opened |= more
        self.tiles[opened] = self.numbers[opened]
        return [(square, LEFT)]

    def advance(self, share, questions):
        """Open about this share of the safe squares, from the edge of what is open, and mark some others."""
        clicks = []
        while (self.tiles < Tile.COVERED).sum() < share * (~self.mines).sum():
            safe = (self.tiles == Tile.COVERED) & ~self.mines
            before = self.tiles.copy()
            if not (squares := self._shuffled(self._edge() & safe) or self._shuffled(safe)):
                break
            click = self.open(squares[0])
            if not ((self.tiles >= Tile.COVERED) & ~self.mines).any():  # a win would end the game
                self.tiles = before
                break
            clicks += click
        mines = self._shuffled(self._edge() & self.mines)
        flags = mines[2:][: round(self.flag_share * len(mines))]  # some are left to lose on
        # Programs differ on whether an opening clears a mark, so none lies where one can reach.
        apart = self._edge() & (around(self.numbers == 0) == 0)
        others = [square for square in self._shuffled(apart) if square not in flags]
        spare = self.mines.sum() - (self.tiles == Tile.FLAG).sum() - len(flags)
        if self.dice.random() < 0.15 and spare > 8:  # GNOME Mines allows no more flags than mines
            flags, others = flags + others[:1], others[1:]  # likely a wrong one
        asked = others[: self.dice.choice([0, 0, 0, 1, 3])] if questions else []
        for squares, tile in ((flags, Tile.FLAG), (asked, Tile.QUESTION)):
            for square in squares:
                self.tiles[square] = tile
        return clicks + [(square, RIGHT) for square in asked + asked + flags]

    def lose(self, shows_mines):
        """Question marks are taken off first, since programs differ on what a loss does to them."""
        asked = self._shuffled(self.tiles == Tile.QUESTION)
        self.tiles[self.tiles == Tile.QUESTION] = Tile.COVERED
        clicks = [(square, RIGHT) for square in asked]
        hidden = self.mines & (self.tiles == Tile.COVERED)
        square = (self._shuffled(hidden & self._edge()) or self._shuffled(hidden) or [None])[0]
        if square is None:
            return None
        if shows_mines:
            self.tiles[hidden] = Tile.MINE
            self.tiles[(self.tiles == Tile.FLAG) & ~self.mines] = Tile.WRONG_FLAG
        self.tiles[square] = Tile.EXPLODED
        return [*clicks, (square, LEFT)]

    def text(self):
        """A position that the game opens: the mines that a loss shows are covered, but for X."""
        opened = self.tiles < Tile.COVERED
        assert not self.mines[opened].any()
        assert (self.tiles == around(self.mines))[opened].all()
        rows, columns = self.tiles.shape
        lines = ["".join(SYMBOLS[tile] for tile in row).replace("*", "H") for row in self.tiles]
        return "\n".join([f"{columns}x{rows}x{self.mines.sum()}", *lines, ""])

    def _edge(self):
        return (around(self.tiles < Tile.COVERED) > 0) & (self.tiles == Tile.COVERED)

    def _shuffled(self, mask):
        squares = [tuple(square) for square in np.argwhere(mask).tolist()]
        return self.dice.sample(squares, len(squares))
