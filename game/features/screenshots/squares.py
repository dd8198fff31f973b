"""What each square of a board shows."""

from typing import NamedTuple

import numpy as np

from ...core.grid import Mask
from .extent import Block
from .lattice import Floats, Pixels, resampled
from .networks import SQUARE_SAMPLES, Shape, shape_chances

CORNERS = [1, 1, 6, 6, 2, 2, 5, 5], [1, 6, 1, 6, 1, 6, 1, 6]  # where a thumbnail shows its face
_AT_ONCE = 600  # squares, which bounds the memory
# Distances, as the root mean square of the differences in a color's channels.
_IDENTICAL = 3.2  # no stroke of a digit is as faint
_FAINT_RIM = 20


class Squares(NamedTuple):
    """In reading order."""

    thumbnails: Floats  # coarse pictures, by row, column and color
    drawings: Floats  # finer ones, with little left of the rim and of the mean color
    grounds: Floats  # the face and the rim alone
    chances: Floats  # of each digit and `Shape`
    covered: Floats  # the logarithm of the odds, by its ground and the squares around it
    hidden: Mask


class Trust(NamedTuple):
    """Where the network cannot name most drawings, even its sure answers may be wrong."""

    unclear: float  # the share that it cannot name

    @property
    def is_high(self) -> bool:
        return self.unclear < 0.1

    def lead(self, squares: int) -> float:
        """What a meaning needs over the next to be sure, as a logarithm. A few squares need more."""
        return 3 + 5 * self.unclear + 20 * max(0, self.unclear - 0.1) * (squares < 4)

    def score(self, chances: Floats) -> Floats:
        """The logarithm of how far such chances are believed."""
        scores: Floats = np.log(chances + 0.0003 + 0.3 * self.unclear**2) * (1.3 if self.is_high else 1)
        return scores


def read_squares(pixels: Pixels, block: Block) -> Squares:
    (ys, _), (xs, _) = block.lattice
    step = max(1, _AT_ONCE // len(xs))
    parts = (_read_part(pixels, ys[top : top + step + 1], xs) for top in range(0, len(ys) - 1, step))
    thumbnails, drawings, chances = map(np.concatenate, zip(*parts, strict=True))
    covered, hidden = block.survey.covered.ravel().clip(-6, 6), block.survey.hidden.ravel() > 0
    return Squares(thumbnails, drawings, _grounds(thumbnails), chances, covered, hidden)


def _read_part(pixels: Pixels, ys: Floats, xs: Floats) -> tuple[Floats, Floats, Floats]:
    picture = resampled(pixels, ys, xs, SQUARE_SAMPLES)
    cells = picture.reshape(len(ys) - 1, SQUARE_SAMPLES, len(xs) - 1, SQUARE_SAMPLES, 3).swapaxes(1, 2)
    squares = cells.astype(np.uint8, order="C").reshape(-1, *cells.shape[2:])
    halves = _halved(squares.astype("f"))
    # The network takes far longer than it does to see that two squares are the same.
    firsts, own = np.unique((distances(_flat(halves)) < _IDENTICAL).argmax(1), return_inverse=True)
    # A checkerboard, or a backdrop that shows through, changes a square's mean color and little else.
    insides = halves[:, 2:-2, 2:-2]
    means = np.einsum("nyxc->nc", insides)[:, None, None] / insides.shape[1] ** 2
    return _halved(halves), _flat(insides - 0.7 * means), shape_chances(squares[firsts])[own]


def _grounds(thumbnails: Floats) -> Floats:
    faces = np.sort(thumbnails[:, *CORNERS], axis=1)[:, 3:5].mean(1, keepdims=True)
    rims = (
        np.concatenate(
            [thumbnails[:, 0], thumbnails[:, -1], thumbnails[:, 1:-1, 0], thumbnails[:, 1:-1, -1]], 1
        )
        - faces
    )
    # Any rim beyond a little contrast counts the same, or a frame that reaches in would outweigh a bevel.
    return np.hstack([_flat(_FAINT_RIM * np.tanh(rims / _FAINT_RIM)), _flat(faces) / 2])


def _halved(squares: Floats) -> Floats:
    rows = squares[:, ::2] + squares[:, 1::2]
    return (rows[:, :, ::2] + rows[:, :, 1::2]) / 4


def _flat(squares: Floats) -> Floats:
    """Scaled so that a distance is a root mean square."""
    flat: Floats = squares.reshape(len(squares), -1) / squares[0].size ** 0.5
    return flat


def distances(points: Floats) -> Floats:
    lengths = (points**2).sum(1)
    apart: Floats = np.sqrt(np.abs(lengths[:, None] + lengths - 2 * points @ points.T))
    return apart


def trust_in(squares: Squares) -> Trust:
    drawn = squares.chances[squares.chances.argmax(1) != Shape.PLAIN]
    return Trust(1 - float(drawn.max(1).mean()) if len(drawn) > 2 else 0)
