"""Count the layouts of one front, box by box.

Layouts of the boxes so far that leave the clues wanting the same things have the same future, so they
are counted together, as one *state*. An *edge* leads from one state to the next by filling a box.
Two things are each packed in one Python integer:

- A state has two five-bit counters per clue, for the mines and the safe squares given to it. Each starts
  so that one too many sets its top bit. One addition updates every clue, one mask tests them all, and a
  state that survives the last box has met every clue exactly.
- A count is a polynomial: its digit k, `width` bits wide, counts the layouts that hold k mines. Adding a
  mine is a shift, and joining two parts of a front is a product. A width of zero adds the digits up.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import comb, inf, nextafter
from operator import mul
from random import Random

from .fronts import FIELD, Front, FrontShape

# One way to fill a box: the state before and its count, the state after, the box, the mines, their placings.
Edge = tuple[int, int, int, int, int, int]

COUNTER = FIELD // 2
FULL = (1 << COUNTER - 1) - 1  # a counter whose clue has all that it wants
NARROW = 60  # squares; a larger front is first counted plainly, to learn how wide its digits must be
TINY = 20  # squares; up to here one pass with long numbers is quicker than two with short ones
SPARE_BITS = 4  # in a digit, beyond those of the number of layouts: a box can hold eight mines
BITS_PER_WORK = 600  # an edge costs one unit of work, and one more for this many bits of state and count

# For each size of box, its fillings: what each adds to the counters of a clue, the mines, their placings.
_CHOICES = [[(size - k << COUNTER | k, k, comb(size, k)) for k in range(size + 1)] for size in range(9)]


@dataclass(slots=True)
class FrontTally:
    """A front's layouts, by how many mines they hold."""

    fewest: int
    ways: list[int]  # the layouts with `fewest` mines, with one more, and so on; empty if none fits
    held: list[int]  # per box, a polynomial: the mines in the box, added up over those layouts
    sizes: tuple[int, ...]
    width: int

    def mine_counts(self) -> list[int]:
        """The numbers of mines that some layout has."""
        return [count for count, ways in enumerate(self.ways, self.fewest) if ways]

    def added_to(self, totals: int) -> int:
        """Bit k of `totals` says that k mines can fit elsewhere. Return the same with this front included."""
        result = 0
        for count in self.mine_counts():
            result |= totals << count
        return result

    def chances(self, weights: list[int]) -> list[float]:
        """Per box, a square's chance of a mine. A layout with `fewest + k` mines weighs `weights[k]`."""
        layouts, width, sizes = sum(map(mul, self.ways, weights)), self.width, self.sizes
        digit, chances = (1 << width) - 1 if width else -1, []
        for box, held in enumerate(self.held):
            mines = 0
            for weight in weights:
                mines += (held & digit) * weight
                held >>= width
            share = mines / (sizes[box] * layouts)
            chances.append(share if 0.0 < share < 1.0 else chance(mines, sizes[box] * layouts))
        return chances


@dataclass(slots=True)
class Sweep:
    work: int
    tally: FrontTally | None = None  # None if the limit came first
    plain: FrontTally | None = None  # failing that, perhaps all layouts counted alike, which proves squares


def chance(part: int, whole: int) -> float:
    """`part / whole`, but never rounded to 0 or 1, which would claim certainty."""
    if part == whole:
        return 1.0
    quotient = part / whole
    return quotient if 0 < quotient < 1 or not part else nextafter(quotient, 0.5)


def sweep(front: Front, limit: int) -> Sweep:
    """Tally a front with about `limit` work at most."""
    if not front.boxes:
        return Sweep(0)
    return (sweep_shape if len(front.boxes) <= NARROW else _sweep)(front.shape, limit)


def fillings(front: Front, mines: int) -> list[tuple[int, ...]]:
    """Every way to share `mines` among the boxes that meets the clues. The front must have been tallied."""
    width = sum(map(len, front.boxes)) + 1
    edges, end = _forwards(front.shape, width, inf)
    # Walk back from the end, only through states that some layout reaches with the mines that are left.
    tails: dict[int, list[tuple[int, ...]]] = {end: [()]}
    for state, count, after, _, held, _ in reversed(edges):
        for tail in tails.get(after, ()):
            left = mines - held - sum(tail)
            if left >= 0 and count >> left * width & (1 << width) - 1:
                tails.setdefault(state, []).append((held, *tail))
    return tails.get(edges[0][0], [])


def draw_filling(front: Front, tally: FrontTally, mines: int, random: Random) -> list[int]:
    """The mines in each box, in a layout drawn evenly from those of the front that hold `mines`."""
    width = tally.width
    edges, here = _forwards(front.shape, width, inf)
    filling = [0] * len(front.boxes)
    # Number the layouts, and walk back from the end along the edges of the one whose number is drawn.
    number = random.randrange(tally.ways[mines - tally.fewest])
    for state, count, after, box, held, ways in reversed(edges):
        if after == here and held <= mines:
            reaching = count >> (mines - held) * width & (1 << width) - 1
            if number < reaching * ways:
                filling[box], here, mines, number = held, state, mines - held, number % reaching
            else:
                number -= reaching * ways
    return filling


