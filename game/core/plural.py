"""Whole sentences from templates, in which the words that depend on a number have a form for each number.

A template is a format string with two more kinds of blank. `{mines:word}` spells out a number up to eight.
`{mines:is|are}` picks the form for one or for any other number, and with three forms the second is for two.
A form may hold a number's blank. So a translator sees the whole sentence, and may move any part of it.

>>> fill("There {mines:is a mine|are {mines:word} mines} here.", "Take care.", mines=3)
'There are three mines here. Take care.'
"""

from string import Formatter
from typing import Any

_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


class _PluralFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "word":
            return _WORDS[value] if 0 <= value < len(_WORDS) else str(value)
        if "|" in format_spec:
            forms = format_spec.split("|")
            return forms[value - 1 if 0 < value < len(forms) else -1]
        return format(value, format_spec)


def fill(*sentences: str, **blanks: object) -> str:
    """The sentences with their blanks filled, and a space between them."""
    return _PluralFormatter().vformat(" ".join(sentences), (), blanks)
