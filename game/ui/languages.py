"""The languages that the game has a catalog for, and the one that the system asks for."""

import os
import re
import struct
import sys
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

import pygame

from ..core.errors import GameError
from ..core.text import ENGLISH, Language, tr, tr_in, use_language
from .fonts import can_draw

CATALOGS = Path(__file__).parent.parent / "locale"
_FILE = "LC_MESSAGES/minesweeper.mo"
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order
_OTHER_CODES = {"zh": "zh_CN", "zh_SG": "zh_CN", "zh_Hans": "zh_CN", "C": "en", "POSIX": "en"}
_NAME = tr_in("this language's name in itself", "English")
_NAME_IN_ENGLISH = tr_in("this language's name in English", "English")
_FONT = tr_in("a free font that has this language's letters", "DejaVu Sans")
TITLE = tr("Minesweeper")


@cache
def codes() -> list[str]:
    return [ENGLISH.code, *sorted(file.parents[1].name for file in CATALOGS.glob(f"*/{_FILE}"))]


@cache
def load_language(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    try:
        with (path := CATALOGS / code / _FILE).open("rb") as file:
            return Language(code, GNUTranslations(file))
    except (OSError, ValueError, LookupError, struct.error) as error:
        raise GameError(f"{path} cannot be read. Install the game again.") from error


def speak(chosen: str) -> str:
    """Use the language that was `chosen`, or else the system's. If that cannot be done, return why not."""
    try:
        use_language(_drawable(_wanted_language(chosen)))
    except GameError as error:
        use_language(ENGLISH)
        return f"The game is in English, since {error}"
    return ""


def language_names() -> dict[str, str]:
    """Of those that can be read, by their codes. Each is in itself, unless that could not be drawn."""
    found = {}
    for code in codes():
        with suppress(GameError):
            own = _NAME.say(language := load_language(code))
            found[code] = own if can_draw(own) else _NAME_IN_ENGLISH.say(language)
    return found


def _drawable(language: Language) -> Language:
    if not can_draw(_NAME.say(language)):
        name, font = _NAME_IN_ENGLISH.say(language), _FONT.say(language)
        raise GameError(f"there is no font for {name}. Install {font}, and start it again.")
    return language


def _wanted_language(chosen: str) -> Language:
    for wanted in (chosen, *_system_codes()):
        parts = re.split("[-_]", re.split("[.@]", wanted)[0])  # of "de_AT.UTF-8" or "zh-Hans-CN"
        for code in _OTHER_CODES.get(both := "_".join(parts[:2]), both), parts[0]:
            if code == ENGLISH.code or (code and code in codes()):
                return load_language(code)
    return ENGLISH


def _system_codes() -> list[str]:
    """On Linux, SDL would put LANG before LANGUAGE and ignore the other two."""
    if found := next(filter(None, map(os.environ.get, _VARIABLES)), None):
        return found.split(":")
    asked = pygame.system.get_pref_locales() if sys.platform in ("win32", "darwin") else []
    return ["_".join(filter(None, (each["language"], each["country"]))) for each in asked]
