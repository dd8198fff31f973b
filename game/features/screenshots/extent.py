"""Which cells of a lattice are the board, and whether the picture shows that it ends there."""

from collections.abc import Iterator

import numpy as np

from ...core.grid import Mask, count_neighbors
from ...core.position import Edge
from .lattice import LEAST_SIDE, Edges, Floats, Guess, Lattice, Lines, Pixels

_FAINTEST = 4  # the least step in brightness that counts as a line
_SAME = 12  # in brightness

_THINNEST_FRAME = 0.2  # of a square; a thinner one cannot be told from the next squares' bevels
_PROBES = (0.12, 0.32, 0.42, 0.47, 0.52, 0.57, 0.68, 0.88)  # close enough in the middle to meet a thin 1

Span = tuple[int, int]


def find_block(gray: Pixels, edges: Edges, guess: Guess) -> Lattice | None:
    """Fit a lattice, and then again to the block found, free of what lies around it."""
    block = None
    for _ in range(4):
        before, block = block, _block(gray, edges.fit(guess), guess)
        if not block or (before and block.squares < before.squares / 2):
            return before
        if before and before.shape == block.shape:
            break
        rows, columns = block
        guess = Guess(rows.pitch, columns.pitch, rows.span(-0.3), columns.span(-0.3))
    return block


def _block(gray: Pixels, lattice: Lattice, guess: Guess) -> Lattice | None:
    """Start where lines and drawings are thickest, and add rows and columns while they belong."""
    rows, columns = map(_around, lattice, (guess.ys, guess.xs))
    if min(rows.squares, columns.squares) < LEAST_SIDE:
        return None
    down, across = _Rows(gray, rows, columns), _Rows(gray.T, columns, rows)
    upright, level = down.crossing, across.crossing.T
    marked = ((upright[:, :-1] & upright[:, 1:] & level[:-1] & level[1:]) | down.drawn) & np.outer(
        _is_within(rows, guess.ys), _is_within(columns, guess.xs)
    )
    if not marked.any():
        return None
    crowd = count_neighbors(marked) * marked
    thickest = (crowd == crowd.max()) * marked.sum(0) * marked.sum(1)[:, None]
    y, x = divmod(int(thickest.argmax()), columns.squares)
    ys, xs = (max(0, y - 1), min(rows.squares, y + 2)), (max(0, x - 1), min(columns.squares, x + 2))
    lineless = False
    while True:
        before = ys, xs
        ys = down.grown(ys, xs, level, lineless)
        xs = across.grown(xs, ys, upright.T, lineless)
        if (ys, xs) == before and lineless:
            break
        lineless = (ys, xs) == before
    block = Lattice(rows.part(*down.trimmed(ys, xs)), columns.part(*across.trimmed(xs, ys)))
    return block if min(block.shape) >= LEAST_SIDE and crowd.max() > 2 else None


def _around(lines: Lines, span: slice) -> Lines:
    """Those in the span and well beyond it."""
    reach = max(span.stop - span.start, 10 * lines.pitch)
    return lines.part(*np.searchsorted(lines.places, [span.start - reach, span.stop + reach]).tolist())


def _is_within(lines: Lines, span: slice) -> Mask:
    within: Mask = (span.start <= lines.at(0.5)[0]) & (lines.at(0.5)[0] < span.stop)
    return within


