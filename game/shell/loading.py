"""The slow halves of opening and saving. They need no window, so the worker can run them."""

from collections.abc import Sequence
from pathlib import Path

from ..core.errors import blaming
from ..core.playback import Playback
from ..core.position import Draft
from ..core.progress import Report, part_of
from ..core.record import Origin, Record
from ..core.session import Session
from ..core.text import tr
from ..formats import registry
from ..formats.boards.text import read_any
from ..formats.files import read_file, write_file
from .feature import FileKind

Loaded = Session | Playback | Draft


def decode(
    name: str, data: bytes, kinds: Sequence[FileKind], mines: int | None, report: Report
) -> Record | Draft:
    """Whatever the window can open. `mines` is the count for a position that does not give its own."""
    return draft_of_kind(data, kinds, mines) or registry.load_any(name, data, report, mines)


def draft_of_kind(data: bytes, kinds: Sequence[FileKind], mines: int | None) -> Draft | None:
    return next(filter(None, (kind.read(data, mines) for kind in kinds)), None)


def from_file(path: Path, kinds: Sequence[FileKind], mines: int | None, report: Report) -> Loaded:
    with blaming(path.name, as_sentence=True):
        record = decode(path.name, read_file(path), kinds, mines, part_of(report, 0, 0.5))
    return from_record(record, part_of(report, 0.5, 1))


def from_clipboard(text: str, kinds: Sequence[FileKind], driver: str, report: Report) -> Loaded:
    """With no text, the desktop is asked for what SDL does not pass on."""
    with blaming(tr("Cannot paste a board"), as_sentence=True):
        record = (
            decode("-", kinds[0].paste(driver), kinds, None, report) if kinds and not text else read_any(text)
        )
    return from_record(record, report)


def from_record(record: Record | Draft, report: Report) -> Loaded:
    """A replay is to be watched, a board to be played, and a position to be studied."""
    if isinstance(record, Draft):
        return record
    return Playback(record, report) if record.origin is Origin.REPLAY else Session(record, report)


def to_file(path: Path, content: Record | str, report: Report) -> None:
    with blaming(path.name, as_sentence=True):
        write_file(
            path, content.encode() if isinstance(content, str) else registry.dump(path.name, content, report)
        )
