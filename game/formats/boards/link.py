"""A board as analysis sites put it in a link: `b=` its size and `m=` its mines. The link is never opened."""

import re
from itertools import islice

import numpy as np

from ...core.grid import Mask
from ...core.rules import Level, Rules
from ...core.text import tr, tr_n
from ..errors import BadFileError

_LEVELS = {"1": Level.BEGINNER, "2": Level.INTERMEDIATE, "3": Level.EXPERT}
_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_VALUES = bytes.maketrans(_DIGITS.encode(), bytes(range(32)))
_SQUARES_PER_DIGIT = 5
_MOST_FIELDS = 100
_FIELD = re.compile(r"(?<![^?&#;\s])([bm])=([^\W_]*+)")


def find_layout(text: str) -> Mask | None:
    """That of the link in this text, or None if it has none."""
    if "b=" not in text or "m=" not in text:
        return None
    fields = [match.groups() for match in islice(_FIELD.finditer(text), _MOST_FIELDS)]
    # A set, since a chat may give one link twice: as its address and as its label.
    sizes, layouts = ({value.lower() for name, value in fields if name == wanted} for wanted in "bm")
    if not sizes or not layouts:
        return None
    if len(sizes) > 1 or len(layouts) > 1:
        raise BadFileError(tr("it has links to several boards, and only one is wanted"))
    return _read_layout(layouts.pop(), _read_size(sizes.pop()))


def _read_size(size: str) -> Rules:
    if size in _LEVELS:
        return Rules(*_LEVELS[size].value)
    if not re.fullmatch("[0-9]{2,8}", size):
        raise BadFileError(
            tr("the link's b= is no size; it should be 1, 2 or 3, or columns and rows as in 3016")
        )
    half = len(size) // 2
    return Rules(int(size[half:]), int(size[:half]), 0)


def _read_layout(digits: str, size: Rules) -> Mask:
    if stray := digits.lstrip(_DIGITS):
        raise BadFileError(
            tr("the link's m= has {stray}, and may have only 0 to 9 and a to v", stray=repr(stray[0]))
        )
    if len(digits) != (needed := -(-size.squares // _SQUARES_PER_DIGIT)):
        cause = tr_n(
            "the link's m= has {n} character, but a board of {rows} by {columns} takes {needed}",
            "the link's m= has {n} characters, but a board of {rows} by {columns} takes {needed}",
            len(digits),
            rows=size.rows,
            columns=size.columns,
            needed=needed,
        )
        raise BadFileError(cause)
    values = np.frombuffer(digits.encode().translate(_VALUES), np.uint8)
    bits = np.unpackbits(values[:, np.newaxis], axis=1)[:, -_SQUARES_PER_DIGIT:].ravel()
    if bits[size.squares :].any():
        raise BadFileError(tr("the link's m= has a mine beyond the last square"))
    return bits[: size.squares].astype(np.bool_).reshape(size.shape)
