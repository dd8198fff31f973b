"""Bytes of no declared encoding, as text."""

from functools import lru_cache

import chardet

# With more code pages, Chinese names are misread, and they are most of those in real files.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "gb18030")


def decode(data: bytes) -> str:
    """Binary data has no encoding, and keeps its control characters for the caller to refuse."""
    return data.decode(chardet.detect(data, include_encodings=_ENCODINGS)["encoding"] or "utf-8", "replace")


@lru_cache(maxsize=16)  # a folder of replays repeats a few names thousands of times
def decode_name(data: bytes) -> str:
    return decode(data.strip(b" \0"))
