"""Which groups are open and what number each shows, by their shapes, their grounds and the rules together."""

import numpy as np

from ...core.grid import Mask
from ...core.position import Edge
from .groups import Group, twins
from .lattice import Floats
from .likelihood import COVERED, MEANINGS, Search
from .networks import Shape
from .rules import UNREAD, Clues
from .squares import Trust, distances

_IS_CLOSED = np.arange(MEANINGS) >= COVERED
_OTHER_COLOR = 70
_HIDDEN_LEAD = 12  # so that under a pointer a number is sure only if no other fits
_MOST_MISSED = 0.6
_MOST_CONTRADICTIONS = 4


def read_meanings(groups: list[Group], clues: Clues, trust: Trust) -> Trust:
    """Give each its tile, and fill in the clues. A flag or a mine is only found to be covered.

    A first search finds the groups that are surely open or covered, whose grounds then judge the others.
    Return how far the network is to be trusted, now that the rules have checked it.
    """
    covered, shown = np.array([group.covered for group in groups]), _shown(groups)
    search = Search(groups, clues)
    behind = search.run(trust.score(shown) + np.outer(covered / 2, _IS_CLOSED), *_likeness(groups, trust))
    numbers = [(g, n) for g, n in zip(groups, behind.argmin(1), strict=True) if 0 < n < COVERED]
    missed = sum(len(g) * (1 - g.chances[n]) for g, n in numbers) / (2 + sum(len(g) for g, _ in numbers))
    trust = Trust(max(trust.unclear, min(missed, _MOST_MISSED)))
    covered = (
        _by_ground(groups, behind, trust)
        + np.where([g.shape < Shape.PLAIN for g in groups], 0.1, 0.25) * covered
    )
    covered += 6 * (covered - 4.2).clip(0)  # just the ground of a covered square outweighs a written digit
    # What a loss shows may lie on an open ground.
    least_odds = [
        -1 if len(g) < 3 and g.chances[[Shape.MINE, Shape.CROSS]].sum() > 0.3 else -np.inf for g in groups
    ]
    by_appearance = trust.score(shown) + np.outer(covered.clip(least_odds), _IS_CLOSED)
    behind = search.run(by_appearance, *_likeness(groups, trust))
    unsettled = []
    for group, row, scores, odds in zip(groups, behind, by_appearance, covered, strict=True):
        group.covered, group.tile = min(odds, 7), min(COVERED, int(scores.argmax()))
        # With a few squares, the rules overrule the looks only so far as to raise a question.
        if len(group) > 3 or scores.max() - scores[row.argmin()] < 3:
            unsettled.append((group, np.r_[row[:COVERED], row[_IS_CLOSED].min()]))
    for is_tested in (False, True, True):  # one that is settled may settle others
        for group, row in unsettled:
            if not group.sure:
                _settle(group, row, clues, trust, is_tested)
    opened = [group for group in groups if group.tile < COVERED]
    for group in opened:  # a lone blank in a color of its own may be the only covered square
        if len(group) < 3 and group.shape == Shape.PLAIN:
            faces = (other.colors[0] for other in opened if other is not group)
            group.sure &= any(np.linalg.norm(face - group.colors[0]) < _OTHER_COLOR for face in faces)
    return trust


def _settle(group: Group, behind: Floats, clues: Clues, trust: Trust, is_tested: bool) -> None:
    """Of the meanings that are not far behind, the solver may leave one."""
    left, lead = list[int](), _HIDDEN_LEAD if group.hidden else trust.lead(len(group))
    for tile in behind.argsort().tolist():
        if len(left) > 1 or behind[tile] > lead + (behind[left[0]] if left else 3):
            break
        if not is_tested or tile == COVERED or clues.allows(group.squares, tile):
            left.append(tile)
    group.tile, group.sure = left[0] if left else int(behind.argmin()), len(left) == 1
    unsure = UNREAD if behind[COVERED] > lead else COVERED
    clues.tiles.flat[group.squares] = group.tile if group.sure else unsure


