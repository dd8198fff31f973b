"""A cut or altered file gives its result or one line, and never another error.

For a long run: `python -m tests.formats.test_fuzz ROUNDS`.
"""

import random
import sys

import pytest

from game.cli.analyze import measure
from game.core.errors import GameError
from game.formats.boards.text import read_draft
from game.formats.registry import BOARD_EXTENSIONS, REPLAY_EXTENSIONS, dump, load

from ..needs import need_replays
from .builders import REPLAYS, mbf

SEEDS = {name: build() for name, build in REPLAYS.items()} | {
    "a.mbf": mbf(),
    "a.txt": b"Title\n```\n5 x 3 x 2\n*....\n...S.\n.*...\n```\n",
    "a.mine": "3 3 2\r\nH 1 0\r\nH 2 1\r\n? F 1".encode("utf-16"),
}


def try_file(name, data):
    try:
        if name.endswith(".mine"):
            read_draft(data)
            return
        record = load(name, data)
        figures = measure(record)
        exports = {
            kind: dump(kind, record)
            for kind in (".txt", ".rawvf", ".evf")[: 1 + 2 * name.endswith(REPLAY_EXTENSIONS)]
        }
    except GameError as error:
        assert str(error).isprintable()
        return
    for kind, export in exports.items():
        again = measure(load(kind, export))
        kept = ["bbbv", "outcome", "solved_bbbv", "left"][: 4 if kind in REPLAY_EXTENSIONS else 1]
        assert [again[key] for key in kept] == [figures[key] for key in kept]


def altered(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice((1, 1, 2, 8))):
        # Headers hold the lengths and counts, so they get more than their share.
        place = chance.randrange(min(len(data), chance.choice((40, 300, len(data)))) + 1)
        new = chance.choice(
            (chance.randbytes(1), chance.randbytes(4), b"\0", b"\xff", b"\xff" * 4, b"9", b"\n", b"")
        )
        data[place : place + chance.choice((len(new), len(new), len(new), 0, 9))] = new
    return bytes(data[: chance.randrange(len(data) + 1)] if chance.random() < 0.1 else data)


def fuzz(name, data, rounds):
    chance = random.Random(name)
    for _ in range(rounds):
        try_file(name, altered(data, chance))


def small_samples(limit):
    files = sorted(need_replays().glob("*-*"))
    return {path.name: path.read_bytes() for path in files if path.stat().st_size < limit}


@pytest.mark.parametrize("name", SEEDS)
def test_a_file_cut_anywhere(name):
    for length in range(len(SEEDS[name])):
        try_file(name, SEEDS[name][:length])


@pytest.mark.parametrize("name", SEEDS)
def test_an_altered_file(name):
    fuzz(name, SEEDS[name], 100)


@pytest.mark.parametrize("name", SEEDS)
def test_a_wrongly_named_file(name):
    for extension in (*BOARD_EXTENSIONS, *REPLAY_EXTENSIONS, ".mine"):
        try_file(extension, SEEDS[name])


def test_altered_samples():
    for name, data in small_samples(10_000).items():
        fuzz(name, data, 10)


if __name__ == "__main__":
    for name, data in (SEEDS | small_samples(30_000)).items():
        fuzz(name, data, int(sys.argv[1]))
        print(name, flush=True)
