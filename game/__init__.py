"""Minesweeper. What is public is listed in docs/command-line.md; all else here is internal."""

VERSION = "1.0.0"
