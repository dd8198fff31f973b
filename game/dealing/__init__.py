"""Boards that need no guess. This is the only reasoning that sees the mines, since it places them."""
