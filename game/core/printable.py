"""Text from outside, such as a player's or a file's name, made safe to show."""

import unicodedata

from .text import Text, changed

_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}  # controls, lone surrogates, line breaks
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def printable(text: str) -> str:
    """The text on one line, with a space for anything that could steer a terminal or break a font."""
    if text.isprintable():
        return text
    if isinstance(text, Text):
        return changed(printable, text)
    return "".join(" " if _is_unsafe(character) else character for character in text)


def _is_unsafe(character: str) -> bool:
    return (
        unicodedata.category(character) in _UNSAFE_CATEGORIES
        or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
    )
