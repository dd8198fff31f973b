"""The files that are named on the command line."""

import difflib
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from ..console import NO_MATCH, complain, matches
from ..core.errors import GameError, blaming
from ..core.position import Draft
from ..features import FEATURES
from ..formats.boards.text import read_draft
from ..formats.files import MAX_BYTES, read_file, read_stream
from ..formats.registry import REPLAY_EXTENSIONS
from ..shell.loading import draft_of_kind
from .arguments import UsageError

FILE_KINDS = [kind for feature in FEATURES for kind in feature.file_kinds]
_SQUARES_NAMED = 12


def refuse_if_mistyped(missing_file: str, commands: Iterable[str]) -> None:
    if like := difflib.get_close_matches(missing_file, commands, 1):
        raise UsageError(f"{missing_file} is neither a command nor a file; did you mean {like[0]}?")


def picture_in(data: bytes, mines: int | None) -> Draft | None:
    return draft_of_kind(data, FILE_KINDS, mines)


def draft_in(name: str, data: bytes, mines: int | None, whole_board: bool) -> Draft:
    """From text or a screenshot."""
    if not (draft := picture_in(data, mines)) and name.lower().endswith(REPLAY_EXTENSIONS):
        raise GameError("it is a replay, and a position is wanted")
    return unquestioned(draft or read_draft(data, mines), whole_board)


def unquestioned(draft: Draft, whole_board: bool) -> Draft:
    """Nobody can be asked, so it must be one board, with a likely count and no doubtful square."""
    if draft.others:
        boards = 1 + len(draft.others)
        raise GameError(f"the picture holds {boards} boards; crop it to one, or pick one in the window")
    if whole_board:
        draft = draft._replace(unseen=())
    if doubtful := draft.doubtful:
        named = " ".join(f"[{row}, {column}]" for row, column in doubtful[:_SQUARES_NAMED])
        one = len(doubtful) == 1
        squares = "1 square" if one else f"{len(doubtful)} squares"
        text = f"{squares} of the picture cannot be read for certain"
        if not draft.in_full_view[tuple(zip(*doubtful, strict=True))].all():
            text = f"it is cut from a larger board, or {squares} {'is' if one else 'are'} unclear"
        more = " ..." * (len(doubtful) > _SQUARES_NAMED)
        them = "it" if one else "them"
        raise GameError(f"{text}: {named}{more}; open it in the window, which asks about {them}")
    if draft.count_remark:
        raise GameError(f"'{draft.count_remark}' may not be the whole mine count; give that with --mines")
    if draft.mines is None and draft.mines_shown > (draft.likely_mines or 0):
        raise GameError(
            f"it is a lost game that shows {draft.mines_shown} mines; give the whole count with --mines"
        )
    if draft.likely_mines is None:
        rows, columns = draft.tiles.shape
        raise GameError(f"a board of {rows} by {columns} has no usual mine count; give it with --mines")
    return draft


def is_larger(name: str, size: int) -> bool:
    """Whether it is a file of more than this size that would not be refused unread."""
    try:
        return name != "-" and Path(name).is_file() and size < Path(name).stat().st_size <= MAX_BYTES
    except OSError:
        return False


def read_input(name: str) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    if name != "-":
        return read_file(Path(name))
    if sys.stdin is None:
        raise GameError("standard input is closed")
    return read_stream(sys.stdin.buffer)


def for_each_file(names: list[str], serve: Callable[[str], None]) -> int:
    """Serve every file, so that a bad one does not stop the rest. Return the exit status."""
    status = 0
    for given in names:
        if not (found := matches(given)):
            complain(f"{given}: {NO_MATCH}")
            status = 1
        for name in found:
            try:
                with blaming(name):
                    serve(name)
            except GameError as error:
                complain(error)
                status = 1
    return status
