"""Pixels are `(x, y)`."""

Point = tuple[int, int]
Size = tuple[int, int]
