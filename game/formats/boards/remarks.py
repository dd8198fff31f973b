"""The mine count that a text states, in its header or in the prose around its grid."""

import re
from typing import NamedTuple

from ...core.printable import printable
from ...core.rules import MAX_SIDE, Rules
from ...core.text import tr, tr_in
from .lines import COUNT, SIZE, Line

_LABELED = re.compile(r"\b(?:mines|bombs|mine count) *+(?:[:=,;\t] *+|(?=[0-9]++$))([0-9]{1,9})\b")
_COUNTED = re.compile(r"(?<![\w.,])([0-9]{1,9}) *+(?:mines?|bombs?)\b")
_WORD = re.compile(r"[^\W\d_]{2,}")
# Any other word may change the meaning, as in "3 mines left" or "I flagged 3 mines".
_PLAIN_WORDS = re.compile(
    "mines?|bombs?|count|number|of|total|in|all|with|and|by|has|there|are|it|this|my|the|minesweeper|board"
    "|game|position|puzzle|level|size|width|height|rows|columns|custom|beginner|intermediate|expert"
)
_OF_SOME = re.compile("left|remain|to go|more|flag|found|mark|last|these|those|touch|around|near")
_LONGEST_QUOTE = 60


class Count(NamedTuple):
    mines: int
    source: str  # for a message


def stated_count(header: Rules | None, prose: list[Line], rows: list[Line]) -> tuple[Count | None, str]:
    """The count, on which all that plainly state one must agree, and any line that may state one."""
    count, unclear = Count(header.mines, tr_in("of a file", "header")) if header else None, ""
    sides = sorted((len(rows), len(rows[0].row))) if rows else []
    for line in prose:
        text = line.text[:MAX_SIDE].lower()
        sized = [size for size in SIZE.finditer(text) if size[3]]
        found = [size[3] for size in sized if sorted(map(int, size.group(1, 2))) == sides]
        if all(map(_PLAIN_WORDS.fullmatch, _WORD.findall(text))):
            found += _LABELED.findall(text) or _COUNTED.findall(SIZE.sub("/", text))
        if not found and (sized or COUNT.search(text)):
            unclear = printable(line.text[:_LONGEST_QUOTE])
            if header and not _OF_SOME.search(text):  # which a header cannot be taken to overrule
                found = _COUNTED.findall(SIZE.sub("/", text))
        for mines in map(int, found):
            if count and count.mines != mines:
                # Translators: source is "header" or "line 3".
                cause = tr("the mine count here is {mines}, but elsewhere {stated} ({source})")
                raise line.fault(cause.fill(mines=mines, stated=count.mines, source=count.source))
            count = count or Count(mines, tr("line {number}", number=line.number))
    return count, unclear
