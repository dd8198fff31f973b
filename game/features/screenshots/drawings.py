"""What the drawings mean. Those that look alike are one group, which is decided once."""

from dataclasses import dataclass

import numpy as np

from ...core.grid import Mask, count_neighbors
from ...core.position import Tile, Tiles
from .blanks import Blanks, Indexes
from .lattice import Floats
from .shapes import CROSSED_MINE, FLAG, KINDS, MARK, MINE, POINTER, QUESTION, likeness
from .squares import Squares, nearest

_TILES = dict(zip("12345678", range(1, 9), strict=True)) | {
    FLAG: Tile.FLAG,
    QUESTION: Tile.COVERED,
    MINE: Tile.MINE,
    CROSSED_MINE: Tile.WRONG_FLAG,
    MARK: Tile.COVERED,
    POINTER: Tile.COVERED,
}
_LIKELY, _PLAIN = 0.66, 0.76  # likeness that does for a group, and for a drawing like no other
_CLEAR = 0.86  # and for one in other colors than its kind, or beside something unknown
_LEAST_LEAD = 0.03
_FLAG, _QUESTION = KINDS.index(FLAG), KINDS.index(QUESTION)
_OTHER_COLOR, _FAINT, _VIVID = 50, 60, 70
_MOST_GROUPS = 300


@dataclass(eq=False)
class Group:
    squares: Indexes
    scores: Floats  # for each of `KINDS`
    outline: Floats
    face: Floats
    ink: Floats
    tile: int = Tile.COVERED
    sure: bool = False
    rivals: tuple[int, ...] = ()  # other numbers that its shape allows, for the rules to choose among

    @property
    def kind(self) -> str:
        return KINDS[int(self.scores.argmax())]

    @property
    def strength(self) -> float:
        return float(self.scores.max() + 0.04 * np.log(len(self.squares)))

    @property
    def is_unknown_alone(self) -> bool:
        return len(self.squares) == 1 and (not self.sure or len(self.rivals) > 8)

    @property
    def is_number(self) -> bool:
        return bool(self.scores[:8].max() > max(_LIKELY, self.scores[8:].max() + _LEAST_LEAD))


def group_drawings(squares: Squares) -> list[Group]:
    """The clearest first. There are none if nearly every drawing is different."""
    left = np.flatnonzero(squares.drawn)
    looks = np.c_[squares.shapes / 0.45, squares.inks[:, 0] / 70, squares.faces / 70].astype("f")
    scores, groups = likeness(squares.shapes), list[Group]()
    while len(left):
        if len(groups) == _MOST_GROUPS:
            return []
        near = np.linalg.norm(looks[left] - looks[left[0]], axis=1) < 1
        near |= np.linalg.norm(looks[left] - looks[left[near]].mean(0), axis=1) < 0.9
        apart = np.linalg.norm(looks[left] - np.median(looks[left[near]], axis=0), axis=1)
        near &= apart <= max(0.6, 1.8 * np.median(apart[near]))  # in a sharp picture they differ less
        members = left[near]
        ink, top, bottom = squares.inks[members].mean(0)
        outline, face = squares.shapes[members].mean(0), squares.faces[members].mean(0)
        groups.append(group := Group(members, scores[members].mean(0), outline, face, ink))
        holes = squares.holes[members].mean()
        group.scores[[5, 7]] += 0.04 * (holes > 0.5), 0.04 * min(2, round(holes))  # a 6 and an 8
        # Color above a stand with none is a flag's. Without it, a flag on a stand is much like a 1.
        has_pennant = np.ptp(top) > 35 and np.ptp(bottom) < min(55, 0.55 * np.ptp(top))
        group.scores[KINDS.index(MINE)] -= 0.04  # any small, blurred drawing is a little like one
        group.scores[_FLAG] += 0.25 if has_pennant else -0.05
        left = left[~near]
    return sorted(groups, key=lambda group: -group.strength)


