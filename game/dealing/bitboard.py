"""Solving a board whose layout is known, on bitboards. Only dealers may use this: it looks at the mines.

A *bitboard* is one integer with a bit per square, row after row, and a spare bit between the rows so that
a shift by one never wraps onto a square. A square is *unknown* until a rule decides it.

Knowing the layout replaces all counting. "This number has all its mines" is the same as "no unknown mine
touches it", which a few shifts test for the whole board at once. There are two rules:

- One clue: if the unknown squares around a number are all mines, or all safe, they are decided.
- Two clues in a row or column, at most two apart: if the unknown squares that only one touches are all
  mines, and those that only the other touches are all safe, both lots are decided.

Neither rule stops applying as more is decided, so the order of work cannot change where they end up.
Daily boards are defined by these rules: make them faster at will, but never stronger or weaker.
"""

from functools import lru_cache

import numpy as np

from ..core.grid import Mask, Square


def pack_each(masks: Mask) -> list[int]:
    """The bitboards of a stack of 2-D masks."""
    count, rows, columns = masks.shape
    spaced = np.zeros((count, rows, columns + 1), np.bool_)
    spaced[:, :, :columns] = masks
    packed = np.packbits(spaced.reshape(count, -1), axis=1, bitorder="little")
    return [int.from_bytes(board.tobytes(), "little") for board in packed]


def pack(mask: Mask) -> int:
    return pack_each(mask[np.newaxis])[0]


@lru_cache(maxsize=8)
def _every_square(rows: int, columns: int) -> int:
    return pack(np.ones((rows, columns), np.bool_))


class Bitboards:
    """The rules, for boards of one shape. Without `pairs`, the one-clue rule alone."""

    def __init__(self, rows: int, columns: int, *, pairs: bool = True) -> None:
        self.rows, self.stride, self.pairs = rows, columns + 1, pairs
        self.everything = _every_square(rows, columns)
        self.rounds = 0  # how often the rules have swept the board: the measure of work

    def bit(self, square: Square) -> int:
        return 1 << square[0] * self.stride + square[1]

    def unpack(self, bits: int) -> Mask:
        size = self.rows * self.stride
        packed = np.frombuffer(bits.to_bytes(size // 8 + 1, "little"), np.uint8)
        spaced = np.unpackbits(packed, count=size, bitorder="little").reshape(self.rows, self.stride)
        return spaced[:, :-1].astype(np.bool_)

    def around(self, bits: int) -> int:
        """The squares and all their neighbors. Bits off the board may be set too."""
        bits |= bits << 1 | bits >> 1
        return bits | bits << self.stride | bits >> self.stride

    def solvable(self, mines: int, start: int) -> bool:
        """Whether the rules open every safe square, from the open squares in `start`."""
        return not self.deduce(mines, self.everything ^ start) & ~mines

    def has_fifty_fifty(self, mines: int, start: int) -> bool:
        """A quick test for the commonest unsolvable boards: mines that can move and change no other number.

        One is a mine beside a safe square, with no number beyond either end of the pair. The other is a
        checkered 2 x 2 block with no number off any of its corners.
        """
        down = self.stride
        safe = self.everything ^ mines
        hidden = safe ^ start
        unlike_right = mines & hidden >> 1 | hidden & mines >> 1
        unlike_below = mines & hidden >> down | hidden & mines >> down
        upright_bars, level_bars = safe | safe << down | safe >> down, safe | safe << 1 | safe >> 1
        checkered = unlike_right & unlike_below & unlike_right >> down
        corners = safe << 1 | safe >> 2
        return bool(
            unlike_right & ~(upright_bars << 1 | upright_bars >> 2)
            or unlike_below & ~(level_bars << down | level_bars >> 2 * down)
            or checkered & ~(corners << down | corners >> 2 * down)
        )

    def deduce(self, mines: int, unknown: int, last_round: int | None = None) -> int:
        """Apply the rules until they decide no more, or until `last_round`. Return what stays unknown."""
        stride, rounds = self.stride, self.rounds
        hidden_mines = unknown & mines
        hidden_safe = unknown ^ hidden_mines
        clues = self.everything ^ mines ^ hidden_safe
        # Dealing spends most of its time here, so `around` is written out, and `a & ~b` is `a ^ a & b`:
        # Python is slow to handle a negative number.
        while hidden_safe and rounds != last_round:
            rounds += 1
            near = hidden_safe | hidden_safe << 1 | hidden_safe >> 1
            full = clues ^ clues & (near | near << stride | near >> stride)
            near = full | full << 1 | full >> 1
            hidden_mines ^= hidden_mines & (near | near << stride | near >> stride)
            near = hidden_mines | hidden_mines << 1 | hidden_mines >> 1
            satisfied = clues ^ clues & (near | near << stride | near >> stride)
            near = satisfied | satisfied << 1 | satisfied >> 1
            if not (opened := hidden_safe & (near | near << stride | near >> stride)):
                if not self.pairs:
                    break
                decided = _by_pairs(clues, hidden_mines, hidden_safe, 1, stride)
                decided |= _by_pairs(clues, hidden_mines, hidden_safe, stride, 1)
                opened, found = hidden_safe & decided, hidden_mines & decided
                if not (opened or found):
                    break
                hidden_mines ^= found
            hidden_safe ^= opened
            clues |= opened
        self.rounds = rounds
        return hidden_mines | hidden_safe


def _by_pairs(clues: int, mines: int, safe: int, along: int, across: int) -> int:
    """What the two-clue rule decides for pairs in one direction, given the unknown `mines` and `safe`.

    A *bar* is three squares across that direction. Of two adjacent clues, the first alone touches the bar
    behind it, and the second the bar ahead of it. Clues two apart also keep the bars through themselves.
    """
    mines |= mines << across | mines >> across
    safe |= safe << across | safe >> across
    mines_behind, safe_behind = mines << along, safe << along
    two = 2 * along
    mines_ahead, safe_ahead = mines >> two, safe >> two
    near = clues & clues >> along
    near ^= near & (safe_behind | mines_ahead) & (mines_behind | safe_ahead)

    mines_behind |= mines
    safe_behind |= safe
    far = clues & clues >> two
    far ^= far & (safe_behind | mines_behind >> 3 * along) & (mines_behind | safe_behind >> 3 * along)

    ends = near | far | far << along
    bars = ends >> along | ends << two
    return bars | bars << across | bars >> across
