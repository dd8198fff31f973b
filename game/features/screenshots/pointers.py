"""Squares like no other, which the tip of a pointer or of a drawn arrow may have changed."""

import numpy as np

from ...core.grid import Mask, count_neighbors
from ...core.position import Tile
from .groups import Group
from .networks import Shape

_STRAY, _STRAY_IF_CLEAR = 10, 30  # in color


def doubt_touched(groups: list[Group], shape: tuple[int, int], mines: Mask) -> None:
    """`mines` are those that the numbers prove, in reading order."""
    drawn = [group for group in groups if group.shape != Shape.PLAIN]
    lones = [group for group in drawn if len(group) == 1]
    by_hidden = _beside([group for group in groups if group.hidden], shape)
    by_stroke = _beside([group for group in lones if group.shape == Shape.OTHER], shape)
    for lone in lones:
        at, may_be_stroke = lone.squares[0], lone.tile > Tile.COVERED and lone.chances.max() < 0.99
        is_beside = by_hidden[at] or (by_stroke[at] and may_be_stroke)
        lone.sure = lone.sure and not is_beside and not _is_touched(lone, drawn, bool(mines[at]))


def _beside(groups: list[Group], shape: tuple[int, int]) -> Mask:
    own = np.zeros(shape, np.bool_)
    own.flat[[at for group in groups for at in group.squares]] = True
    return count_neighbors(own).ravel() > 0


def _is_touched(lone: Group, drawn: list[Group], is_mine: bool) -> bool:
    flags = [group for group in drawn if group.tile == Tile.FLAG and group is not lone]
    like_flag = lone.likeness(flags[0]) if flags else 0
    if lone.tile < Tile.COVERED:
        usual = next(group for group in drawn if group.tile < Tile.COVERED)
        return lone.chances[lone.tile] < 0.5 or _is_stained(lone, usual)
    if lone.tile == Tile.COVERED:  # a flag with something on it looks like a mark
        if like_flag < 0.55:
            return False
        is_bolder = bool(np.ptp(lone.drawing) > 1.1 * np.ptp(flags[0].drawing))
        if lone.chances.max() > 0.95:
            return (
                lone.shape == Shape.QUESTION
                and like_flag > 0.7
                and (is_bolder or _is_stained(lone, flags[0]))
            )
        return is_mine or _is_stained(lone, flags[0])
    is_only_mine = lone.tile == Tile.EXPLODED and all(group.tile != Tile.MINE for group in drawn)
    return (is_only_mine or (lone.tile == Tile.FLAG and like_flag < 0.5)) and lone.chances.max() < 0.7


def _is_stained(lone: Group, usual: Group) -> bool:
    """Whether it has an ink more."""
    return lone.second_ink > 1.3 * usual.second_ink + (
        _STRAY_IF_CLEAR if lone.chances.max() > 0.99 else _STRAY
    )
