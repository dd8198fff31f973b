"""Text as people type, paste and save it, reduced to a header and rows of symbols.

A *header* gives columns, rows and mines. A *row* is a line with its separators taken out. *Prose* is a
title or a remark, above or below the grid.
"""

import re
from itertools import islice, takewhile
from typing import NamedTuple

from ...core.rules import MAX_SIDE, Rules
from ...core.text import tr, tr_n
from ..decoding import decode
from ..errors import BadFileError, OverLimitError, fault_in_line

# What word processors and chats put in. (NFKC would do, but takes hours on a long run of accents.)
_PLAIN = (
    dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\u2066\u2069\ufeff", "")
    | dict.fromkeys([*map(chr, range(0x2000, 0x200B)), *"\u00a0\u202f\u205f\u3000"], " ")
    | dict.fromkeys("\x85\u2028\u2029", "\n")
    | {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}  # full-width forms
    | {"…": "..."}
)
_BINARY = [*map(chr, range(0x09)), *map(chr, range(0x0E, 0x1A))]
_SEPARATORS = ' \t\f\v\x1a,;"`|>'
_LINE = re.compile(f"[^\n{_SEPARATORS}][^\n]*")
_FIELD = re.compile(f"[^{_SEPARATORS}]+")
_FENCE = re.compile(r"^[ \t>]*+(?:```|~~~)[`~]*+ *+(?:(?![hfxum]++\b)[a-z]++[ \t]*+$)?", re.MULTILINE)
_HEADER = re.compile(r"([0-9]{1,9})[ \t,;\"xX×✕*]++([0-9]{1,9})[ \t,;\"xX×✕*]++([0-9]{1,9})")
_WORD = re.compile(r"[^\W\d_SsHhFfXxUuMm]{2}")
_FIGURE = re.compile(r"[0-9][0-9.]\"?[,;\t]\"?\w|\w\"?[,;\t]\"?[0-9][0-9.]")
_MINES = r"(?:m(?= ?=)|mine[ns]?|minas?|bombs?|地?雷数?)"
COUNT = re.compile(
    rf"(?<![a-z]){_MINES}(?![a-z])\D{{0,20}}[0-9]|[0-9]\D{{0,20}}(?<![a-z]){_MINES}(?![a-z])", re.IGNORECASE
)
SIZE = re.compile(
    r"(?<![\w.])([1-9][0-9]{0,3}) ?[x×*] ?([1-9][0-9]{0,3})(?: ?[x×*/] ?([0-9]{1,6}))?(?![\w*])",
    re.IGNORECASE,
)
_NO_GRID = tr("it is no board, position or replay")
_LONGEST_LINE = 100 * MAX_SIDE  # far more than any row with its separators
_MOST_LINES = MAX_SIDE + 100  # room for prose; no more are needed to tell that there are too many


class Line(NamedTuple):
    text: str
    row: str
    offset: int  # in the whole text
    whole: str

    @property
    def untrimmed(self) -> str:
        end = self.whole.find("\n", self.offset)
        return self.whole[self.whole.rfind("\n", 0, self.offset) + 1 : None if end < 0 else end]

    @property
    def number(self) -> int:
        return self.whole.count("\n", 0, self.offset) + 1

    def fault(self, cause: str) -> BadFileError:
        return fault_in_line(self.number, cause)


def split_grid(text: str, symbols: str) -> tuple[Rules | None, list[Line], list[Line]]:
    """A plain text's header, if it has one, the lines that are meant as rows of `symbols`, and the prose."""
    lines = _lines(text)
    if not lines:
        raise BadFileError(tr("it is empty"))
    if len(lines) > 1 and not any(_is_like_a_row(line, symbols) for line in lines):
        raise BadFileError(_NO_GRID)
    headers = [place for place in range(len(lines)) if _is_header(lines, place)]
    others = (line.row for line in lines if not _HEADER.fullmatch(line.text))
    if headers and any("x" in row.lower() and not row.strip(symbols) for row in others):
        headers = [place for place in headers if not _is_row_with_x(lines, place)]
    above = lines[: headers[0]] if headers else []
    if len(headers) > 1 or sum(not line.row.strip(symbols) for line in above) > 1:
        second = lines[headers[1] if len(headers) > 1 else headers[0]]
        raise second.fault(tr("a second board begins here, and only one is wanted"))
    header = _read_header(lines[headers[0]]) if headers else None
    if header:
        rows, below = lines[headers[0] + 1 :], []
        while len(rows) > header.rows and _is_prose(rows[-1], header.columns):
            below.append(rows.pop())
        prose = above + below
        suspects = below + [line for line in above if not line.row.strip(symbols)]
    else:
        rows, prose = _split_off_prose(lines, symbols)
        suspects = prose
        # Any letter or table has a line or two that would pass for a row.
        if 2 * sum(_is_like_a_row(line, symbols) for line in rows) < len(rows) or len(prose) > len(rows) == 1:
            raise BadFileError(_NO_GRID)
    if rows:
        _check_no_row_among(suspects, header.columns if header else len(rows[0].row), symbols)
    if len(lines) == _MOST_LINES and len(rows) <= MAX_SIDE:
        raise OverLimitError(tr_n("it has more than {n} line", "it has more than {n} lines", _MOST_LINES - 1))
    return header, rows, prose