def without_textures(groups: list[Group], squares: Squares, shape: tuple[int, int]) -> list[Group]:
    """Unmark what is only the look of a covered square: a drawing that is faint, or fills an area."""

    def is_texture(group: Group) -> bool:
        own = np.isin(np.arange(len(squares.drawn)), group.squares).reshape(shape)
        is_faint = np.linalg.norm(group.ink - group.face) < _FAINT and own.sum() > 2
        bare = (np.linalg.norm(squares.faces - group.face, axis=1) < 25) & ~squares.drawn  # as beside flags
        return bool(is_faint or (count_neighbors(own)[own].mean() > 4 and not bare.any()))

    for group in groups:  # a gloss lies to one side, or can hardly be seen
        most = 1.2 * _FAINT if squares.offsets[group.squares].mean() > 0.18 else _FAINT / 2
        squares.drawn[group.squares] = group.is_number or np.linalg.norm(group.ink - group.face) > most
    unknown = [group for group in groups if group.scores[: KINDS.index(CROSSED_MINE)].max() < _PLAIN]
    for texture in filter(is_texture, unknown):
        # A flag on a bold texture has that texture's colors, and only its outline differs.
        least = 0.6 if np.linalg.norm(texture.ink - texture.face) < 2 * _FAINT else 0.8
        for group in unknown:
            if _colors_apart(group, texture) < _OTHER_COLOR / 2 and group.outline @ texture.outline > least:
                squares.drawn[group.squares] = False
    return [group for group in groups if squares.drawn[group.squares[0]]]


def clear_numbers(groups: list[Group], shape: tuple[int, int]) -> Tiles:
    """Each number has one look, so of two that differ the less clear is left covered."""
    tiles, firsts = np.full(shape, Tile.COVERED, np.uint8), dict[str, Group]()
    for group in groups:
        if group.is_number and _has_colors_of(group, firsts.setdefault(group.kind, group)):
            tiles.flat[group.squares] = _TILES[group.kind]
    return tiles


def _colors_apart(group: Group, other: Group) -> float:
    return float(np.linalg.norm(np.r_[group.ink - other.ink, group.face - other.face]))


def _has_colors_of(group: Group, other: Group) -> bool:
    return _colors_apart(group, other) < 2 * _OTHER_COLOR


def repeated(groups: list[Group], numbers: Tiles) -> Mask:
    """The drawings to learn from. A lone one may be a pointer or a mark, and a 7 a question mark."""
    found, is_number = np.zeros(numbers.size, np.bool_), (numbers < Tile.COVERED).ravel()
    for group in groups:
        found[group.squares] = len(group.squares) > 1 and group.kind != "7"
    return found if (found & is_number).any() else found | is_number


