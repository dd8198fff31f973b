"""Minesweeper. The command line is the public interface; every module here is internal."""

VERSION = "1.0.0"
