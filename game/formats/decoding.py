"""A player's name, from a file that does not declare its encoding."""

import contextlib


def decode_name(data: bytes) -> str:
    """Text of no declared encoding. Latin-1 comes last because it accepts anything."""
    for encoding in ("utf-8", "gb18030"):
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode(encoding)
    return data.decode("latin-1")
