"""RAWVF, a replay as text: `Key: value` lines, the board, and a line for each event."""

import io
import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ... import VERSION
from ...core.grid import Mask
from ...core.measures import Terrain
from ...core.progress import Report, part_of, reporting, unreported
from ...core.record import Record
from ...core.rules import MAX_SIDE, Rules, bad_sides
from ...core.text import tr, tr_n
from ...core.track import Pointer
from ..binary import Numbers
from ..boards.mbf import check_mine_count
from ..boards.text import grid_lines
from ..decoding import decode, decode_name
from ..errors import BadFileError, OverLimitError, fault_in_line
from . import dates
from .events_to_record import USUAL_RESOLUTION, ImportedEvents, Mode, check_presses, event_table, rows_of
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
_WORD_OF_KIND = {kind.value: word for kind, word in _WORDS.items()}
_EVENTS_FOUND = 0.8  # the share of writing that is done by then
_LEVELS = {(8, 8, 10): "Beginner", (16, 16, 40): "Intermediate", (16, 30, 99): "Expert"}
_FAIR_MODES = (b"", b"classic", b"standard", b"normal", b"density")
_NO_GUESS_MODES = (b"noguess", b"noguessing", b"ng")
_MODE_NAMES = {Mode.AIDED: "UPK", Mode.NO_GUESS: "NoGuess"}
_OTHER_RULES = ("SuperFlag", "ElmarTechnique", "NonoMouse", "Autoflag", "Lawnmower")  # options, when on
_SWITCHES = dict.fromkeys((b"on", b"true", b"yes", b"1"), True) | dict.fromkeys(
    (b"off", b"false", b"no", b"0", b""), False
)
_LONGEST_HEADER = 1 << 20  # in bytes, like the next
_PIECE = 1 << 18  # of the events, read at a time
_DIALECT = Dialect(question_marks=True, shift=True, early_flags=False, early_clicks_on_flags=True)

# Every repeat is possessive (`*+`), so that no line, however long, is scanned twice.
_BOARD_LINE = re.compile(rb"^[^\S\n]*+board[^\S\n]*+:[^\S\n]*+$", re.IGNORECASE | re.MULTILINE)
_PLAYER_LINE = re.compile(rb"(?<![^\r\n])[^\w\r\n]*+player[^\w\r\n:]*+:\xa0?([^\r\n]*+)", re.IGNORECASE)
_NEXT_BOARD = re.compile(rb"board[ \t]*+:[ \t]*+\n")
_SETTING = re.compile(rb"^([^:\n]*+):(.*)", re.MULTILINE)
_LINE = re.compile(rb"\S.*")
_MOUSE_START = rb"\n[ \t]*+(?:(-?[0-9]{1,12}+(?:[.,][0-9]{0,20}+)?+)|[-0-9]\S*+)[ \t]++(%s)(?![^\s(])"
_POSITION = rb"[^(\n]*+\( *+(-?[0-9]{1,15}+[ \t]++-?[0-9]{1,15}+) *+\)"
# A line's time, kind and position. A time or a position that cannot be read is None.
_MOUSE_LINE = re.compile(_MOUSE_START % b"|".join(_KINDS) + b"(?:%s)?" % _POSITION)
# Translators: key and value are quoted from a replay file.
_OTHER_RULES_CAUSE = tr("it was played with '{key}: {value}', which has other rules")


def read(saved: bytes) -> ImportedEvents:
    data = _plain_lines(saved)
    board_line = _BOARD_LINE.search(data, 0, _LONGEST_HEADER)
    if not board_line:
        raise BadFileError(tr("it is cut off or not a RAWVF file: it has no line 'Board:'"))
    settings = _SETTING.finditer(data, 0, board_line.start())
    header = {setting[1].strip().lower(): setting[2].strip() for setting in settings}
    mode = _read_mode(header)
    rows, columns = _number(header, "Height"), _number(header, "Width")
    if max(rows, columns) > MAX_SIDE:
        raise OverLimitError(bad_sides(rows, columns))
    rules = Rules(rows, columns, _number(header, "Mines"))
    layout, end = _read_layout(data, board_line.end(), rules)
    # The name is decoded by itself, since among English lines a short Chinese one passes for accents.
    named = _PLAYER_LINE.search(saved, 0, _LONGEST_HEADER)
    player = decode_name(named[1]) if named else header.get(b"player", b"").decode()
    return ImportedEvents(
        layout,
        _read_events(data.lower(), end),
        _number(header, "SquareSize") if b"squaresize" in header else USUAL_RESOLUTION,
        _is_on(header, "Marks" if b"marks" in header else "QuestionMarks"),
        player.strip(),
        mode,
        one_click_chord=_is_on(header, "SuperClick"),
        played_at=dates.from_text(header.get(b"timestamp", b"")),
    )


