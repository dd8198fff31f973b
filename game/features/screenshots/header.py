"""What the first bytes of a PNG, JPEG or BMP file tell, before any memory is spent on its pixels."""

import struct

from ...core.errors import GameError

MAX_PIXELS = 50_000_000
DAMAGED = "the picture is damaged or incomplete"

_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
_BMP_HEADER_SIZES = (12, 40, 52, 56, 64, 108, 124)
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MOST_JPEG_SEGMENTS = 10_000


def is_picture(data: bytes) -> bool:
    # A text may start with BM too, but cannot hold the zeros of a header's size.
    is_bmp = (
        data[:2] == b"BM" and len(data) > 18 and int.from_bytes(data[14:18], "little") in _BMP_HEADER_SIZES
    )
    return is_bmp or data.startswith((_PNG, _JPEG))


def check_header(data: bytes) -> None:
    if not is_picture(data):
        raise GameError("it is not a PNG, JPEG or BMP picture")
    try:
        width, height = _size(data)
    except struct.error as error:
        raise GameError(DAMAGED) from error
    if width * height > MAX_PIXELS:
        raise GameError(f"the picture has more than 50 megapixels: it is {width} by {height}")


def _size(data: bytes) -> tuple[int, ...]:
    if data.startswith(_PNG):
        if data[12:16] != b"IHDR":
            raise GameError(DAMAGED)
        return struct.unpack_from(">II", data, 16)
    if data.startswith(_JPEG):
        return _jpeg_size(data)
    return tuple(map(abs, struct.unpack_from("<HH" if data[14] == 12 else "<ii", data, 18)))


def _jpeg_size(data: bytes) -> tuple[int, ...]:
    at = 2
    for _ in range(_MOST_JPEG_SEGMENTS):
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF:
            break
        if marker in _JPEG_FRAMES:
            # The decoder fills the rest of a cut file with gray, which would leave a smaller board.
            if data.find(b"\xff\xd9", at + length) < 0:
                break
            return struct.unpack_from(">HH", data, at + 5)[::-1]
        at += 1 if marker == 0xFF else 2 + length
    raise GameError(DAMAGED)
