"""The numbers, flags and mines on the faces of squares, told by their shape and checked by their color."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.grid import Mask
from ...core.position import Tile, Tiles
from .lattice import Floats
from .shapes import CROSSED_MINE, DIGITS, FLAG, KINDS, MINE, QUESTION, likeness

LUMA = np.array([0.3, 0.59, 0.11], "f")
_FAINTEST_INK = 30
_OTHER_COLOR = 45  # how far a face may be from the usual one
_LEAST_LIKENESS, _LEAST_LEAD = 0.6, 0.03
_MOST_DIGIT_MARKS = 4

_ON_OPEN = dict(zip(DIGITS, range(1, 9), strict=True)) | {
    MINE: Tile.COVERED,
    CROSSED_MINE: Tile.FLAG,
    QUESTION: Tile.COVERED,
}
# Which way the ink of each number leans from gray in the classic look. The 7 and 8 do not.
_CLASSIC_HUES = np.array([(0, 0, 1), (0, 1, 0), (1, 0, 0), (0, 0, 1), (1, 0, 0), (0, 1, 1)], "f")
_CLASSIC_HUES -= _CLASSIC_HUES.mean(1, keepdims=True)
_CLASSIC_HUES /= np.linalg.norm(_CLASSIC_HUES, axis=1, keepdims=True)
_HUE_WEIGHT, _OWN_COLOR_WEIGHT = 0.15, 0.12


class Drawings(NamedTuple):
    drawn: Mask  # which faces have one; the rest of the fields are for those alone
    ink: Floats  # from 0 to 1
    colors: Floats


def read_open(faces: Floats, usual: Floats) -> tuple[Tiles, Mask]:
    """The tiles of squares with no bevel, and which are in doubt. A lost game's mines are covered."""
    backgrounds = _backgrounds(faces, usual)
    recolored = np.abs(backgrounds - usual).max(1) > _OTHER_COLOR
    drawings = _drawings(faces, backgrounds)
    tiles = np.where(recolored, Tile.COVERED, 0).astype(np.uint8)
    unsure = recolored.copy()
    if drawings.drawn.any():
        scores = likeness(drawings.ink)[:, [KINDS.index(kind) for kind in _ON_OPEN]]
        alike = scores.copy()
        inks = _mean_color(drawings.colors, drawings.ink**3)
        scores[:, :8] += _HUE_WEIGHT * _classic_hues(inks, scores)
        scores[:, :8] += _OWN_COLOR_WEIGHT * _own_colors(inks, scores.argmax(1))
        best, ranked = scores.argmax(1), np.sort(scores, axis=1)
        tiles[drawings.drawn] = np.array(list(_ON_OPEN.values()))[best]
        doubted = alike[np.arange(len(best)), best] < _LEAST_LIKENESS
        doubted |= ranked[:, -1] - ranked[:, -2] < _LEAST_LEAD
        unsure[drawings.drawn] = doubted | (recolored[drawings.drawn] & (best < 8))
    return tiles, unsure


def read_covered(faces: Floats, usual: Floats) -> tuple[Tiles, Mask]:
    """Whatever is drawn on a beveled square, other than a flag, leaves it covered."""
    drawings = _drawings(faces, _backgrounds(faces, usual))
    tiles, unsure = np.full(len(faces), Tile.COVERED, np.uint8), np.zeros(len(faces), np.bool_)
    if drawings.drawn.any():
        scores = likeness(drawings.ink)
        flag = scores[:, KINDS.index(FLAG)]
        lead = flag - np.maximum(np.delete(scores, KINDS.index(FLAG), 1).max(1), _LEAST_LIKENESS)
        lead += _flag_colors(drawings) * (flag > 0.5)  # color alone makes no flag
        tiles[drawings.drawn] = np.where(lead > 0, Tile.FLAG, Tile.COVERED)
        # A few digits may be someone's marks. Many are open squares whose lines passed for bevels.
        digits = (scores.argmax(1) < 3) & (scores.max(1) > _LEAST_LIKENESS) & (lead < 0)
        unsure[drawings.drawn] = (np.abs(lead) < _LEAST_LEAD) | (digits & (digits.sum() > _MOST_DIGIT_MARKS))
    return tiles, unsure


