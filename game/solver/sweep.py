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
from math import comb, inf, nextafter
from operator import mul
from typing import NamedTuple

from .fronts import FIELD, Front, Shape

Choice = tuple[int, int, int]  # for one box: what to add to the state, the mines, the ways to place them

COUNTER = FIELD // 2
FULL = (1 << COUNTER - 1) - 1
NARROW = 60  # squares; a larger front is first counted plainly, to learn how wide its digits must be
BITS_PER_WORK = 600  # a state costs one unit of work, and one more for this many bits of state and count

_PLACINGS = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]


class Tally(NamedTuple):
    """A front's layouts, by how many mines they hold."""

    fewest: int
    ways: list[int]  # the layouts with `fewest` mines, with one more, and so on; empty if none fits
    held: list[int]  # per box, a polynomial: the mines in the box, added up over those layouts
    sizes: tuple[int, ...]
    width: int

    def chances(self, weights: list[int]) -> list[float]:
        """Per box, a square's chance of a mine. A layout with `fewest + k` mines weighs `weights[k]`."""
        layouts, held = self.ways[0], self.held
        if len(self.ways) > 1:
            layouts, held = sum(map(mul, self.ways, weights)), [0] * len(held)
            digit, shift = (1 << self.width) - 1, 0
            for weight in weights:
                held = [
                    so_far + (mines >> shift & digit) * weight
                    for so_far, mines in zip(held, self.held, strict=True)
                ]
                shift += self.width
        return [chance(mines, size * layouts) for mines, size in zip(held, self.sizes, strict=True)]


class Sweep(NamedTuple):
    work: int
    tally: Tally | None = None  # None if the limit came first
    plain: Tally | None = None  # failing that, perhaps all layouts counted alike, which still proves squares


def chance(part: int, whole: int) -> float:
    """The one division. Its rounding never makes a square certain."""
    if part == whole:
        return 1.0
    quotient = part / whole
    return quotient if 0 < quotient < 1 or not part else nextafter(quotient, 0.5)


def sweep(front: Front, limit: int) -> Sweep:
    """Tally a front with about `limit` work at most."""
    if not front.boxes:
        return Sweep(0)
    return (_remembered if len(front.boxes) <= NARROW else _sweep)(front.shape, limit)


def fillings(front: Front, mines: int) -> list[tuple[int, ...]]:
    """Every way to share `mines` among the boxes that meets the clues. The front must have been tallied."""
    start, overflow, choices = _plan(front.shape)
    width = sum(front.shape.sizes) + 1
    _, layers = _forwards(start, overflow, choices, width, inf)
    # Walk back from the end, only through states that some layout reaches with the mines that are left.
    tails: list[tuple[int, int, tuple[int, ...]]] = [(state, mines, ()) for state in layers.pop()]
    for box, layer in zip(reversed(choices), reversed(layers), strict=True):
        tails = [
            (state - step, left - held, (held, *tail))
            for state, left, tail in tails
            for step, held, _ in box
            if held <= left and layer.get(state - step, 0) >> (left - held) * width & (1 << width) - 1
        ]
    return [filling for _, _, filling in tails]


def _sweep(shape: Shape, limit: int) -> Sweep:
    start, overflow, choices = _plan(shape)
    squares = bits = sum(shape.sizes)
    visits, cost, plain = 0, 1 + FIELD * len(shape.wanted) // BITS_PER_WORK, None
    if squares > NARROW:
        visits, layers = _forwards(start, overflow, choices, 0, limit / cost)
        if not layers:
            return Sweep(limit)
        total, held = _backwards(layers, choices, 0)
        if not total:
            return Sweep(visits * cost, _NO_LAYOUT)
        bits, plain = total.bit_length(), Tally(0, [total], held, shape.sizes, 0)
    work, width = visits * cost, bits + 3  # a box can hold eight mines
    cost += width * min(squares, sum(shape.wanted)) // 2 // BITS_PER_WORK
    if visits * cost > limit:
        return Sweep(work, None, plain)
    visits, layers = _forwards(start, overflow, choices, width, limit / cost)
    if not layers:
        return Sweep(work + limit, None, plain)
    return Sweep(work + visits * cost, _tally(*_backwards(layers, choices, width), shape.sizes, width))


# A move changes few fronts, and small ones recur all over a large board.
_remembered = lru_cache(maxsize=1024)(_sweep)
forget = _remembered.cache_clear


def _plan(shape: Shape) -> tuple[int, int, list[list[Choice]]]:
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


def _forwards(
    start: int, overflow: int, choices: list[list[Choice]], width: int, limit: float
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


def _tally(total: int, held: list[int], sizes: tuple[int, ...], width: int) -> Tally:
    if not total:
        return _NO_LAYOUT
    fewest = ((total & -total).bit_length() - 1) // width
    unused, digit = fewest * width, (1 << width) - 1
    ways = [total >> shift & digit for shift in range(unused, total.bit_length(), width)]
    return Tally(fewest, ways, [mines >> unused for mines in held], sizes, width)


_NO_LAYOUT = Tally(0, [], [], (), 0)