def decide(groups: list[Group], squares: Squares, blanks: Blanks, numbers: Tiles) -> None:
    """Give each group its tile, by its shape, its ground and what the clearer groups are."""
    is_number, grounds = numbers < Tile.COVERED, squares.grounds
    beside_number = count_neighbors(is_number).ravel() > 0
    opened = blanks.opened | repeated(groups, numbers) & is_number.ravel()
    covered = ~squares.drawn & ~blanks.opened
    is_lost = any(group.kind == MINE for group in groups)
    cold = []
    for at, group in enumerate(groups):
        members, others = group.squares, opened.copy()
        others[members] = False
        to_covered, to_open = (nearest(grounds[members], grounds[each]).mean() for each in (covered, others))
        on_covered, on_open = to_covered < 0.6 * to_open < 150, to_open < min(0.5 * to_covered, 15)
        shape = group.scores.copy()
        covered_lead = np.clip(1 - to_covered / (to_open + 1), 0, 0.5) * others.any()
        group.scores[:8] += _by_ink(group, groups[:at]) - 0.3 * covered_lead
        group.scores[_FLAG] += 0.05 * on_covered - 0.1 * on_open
        group.scores[KINDS.index(MARK)] -= 0.1 * (on_open or (is_lost and not on_covered))
        _judge(group, shape, groups[:at], on_covered, on_open, squares.stray[members].mean())
        is_telling = len(members) > 2 or (on_open and group.kind.isdigit())
        if len(members) < 3 and squares.offsets[members].mean() > 0.26:
            group.sure = False  # it is a part of something over the board
        elif is_telling and not group.sure and group.kind != MINE:  # the rules may tell what it is
            may_be_flag = beside_number[members].mean() > 0.8 and shape[_QUESTION] < max(
                _LIKELY, shape[_FLAG]
            )
            if on_open:
                group.tile, group.sure, group.rivals = int(shape[:8].argmax()) + 1, True, tuple(range(9))
            elif may_be_flag and (on_covered or group.kind == FLAG):
                flags = [other for other in groups[:at] if other.tile == Tile.FLAG]
                group.tile, group.rivals = Tile.FLAG, (Tile.FLAG,)
                group.sure = all(_has_colors_of(group, flag) for flag in flags)
        if group.tile == Tile.FLAG and _coldness(group) > 35:  # some programs draw a question mark so
            group.tile, group.rivals, group.sure = Tile.COVERED, (), on_covered
            cold.append(group)
        covered[members] = group.sure and group.tile == Tile.FLAG and len(members) > 1
    if not any(group.tile == Tile.FLAG and _coldness(group) < 10 for group in groups):
        for group in cold:
            group.tile, group.sure = Tile.FLAG, False
    flag_inks = [group.ink for group in groups if group.tile == Tile.FLAG and np.ptp(group.ink) > _VIVID]
    for group in groups:  # a mark in the flags' own color may be a blurred one
        if group.tile == Tile.COVERED and any(np.linalg.norm(group.ink - ink) < 15 for ink in flag_inks):
            group.sure = False
    # What hides a part of one square may reach into the next, and there look like a flag or a number.
    hidden = blanks.unsure.copy()
    for group in groups:
        hidden[group.squares] = group.is_unknown_alone
    is_near = count_neighbors(hidden.reshape(numbers.shape)).ravel() > 0
    for group in groups:
        group.sure &= not is_near[group.squares].all() or group.scores[:8].max() > _CLEAR
    _read_loss(groups, beside_number)


def _coldness(group: Group) -> float:
    """How much more blue or green than red it is. Few flags are."""
    return float(group.ink[1:].max() - group.ink[0])


def _judge(
    group: Group, shape: Floats, before: list[Group], on_covered: bool, on_open: bool, stray: float
) -> None:
    """`shape` is its scores by shape alone."""
    kind, best, lone = group.kind, group.scores.max(), len(group.squares) == 1
    group.tile, one_ink = _TILES[kind], stray < 0.1
    rivals = {_TILES[KINDS[n]] for n in np.flatnonzero(group.scores > best - _LEAST_LEAD)} - {group.tile}
    twins = [other for other in before if other.sure and (other.kind, other.tile) == (kind, group.tile)]
    other_ink = min((float(np.linalg.norm(group.ink - twin.ink)) for twin in twins), default=0)
    # A keyboard's cursor or a loss may change its colors.
    is_twin = other_ink < 2 * _OTHER_COLOR or float(group.outline @ twins[0].outline) > 0.93
    clear = max(shape[KINDS.index(kind)], best) > (_PLAIN if lone else _LIKELY)
    is_bright = np.ptp(group.ink) > _VIVID and (stray < 0.15 or kind in (MARK, MINE, CROSSED_MINE))
    is_bright &= np.linalg.norm(group.ink - group.face) > _FAINT / 2
    unmarked = [other for other in before if other.tile == Tile.FLAG or not other.sure]
    is_bright &= all(np.linalg.norm(group.ink - other.ink) > _OTHER_COLOR / 2 for other in unmarked)
    is_clear_flag = shape[_FLAG] > (_CLEAR if is_twin else 1.05) and not on_open
    if (
        len(group.squares) <= 1 + (kind == MINE)
        and on_covered
        and is_bright
        and shape.max() > shape[_FLAG] + 0.1
    ):
        group.tile, group.sure = Tile.COVERED, True  # someone's mark
    elif kind.isdigit():
        is_whole = one_ink and all(shape.max() > twin.scores.max() - 0.15 for twin in twins)
        clear |= on_open and shape.max() > max(_LIKELY, np.sort(shape)[-2] + 3 * _LEAST_LEAD)
        if lone:  # two numbers may have nearly one ink
            rivals |= {int(n) + 1 for n in np.flatnonzero(shape[:8] > shape.max() - _LEAST_LEAD)} - {
                group.tile
            }
        group.sure = clear and not on_covered and all(each < Tile.COVERED for each in rivals)
        group.sure &= is_twin and (is_whole or not lone)
        group.rivals = tuple(rivals)
    elif kind in (FLAG, QUESTION) and shape[_QUESTION] > shape[_FLAG] > _LIKELY:
        group.tile = Tile.COVERED  # a flag with a question mark, unless the flags themselves look so
        group.sure = on_covered and one_ink and len(group.squares) < (3 if is_bright else 8)
    elif kind == FLAG and twins:
        # On a shaded board the face changes, and the pole may fade into it.
        is_alike = other_ink < _OTHER_COLOR * (2 - lone) and (clear or (on_covered and shape[_FLAG] > 0.6))
        group.sure = (is_alike or is_clear_flag) and shape[_FLAG] > shape[_QUESTION] + 0.06
    else:
        group.sure = clear and not rivals and kind != POINTER
        if kind == FLAG and lone:
            group.sure &= shape[_FLAG] > shape[:8].max() if on_covered else is_clear_flag
        elif kind == MARK or (kind == QUESTION and lone):
            group.sure &= on_covered and one_ink and len(group.squares) < 3
    if kind == FLAG:
        group.sure &= not on_open or is_clear_flag  # a mine with a fuse is much like one
    if kind == QUESTION and lone and shape[:8].max() > max(_CLEAR, shape[_QUESTION] + 0.1):
        group.sure = False  # a rare number's face may be the color of a covered square


