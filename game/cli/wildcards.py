"""Wildcards in the names of files. Other systems' shells expand them; Windows leaves that to the program."""

import glob
import os
import sys

from ..core.errors import GameError

EXPANDED_HERE = sys.platform == "win32"
NO_MATCH = "no file matches it"


def matches(name: str) -> list[str]:
    """The names that it stands for, in order. One without `*` or `?` stands for itself, file or not."""
    if not EXPANDED_HERE:
        return [name]
    name = name.removesuffix('"')  # what Windows makes of the end of "C:\My Replays\"
    if not {"*", "?"} & set(os.path.splitdrive(name)[1]):
        return [name]
    # A bracket is an ordinary letter there, as in "game [2].avf".
    return sorted(glob.glob(name.replace("[", "[[]")), key=str.casefold)  # noqa: PTH207


def only_match(name: str) -> str:
    """An argument type for a single file."""
    found = matches(name)
    if len(found) != 1:
        cause = f"{len(found):,} files match it, and only one can be taken" if found else NO_MATCH
        raise GameError(f"{name}: {cause}")
    return found[0]
