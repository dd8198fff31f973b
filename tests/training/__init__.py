"""Invented Minesweeper programs, from which the screenshot reader's networks learn."""
