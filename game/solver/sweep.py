"""Count the layouts of one front, box by box.

Layouts of the boxes so far that leave the clues wanting the same things have the same future, so they
are counted together, as one *state*. Two things are each packed in one Python integer:

- A state has two five-bit counters per clue, for the mines and the safe squares given to it. Each starts
  so that one too many sets its top bit. One addition updates every clue, one mask tests them all, and a
  state that survives the last box has met every clue exactly.
- A count is a polynomial: its digit k, `width` bits wide, counts the layouts that hold k mines. Adding a
  mine is a shift, and joining two parts of a front is a product. A width of zero adds the digits up.
"""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .fronts import FIELD, Shape

Floats = NDArray[np.float64]
Choice = tuple[int, int, int]  # for one box: what to add to the state, the mines, the ways to place them

COUNTER = FIELD // 2
FULL = (1 << COUNTER - 1) - 1
WORD = 32
NARROW = 60  # squares; a larger front is first counted plainly, to learn how wide its digits must be
WIDEST = 512  # bits; keeps every share of a count far from the smallest float
BITS_PER_WORK = 600  # a state costs one unit of work, and one more for this many bits of polynomial

_WORD_VALUES = 2.0 ** (WORD * np.arange(WIDEST // WORD))
_PLACINGS = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]


class Tally(NamedTuple):
    """A front's layouts by their number of mines: column k is about those with `fewest + k`."""

    fewest: int
    ways: Floats  # empty if no layout fits
    shares: Floats  # the mean mines in each box, row by row, then the mean safe squares in each box


class Sweep(NamedTuple):
    work: int
    tally: Tally | None = None  # None if the limit came first
    plain: list[float] | None = None  # failing a tally, perhaps 0, 1 or a half per box: safe, mine, either


@lru_cache(maxsize=2048)
def sweep(shape: Shape, limit: int) -> Sweep:
    """Tally a front with about `limit` work at most. A move changes few fronts, hence the cache."""
    sizes = shape[2]
    squares = sum(sizes)
    start, overflow, choices = plan(shape)
    work, bits, plain = 0, squares, None
    if squares > NARROW:
        work, layers = forwards(start, overflow, choices, 0, limit)
        if not layers:
            return Sweep(work)
        total, mines = _backwards(layers, choices, 0)
        if not total:
            return Sweep(work, _NO_LAYOUT)
        bits = total.bit_length()
        plain = [(bool(held) + (held == size * total)) / 2 for held, size in zip(mines, sizes, strict=True)]
    width = -(-(bits + 3) // WORD) * WORD  # three more bits, since a box can hold eight mines
    cost = 1 + width * min(squares, sum(shape[0])) // 2 // BITS_PER_WORK
    if width > WIDEST or work * cost > limit:
        return Sweep(work, None, plain)
    visits, layers = forwards(start, overflow, choices, width, limit // cost)
    work += visits * cost
    if not layers:
        return Sweep(work, None, plain)
    return Sweep(work, _unpack(*_backwards(layers, choices, width), sizes, width))


def plan(shape: Shape) -> tuple[int, int, list[list[Choice]]]:
    """The first state, the mask of the counters' top bits, and each box's choices."""
    wanted, signatures, sizes = shape
    ones = ((1 << FIELD * len(wanted)) - 1) // ((1 << FIELD) - 1)
    ones |= ones << COUNTER
    mines = squares = 0
    for count in reversed(wanted):
        mines = mines << FIELD | count
    choices = []
    for signature, size in zip(signatures, sizes, strict=True):
        if size == 1:
            squares += signature
            choices.append([(signature << COUNTER, 0, 1), (signature, 1, 1)])
        else:
            squares += signature * size
            choices.append([(signature * (k + (size - k << COUNTER)), k, n) for k, n in _PLACINGS[size]])
    return ones * FULL - mines - (squares - mines << COUNTER), ones * (FULL + 1), choices


def forwards(
    start: int, overflow: int, choices: list[list[Choice]], width: int, limit: int
) -> tuple[int, list[dict[int, int]]]:
    """The states visited, and a *layer* before each box and after the last: the count that reaches each
    state. There are no layers if the visits pass `limit`."""
    layer = {start: 1}
    layers, visits = [layer], 0
    for box in choices:
        visits += len(layer)
        if visits > limit:
            return visits, []
        reached: dict[int, int] = {}
        for state, count in layer.items():
            for step, mines, ways in box:
                after = state + step
                if not after & overflow:
                    more = count * ways << mines * width if mines else count
                    reached[after] = reached[after] + more if after in reached else more
        layers.append(layer := reached)
    return visits, layers


def _backwards(
    layers: list[dict[int, int]], choices: list[list[Choice]], width: int
) -> tuple[int, list[int]]:
    """The count of all layouts, and for each box the mines that it holds over all of them."""
    ahead = dict.fromkeys(layers.pop(), 1)  # the ways to finish from each state
    held = []
    for box in reversed(choices):
        behind: dict[int, int] = {}
        layer = layers.pop()
        in_box = 0
        for after, rest in ahead.items():
            for step, mines, ways in box:
                state = after - step
                if state in layer:
                    more = rest
                    if mines:
                        more = rest * ways << mines * width
                        in_box += layer[state] * more * mines
                    behind[state] = behind[state] + more if state in behind else more
        held.append(in_box)
        ahead = behind
    return sum(ahead.values()), held[::-1]


def _unpack(total: int, held: list[int], sizes: tuple[int, ...], width: int) -> Tally:
    """Turn polynomials into floats. Safe squares are counted first, so that only a true zero gives 0.0."""
    if not total:
        return _NO_LAYOUT
    fewest = ((total & -total).bit_length() - 1) // width
    digits = -(-total.bit_length() // width) - fewest
    counts = [total, *held, *[size * total - mines for size, mines in zip(sizes, held, strict=True)]]
    unused, length = fewest * width, digits * width // 8
    words = np.frombuffer(b"".join([(count >> unused).to_bytes(length, "little") for count in counts]), "<u4")
    table = words.reshape(-1, width // WORD).dot(_WORD_VALUES[: width // WORD]).reshape(-1, digits)
    return Tally(fewest, table[0], table[1:] / np.maximum(table[0], 1))


_NO_LAYOUT = Tally(0, np.empty(0), np.empty((0, 0)))
