"""The rules of the game, on numpy alone: no pygame, files, clock or global random state."""