def _plain_lines(data: bytes) -> bytes:
    """As UTF-8, and without what an editor may have done to it."""
    data = decode(data).replace("\N{NO-BREAK SPACE}", " ").encode()
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _read_mode(header: dict[bytes, bytes]) -> Mode:
    for key, value in (("Level", "Marathon"), ("Mode", "Cheat")):
        if header.get(key.lower().encode(), b"").lower() == value.lower().encode():
            raise BadFileError(_OTHER_RULES_CAUSE.fill(key=key, value=value))
    for key in _OTHER_RULES:
        if _is_on(header, key):
            raise BadFileError(_OTHER_RULES_CAUSE.fill(key=key, value="On"))
    name = header.get(b"mode", b"").lower().translate(None, b" -_")
    return Mode.STANDARD if name in _FAIR_MODES else Mode.NO_GUESS if name in _NO_GUESS_MODES else Mode.AIDED


def _is_on(header: dict[bytes, bytes], key: str) -> bool:
    value = header.get(key.lower().encode(), b"")
    if value.lower() not in _SWITCHES:
        # Translators: On and Off are words of the file, and stay in English.
        cause = tr("its {key} is {value}, not On or Off", key=key, value=repr(value.decode()[:20]))
        raise BadFileError(cause)
    return _SWITCHES[value.lower()]


def _number(header: dict[bytes, bytes], key: str) -> int:
    value = header.get(key.lower().encode())
    if value is None:
        raise BadFileError(tr("its header has no line '{key}:'", key=key))
    if not value.isdigit() or len(value) > 9:
        cause = tr("its {key} is {value}, not a whole number of up to 9 digits")
        raise BadFileError(cause.fill(key=key, value=repr(value.decode()[:20])))
    return int(value)


def _read_layout(data: bytes, start: int, rules: Rules) -> tuple[Mask, int]:
    """The layout, and where its last line ends."""
    lines = list(islice(_LINE.finditer(data, start), rules.rows))
    rows = [line[0].strip().decode() for line in lines]  # in which a safe square may be any character
    for line, row in zip(lines, rows, strict=True):
        if len(row) != rules.columns:
            cause = tr_n(
                "the width is {columns}, but this row of the board has {n} square",
                "the width is {columns}, but this row of the board has {n} squares",
                len(row),
                columns=rules.columns,
            )
            raise fault_in_line(_line_number(data, line.end()), cause)
    if len(rows) < rules.rows:
        raise BadFileError(
            tr_n(
                "it is cut off: the height is {rows}, but it ends after {n} row",
                "it is cut off: the height is {rows}, but it ends after {n} rows",
                len(rows),
                rows=rules.rows,
            )
        )
    layout = np.frombuffer("".join(rows).encode("ascii", "replace"), np.uint8) == ord("*")
    check_mine_count(layout, rules.mines)
    after = _LINE.search(data, lines[-1].end())
    if after and len(extra := after[0].strip()) == rules.columns and not extra.strip(b"0*"):
        cause = tr("the height is {rows}, but the board has more rows", rows=rules.rows)
        raise fault_in_line(_line_number(data, after.end()), cause)
    return layout.reshape(rules.shape), lines[-1].end()