def _sweep(shape: FrontShape, limit: int) -> Sweep:
    wanted, _, sizes = shape
    squares = sum(sizes)
    if len(sizes) == 1 <= limit and wanted.count(mines := wanted[0]) == len(wanted) and mines <= squares:
        ways = comb(squares, mines)
        return Sweep(1, FrontTally(mines, [ways], [ways * mines], sizes, squares + SPARE_BITS))
    if squares <= TINY:
        return _in_one_pass(shape, squares, limit)
    if squares <= NARROW:
        return _with_digits(shape, squares + SPARE_BITS, limit)
    plain = _with_digits(shape, 0, limit)
    if plain.tally is None or not plain.tally.ways:
        return plain
    full = _with_digits(shape, plain.tally.ways[0].bit_length() + SPARE_BITS, limit)
    return Sweep(plain.work + full.work, full.tally, plain.tally)


def _with_digits(shape: FrontShape, width: int, limit: int) -> Sweep:
    """One sweep. With a width of zero, the layouts are counted plainly."""
    wanted, _, sizes = shape
    cost = _edge_cost(wanted, width)
    edges, end = _forwards(shape, width, limit // cost)
    if len(edges) > limit // cost:
        return Sweep(limit)
    return Sweep(len(edges) * cost, _backwards(edges, end, sizes, width))


def _edge_cost(wanted: tuple[int, ...], width: int) -> int:
    """Seeded hard boards depend on which fronts a limit stops, so every way of sweeping charges this."""
    return 1 + (FIELD * len(wanted) + width * sum(wanted) // 4) // BITS_PER_WORK


# A move changes few fronts, and small ones recur all over a large board.
sweep_shape = lru_cache(maxsize=1024)(_sweep)


def _ends(shape: FrontShape) -> tuple[int, int, int]:
    """The first state, the state that meets every clue, and the top bits of all the counters."""
    by_clue, signatures, sizes = shape
    wanted = 0
    for mines in reversed(by_clue):
        wanted = wanted << FIELD | mines
    ones = (1 << FIELD * len(by_clue)) // ((1 << COUNTER) - 1)  # one in each counter, as 999 // 9 is 111
    end = ones * FULL
    safe_wanted = sum(map(mul, signatures, sizes)) - wanted
    return end - wanted - (safe_wanted << COUNTER), end, end + ones


def _in_one_pass(shape: FrontShape, squares: int, limit: int) -> Sweep:
    """With no pass back: above each count is a *slot* for each box, with the mines that the box holds."""
    wanted, signatures, sizes = shape
    start, end, overflow = _ends(shape)
    width = squares + SPARE_BITS
    slot, cost = width * (squares + 1), _edge_cost(wanted, width)
    own, layer, work, place = (1 << slot) - 1, {start: 1}, 0, 0
    for box, signature in enumerate(signatures):
        reached: dict[int, int] = {}
        place += slot
        for step, mines, ways in _CHOICES[sizes[box]]:
            step *= signature
            for state in layer:
                if not (after := state + step) & overflow:
                    count = layer[state]
                    work += cost
                    if mines:
                        count = (count + ((count & own) * mines << place)) << mines * width
                        if ways > 1:
                            count *= ways
                    reached[after] = reached[after] + count if after in reached else count
        if work > limit:
            return Sweep(limit)
        layer = reached
    if not layer:
        return Sweep(work, FrontTally(0, [], [], sizes, width))
    count = layer[end]
    fewest, by_mines = _digits(count & own, width)
    held = [count >> shift & own for shift in range(slot + fewest * width, place + slot, slot)]
    return Sweep(work, FrontTally(fewest, by_mines, held, sizes, width))


def _forwards(shape: FrontShape, width: int, limit: float) -> tuple[list[Edge], int]:
    """The edges in order, and the state that meets every clue. Stops once the edges pass `limit`."""
    _, signatures, sizes = shape
    start, end, overflow = _ends(shape)
    layer = {start: 1}
    edges: list[Edge] = []
    for box, signature in enumerate(signatures):
        reached: dict[int, int] = {}
        for step, mines, ways in _CHOICES[sizes[box]]:
            step *= signature
            for state in layer:
                if not (after := state + step) & overflow:
                    count = layer[state]
                    edges.append((state, count, after, box, mines, ways))
                    if mines:
                        count = count * ways << mines * width
                    reached[after] = reached[after] + count if after in reached else count
            if len(edges) > limit:
                return edges, end
        layer = reached
    return edges, end


def _backwards(edges: list[Edge], end: int, sizes: tuple[int, ...], width: int) -> FrontTally:
    """The layouts that use an edge are those that reach it, times those that go on from it to the end."""
    to_end, held = {end: 1}, [0] * len(sizes)
    for state, count, after, box, mines, ways in reversed(edges):
        if after in to_end:
            onward = to_end[after]
            if mines:
                onward = onward * ways << mines * width
                held[box] += count * onward * mines
            to_end[state] = to_end[state] + onward if state in to_end else onward
    if len(to_end) == 1:
        return FrontTally(0, [], [], sizes, width)
    total = to_end[edges[0][0]]
    if not width:
        return FrontTally(0, [total], held, sizes, width)
    fewest, by_mines = _digits(total, width)
    return FrontTally(fewest, by_mines, [each >> fewest * width for each in held], sizes, width)


def _digits(count: int, width: int) -> tuple[int, list[int]]:
    """The place of a count's first digit that is not zero, and its digits from there on."""
    fewest = ((count & -count).bit_length() - 1) // width
    count >>= fewest * width
    digits = []
    while count:
        digits.append(count & (1 << width) - 1)
        count >>= width
    return fewest, digits