class _Rows:
    """What the cells of a lattice show, for judging its rows. Turned over, it judges the columns."""

    def __init__(self, gray: Pixels, rows: Lines, columns: Lines) -> None:
        self.crossing = _lined(gray, rows.at(0.2, 0.35, 0.5, 0.65, 0.8), columns)
        self.side = _pick(gray, rows.at(0.5), columns.at(0))[0, 0]
        cells = _pick(gray, *(lines.at(*_PROBES) for lines in (rows, columns)))
        self.face = np.sort(np.concatenate([cells[[0, 1, -2, -1], 0], cells[[0, 1, -2, -1], -1]]), axis=0)[4]
        off = np.abs(cells - self.face) > 2 * _SAME
        # A drawing may reach a side, but only a frame runs from one side to the other.
        is_crossed = (off[0] & off[-1]).any(0) | (off[:, 0] & off[:, -1]).any(0)
        on_rim = off.sum((0, 1)) - off[1:-1, 1:-1].sum((0, 1))
        is_inked = np.abs(cells[1:-1, 1:-1] - self.face).max((0, 1)) > 3 * _SAME
        self.drawn, self.plain = is_inked & ~is_crossed & (on_rim < 3), ~is_inked & (on_rim == 0)

    def grown(self, ys: Span, xs: Span, along: Mask, lineless: bool) -> Span:
        def joins(row: int, last: int) -> bool:
            if not 0 <= row < len(self.crossing):
                return False
            if lineless:
                return self._is_like_block(
                    range(row, -1 if row < last else len(self.face), row - last), ys, xs
                )
            # Shrinking a picture without smoothing drops whole lines, so few need cross a row that has one
            # along it, or that carries on those of the row before.
            here, before = self.crossing[[row, last], xs[0] + 1 : max(xs[1], xs[0] + 2)]
            if not 0.4 < (share := np.count_nonzero(here) / len(here)) <= 0.8:
                return bool(share > 0.8)
            carries_on = (here & before).sum() > 0.8 * before.sum()
            return bool(carries_on or along[row : row + 2, slice(*xs)].mean(1).max() > 0.4)

        return ys[0] - joins(ys[0] - 1, ys[0]), ys[1] + joins(ys[1], ys[1] - 1)

    def trimmed(self, ys: Span, xs: Span) -> Span:
        """Less an outer row that is bare margin, which the first few cells may have taken in."""
        rows, columns = slice(*ys), slice(*xs)
        faces, drawn = self.face[rows, columns], self.drawn[rows, columns]
        if not drawn.any():
            return ys
        is_bare = ~drawn & (np.abs(faces - np.median(faces[drawn])) < _SAME)
        is_margin = is_bare.all(1) & (self.crossing[rows, columns].mean(1) < 0.2)
        return ys[0] + int(is_margin[0]), ys[1] - int(is_margin[-1])

    def _is_like_block(self, outward: range, block_ys: Span, block_xs: Span) -> bool:
        """Whether the first of these rows, which few lines cross, has the block's faces and is no margin."""
        ys, xs = slice(*block_ys), slice(*block_xs)
        lined = self.crossing[ys, xs.start : xs.stop + 1]
        unlined = np.unique(self.face[ys, xs][~(lined[:, :-1] & lined[:, 1:])])
        numbers = self.drawn[ys, xs]
        is_gap = np.abs(self.side[ys, xs] - self.face[ys, xs]) > _FAINTEST
        between = self.side[ys, xs][:, 1:][numbers[:, 1:] & numbers[:, :-1]]
        between = between if is_gap[numbers].sum() > numbers.sum() / 2 else between[:0]
        # A margin may be the color of the numbers' faces or of the gaps, but no numbers lie beyond it.
        margins = [np.median(each) for each in (self.face[ys, xs][numbers], between) if len(each)]
        for away, row in enumerate(outward[:6]):
            drawn, faces = self.drawn[row, xs], self.face[row, xs]
            is_own = _is_among(faces, np.unique(self.face[ys, xs]))
            is_covered = margins and (np.abs(faces[:, None] - np.array(margins)) > _SAME).all(1).any()
            if (drawn | self.plain[row, xs]).mean() < 0.72:
                # Far from where they were fitted, the lines may cut through numbers. The next fit mends that.
                return bool(
                    not away and lined.mean() < 0.5 and is_own.mean() > 0.9 and (is_covered or drawn.any())
                )
            # Where only the covered squares have sides, a row may be mostly those.
            known = is_own if (is_own & drawn).any() or lined.mean() < 0.35 else _is_among(faces, unlined)
            if lined.mean() > 0.85 or known.mean() < 0.5:
                return bool(not away and drawn.mean() > 0.4)
            has_drawings = drawn.sum() > (1 if away else 0)
            if has_drawings or (not away and (is_covered or self.crossing[row, block_xs].all())):
                return True
        return False


def _is_among(faces: Floats, others: Floats) -> Mask:
    among: Mask = np.abs(faces[:, None] - others).min(1, initial=255) < _FAINTEST
    return among