def _backgrounds(faces: Floats, usual: Floats) -> Floats:
    """The usual color, or for a face that shows hardly any of that, the color around its edge."""
    change = faces[..., ::2, ::2] - usual[:, None, None]
    plain = (_strength(change) < _FAINTEST_INK / 2).mean((1, 2)) > 0.12
    edge = np.concatenate([faces[:, :, (0, -1), :], faces[:, :, :, (0, -1)].swapaxes(2, 3)], axis=3)
    edge = edge.reshape(len(faces), 3, -1)
    return np.where(plain[:, None], usual, np.sort(edge, axis=2)[..., edge.shape[2] // 2])


def _strength(change: Floats) -> Floats:
    """How far from its background each sample is. JPEG smears color, so brightness counts for more."""
    squares = np.einsum("c,ncyx->nyx", LUMA, change) ** 2 + 0.06 * np.einsum("ncyx,ncyx->nyx", change, change)
    strength: Floats = np.sqrt(squares)
    return strength


def _drawings(faces: Floats, backgrounds: Floats) -> Drawings:
    ink = _strength(faces - backgrounds[..., None, None])
    flat = ink.reshape(len(ink), -1)
    strongest = np.partition(flat, -12, axis=1)[:, -12]
    drawn = strongest > _FAINTEST_INK
    return Drawings(drawn, np.clip(ink[drawn] / strongest[drawn, None, None] * 1.5 - 0.3, 0, 1), faces[drawn])


def _mean_color(colors: Floats, weights: Floats) -> Floats:
    mean: Floats = np.einsum("ncyx,nyx->nc", colors, weights) / (weights.sum((1, 2))[:, None] + 1e-6)
    return mean


def _classic_hues(inks: Floats, scores: Floats) -> Floats:
    """1 where an ink is that number's usual hue, if the shapes show that the board keeps to those hues."""
    lean = inks - inks.mean(1, keepdims=True)
    strength = np.linalg.norm(lean, axis=1, keepdims=True)
    fits = np.c_[(lean @ _CLASSIC_HUES.T > 0.8 * strength) & (strength > 20), strength < 25, strength < 25]
    digits = scores.argmax(1) < 8
    # A close second will do, or a font whose every 3 is a little more like an 8 would lose the hues' help.
    agree = (fits & (scores[:, :8] > scores.max(1, keepdims=True) - 2 * _LEAST_LEAD)).any(1)[digits]
    return np.where(agree.sum() > 0.75 * len(agree), fits, 0.0)


def _own_colors(inks: Floats, likeliest: NDArray[np.intp]) -> Floats:
    """Near 1 where an ink is the one that a common number has on this board, if their inks differ at all."""
    common = [number for number in range(8) if (likeliest == number).sum() >= 3]
    usual = np.array([np.median(inks[likeliest == number], axis=0) for number in common]).reshape(-1, 3)
    fits = np.zeros((len(inks), 8))
    if len(common) > 1 and np.ptp(usual, axis=0).max() > _OTHER_COLOR:
        fits[:, common] = np.exp(-((inks[:, None] - usual) ** 2).sum(2) / 35**2)
    return fits


def _flag_colors(drawings: Drawings) -> Floats:
    """Evidence for a flag: color above a stand with none. A drawing all in one bright color is a mark."""
    inked = drawings.ink > 0.5
    rows = np.arange(inked.shape[1])[:, None]
    used = drawings.ink.max(2) > 0.5
    top, bottom = used.argmax(1), len(rows) - 1 - used[:, ::-1].argmax(1)
    depth = (rows - top[:, None, None]) / (bottom - top + 1e-6)[:, None, None]
    pennant = _mean_color(drawings.colors, np.ptp(drawings.colors, axis=1) * inked * (depth < 0.45))
    stand = _mean_color(drawings.colors, drawings.ink * inked * (depth > 0.66))
    color, below = np.ptp(pennant, axis=1), np.ptp(stand, axis=1)
    two_inks = (color > 35) & (below < 0.55 * color) & (below < 55)
    evidence: Floats = 0.35 * two_inks - 0.12 * (~two_inks & (below > 55))
    return evidence
