"""The formats by extension. A name's extension chooses its format, since few of them have a signature."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from ..core.errors import GameError
from ..core.pace import race_against
from ..core.position import Draft
from ..core.progress import Report, unreported
from ..core.record import Record
from ..core.text import tr, tr_n
from ..core.timeline import start_square
from .boards import challenge, mbf, text
from .boards.lines import plain_text
from .errors import BadFileError, CannotExportError, OverLimitError, PositionNotBoardError
from .files import MAX_BYTES, TOO_LARGE
from .replays import avf, evf, mvf, rawvf, rmv
from .replays.events_to_record import ImportedEvents, PlayedThrough, to_played, to_record

_REPLAY_READERS: dict[str, Callable[[bytes], ImportedEvents]] = {
    ".avf": avf.read,
    ".evf": evf.read,
    ".mvf": mvf.read,
    ".rawvf": rawvf.read,
    ".rmv": rmv.read,
}
_REPLAY_WRITERS = {".evf": evf.write, ".rawvf": rawvf.write}
_MBF_EXTENSIONS = (".mbf", ".abf")

CHALLENGE_EXTENSION = ".challenge"
BOARD_EXTENSIONS = (".txt", *_MBF_EXTENSIONS, CHALLENGE_EXTENSION)
POSITION_EXTENSION = ".mine"
REPLAY_EXTENSIONS = tuple(_REPLAY_READERS)
WRITABLE_REPLAY_EXTENSIONS = tuple(_REPLAY_WRITERS)
SET_EXTENSION = ".evfs"


class GameInFile(NamedTuple):
    name: str  # whose extension gives its format
    data: bytes
    number: int | None = None  # in a set, counted from 1

    def blamed(self, error: GameError) -> str:
        if self.number is None:
            return str(error)
        return tr("game {number}: {cause}", number=self.number, cause=str(error))


def games_in(name: str, data: bytes) -> Iterator[GameInFile]:
    """A set's games, or else the file itself."""
    if _extension(name) == SET_EXTENSION and data:
        for number, member in enumerate(evf.games_of_set(data), 1):
            yield GameInFile(".evf", member, number)
    else:
        yield GameInFile(name, data)


def load(name: str, data: bytes, report: Report = unreported) -> Record:
    """The game or board in a file. Whatever has no known extension is tried as a text board."""
    found = _decode(name, data)
    return to_record(found, report) if isinstance(found, ImportedEvents) else found


def load_any(name: str, data: bytes, report: Report = unreported, mines: int | None = None) -> Record | Draft:
    """The same, or else the position in it. `mines` is the count for one that has no header."""
    try:
        return load(name, data, report)
    except PositionNotBoardError:
        return text.read_draft(data, mines)


def play_through(name: str, data: bytes) -> PlayedThrough:
    """The game in a replay file, with its figures."""
    if not isinstance(found := _decode(name, data), ImportedEvents):
        raise BadFileError(tr("it is a board, not a replay"))
    return to_played(found)


def _decode(name: str, data: bytes) -> ImportedEvents | Record:
    extension = _extension(name)
    if not data:
        raise BadFileError(tr("it is empty"))
    if len(data) > MAX_BYTES:
        raise OverLimitError(TOO_LARGE)
    if extension == ".mvr":
        raise BadFileError(tr("the replays of Minesweeper X are encrypted, and cannot be read"))
    try:
        return _read(extension, data)
    except OverLimitError:
        raise
    except GameError:
        fitting = _fitting_extension(data, extension)
        if fitting and name == "-":  # standard input has no extension to be wrong
            return _decode(fitting, data)
        if fitting:
            raise BadFileError(
                tr("it is really a {extension} file; give it that extension", extension=fitting)
            ) from None
        raise


def dump(name: str, record: Record, report: Report = unreported) -> bytes:
    """A game or its board, in the format of this name. `-` stands for a text board."""
    extension = ".txt" if name == "-" else _extension(name)
    if extension not in BOARD_EXTENSIONS + WRITABLE_REPLAY_EXTENSIONS:
        cause = tr("the name does not end in a format that can be written")
        if extension in REPLAY_EXTENSIONS:
            cause = tr("only its own program can sign a {extension} file", extension=extension)
        advice = tr(
            "{cause}; use .evf or .rawvf for a replay, .challenge for a win to race, "
            ".txt or .mbf for a board",
            cause=cause,
        )
        raise CannotExportError(advice)
    if record.layout is None:
        raise CannotExportError(tr("the board is not dealt until the first square is opened"))
    if extension in _REPLAY_WRITERS:
        return _REPLAY_WRITERS[extension](record, report)
    if extension == CHALLENGE_EXTENSION:
        is_one_already = record.rival and len(record.entries) == record.given
        return f"{challenge.write(record if is_one_already else race_against(record, report))}\n".encode()
    if extension in _MBF_EXTENSIONS:
        return mbf.write(record.layout)
    return text.write_board(record.layout, start_square(record)).encode()


def _extension(name: str) -> str:
    _, dot, ending = PurePath(name).name.lower().rpartition(".")
    return dot + ending if dot else ""


def _read(extension: str, data: bytes) -> ImportedEvents | Record:
    if extension == SET_EXTENSION:
        first, *others = evf.games_of_set(data)
        if others:
            raise OverLimitError(
                tr_n(
                    "it is a set of {n:,} game, and one is wanted; import it",
                    "it is a set of {n:,} games, and one is wanted; import it",
                    len(others) + 1,
                )
            )
        return evf.read(first)
    if extension in _REPLAY_READERS:
        return _REPLAY_READERS[extension](data)
    if extension == CHALLENGE_EXTENSION:
        if not (race := challenge.find(plain_text(data))):
            raise BadFileError(tr("it holds no challenge"))
        return race
    return Record.of_layout(mbf.read(data)) if extension in _MBF_EXTENSIONS else text.read_board(data)


def _fitting_extension(data: bytes, tried: str) -> str | None:
    """The extension under which a wrongly named file can be read, if there is one."""
    # A RAWVF that was cut short could pass for a text board under a title.
    as_text = [] if tried == ".rawvf" and b"Board:" in data else [".txt"]
    for extension in (*REPLAY_EXTENSIONS, ".mbf", *as_text):
        # The oldest MVF has so little structure that a damaged board could pass for one.
        if extension != tried and (extension != ".mvf" or data.startswith(mvf.SIGNATURE)):
            with contextlib.suppress(GameError):
                _read(extension, data)
                return extension
    return None
