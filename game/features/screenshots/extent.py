"""Which cells of a lattice are the board, and whether the picture shows that it ends there."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...core.grid import label_groups
from ...core.position import Edge
from ...core.rules import USUAL_MINES
from .lattice import LEAST_SIDE, Edges, Floats, Guess, Lattice, Lines, Pixels, resampled
from .networks import CELL_SAMPLES, Survey, survey

MOST_SQUARES = 10_000
_FIRST_REACH, _MARGIN = 9, 3  # in cells: around the place of a guess, and around a block
_MOST_ROUNDS = 7
_SURE = 4  # greater odds count no more, as logarithms
_OVERHANG = 0.2  # how much of a square a careless crop may take
_LEAST_SEEN = 0.3  # of a cell at the picture's edge
_THINNEST_FRAME = 0.2  # of a square; a thinner one cannot be told from the next squares' bevels
_SAME, _FLAT = 12, 2.5  # in brightness


class Block(NamedTuple):
    lattice: Lattice
    survey: Survey
    is_cut_off: bool  # squares go on past a side, under a window or the picture's edge

    def part(self, ys: slice, xs: slice) -> "Block":
        rows, columns = (
            lines.part(*span.indices(lines.squares)[:2])
            for lines, span in zip(self.lattice, (ys, xs), strict=True)
        )
        return Block(
            Lattice(rows, columns), Survey(*(field[ys, xs] for field in self.survey)), self.is_cut_off
        )


def find_block(pixels: Pixels, edges: Edges, guess: Guess) -> Block | None:
    """Survey the cells around a guess, moving and widening the view until it holds a block and a margin."""
    middles, pitches = edges.thickest(guess), edges.pitches(guess)
    view = Lattice(*map(_first_view, middles, pitches, pixels.shape))
    for rounds_left in reversed(range(_MOST_ROUNDS)):
        if min(view.shape) < LEAST_SIDE:
            return None
        found = survey(cells := resampled(pixels, view.rows.places, view.columns.places, CELL_SAMPLES))
        odds = _board_odds(cells, found)
        if not (spans := _rectangle(odds)):
            return None
        block, within, _ = Block(view, found, False).part(*spans)
        offsets = _offsets(within.phases[..., :2].sum(1)), _offsets(within.phases[..., 2:].sum(0))
        board = edges.fitted(block, *offsets)
        wider = Lattice(*map(_inside, map(_widened, board, spans, view.shape), pixels.shape))
        is_whole = all(map(_has_margin, wider, board, spans, view.shape))
        is_aligned = np.abs(np.concatenate(offsets)).max() < (0.15 if rounds_left else 0.25)
        if (is_whole and is_aligned) or board.squares > 2 * MOST_SQUARES:
            break
        view = wider
    else:
        return None
    overhang = max(-room for _, _, room, _ in _sides(pixels[..., 0], board))
    return Block(board, within, overhang > _OVERHANG or _goes_on(odds, spans))


def _board_odds(cells: Floats, found: Survey) -> Floats:
    """The survey's, but for the bare cells of a look with no lines, of which it sees too little."""
    odds, step = found.on_board.clip(-_SURE, _SURE), np.s_[::CELL_SAMPLES, ::CELL_SAMPLES]
    views = sliding_window_view(np.pad(cells[..., 1], 1, "edge"), (CELL_SAMPLES + 2,) * 2)[step]
    has_no_lines, is_bare = (np.ptp(each, axis=(2, 3)) < _FLAT for each in (views, views[..., 2:-2, 2:-2]))
    if (has_no_lines & (odds > 0)).sum() > 0.1 * (is_bare & (odds > 0)).sum():
        colors, is_sure = cells[4:, 4:][step], is_bare & (odds > 1) & (found.covered > 0)
        covered = colors[is_sure][found.covered[is_sure].argmax()] if is_sure.any() else np.inf
        patches, _ = label_groups(is_bare & (np.abs(colors - covered).max(2) < 2 * _FLAT))
        # A blank is like the margin, so it counts only if more lies beyond it. Covered squares run together.
        odds[is_bare & (found.covered < 2)] = -0.01
        odds[np.isin(patches, patches[is_sure]) & (patches > 0)] = _SURE
    return odds


def _first_view(middle: int, pitch: float, size: int) -> Lines:
    return _inside(Lines(np.array([middle], "f"), pitch).part(-_FIRST_REACH, _FIRST_REACH), size)


def _inside(lines: Lines, size: int) -> Lines:
    beyond = (1 - _LEAST_SEEN) * lines.pitch
    return Lines(lines.places[(-beyond < lines.places) & (lines.places < size + beyond)], lines.pitch)