def _by_ink(group: Group, before: list[Group]) -> Floats:
    """For each number: more if it has this ink elsewhere and others have not, less if it has another."""
    bonus, likely = np.zeros(8, "f"), 0.04 if np.ptp(group.ink) > 10 else 0.01  # all may share a gray
    for other in before[::-1]:
        if other.tile < Tile.COVERED and other.sure and not other.rivals:
            same_ink = np.linalg.norm(other.ink - group.ink) < _OTHER_COLOR
            bonus[other.tile - 1] = (likely if same_ink else -0.04) - 0.08 * (
                not _has_colors_of(group, other)
            )
    return bonus if (bonus > 0).sum() < 2 else np.minimum(bonus, 0)


def _read_loss(groups: list[Group], beside_number: Mask) -> None:
    """The explosion is the mine with other colors than the rest, or else a drawing like no other."""
    mines = [group for group in groups if group.tile == Tile.MINE]
    if not mines:
        for group in groups:
            group.sure &= group.tile != Tile.WRONG_FLAG
        return
    usual = max(mines, key=lambda group: (len(group.squares), -np.ptp([group.ink, group.face], 1).sum()))
    apart = [_colors_apart(group, usual) for group in mines]
    odd = [group for group, by in zip(mines, apart, strict=True) if by > max(_OTHER_COLOR, max(apart) / 2)]
    if not odd:
        odd = [group for group in groups if group.is_unknown_alone and group.kind != FLAG]
        odd += [usual] if len(mines) == len(usual.squares) == 1 and usual.sure else []
    is_motley = len(odd) > 2 or (len(usual.squares) < 4 and np.ptp(usual.face) > 100 and len(mines) > 1)
    if not is_motley:
        for group in odd:
            group.tile = Tile.EXPLODED
            group.sure = len(odd) == len(group.squares) == 1 and group in mines and usual.sure
    # A loss shows many mines, some far from the numbers. With no explosion, others may be flags or marks.
    is_loss = len(usual.squares) > 4 and beside_number[usual.squares].mean() <= 0.7
    if not is_loss and not any(group in mines for group in odd):
        has_flags = any(group.tile == Tile.FLAG for group in groups)
        for group in mines:
            group.tile, group.sure = Tile.MINE if odd or has_flags else Tile.FLAG, False
