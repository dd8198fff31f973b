"""The order in which a line with Hebrew or Arabic in it is drawn.

The game's sentences run left to right, and a name in one is a *phrase* that runs right to left. Unicode's
own algorithm would draw a time that follows a name on the name's left, so a phrase takes in less here.
"""

import re
import unicodedata

# A letter for each kind of character: Hebrew, Arabic, left-to-right, digit. Punctuation stands for itself.
_KINDS = {"R": "H", "AL": "A", "L": "L", "EN": "9", "AN": "9"}
_WHOLE_LINE = r"^[^L9HA]*[HA][^L]*$"
_PHRASE = r"[HA](?:[^L]*[HA])?(?: ?9++(?![.,:/]9|L))?"
_PARTS = r"9+(?:[.,:/]9+)*|H[^9A]*|A[^9H]*|[^9HA]+"
_SCRIPTS = {"H": "Hebr", "A": "Arab"}


def stretches(text: str) -> list[tuple[int, int, str]]:
    """From left to right: where each begins and ends in the text, and its script if it runs right to left."""
    kinds, found, done = _kinds(text), [], 0
    for phrase in re.finditer(f"{_WHOLE_LINE}|{_PHRASE}", kinds):
        begin, end = phrase.span()
        if kinds.count("(", begin, end) > kinds.count(")", begin, end) and kinds.startswith(")", end):
            end += 1
        found.append((done, begin, ""))
        for part in reversed(list(re.compile(_PARTS).finditer(kinds, begin, end))):
            first = part[0][0]
            found.append((*part.span(), "" if first == "9" else _SCRIPTS.get(first, "Hebr")))
        done = end
    return [stretch for stretch in (*found, (done, len(text), "")) if stretch[0] < stretch[1]]


def runs_right_to_left(text: str) -> bool:
    """Whether the whole line does."""
    return not text.isascii() and bool(re.match(_WHOLE_LINE, _kinds(text)))


def _kinds(text: str) -> str:
    kinds = [" "]
    for character in text:
        direction = unicodedata.bidirectional(character)
        # A vowel mark or a joiner goes with the letter before it.
        kinds.append(kinds[-1] if direction in ("NSM", "BN") else _KINDS.get(direction, character))
    return "".join(kinds[1:])
