"""Saving a replay, under a name that tells it from the others."""

from ...core.board import Outcome
from ...core.record import Record
from ...formats.registry import WRITABLE_REPLAY_EXTENSIONS
from ...shell import files
from ...shell.background import SMALL_BOARD
from ...shell.shell import Shell

SHORT_REPLAY = 10_000  # moves and pointer events
_ENDINGS = {
    Outcome.LOST: "-lost",
    Outcome.UNFINISHED: "-unfinished",
}  # or their times would look like records


def save_replay(shell: Shell, record: Record, outcome: Outcome, bbbv: int) -> None:
    rules, tell = record.rules, shell.screens.current.tell
    board = rules.level.name.lower() if rules.level else f"{rules.columns}x{rules.rows}x{rules.mines}"
    stem = f"{board}-{record.time_ms / 1000:.3f}s-3bv{bbbv}{_ENDINGS.get(outcome, '')}"
    short = rules.squares <= SMALL_BOARD and len(record.track) + len(record.entries) <= SHORT_REPLAY
    files.save(shell, "replay", WRITABLE_REPLAY_EXTENSIONS, record.snapshot(), tell, short=short, stem=stem)