def _widened(lines: Lines, span: slice, cells: int) -> Lines:
    """By a margin, or by much more on a side where the block reached the end of the view."""
    before, after = (
        _MARGIN if room else max(_FIRST_REACH, lines.squares) for room in (span.start, cells - span.stop)
    )
    return lines.part(-before, lines.squares + after)


def _has_margin(wanted: Lines, board: Lines, span: slice, cells: int) -> bool:
    """Whether the view had two cells beyond each side of the block, or as many as the picture holds."""
    room = np.abs(wanted.places[[0, -1]] - board.places[[0, -1]]) / board.pitch
    return bool((room.round().clip(0, 2) <= [span.start, cells - span.stop]).all())


def _rectangle(odds: Floats) -> tuple[slice, slice] | None:
    """The one around the likeliest cells whose odds add up to most."""
    around = sliding_window_view(odds, (LEAST_SIDE, LEAST_SIDE)).mean((2, 3))
    if around.max() < 0.5:
        return None
    best = around > around.max() - 0.2
    row, column = divmod(int((best * best.sum(0) * best.sum(1)[:, None]).argmax()), best.shape[1])
    xs = slice(column, column + LEAST_SIDE)
    for _ in range(3):
        ys = _run(odds[:, xs].mean(1), row + 1)
        xs = _run(odds[ys].mean(0), column + 1)
    return (ys, xs) if min(odds[ys, xs].shape) >= LEAST_SIDE else None


def _run(odds: Floats, start: int) -> slice:
    """It crosses no row that is surely outside, since another board may lie beyond."""
    odds = np.where(odds < -0.9 * _SURE, -np.inf, odds)
    before, after = (
        int(np.cumsum(np.r_[0, side]).argmax()) for side in (odds[:start][::-1], odds[start + 1 :])
    )
    return slice(start - before, start + 1 + after)


def _offsets(phases: Floats) -> Floats:
    """For each row, how far the squares lie beyond their cells, as a share of the pitch."""
    turns = np.convolve(phases @ np.array([1, 1j]), [1, 2, 1], "same")
    offsets: Floats = np.unwrap(np.angle(turns)) / (2 * np.pi)
    offsets -= np.round(offsets.mean())
    return offsets


def _goes_on(odds: Floats, spans: tuple[slice, slice]) -> bool:
    (ys, xs), is_square = spans, np.pad(odds > 1, 1)
    sides = (
        *is_square[[ys.start, ys.stop + 1], 1:-1][:, xs],
        *is_square.T[[xs.start, xs.stop + 1], 1:-1][:, ys],
    )
    return any(side.sum() > max(1, 0.15 * len(side)) for side in sides)


def _sides(gray: Pixels, board: Lattice) -> Iterator[tuple[Pixels, Lines, float, Floats]]:
    """For each `Edge`: the picture turned to suit, the lines that cross, the room beyond and its rows."""
    for image, along, across in ((gray, *board), (gray.T, *board[::-1])):
        start, end = along.places[[0, -1]].tolist()
        for line, outward, pixels in ((start, -1, start), (end, 1, len(image) - end)):
            room = pixels / along.pitch
            depths = np.r_[0.08, np.linspace(0.14, min(0.5, max(room, 0.14)), 5)]
            yield image, across, room, line + outward * depths * along.pitch


def unseen_edges(gray: Pixels, board: Lattice) -> set[Edge]:
    """The sides with no frame or margin. A plain one in a color of its own may be a page under a crop."""
    unseen, foreign, is_framed = set(), {}, False
    for edge, (image, across, room, rows) in zip(Edge, _sides(gray, board), strict=True):
        strip = np.sort(_pick(image, rows, across.at(0, 0.2, 0.4, 0.6, 0.8).ravel()))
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
    return unseen | set(foreign) if is_page and board.shape not in USUAL_MINES else unseen


def _has_shade(gray: Pixels, board: Lattice, shade: float) -> bool:
    """Whether faces have this brightness, or gaps, which unlike bevels run on through the corners."""
    ys, xs = (lines.part(1, lines.squares).at(-0.06, -0.03, -0.01, 0.01, 0.03, 0.06, 0.2) for lines in board)
    apart = np.abs(_pick(gray, ys.ravel(), xs.ravel()) - shade).reshape(*ys.shape, *xs.shape)
    return bool(
        (apart[-1, :, -1] < _SAME).mean() > 0.15 or (apart < 2.5 * _SAME).mean((1, 3)).min(1).max() > 0.4
    )


def _pick(gray: Pixels, ys: Floats, xs: Floats) -> Floats:
    rows, columns = (
        at.astype(np.intp).clip(0, size - 1) for at, size in zip((ys, xs), gray.shape, strict=True)
    )
    picked: Floats = gray[np.ix_(rows, columns)].astype("f")
    return picked
