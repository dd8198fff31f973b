"""Folders of distinct replays, for tests and the benchmark."""

from ...formats.builders import GAME, avf


def later(by_ms):
    """The usual game, with its last click made later."""
    return [*GAME[:-2], *((time + by_ms, *rest) for time, *rest in GAME[-2:])]


def archive(folder, count):
    for number in range(count):
        (sub := folder / str(number % 3)).mkdir(parents=True, exist_ok=True)
        (sub / f"{number}.avf").write_bytes(avf(later(20 * number)))
    return folder


def evfs(*games):
    return b"\0\0\2" + b"".join(b"name\0" + len(game).to_bytes(4) + game + b"cs" for game in games)
