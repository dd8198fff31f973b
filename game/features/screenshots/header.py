"""What a picture's first bytes tell, before any memory is spent on its pixels."""

import re
import struct
from collections.abc import Iterator

from ...core.errors import GameError
from ...core.text import tr

MAX_PIXELS = 22_000_000  # a 6K screen has 21 million
DAMAGED = tr("the picture is damaged or incomplete")

_JPEG = b"\xff\xd8\xff"
# A text may start with BM too, but cannot hold the zeros of a header's size.
_READABLE = re.compile(
    rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{12}[\x0c(48@l|]\0{3}.", re.DOTALL
)
_UNREADABLE = re.compile(rb"II\*\0|MM\0\*|\0{3}.ftyp(hei[cx]|mif1|avif)|\0{3}\x0cJXL ", re.DOTALL)
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_SCAN, _EXIF_ORIENTATION = 0xDA, 0x0112
_MOST_SEGMENTS = 10_000


def is_picture(data: bytes) -> bool:
    return bool(_READABLE.match(data) or _UNREADABLE.match(data))


def check_header(data: bytes) -> None:
    if not _READABLE.match(data):
        raise GameError(tr("it is not a PNG, JPEG, WebP, GIF or BMP picture; save it as one of those"))
    try:
        width, height = _size(data)
    except (struct.error, IndexError) as error:
        raise GameError(DAMAGED) from error
    if width * height > MAX_PIXELS:
        cause = tr(
            "the picture has more than {most} megapixels: it is {width} by {height}; crop it to the board"
        )
        raise GameError(cause.fill(most=MAX_PIXELS // 10**6, width=width, height=height))


def orientation(data: bytes) -> int:
    """How a JPEG asks to be turned, by Exif's numbers, of which 1 is upright."""
    for _, at in _jpeg_segments(data) if data.startswith(_JPEG) else ():
        if data.startswith(b"Exif\0\0", at):
            tiff, order = at + 6, "<" if data.startswith(b"II", at + 6) else ">"
            try:
                tags = tiff + struct.unpack_from(order + "I", data, tiff + 4)[0]
                for index in range(*struct.unpack_from(order + "H", data, tags)):
                    tag, value = struct.unpack_from(order + "H6xH", data, tags + 2 + 12 * index)
                    if tag == _EXIF_ORIENTATION and 1 <= value <= 8:
                        return int(value)
            except struct.error:  # viewers show such a picture as it is stored
                break
    return 1


def _size(data: bytes) -> tuple[int, ...]:
    if data.startswith(_JPEG):
        return _jpeg_size(data)
    if data.startswith(b"GIF"):
        return _gif_size(data)
    if data.startswith(b"RIFF"):
        return _webp_size(data)
    if data.startswith(b"BM"):
        return tuple(map(abs, struct.unpack_from("<HH" if data[14] == 12 else "<ii", data, 18)))
    if data[12:16] != b"IHDR" or data.rfind(b"IEND") < 0:  # the decoder would print a line of its own
        raise GameError(DAMAGED)
    return struct.unpack_from(">II", data, 16)


def _jpeg_segments(data: bytes) -> Iterator[tuple[int, int]]:
    """The marker of each that comes before the pixels, and where its content begins."""
    at = 2
    for _ in range(_MOST_SEGMENTS):
        if at + 4 > len(data) or data[at] != 0xFF or data[at + 1] == _JPEG_SCAN:
            return
        yield data[at + 1], at + 4
        at += 1 if data[at + 1] == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4], "big")


def _jpeg_size(data: bytes) -> tuple[int, ...]:
    for marker, at in _jpeg_segments(data):
        # The decoder fills the rest of a cut file with gray, which would leave a smaller board.
        if marker in _JPEG_FRAMES and data.find(b"\xff\xd9", at) >= 0:
            return struct.unpack_from(">HH", data, at + 1)[::-1]
    raise GameError(DAMAGED)


def _gif_size(data: bytes) -> tuple[int, ...]:
    """That of its first frame, which is what the decoder makes room for."""

    def palette(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    def after_blocks(at: int) -> int:
        while data[at]:  # each begins with its length
            at += data[at] + 1
        return at + 1

    at = 13 + palette(data[10])
    while data[at] == ord("!"):  # an extension
        at = after_blocks(at + 2)
    if data[at] != ord(","):
        raise GameError(DAMAGED)
    after_blocks(at + 11 + palette(data[at + 9]))  # fails for a cut file
    return struct.unpack_from("<HH", data, at + 5)


def _webp_size(data: bytes) -> tuple[int, ...]:
    if data[12:16] == b"VP8X":
        if data[20] & 2:
            raise GameError(tr("it is an animation; take a screenshot of one frame"))
        return tuple(int.from_bytes(data[at : at + 3], "little") + 1 for at in (24, 27))
    if data[12:16] == b"VP8L":
        [bits] = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
