"""RAWVF, a replay as text: `Key: value` lines, the board, and a line for each event."""

import re
from itertools import islice

import numpy as np

from ... import VERSION
from ...core.grid import Mask
from ...core.measures import Terrain
from ...core.progress import Report, unreported
from ...core.record import Record
from ...core.rules import Rules
from ...core.track import Pointer
from ..binary import Numbers
from ..boards.lines import wide_encoding
from ..boards.text import grid_lines
from ..decoding import decode_name
from ..errors import BadFileError
from .events_to_record import USUAL_RESOLUTION, ImportedEvents, event_table
from .modes import Mode
from .record_to_events import PROGRAM, Dialect, to_events

_WORDS = {
    Pointer.MOVE: "mv",
    Pointer.LEFT_DOWN: "lc",
    Pointer.LEFT_UP: "lr",
    Pointer.RIGHT_DOWN: "rc",
    Pointer.RIGHT_UP: "rr",
    Pointer.MIDDLE_DOWN: "mc",
    Pointer.MIDDLE_UP: "mr",
    Pointer.SHIFT_LEFT_DOWN: "sc",
    Pointer.SWITCH_MARKS: "mt",
}
_KINDS = {word.encode(): kind.value for kind, word in _WORDS.items()}
_LEVELS = {(8, 8, 10): "Beginner", (16, 16, 40): "Intermediate", (16, 30, 99): "Expert"}
_FAIR_MODES = (b"", b"classic", b"standard", b"normal", b"density")
_DIALECT = Dialect(question_marks=True, shift=True, early_flags=False, early_clicks_on_flags=True)

# Every repeat is possessive (`*+`), so that no line, however long, is scanned twice.
_BOARD_LINE = re.compile(rb"^[^\S\n]*+board[^\S\n]*+:[^\S\n]*+$", re.IGNORECASE | re.MULTILINE)
_SETTING = re.compile(rb"^([^:\n]*+):(.*)", re.MULTILINE)
_LINE = re.compile(rb"\S.*")
_MOUSE_START = rb"\n[ \t]*+(?:(-?[0-9]{1,12}+(?:[.,][0-9]{0,20}+)?+)|[-0-9]\S*+)[ \t]++(%s)(?![^\s(])"
_POSITION = rb"[^(\n]*+\( *+(-?[0-9]{1,15}+[ \t]++-?[0-9]{1,15}+) *+\)"
# A line's time, kind and position. A time or a position that cannot be read is None.
_MOUSE_LINE = re.compile(_MOUSE_START % b"|".join(_KINDS) + b"(?:%s)?" % _POSITION)


def read(data: bytes) -> ImportedEvents:
    data = _plain_lines(data)
    board_line = _BOARD_LINE.search(data)
    if not board_line:
        raise BadFileError("it is cut off or not a RAWVF file: it has no line 'Board:'")
    settings = _SETTING.finditer(data, 0, board_line.start())
    header = {setting[1].strip().lower(): setting[2].strip() for setting in settings}
    mode = _read_mode(header)
    rules = Rules(_number(header, "Height"), _number(header, "Width"), _number(header, "Mines"))
    layout, end = _read_layout(data, board_line.end(), rules)
    return ImportedEvents(
        layout,
        _read_events(data.lower(), end),
        _number(header, "SquareSize") if b"squaresize" in header else USUAL_RESOLUTION,
        header.get(b"marks", header.get(b"questionmarks", b"")).lower() == b"on",
        decode_name(header.get(b"player", b"")),
        mode,
    )


def _plain_lines(data: bytes) -> bytes:
    """Undo what an editor may have done. A name's own bytes stay, since only they tell its encoding."""
    if encoding := wide_encoding(data):
        data = data.decode(encoding, "replace").encode()
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    return data.replace("\N{NO-BREAK SPACE}".encode(), b" ") if _is_utf8(data) else data


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _read_mode(header: dict[bytes, bytes]) -> Mode:
    for key, value in (("Level", "Marathon"), ("Mode", "Cheat")):
        if header.get(key.lower().encode(), b"").lower() == value.lower().encode():
            raise BadFileError(f"it was played with '{key}: {value}', which has other rules")
    return Mode.STANDARD if header.get(b"mode", b"").lower() in _FAIR_MODES else Mode.AIDED


