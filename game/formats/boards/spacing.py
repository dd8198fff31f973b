"""Blanks that carry meaning. Reading drops them all, and with no header nothing else would notice the loss.

A row's *outline* is its line with `#` for every square. A *gap* is what lies between two squares.
"""

import re
from itertools import pairwise

from ...core.text import tr
from .lines import Line

_SQUARE = re.compile(r"[*.Ss0-9HhFf?#XxUu!Mm]")
_BLANK_SQUARES = tr("blanks here may stand for squares; write 0 for every blank square, or add a header")


def check_spacing(lines: list[Line]) -> None:
    """Refuse rows that may be several grids, or a grid whose zeros are left blank."""
    _check_one_above_another(lines)
    outlines = [_SQUARE.sub("#", line.untrimmed) for line in lines]
    symbols = set("".join(line.row for line in lines))
    lined_up = [outline.rpartition("#")[0] == outlines[0].rpartition("#")[0] for outline in outlines]
    if all(lined_up) and len({len(gap) for gap in outlines[0].split("#")[1:-1]}) > 1:
        raise lines[0].fault(
            tr("the squares are spaced unevenly, as if some were blank or this were two boards")
        )
    if "0" in symbols:
        return
    if "." in symbols:
        # Dots may be covered squares beside blank zeros, if there are numbers and the lines fill a box.
        if not all(lined_up) and symbols & set("12345678") and len(set(map(len, outlines))) == 1:
            raise lines[lined_up.index(False)].fault(_BLANK_SQUARES)
    elif not all(lined_up):
        raise lines[lined_up.index(False)].fault(_BLANK_SQUARES)
    elif _has_blank_margin(lines, outlines):
        raise lines[0].fault(_BLANK_SQUARES)


def _check_one_above_another(lines: list[Line]) -> None:
    """A blank line after every row is double spacing. After some rows only, it parts two boards."""
    steps = [above.whole.count("\n", above.offset, below.offset) for above, below in pairwise(lines)]
    if len(set(steps)) > 1:
        second = lines[steps.index(max(steps)) + 1]
        raise second.fault(tr("a second board begins here, after a blank line, and only one is wanted"))


def _has_blank_margin(lines: list[Line], outlines: list[str]) -> bool:
    """Whether there is room for blank squares to the right, in empty fields to the left, above or below."""
    indent, *gaps, _ = outlines[0].split("#")
    gap = len(gaps[0]) if gaps else 0
    if all(len(outline.rpartition("#")[2]) > gap for outline in outlines) or set(indent) & set(",;"):
        return True
    whole = lines[0].whole
    above = whole[: lines[0].offset].rsplit("\n", 2)[-2:-1]
    below = whole[lines[-1].offset :].split("\n", 2)[1:2]
    return any(len(line) == len(outlines[0]) and not line.strip() for line in above + below)
