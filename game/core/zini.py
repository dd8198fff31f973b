"""ZiNi: the clicks that a greedy player needs who knows the layout, and may flag and chord.

A number's *premium* is the clicks saved by chording on it: the 3BV that the chord would solve, less a click
for each flag that it lacks, for the chord itself, and for opening it if it is covered. The player chords on
the highest premium while that is 0 or more, and otherwise opens the first zero or lone number. Ties go to
the first square, column by column.
"""

from heapq import heapify, heappop, heappush

import numpy as np

from .grid import Cells, Mask, Square, count_neighbors, neighbor_offsets, pad, square_of
from .measures import Terrain

_NEVER = -100  # the premium of a cell with no number: even eight flags leave it far below 0


def zini(layout: Mask, terrain: Terrain) -> int:
    return _GreedyPlayer(layout, terrain).play()


def zini_chords(layout: Mask, terrain: Terrain) -> set[Square]:
    """The numbers that the greedy player chords on."""
    player = _GreedyPlayer(layout, terrain)
    player.play()
    return {square_of(cell, layout.shape[0] + 2)[::-1] for cell in player.chorded}


class _GreedyPlayer:
    """Keeps every premium up to date as squares open, and the best in a heap, so no step scans the board.

    The grids are transposed before they are padded, so the order of the cells is the order for ties. A
    premium enters the heap whenever it rises; one that has fallen since is put right when it comes out.
    """

    def __init__(self, layout: Mask, terrain: Terrain) -> None:
        self._offsets = neighbor_offsets(layout.shape[0] + 2)
        safe, lone, zeros = pad(~layout.T), pad(terrain.lone_numbers.T), pad(terrain.zeros.T)
        labels = pad(terrain.opening_labels.T).astype(np.intp)
        self._size = safe.size
        rim_labels, rim_cells = self._rims(np.flatnonzero(safe & ~zeros & ~lone), labels)
        self._rim_cells = rim_cells.tolist()
        self._rim_starts = np.searchsorted(rim_labels, np.arange(terrain.openings + 2)).tolist()

        gain = np.bincount(rim_cells, minlength=self._size) + lone
        gain += pad(count_neighbors(terrain.lone_numbers).T)
        premiums = np.where(safe & ~zeros, gain - pad(count_neighbors(layout).T) - 2, _NEVER)
        worthwhile = np.flatnonzero(premiums >= 0)
        self._heap: list[int] = (worthwhile - premiums[worthwhile] * self._size).tolist()
        heapify(self._heap)
        self._premiums: list[int] = premiums.tolist()
        self._labels: list[int] = labels.tolist()
        self._lone = lone.tobytes()
        self._covered = bytearray(safe)  # a zero stays set here: its opening is what opens
        self._unflagged = bytearray(pad(layout.T))
        self._unopened = bytearray([True]) * (terrain.openings + 1)
        self._targets: list[int] = np.flatnonzero(zeros | lone).tolist()
        self.chorded: list[int] = []

    def _rims(self, numbers: Cells, labels: Cells) -> tuple[Cells, Cells]:
        """Each pair of an opening and a number beside it, once, in the order of the openings."""
        beside = labels[numbers + np.array(self._offsets)[:, np.newaxis]]
        pairs = np.sort((beside * self._size + numbers)[beside > 0])
        return np.divmod(pairs[np.diff(pairs, prepend=0) > 0], self._size)

    def play(self) -> int:
        clicks = self._chord_while_worthwhile()
        for cell in self._targets:
            if self._covered[cell] and self._unopened[self._labels[cell]]:
                self._open(cell)
                clicks += 1 + self._chord_while_worthwhile()
        return clicks

    def _chord_while_worthwhile(self) -> int:
        clicks = 0
        while self._heap:
            negated, cell = divmod(heappop(self._heap), self._size)
            if self._premiums[cell] == -negated:
                clicks += self._chord(cell)
            else:
                self._raise(cell, 0)
        return clicks

    def _chord(self, cell: int) -> int:
        self.chorded.append(cell)
        clicks = 1 + self._covered[cell]
        if self._covered[cell]:
            self._open(cell)
        for offset in self._offsets:
            near = cell + offset
            if self._covered[near]:
                self._open(near)
            elif self._unflagged[near]:
                self._flag(near)
                clicks += 1
        return clicks

    def _flag(self, cell: int) -> None:
        self._unflagged[cell] = False
        for offset in self._offsets:
            self._raise(cell + offset, 1)

    def _open(self, cell: int) -> None:
        """A number that opens saves its own click, and loses what the opening solved of its gain."""
        if label := self._labels[cell]:
            if self._unopened[label]:
                self._unopened[label] = False
                for number in self._rim_cells[self._rim_starts[label] : self._rim_starts[label + 1]]:
                    self._premiums[number] += self._covered[number] - 1
                    self._covered[number] = False
            return
        self._covered[cell] = False
        if self._lone[cell]:
            for offset in self._offsets:
                self._premiums[cell + offset] -= 1
        else:
            self._raise(cell, 1)

    def _raise(self, cell: int, amount: int) -> None:
        premium = self._premiums[cell] = self._premiums[cell] + amount
        if premium >= 0:
            heappush(self._heap, cell - premium * self._size)
