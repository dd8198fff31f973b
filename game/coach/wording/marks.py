"""What a mark means, for those that an explanation shows without speaking of them."""

from enum import Enum

from ...core.highlights import Highlights
from ...core.text import tr

YOUR_SQUARE = tr("The diamond marks your square.")
STARRED_SQUARE = tr("The star marks your guess.")


class SmallMark(Enum):
    CROSS = 1
    TICK = 2
    CIRCLE = 3
    FIGURE = 4
    ZERO = 5


MEANINGS = {
    SmallMark.CROSS: tr("A small cross is a mine found earlier."),
    SmallMark.TICK: tr("A small tick was proved safe earlier."),
    SmallMark.CIRCLE: tr("Small circles keep what is supposed so far."),
    SmallMark.FIGURE: tr("A small figure is how many mines a number has left to find."),
    SmallMark.ZERO: tr("A small 0 means the number has all its mines."),
}


def small_marks(marks: Highlights) -> list[SmallMark]:
    figures = [left for _, left in marks.remaining]
    shown = {
        SmallMark.CROSS: marks.earlier_mines,
        SmallMark.TICK: marks.earlier_safe,
        SmallMark.CIRCLE: marks.earlier_supposed,
        SmallMark.FIGURE: any(figures),
        SmallMark.ZERO: 0 in figures,
    }
    return [kind for kind, is_shown in shown.items() if is_shown]
