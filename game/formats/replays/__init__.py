"""The formats that hold a game's pointer events, one to a file."""
