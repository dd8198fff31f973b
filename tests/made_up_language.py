"""A language that is 40 % longer than English and has none of its letters, but that can still be read."""

import re
from functools import cache
from gettext import NullTranslations

from game.core.text import Language

from . import catalogs

GROWTH = 0.4
LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçđéƒğĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇĐÉḞĞĤÍĴĶĹṀÑÓṔǪŔŠŢÚṼŴẊÝŽ",
)
# Neither sign is English, so a number that has one of those went past the catalog.
SETTINGS = {"the decimal sign": "‚", "the sign between thousands": "’"}
_KEPT = re.compile(r"(\{[^}]*\}|&.)")  # blanks, and a menu's letter
_MONTH_NAME = re.compile("%[bB]")  # which is always English, so translators write a number


def stretched(message):
    """Each word grows, by repeating its last letter, until the message so far is long enough."""
    owed = 0.0

    def grow(match):
        nonlocal owed
        before, word = match.groups()
        owed += GROWTH * len(before + word)
        more = round(owed)
        owed -= more
        return before + (word + word[-1].lower() * more).translate(LETTERS)

    def reword(part):
        part = re.sub(r"(?<=\d)[.,](?=\d)", SETTINGS["the decimal sign"], part)
        return re.sub("([^A-Za-z]{0,2})([A-Za-z]+)", grow, part)

    parts = _KEPT.split(message)
    return "".join(_MONTH_NAME.sub("%m", part) if n % 2 else reword(part) for n, part in enumerate(parts))


class MadeUpCatalog(NullTranslations):
    """Like a real one, it knows only the messages that were extracted."""

    def __init__(self, keys):
        super().__init__()
        self._said = {}
        for context, words in keys:
            for form in words if isinstance(words, tuple) else [words]:
                self._said[context, form] = _translation(context or "", form)

    def pgettext(self, context, message):
        return self._said.get((context, message), message)

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


def _translation(context, words):
    if words.startswith("QWERTY") or "at most three letters" in context:
        return words.translate(LETTERS)
    return SETTINGS.get(context) or stretched(words)


@cache
def made_up_language():
    return Language("made-up", MadeUpCatalog(map(catalogs.key_of, catalogs.messages(catalogs.template()))))
