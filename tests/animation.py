"""Plays a game through the real app, and writes the README's animation: python -m tests.animation

It is an animated PNG, which needs no library, and each frame holds only the rectangle that has changed.
"""

import os
import struct
import tempfile
import zlib

import numpy as np
import pygame

from game.coach.questions import next_moves
from game.core.moves import Action

from .driver import LEFT, RIGHT, Driver
from .needs import ROOT

FRAME_MS = 48
SEED = 6


class Recorder(Driver):
    def __init__(self, *arguments):
        super().__init__(*arguments, effects=True)
        self.frames = []

    def record(self, ms):
        for _ in range(ms // FRAME_MS):
            self.frames.append(pygame.surfarray.array3d(self.surface).swapaxes(0, 1))
            self.send(after=FRAME_MS)
        return self


def play(folder):
    game = Recorder("--data-dir", folder, "--grade", "standard")
    vars(game.services.settings).update(modern=True, name="Ann", square_size=32)
    game.services.random = np.random.default_rng(SEED)
    game.keys("F5", "Ctrl+0", "F6", "F5").stored()
    game.send().record(1000).click_at(game.at(*(near := (4, 4)))).record(700)
    while not game.play.board.over:
        move = next_moves(game.play.board.position(), near)[0]
        game.click_at(game.at(*(near := move.square)), RIGHT if move.action is Action.FLAG else LEFT).record(
            240
        )
    game.think().record(4000).exit()
    return game.frames


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def changes(frames):
    """Each as its corner, its pixels and how long it stays."""
    found = [[(0, 0), frames[0], FRAME_MS]]
    for before, frame in zip(frames, frames[1:], strict=False):  # noqa: RUF007
        rows, columns = (before != frame).any(axis=2).nonzero()
        if rows.size:
            top, left = rows.min(), columns.min()
            found.append([(left, top), frame[top : rows.max() + 1, left : columns.max() + 1], 0])
        found[-1][2] += FRAME_MS
    return found


def animated_png(frames):
    (height, width, _), parts, numbers = frames[0].shape, changes(frames), iter(range(2 * len(frames)))
    data = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0))
    data += chunk(b"acTL", struct.pack(">2I", len(parts), 0))
    for place, (corner, pixels, ms) in enumerate(parts):
        data += chunk(
            b"fcTL", struct.pack(">5I2H2B", next(numbers), *pixels.shape[1::-1], *corner, ms, 1000, 0, 0)
        )
        packed = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels), 9)
        data += chunk(b"fdAT", struct.pack(">I", next(numbers)) + packed) if place else chunk(b"IDAT", packed)
    return data + chunk(b"IEND", b"")


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with tempfile.TemporaryDirectory() as data_folder:
        (ROOT / "docs/play.png").write_bytes(animated_png(play(data_folder)))
