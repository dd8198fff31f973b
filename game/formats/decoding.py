"""Bytes of no declared encoding, as text."""

import math
import re

from charset_normalizer import CharsetMatch, from_bytes

_NARROW = ["utf_8", "cp1252", "latin_1"]  # the last takes any bytes, so there is always a reading
_MARKED = ["utf_16", "utf_32"]  # which the library tries only after a byte-order mark
_UNMARKED = ["utf_16_le", "utf_16_be"]  # in which every space and line end has a zero byte


def decode_file(data: bytes) -> CharsetMatch:
    """A text file. `str` gives its text, and `encoding` says how it was saved."""
    return _decode(data, _NARROW + _MARKED + (_UNMARKED if 0 in data else []))


def decode_name(data: bytes) -> str:
    # Any accent and small letter also spell some rare Chinese character, so they alone are no sign of one.
    chinese = ["gb18030"] if re.search(rb"[\x80-\xff][^a-z ]", name := data.strip(b" \0")) else []
    return str(_decode(name, _NARROW + chinese))


def _decode(data: bytes, possible: list[str]) -> CharsetMatch:
    # The library judges by likeness to prose, and a board or a nickname has none. So no reading is too odd,
    # and UTF-8, which this program writes, does not lose to a reading that merely looks more like words.
    readings = from_bytes(data, threshold=math.inf, cp_isolation=possible, preemptive_behaviour=False)
    return min(readings, key=lambda reading: reading.encoding != "utf_8" or 0 in data)
