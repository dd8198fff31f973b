"""Saving a game and taking it up again."""