def _read_events(data: bytes, start: int) -> Numbers:
    last = _MOUSE_LINE.match(data, max(data.rfind(b"\n"), start))
    if last and last[1] and not last[3] and b")" not in data[last.end() :]:
        data = data[: last.start()]  # the file was cut off within its last line
    check_presses(_count_presses(data, start))
    if second := _NEXT_BOARD.search(data, start):
        cause = tr("a second game's board begins here, and only one is wanted")
        raise fault_in_line(_line_number(data, second.start()), cause)
    return np.concatenate([_read_piece(data, *piece) for piece in _pieces(data, start)])


def _count_presses(data: bytes, start: int) -> int:
    """The words for buttons, counted in a tenth of the time that reading their lines takes."""
    text = np.frombuffer(data + b"\n", np.uint8)[start:]
    ends = np.flatnonzero((text[2:-1] == ord("c")) | (text[2:-1] == ord("r")) | (text[2:-1] == ord("t")))
    before, first, second, after = (text[offset:][ends] for offset in range(4))
    words = [int.from_bytes(word) for word in _KINDS]
    known = np.isin(first.astype(np.uint16) << 8 | second, words, kind="table")
    apart = ((before == ord(" ")) | (before == ord("\t"))) & ((after <= ord(" ")) | (after == ord("(")))
    return int(np.count_nonzero(known & apart))


def _pieces(data: bytes, start: int) -> Iterator[tuple[int, int]]:
    """Runs of whole lines. The parts of every line at once would take twenty times the file's memory."""
    while (end := data.find(b"\n", start + _PIECE)) > 0:
        yield start, end
        start = end
    yield start, len(data)


def _read_piece(data: bytes, start: int, end: int) -> Numbers:
    # Splitting gives one flat list, which is quicker than the tuple for each line that `findall` makes.
    parts = _MOUSE_LINE.split(data[start:end])
    seconds, words, positions = parts[1::4], parts[2::4], parts[3::4]
    if not (all(seconds) and all(positions)):
        bad = next(line for line in _MOUSE_LINE.finditer(data, start) if not (line[1] and line[3]))
        cause = tr("the event has no readable time, such as 1.250")
        if bad[1]:
            cause = tr("the event has no readable position, such as (40 24)")
        raise fault_in_line(_line_number(data, bad.end()), cause)
    # A float is far finer than a millisecond at these sizes, so rounding it gives the exact time.
    times = np.rint(np.fromstring(b" ".join(seconds).replace(b",", b"."), sep=" ") * 1000).astype(np.int64)
    x, y = np.fromstring(b" ".join(positions), np.int64, sep=" ").reshape(-1, 2).T
    return event_table(times, np.fromiter(map(_KINDS.__getitem__, words), np.int64, len(words)), x, y)


def _line_number(data: bytes, place: int) -> int:
    return data.count(b"\n", 0, place) + 1


def write(record: Record, report: Report = unreported) -> bytes:
    game, rules = to_events(record, _DIALECT, part_of(report, 0, _EVENTS_FOUND)), record.rules
    header = {
        "RawVF_Version": "Rev6",
        "Program": PROGRAM,
        "Version": VERSION,
        "Player": game.player,
        **({"Timestamp": record.played_at.isoformat()} if record.played_at else {}),
        "Level": _LEVELS.get(rules.size, "Custom"),
        "Width": rules.columns,
        "Height": rules.rows,
        "Mines": rules.mines,
        "Marks": "On" if game.marks else "Off",
        "Time": _seconds(game.time_ms),
        "BBBV": Terrain(game.layout).bbbv,
        "Mode": _MODE_NAMES.get(game.mode, "Classic"),
    }
    size = USUAL_RESOLUTION  # the only size that other readers support
    text = io.StringIO()
    text.writelines(f"{key}: {value}\n" for key, value in header.items())
    text.write(f"Board:\n{grid_lines(np.where(game.layout, ord('*'), ord('0')).astype(np.uint8))}Events:\n")
    events = game.events_at(size)
    for time_ms, kind, x, y in reporting(rows_of(events), len(events), part_of(report, _EVENTS_FOUND, 1)):
        text.write(f"{_seconds(time_ms)} {_WORD_OF_KIND[kind]} {x // size + 1} {y // size + 1} ({x} {y})\n")
    return text.getvalue().encode()


def _seconds(time_ms: int) -> str:
    return f"{time_ms // 1000}.{time_ms % 1000:03}"
