"""Which squares look alike, and so mean the same."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...core.grid import Mask
from ...core.position import Tile
from .lattice import Floats
from .networks import Shape
from .squares import CORNERS, Squares, Trust, distances

Indexes = NDArray[np.intp]

_MOST_GROUPS, _MOST_UNCLEAR = 300, 70
# How far squares of a group may differ, as `distances`.
_LEAST_REACH, _PLAIN_REACH, _NOISY_REACH, _CLEAR_REACH = 3, 5.5, 12, 15
_SAME_COLOR = 40


@dataclass(eq=False)
class Group:
    """Its measures are the means of those of `Squares`, in that order."""

    squares: Indexes
    reach: float
    thumbnail: Floats
    drawing: Floats
    ground: Floats
    chances: Floats
    covered: float
    hidden: bool
    tile: int = Tile.COVERED
    sure: bool = False

    def __len__(self) -> int:
        return len(self.squares)

    @cached_property
    def shape(self) -> int:
        return int(self.chances.argmax())

    @cached_property
    def colors(self) -> Floats:
        """Of its face and of its drawing."""
        face, samples = np.median(self.thumbnail[CORNERS], axis=0), self.thumbnail[1:-1, 1:-1].reshape(-1, 3)
        ink = np.linalg.norm(samples - face, axis=1) ** 3 + 1e-6
        return np.array([face, ink @ samples / ink.sum()])

    @cached_property
    def second_ink(self) -> float:
        """How far its colors stray from the mixtures of one face and one ink."""
        samples = self.drawing.reshape(-1, 3) * len(self.drawing) ** 0.5
        samples = samples - samples.mean(0)
        strays = samples @ np.linalg.eigh(samples.T @ samples)[1][:, :2]
        return float(np.sort(np.linalg.norm(strays, axis=1))[-4:].mean())

    def likeness(self, other: "Group") -> float:
        """Of the two drawings, from -1 to 1, whatever their colors."""
        own, others = (each.drawing.reshape(-1, 3).sum(1) for each in (self, other))
        own, others = own - own.mean(), others - others.mean()
        return float(own @ others / (np.linalg.norm(own) * np.linalg.norm(others) + 1e-6))


def group_squares(squares: Squares, trust: Trust) -> list[Group] | None:
    """The largest first, or None if there are more looks than a board has."""
    is_plain, roots = squares.chances.argmax(1) == Shape.PLAIN, np.sqrt(squares.chances)
    plains = np.c_[squares.grounds, squares.drawings / 2, squares.covered]
    # Where a digit is clear, it keeps other drawings out. Elsewhere the looks alone must.
    is_clear = (squares.chances[:, : Shape.PLAIN].max(1) > 0.9) & trust.is_high
    usual, plain = _reach(squares.drawings[~is_plain], _NOISY_REACH), _reach(plains[is_plain], _PLAIN_REACH)
    reaches = np.select([is_plain, is_clear], [plain, _CLEAR_REACH], usual)
    groups = [_group(squares, own, 0) for own in np.argwhere(squares.hidden)]
    for points, among in ((plains, is_plain), (squares.drawings, ~is_plain)):
        left, lengths = among & ~squares.hidden, (points**2).sum(1)
        while left.any() and len(groups) <= _MOST_GROUPS:
            near = np.arange(len(left)) == (first := left.argmax())
            for _ in range(2):  # like the first, and then like their middle
                middle = points[near].mean(0)
                near = lengths - 2 * (points @ middle) + middle @ middle < reaches[first] ** 2
                near &= left & (roots @ roots[first] > 0.75)
                near[first] = True
            groups.append(_group(squares, np.flatnonzero(near), usual))
            left &= ~near
    unclear = sum(group.chances[: Shape.OTHER].max() < 0.5 for group in groups)
    is_board = len(groups) <= _MOST_GROUPS and unclear <= _MOST_UNCLEAR
    return sorted(groups, key=len, reverse=True) if is_board else None


def _group(squares: Squares, own: Indexes, reach: float) -> Group:
    group = Group(own, reach, *(field[own].mean(0) for field in squares))
    is_hidden = group.hidden and (group.shape == Shape.PLAIN or group.chances[: Shape.OTHER].max() < 0.99)
    group.hidden = bool(is_hidden or (len(own) < 3 and group.chances[Shape.HIDDEN] > 0.2))
    return group


def _reach(points: Floats, most: float) -> float:
    """How far apart the same look may be, going by the noise in this picture."""
    nearest = np.sort(distances(points[:: 1 + len(points) // 200]))[:, 1:2]
    return min(most, _LEAST_REACH + (2.5 * float(np.median(nearest)) if nearest.size > 2 else 0))


def twins(groups: list[Group]) -> Mask:
    """For each group, the nearest larger one if that is the same drawing but for a shade or a rim."""
    roots, apart = np.sqrt([g.chances for g in groups]), distances(np.array([g.drawing for g in groups]))
    apart[~np.tri(len(groups), k=-1, dtype=bool) | (roots @ roots.T < 0.5)] = np.inf
    found: Mask = (apart == apart.min(1, keepdims=True)) & (apart < [[1.6 * g.reach] for g in groups])
    return found


def kinds_of(groups: list[Group]) -> list[list[Group]]:
    """Gather twins, and groups of one shape and color. That would not tell numbers apart."""
    kinds: list[list[Group]] = []
    for group, twin in zip(groups, twins(groups) if groups else (), strict=True):
        own = (k for k in kinds if (twin.any() and groups[twin.argmax()] in k) or _is_like(group, k))
        if kind := next(own, None):
            kind.append(group)
        else:
            kinds.append([group])
    return kinds


def _has_shape_of(group: Group, other: Group) -> bool:
    """A flag that may be a question mark is not simply a flag."""
    return group.shape == other.shape and abs(group.chances - other.chances)[Shape.QUESTION] < 0.25


def _is_like(group: Group, kind: list[Group]) -> bool:
    """Plain squares have no ink, and may shade from one color into another."""
    is_plain = group.shape == Shape.PLAIN
    most = _SAME_COLOR * np.array([1, np.inf if is_plain else 2 if group.chances.max() > 0.9 else 1])
    return any(
        _has_shape_of(group, other) and (np.linalg.norm(group.colors - other.colors, axis=1) < most).all()
        for other in (kind if is_plain else kind[:1])
    )
