"""Text as people type, paste and save it, reduced to a header and rows of symbols.

A *header* gives columns, rows and mines. A *row* is a line with its separators taken out. *Prose* is a
title or a remark, above or below the grid.
"""

import codecs
import re
from itertools import islice
from typing import NamedTuple

from ...core.rules import MAX_SIDE, Rules
from ..errors import BadFileError

_BYTE_ORDER_MARKS = {  # the longer ones first, since UTF-32's begins with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# What word processors and chats put in. (NFKC would do, but takes hours on a long run of accents.)
_PLAIN = str.maketrans(
    dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\u2066\u2069\ufeff", "")
    | dict.fromkeys([*map(chr, range(0x2000, 0x200B)), *"\u00a0\u202f\u205f\u3000"], " ")
    | dict.fromkeys("\r\x85\u2028\u2029", "\n")
    | {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}  # full-width forms
    | {"…": "..."}
)
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_SEPARATORS = ' \t\f\v\x1a,;"`|>'
_WITHOUT_SEPARATORS = str.maketrans("", "", _SEPARATORS)
_LINE = re.compile(f"[^\n{_SEPARATORS}][^\n]*")
_FENCE = re.compile(r"^[ \t>]*+(?:```|~~~)[`~]*+ *+(?:[a-z]++[ \t]*+$)?", re.MULTILINE)
_HEADER = re.compile(r"([0-9]{1,9})[ \t,;\"xX×✕]++([0-9]{1,9})[ \t,;\"xX×✕]++([0-9]{1,9})")
_WORD = re.compile(r"[^\W\d_SsHhFf]{2}")
_MOST_LINES = MAX_SIDE + 100  # room for prose; no more are needed to tell that there are too many


class Line(NamedTuple):
    text: str
    offset: int  # in the whole text
    whole: str

    @property
    def row(self) -> str:
        return self.text.translate(_WITHOUT_SEPARATORS)

    def fault(self, cause: str) -> BadFileError:
        number = self.whole.count("\n", 0, self.offset) + 1
        return BadFileError(f"line {number}: {cause}")


def wide_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark declares, or that the zero bytes of UTF-16 give away."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) / 3 and min(even, odd) < max(even, odd) / 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def split_grid(data: bytes | str, symbols: str) -> tuple[Rules | None, list[Line]]:
    """The header, if there is one, and the lines below it that are meant as rows of `symbols`."""
    text = _plain_text(data)
    found = islice(_LINE.finditer(text), _MOST_LINES)
    lines = [Line(match[0].rstrip(_SEPARATORS), match.start(), text) for match in found]
    if not lines:
        raise BadFileError("it is empty")
    headers = [place for place in range(len(lines)) if _is_header(lines, place)]
    above = lines[: headers[0]] if headers else []
    if len(headers) > 1 or sum(not line.row.strip(symbols) for line in above) > 1:
        second = lines[headers[1] if len(headers) > 1 else headers[0]]
        raise second.fault("a second board begins here, and only one is wanted")
    if not headers:
        if len(lines) > 1 and _is_prose(lines[0], len(lines[1].row)):
            del lines[0]
        return None, lines
    header, rows = _read_header(lines[headers[0]]), lines[headers[0] + 1 :]
    while len(rows) > header.rows and _is_prose(rows[-1], header.columns):
        rows.pop()
    return header, rows


def _plain_text(data: bytes | str) -> str:
    text = data if isinstance(data, str) else _decode(data)
    if _BINARY.search(text):
        raise BadFileError("it is not text")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").translate(_PLAIN)
    return _FENCE.sub("", text) if "```" in text or "~~~" in text else text


def _decode(data: bytes) -> str:
    if encoding := wide_encoding(data):
        return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _is_header(lines: list[Line], place: int) -> bool:
    """`1 2 1` could be a header or a row of three squares; the lines around it tell which."""
    line = lines[place]
    if not _HEADER.fullmatch(line.text):
        return False
    if len(line.row) > 3:
        return True
    if place and (_HEADER.fullmatch(lines[place - 1].text) or not _is_prose(lines[place - 1], 0)):
        return False
    # A top left corner with a safe square beside it touches two mines at most.
    return line.row[0] > "2" or any(len(below.row) != 3 for below in lines[place + 1 : place + 2])


def _is_prose(line: Line, columns: int) -> bool:
    """A line as long as a row is taken for a mistyped row, unless it is spaced as no row is."""
    return bool(_WORD.search(line.text)) and (len(line.row) != columns or " " in line.text)


def _read_header(line: Line) -> Rules:
    columns, rows, mines = map(int, re.findall("[0-9]+", line.text))
    return Rules(rows, columns, mines)
