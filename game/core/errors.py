"""The one kind of error that is the input's fault and not the program's."""


class GameError(Exception):
    """A file or request that cannot be served. Its text is one line for the player, naming the cause."""