def _pick(gray: Pixels, ys: Floats, xs: Floats) -> Floats:
    """The pixels by the first axis of `ys`, the first of `xs`, the second of `ys` and the second of `xs`."""
    rows, columns = (
        np.clip(at.astype(np.intp), 0, size - 1) for at, size in zip((ys, xs), gray.shape, strict=True)
    )
    if gray.strides[0] > gray.strides[1]:
        picked = gray[rows.ravel()].take(columns.ravel(), 1)
    else:  # whole rows of memory are far quicker to copy
        picked = gray.T[columns.ravel()].take(rows.ravel(), 1).T
    picked = picked.reshape(*rows.shape, *columns.shape)
    return np.ascontiguousarray(picked.swapaxes(1, 2), "f")


def _lined(gray: Pixels, places: Floats, columns: Lines) -> Mask:
    """By square, which lines cross all but one of its rows of pixels, which `places` gives."""
    reach, lag = max(3, round(0.16 * columns.pitch)), max(2, round(columns.pitch / 16))
    xs = columns.places.round() + np.arange(-reach, reach, dtype="f")[:, None]
    samples = (_pick(gray, places, xs) + _pick(gray, places - 1, xs)) / 2  # a line may be dotted
    steps = samples[:, lag:] - samples[:, :-lag]
    votes = np.maximum((steps >= _FAINTEST).sum(0, np.int8), (steps <= -_FAINTEST).sum(0, np.int8))
    lined: Mask = votes.max(0) >= max(3, len(samples) - 1)
    return lined


def _sides(gray: Pixels, board: Lattice) -> Iterator[tuple[Pixels, Lines, float, Floats]]:
    """For each `Edge`: the picture turned to suit, the lines that cross, the room beyond and its rows."""
    for image, along, across in ((gray, *board), (gray.T, *board[::-1])):
        start, end = along.places[[0, -1]].tolist()
        for line, outward, pixels in ((start, -1, start), (end, 1, len(image) - end)):
            room = pixels / along.pitch
            depths = np.r_[0.08, np.linspace(0.14, min(0.5, max(room, 0.14)), 5)]
            yield image, across, room, line + outward * depths * along.pitch


def is_cut_off(gray: Pixels, board: Lattice) -> bool:
    """Whether the lines run on past a side, into squares that the picture's edge or a window hides."""
    return any(
        room > _THINNEST_FRAME + 0.05 and _lined(image, rows[1:, None], across)[0, 1:-1].mean() > 0.35
        for image, across, room, rows in _sides(gray, board)
    )


def edges_within(gray: Pixels, board: Lattice, squares: float) -> set[Edge]:
    """The sides that are nearer than this to the picture's edge."""
    return {edge for edge, (_, _, room, _) in zip(Edge, _sides(gray, board), strict=True) if room < squares}


def unseen_edges(gray: Pixels, board: Lattice) -> set[Edge]:
    """The sides with no frame or margin. A plain one in a color of its own may be a page under a crop."""
    unseen, foreign, is_framed = set(), {}, False
    for edge, (image, across, room, rows) in zip(Edge, _sides(gray, board), strict=True):
        strip = np.sort(_pick(image, rows[None], across.at(0, 0.2, 0.4, 0.6, 0.8).reshape(1, -1))[0, 0])
        tenth, shades = strip.shape[1] // 10, strip[:4, strip.shape[1] // 2]
        if room < _THINNEST_FRAME or (room < 0.8 and strip[-1, -1 - tenth] - strip[-1, tenth] > 4 * _SAME):
            unseen.add(edge)
        elif _has_shade(gray, board, shades[-1]):
            is_framed = True
        elif np.ptp(shades) < _SAME:
            foreign[edge] = shades[-1]
    is_page = is_framed or (
        len(unseen) + len(foreign) == len(Edge) and np.ptp([*foreign.values()] or [0]) < _SAME
    )
    return unseen | set(foreign) if is_page else unseen


def _has_shade(gray: Pixels, board: Lattice, shade: float) -> bool:
    """Whether faces have this brightness, or gaps, which unlike bevels run on through the corners."""
    ys, xs = (lines.part(1, lines.squares).at(-0.06, -0.03, -0.01, 0.01, 0.03, 0.06, 0.2) for lines in board)
    apart = np.abs(_pick(gray, ys, xs) - shade)
    return bool(
        (apart[-1, -1] < _SAME).mean() > 0.15 or (apart < 2.5 * _SAME).mean((2, 3)).min(1).max() > 0.4
    )