def _number(header: dict[bytes, bytes], key: str) -> int:
    value = header.get(key.lower().encode())
    if value is None:
        raise BadFileError(f"its header has no line '{key}:'")
    if not value.isdigit() or len(value) > 9:
        raise BadFileError(f"its {key} is {decode_name(value[:20])!r}, not a whole number of up to 9 digits")
    return int(value)


def _read_layout(data: bytes, start: int, rules: Rules) -> tuple[Mask, int]:
    """The layout, and where its last line ends."""
    lines = list(islice(_LINE.finditer(data, start), rules.rows))
    rows = [decode_name(line[0].strip()) for line in lines]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != rules.columns:
            cause = f"the width is {rules.columns}, but this row of the board has {len(row)} squares"
            raise BadFileError(f"line {_line_number(data, line.end())}: {cause}")
    if len(rows) < rules.rows:
        raise BadFileError(f"it is cut off: the height is {rules.rows}, but it ends after {len(rows)} rows")
    layout = np.frombuffer("".join(rows).encode("ascii", "replace"), np.uint8) == ord("*")
    if (found := np.count_nonzero(layout)) != rules.mines:
        raise BadFileError(f"it is damaged: the mine count is {rules.mines}, but the board has {found}")
    return layout.reshape(rules.shape), lines[-1].end()


def _read_events(data: bytes, start: int) -> Numbers:
    last = _MOUSE_LINE.match(data, max(data.rfind(b"\n"), start))
    if last and last[1] and not last[3] and b")" not in data[last.end() :]:
        data = data[: last.start()]  # the file was cut off within its last line
    # Splitting gives one flat list, which is quicker than the tuple for each line that `findall` makes.
    parts = _MOUSE_LINE.split(data[start:])
    seconds, words, positions = parts[1::4], parts[2::4], parts[3::4]
    if not (all(seconds) and all(positions)):
        bad = next(line for line in _MOUSE_LINE.finditer(data, start) if not (line[1] and line[3]))
        cause = "the event has no readable time, such as 1.250"
        if bad[1]:
            cause = "the event has no readable position, such as (40 24)"
        raise BadFileError(f"line {_line_number(data, bad.end())}: {cause}")
    # A float is far finer than a millisecond at these sizes, so rounding it gives the exact time.
    times = np.rint(np.fromstring(b" ".join(seconds).replace(b",", b"."), sep=" ") * 1000).astype(np.int64)
    x, y = np.fromstring(b" ".join(positions), np.int64, sep=" ").reshape(-1, 2).T
    return event_table(times, np.fromiter(map(_KINDS.__getitem__, words), np.int64, len(words)), x, y)


def _line_number(data: bytes, place: int) -> int:
    return data.count(b"\n", 0, place) + 1


def write(record: Record, report: Report = unreported) -> bytes:
    game, rules = to_events(record, _DIALECT, report), record.rules
    header = {
        "RawVF_Version": "Rev6",
        "Program": PROGRAM,
        "Version": VERSION,
        "Player": game.player,
        "Level": _LEVELS.get(rules.size, "Custom"),
        "Width": rules.columns,
        "Height": rules.rows,
        "Mines": rules.mines,
        "Marks": "On" if game.marks else "Off",
        "Time": _seconds(game.time_ms),
        "BBBV": Terrain(game.layout).bbbv,
        "Mode": "UPK" if game.mode is Mode.AIDED else "Classic",
    }
    size = USUAL_RESOLUTION  # other readers know no other
    lines = [
        *(f"{key}: {value}\n" for key, value in header.items()),
        "Board:\n",
        grid_lines(np.where(game.layout, ord("*"), ord("0")).astype(np.uint8)),
        "Events:\n",
        *(
            f"{_seconds(time_ms)} {_WORDS[kind]} {x // size + 1} {y // size + 1} ({x} {y})\n"
            for time_ms, kind, x, y in zip(*game.events_at(size).T.tolist(), strict=True)
        ),
    ]
    return "".join(lines).encode()


def _seconds(time_ms: int) -> str:
    return f"{time_ms // 1000}.{time_ms % 1000:03}"