def _likeness(groups: list[Group], trust: Trust) -> tuple[Mask, Mask]:
    """For each, the larger groups that may mean the same, and those that should."""
    chances = np.array([group.chances[: Shape.OTHER] for group in groups])
    inks = np.array([group.colors[1] for group in groups])
    is_plain = np.array([group.shape == Shape.PLAIN for group in groups])
    are_plain, own = np.outer(is_plain, is_plain), twins(groups)
    alike = (chances @ chances.T > (0.3 if trust.is_high else 0.8)) & (distances(inks) < _OTHER_COLOR)
    return np.tril(alike | are_plain, -1) | own, own & ~are_plain


def _shown(groups: list[Group]) -> Floats:
    """By group and meaning, how readily its shape stands for that."""
    table = np.zeros((max(Shape) + 1, MEANINGS))
    table[range(9), range(9)] = 1
    table[Shape.PLAIN, [0, COVERED]] = table[Shape.QUESTION, COVERED] = table[Shape.CROSS, COVERED:] = 1
    table[[Shape.FLAG, Shape.MINE], COVERED:] = 0.1, 1
    table[Shape.MINE, 1:9], table[Shape.OTHER], table[Shape.HIDDEN] = 0.005, [0.2, *[0.02] * 8, 1, 1], 1
    shown = np.array([group.chances @ table + 0.02 * group.hidden for group in groups])
    shown[:, COVERED] += [0.12 * g.chances[:9].sum() * (len(g) < 3) for g in groups]  # written by someone
    return shown


def _by_ground(groups: list[Group], behind: Floats, trust: Trust) -> Floats:
    """The odds that each is covered, by how like its face and rim are to those of large, settled groups."""
    sizes, shapes = np.array([(len(group), group.shape) for group in groups]).T
    leads = np.array([trust.lead(size) if size > 2 else np.inf for size in sizes])
    closed, opened = (behind[:, others].min(1) > leads for others in (~_IS_CLOSED, _IS_CLOSED))
    closed &= np.isin(shapes, (Shape.PLAIN, Shape.FLAG)) | (sizes == sizes[closed].max(initial=0))
    opened = opened if opened.any() else np.array([group.chances[:9].max() > 0.9 for group in groups])
    if not closed.any() or not opened.any():
        return np.array([0.75 * group.covered for group in groups])
    apart = distances(np.array([group.ground for group in groups]))
    has_others = np.where(closed, closed.sum(), opened.sum()) > 1
    np.fill_diagonal(apart, 99 * (has_others & (shapes != Shape.PLAIN)))  # a drawing is no example for itself
    to_closed, to_opened = apart[:, closed].min(1), apart[:, opened].min(1)
    odds: Floats = 7 * (to_opened - to_closed) / (to_opened + to_closed + 4)
    return odds


def resolve_contradictions(groups: list[Group], clues: Clues) -> bool:
    """Where no layout fits, add to the unseen edges or doubt the least clear group. Return if one fits."""
    for _ in range(_MOST_CONTRADICTIONS):
        if not (place := clues.contradiction()):
            return True
        if not Clues(clues.tiles, set(Edge)).contradiction():  # the board goes on
            clues.unseen |= {edge for edge in Edge if Clues(clues.tiles, set(Edge) - {edge}).contradiction()}
            clues.unseen |= set(Edge) if clues.contradiction() else set()
            return True
        near = np.zeros(clues.tiles.shape, np.bool_)
        near[tuple(slice(max(0, middle - 1), middle + 2) for middle in place)] = True
        suspects = [group for group in groups if group.sure and near.flat[group.squares].any()]
        if not suspects:
            break
        suspect = max(suspects, key=lambda group: (1.05 - group.chances.max()) / len(group))
        suspect.sure, clues.tiles.flat[suspect.squares] = False, COVERED
    return False