def has_grid(text: str, symbols: str) -> bool:
    rows = (match[0] for match in islice(_LINE.finditer(text), _MOST_LINES))
    return sum(not row.strip(symbols + _SEPARATORS) for row in rows) > 1


def plain_text(data: bytes | str) -> str:
    """Searching for one character at a time is many times quicker than `translate` or a pattern."""
    text = data if isinstance(data, str) else decode(data)
    if any(character in text for character in _BINARY):
        raise BadFileError(tr("it is not text"))
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # What is too long to be a board goes before any more work is done on it. Fences are lines too.
    for count, line in enumerate(_LINE.finditer(text)):
        if count > 2 * _MOST_LINES:
            text = text[: line.start()]
            break
    for odd, plain in _PLAIN.items():
        if odd in text:
            text = text.replace(odd, plain)
    return _FENCE.sub("", text) if "```" in text or "~~~" in text else text


def _lines(text: str) -> list[Line]:
    lines = []
    for match in islice(_LINE.finditer(text), _MOST_LINES):
        row = trimmed = match[0].rstrip(_SEPARATORS)
        if len(trimmed) > _LONGEST_LINE:
            raise OverLimitError(
                tr("a line is too long: a grid cannot have more than {most} columns", most=MAX_SIDE)
            )
        for separator in _SEPARATORS:
            row = row.replace(separator, "")
        lines.append(Line(trimmed, row, match.start(), text))
    return lines


def _is_header(lines: list[Line], place: int) -> bool:
    """`1 2 1` could be a header or a row of three squares; the lines around it tell which."""
    line = lines[place]
    if not _HEADER.fullmatch(line.text):
        return False
    starred = "*" in line.text
    if len(line.row) > 3 and not starred:
        return True
    if place and (_HEADER.fullmatch(lines[place - 1].text) or not _is_prose(lines[place - 1], 0)):
        return False
    if starred:  # `1*2*1` is a row if the next is as long, since as a header it would promise 1 column
        columns = int(re.split("[^0-9]", line.text)[0])
        widths = [len(below.row) for below in lines[place + 1 : place + 2]]
        return any(width == columns or width != len(line.row) for width in widths)
    # A top left corner with a safe square beside it touches two mines at most.
    return line.row[0] > "2" or any(len(below.row) != 3 for below in lines[place + 1 : place + 2])


def _is_row_with_x(lines: list[Line], place: int) -> bool:
    """Where `x` is a covered square, `1x2x1` is a row if it stands among rows of its own length."""
    line = lines[place]
    if "x" not in line.row.lower():
        return False
    if place and not _is_prose(above := lines[place - 1], 0):
        return len(above.row) == len(line.row) or bool(_HEADER.fullmatch(above.text))
    columns = int(re.split("[^0-9]", line.text)[0])
    return any(len(below.row) == len(line.row) != columns for below in lines[place + 1 : place + 2])


def _split_off_prose(lines: list[Line], symbols: str) -> tuple[list[Line], list[Line]]:
    """With no header to count the rows, a remark below them must be several words to be told from one."""
    columns = next((len(line.row) for line in lines if not line.row.strip(symbols)), 0)

    def is_remark(line: Line) -> bool:
        """`NaN,1,0,0` is a row with one bad square."""
        squares = sum(len(field) == 1 and field in symbols for field in _FIELD.findall(line.text))
        return bool(columns) and _is_prose(line, columns) and squares < max(columns - 1, 2)

    rows, prose = lines.copy(), []
    while is_remark(rows[0]):
        prose.append(rows.pop(0))
    while is_remark(rows[-1]) and (" " in rows[-1].text or COUNT.search(rows[-1].text)):
        prose.append(rows.pop())
    return rows, prose


def _is_like_a_row(line: Line, symbols: str) -> bool:
    """Mostly squares, and not the figures of a table."""
    start = line.row[:MAX_SIDE]
    return 2 * sum(map(start.count, set(symbols))) >= len(start) and not _FIGURE.search(line.text)


def _check_no_row_among(prose: list[Line], columns: int, symbols: str) -> None:
    """Prose is passed over, so none may hold a row's worth of squares, or all but one of a long row's."""
    square = f"[{re.escape(symbols)}]"
    for line in prose:
        text = SIZE.sub("/", line.text[: 10 * MAX_SIDE])
        packed = map(len, re.findall(f"{square}++", text))
        spaced = (
            len(_FIELD.findall(run)) for run in re.findall(f"{square}(?:[{_SEPARATORS}]++{square})++", text)
        )
        lead = "".join(takewhile(lambda field: not field.strip(symbols), _FIELD.findall(text)))
        begins_as_a_row = len(lead) > 2 and not (lead.isdigit() or lead.isalpha()) and not COUNT.search(text)
        if begins_as_a_row or max((len(lead), *packed, *spaced)) >= columns - (columns > 5):
            raise line.fault(tr("this may be a row; leave only its squares on the line, or delete it"))


def _is_prose(line: Line, columns: int) -> bool:
    """A line as long as a row is taken for a mistyped row, unless it is spaced as no row is."""
    if COUNT.search(line.text, 0, MAX_SIDE) or ("/" in line.text and SIZE.fullmatch(line.text)):
        return True
    return bool(_WORD.search(line.text, 0, MAX_SIDE)) and (len(line.row) != columns or " " in line.text)


def _read_header(line: Line) -> Rules:
    columns, rows, mines = map(int, re.findall("[0-9]+", line.text))
    return Rules(rows, columns, mines)
