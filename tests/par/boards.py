"""Layouts for the tests and the benchmark of par."""

import json
import random

import numpy as np

from game.formats.registry import load


def scattered(seed, rows, columns, mines):
    """Of Python's random numbers, only those of `random()` are the same in every version."""
    source = random.Random(seed)
    draws = [source.random() for _ in range(rows * columns)]
    return (np.argsort(draws) < mines).reshape(rows, columns)


def samples(folder):
    """Each sample board, with the clicks that LlamaSweeper's DeepChain takes for it."""
    counts = json.loads((folder / "deep_chain.json").read_text(encoding="utf-8"))
    return [(load(name, (folder / name).read_bytes()).layout, clicks) for name, clicks in counts.items()]
