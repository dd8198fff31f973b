"""The picture on the Windows clipboard, as a file's bytes."""

import ctypes
import struct
import sys
import time

from ...core.errors import GameError
from ...core.text import tr
from ...formats.files import MAX_BMP_BYTES

_BITMAP = 8  # CF_DIB, which Windows makes from any other kind of bitmap
_PLAIN_HEADER, _FILE_HEADER = 40, 14  # bytes
_WITH_MASKS = 3  # BI_BITFIELDS
_PATIENCE_S = 2  # a program that watches the clipboard opens it after every copy


def windows_picture() -> bytes:
    """Empty if there is none."""
    if sys.platform != "win32":
        return b""
    user = ctypes.WinDLL("user32")
    deadline = time.monotonic() + _PATIENCE_S
    while not user.OpenClipboard(None):
        if time.monotonic() > deadline:
            raise GameError(tr("another program is using the clipboard"))
        time.sleep(0.02)
    try:
        files = (_content(user.RegisterClipboardFormatW(kind)) for kind in ("PNG", "image/webp", "GIF"))
        return next(files) or bmp_file(_content(_BITMAP)) or next(filter(None, files), b"")
    finally:
        user.CloseClipboard()


def bmp_file(bitmap: bytes) -> bytes:
    """The clipboard's bitmap is a BMP file without its first header, which says where the pixels begin."""
    if len(bitmap) < _PLAIN_HEADER:
        return b""
    header, depth, compression, colors = struct.unpack_from("<I10xHI12xI", bitmap)
    masks = 12 if (header, compression) == (_PLAIN_HEADER, _WITH_MASKS) else 0
    palette = 4 * (colors or (2**depth if 0 < depth <= 8 else 0))
    start = _FILE_HEADER + min(header + masks + palette, len(bitmap))
    return struct.pack("<2sI4xI", b"BM", _FILE_HEADER + len(bitmap), start) + bitmap


def _content(kind: int) -> bytes:
    if sys.platform != "win32":
        return b""
    user, kernel = ctypes.WinDLL("user32"), ctypes.WinDLL("kernel32")
    user.GetClipboardData.restype = kernel.GlobalLock.restype = ctypes.c_void_p
    kernel.GlobalSize.restype = ctypes.c_size_t
    memory = ctypes.c_void_p(user.GetClipboardData(kind))
    if not memory or not (address := kernel.GlobalLock(memory)):
        return b""
    try:
        if (size := kernel.GlobalSize(memory)) > MAX_BMP_BYTES:
            raise GameError(tr("the picture is larger than 64 MB; save it as a PNG, and open or drop that"))
        return ctypes.string_at(address, size)
    finally:
        kernel.GlobalUnlock(memory)
