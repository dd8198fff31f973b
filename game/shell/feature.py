"""The table in which a feature says what it adds. docs/contributing/features.md walks through one.

A *hook* is a function, most often a `Target`, which is loaded at its first use.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

Hook = Callable[..., Any]


class Item(NamedTuple):
    """A `Command`, whose functions take the shell."""

    id: str
    label: str
    action: Hook
    keys: Sequence[str] = ()
    enabled: Hook = lambda shell: True
    listed: bool = True


class FileKind(NamedTuple):
    """A kind of file that holds a position, and is told by its bytes."""

    extensions: Sequence[str]
    read: Hook  # (bytes, mines) -> Draft, or None for a file of another kind
    paste: Hook  # (video driver) -> bytes


class SubCommand(NamedTuple):
    name: str
    summary: str
    add_arguments: Hook  # (parser)
    run: Hook  # (options) -> exit status


class Feature(NamedTuple):
    name: str  # of its folder
    needs: Sequence[str] = ()  # the features that it imports
    menus: Mapping[str, Sequence[Item]] = {}  # by the place, which a menu names with `offered`
    shows: Mapping[str, Hook] = {}  # (shell, what was opened), by "board", "replay" or "position"
    file_kinds: Sequence[FileKind] = ()
    takes_paths: Hook | None = None  # (shell, paths) -> True if it has dealt with these files
    today: Hook | None = None  # (services, the rules of the fresh board) -> its tile, a Link, or None
    occasion: Hook | None = None  # (session) -> Occasion, or None for a game that it did not set
    companion: Hook | None = None  # (session, say, play_sound) -> Companion, or None likewise
    after_game: Hook | None = None  # (services, Result), to which it adds sentences and links
    after_verdict: Hook | None = None  # (services, position, Loss, Question) -> links
    after_review: Hook | None = None  # (services, record, its mistakes)
    review_page: Hook | None = None  # (shell, playback) -> a further Page of Review, or None
    tabs: Sequence[Hook] = ()  # (shell) -> a Tab of My Games
    help: Path | None = None  # its pages
    sub_commands: Sequence[SubCommand] = ()
