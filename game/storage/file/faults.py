"""Telling SQLite's errors apart."""

import sqlite3

SPARE_NAME = "minesweeper-spare.db"  # whoever meets damage makes this file, and the next start repairs
READ_ERRORS = (sqlite3.Error, OSError, UnicodeDecodeError)  # the last from a message that quotes damaged text
_OF_A_GARBLED_SCHEMA = ("no such table", "no such column", "no such index", "no column named", "file format")


def result_code(error: Exception) -> int:
    """SQLite's primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: Exception) -> bool:
    if isinstance(error, UnicodeDecodeError):
        return b"malformed" in error.object
    if result_code(error) == sqlite3.SQLITE_ERROR:
        return any(words in str(error) for words in _OF_A_GARBLED_SCHEMA)
    return result_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
