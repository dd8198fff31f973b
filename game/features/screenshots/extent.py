"""Which cells of a lattice are the board, and whether the picture shows that it ends there."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...core.grid import Mask, label_groups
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
            lines.part(*span.indices(lines.size)[:2])
            for lines, span in zip(self.lattice, (ys, xs), strict=True)
        )
        return Block(
            Lattice(rows, columns), Survey(*(field[ys, xs] for field in self.survey)), self.is_cut_off
        )


def find_block(pixels: Pixels, edges: Edges, guess: Guess, taken: list[Lattice]) -> Block | None:
    """Survey the cells around a guess, moving and widening the view until it holds a block and a margin."""
    middles, pitches = edges.thickest(guess), edges.pitches(guess)
    view = Lattice(*map(_first_view, middles, pitches, pixels.shape))
    board = Lattice(
        *(Lines(np.array([at - 3 * by, at + 3 * by]), by) for at, by in zip(middles, pitches, strict=True))
    )
    for rounds_left in reversed(range(_MOST_ROUNDS)):
        if min(view.shape) < LEAST_SIDE:
            return None
        found = survey(cells := resampled(pixels, view.rows.places, view.columns.places, CELL_SAMPLES))
        odds = _board_odds(cells, found)
        for other in taken:
            odds[np.outer(*map(_is_within, view, other))] = -_SURE
        if not (spans := _rectangle(odds, np.outer(*map(_is_within, view, board)))):
            return None
        rough, within, _ = Block(view, found, False).part(*spans)
        offsets = _offsets(within.phases[..., :2].sum(1)), _offsets(within.phases[..., 2:].sum(0))
        board = edges.fitted(rough, *offsets)
        wider = Lattice(*map(_inside, map(_widened, board, spans, view.shape), pixels.shape))
        is_whole = all(map(_has_margin, wider, board, spans, view.shape))
        is_aligned = np.abs(np.concatenate(offsets)).max() < (0.15 if rounds_left else 0.25)
        # Lines that were off may have blurred an edge, so an unsure one gets a few more rounds.
        is_sure = rounds_left < 4 or all(side.mean() < -2 for side in _beyond(odds, spans))
        if (is_whole and is_aligned and is_sure) or board.size > 2 * MOST_SQUARES:
            break
        view = wider
    else:
        return None
    overhang = max(-room for _, _, room, _ in _sides(pixels[..., 0], board))
    goes_on = any((side > 1).sum() > max(1, 0.15 * len(side)) for side in _beyond(odds, spans))
    return Block(board, within, overhang > _OVERHANG or goes_on)


def _board_odds(cells: Floats, found: Survey) -> Floats:
    """The survey's odds, corrected where no lines are drawn: there a blank cell looks like the margin."""
    odds, step = found.on_board.clip(-_SURE, _SURE), np.s_[::CELL_SAMPLES, ::CELL_SAMPLES]
    views = sliding_window_view(np.pad(cells[..., 1], 1, "edge"), (CELL_SAMPLES + 2,) * 2)[step]
    has_no_lines, is_bare = (np.ptp(each, axis=(2, 3)) < _FLAT for each in (views, views[..., 2:-2, 2:-2]))
    is_lineless = (has_no_lines & (odds > 0)).sum() > 0.1 * (is_bare & (odds > 0)).sum()
    is_covered = is_bare & (odds > 1) & (found.covered > 0)
    if is_lineless:  # a blank counts only if more lies beyond it
        odds[is_bare & (found.covered < 2)] = -0.01
    if is_lineless and is_covered.any():  # covered squares go on as far as their color does
        colors = cells[CELL_SAMPLES // 2 :, CELL_SAMPLES // 2 :][step]
        usual = colors[is_covered][found.covered[is_covered].argmax()]
        patches, _ = label_groups(is_bare & (np.abs(colors - usual).max(2) < 2 * _FLAT))
        odds[np.isin(patches, patches[is_covered]) & (patches > 0)] = _SURE
    return odds


def _first_view(middle: int, pitch: float, size: int) -> Lines:
    return _inside(Lines(np.array([middle], "f"), pitch).part(-_FIRST_REACH, _FIRST_REACH), size)


def _inside(lines: Lines, size: int) -> Lines:
    beyond = (1 - _LEAST_SEEN) * lines.pitch
    return Lines(lines.places[(-beyond < lines.places) & (lines.places < size + beyond)], lines.pitch)


def _widened(lines: Lines, span: slice, cells: int) -> Lines:
    """By a margin, or by much more on a side where the block reached the end of the view."""
    before, after = (
        _MARGIN if room else max(_FIRST_REACH, lines.size) for room in (span.start, cells - span.stop)
    )
    return lines.part(-before, lines.size + after)


def _has_margin(wanted: Lines, board: Lines, span: slice, cells: int) -> bool:
    """Whether the view had two cells beyond each side of the block, or as many as the picture holds."""
    room = np.abs(wanted.places[[0, -1]] - board.places[[0, -1]]) / board.pitch
    return bool((room.round().clip(0, 2) <= [span.start, cells - span.stop]).all())


def _is_within(cells: Lines, board: Lines) -> Mask:
    is_within: Mask = (board.places[0] < cells.at(0.5)[0]) & (cells.at(0.5)[0] < board.places[-1])
    return is_within


def _rectangle(odds: Floats, before: Mask) -> tuple[slice, slice] | None:
    """The one whose odds add up to most. It starts where the block was `before`, not on another board."""
    around = sliding_window_view(odds, (LEAST_SIDE, LEAST_SIDE)).mean((2, 3)) * (0.5 + before[1:-1, 1:-1] / 2)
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


def _beyond(odds: Floats, spans: tuple[slice, slice]) -> list[Floats]:
    """The odds of the row outside each side."""
    (ys, xs), padded = spans, np.pad(odds, 1, constant_values=-_SURE)
    return [*padded[[ys.start, ys.stop + 1], 1:-1][:, xs], *padded.T[[xs.start, xs.stop + 1], 1:-1][:, ys]]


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
    is_usual = board.shape in USUAL_MINES  # which a crop seldom is
    thinnest = _THINNEST_FRAME if is_usual else _LEAST_SEEN
    for edge, (image, across, room, rows) in zip(Edge, _sides(gray, board), strict=True):
        strip = np.sort(_pick(image, rows, across.at(0, 0.2, 0.4, 0.6, 0.8).ravel()))
        tenth, shades = strip.shape[1] // 10, strip[:4, strip.shape[1] // 2]
        if room < thinnest or (room < 0.8 and strip[-1, -1 - tenth] - strip[-1, tenth] > 4 * _SAME):
            unseen.add(edge)
        elif _has_shade(gray, board, shades[-1]):
            is_framed = True
        elif np.ptp(shades) < _SAME:
            foreign[edge] = shades[-1]
    is_page = is_framed or (
        len(unseen) + len(foreign) == len(Edge) and np.ptp([*foreign.values()] or [0]) < _SAME
    )
    return unseen | set(foreign) if is_page and not is_usual else unseen


def _has_shade(gray: Pixels, board: Lattice, shade: float) -> bool:
    """Whether faces have this brightness, or gaps, which unlike bevels run on through the corners."""
    ys, xs = (lines.part(1, lines.size).at(-0.06, -0.03, -0.01, 0.01, 0.03, 0.06, 0.2) for lines in board)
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
