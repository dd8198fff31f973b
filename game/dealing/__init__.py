"""Boards that need no guess. Unlike the solver, this sees the mines, since it places them."""
