"""What a drawing on a square is shaped like.

A drawing is fitted to a box and described by the directions of its outline in each part of the box, which
change little with the font or the weight of its strokes. It is compared with the pen strokes listed here.
"""

from functools import cache

import numpy as np

from .lattice import Floats

FLAG, QUESTION, MINE, CROSSED_MINE, MARK, POINTER = "F?*!mp"

_MINE = "50 59,05 95,22 77,72 27,33 63 66 36 33,42 52 74 75 57 47 25 24 42,44 55,45 54"
# Each stroke joins points whose two digits are x and y. Commas divide strokes, and bars divide variants.
_STROKES = {
    "1": "50 59|22 50 59|22 50 59,19 89|21 50 59,19 89|20 50 59,19 89|23 50 59,23 53,09 99|31 60 69|13 60 69",
    "2": "02 11 30 60 81 93 84 09 99|01 10 80 91 93 84 15 06 09 99|00 90 94 04 09 99"
    "|02 01 20 70 91 93 74 26 07 09 99|11 30 60 81 83 75 09 99 97",
    "3": "01 30 60 81 83 54 34,54 85 97 88 69 39 08|00 80 91 93 74 34,74 95 98 89 09|00 90 99 09,24 94"
    "|00 90 44 74 96 97 69 39 08|02 11 30 60 82 73 44 75 96 97 69 39 18 07"
    "|12 11 30 60 82 73 44 75 96 97 69 39 18 07 17,12 22,34 44",
    "4": "79 70 06 07 97|79 70 60 06 96|20 04 94,70 79|00 05 95,90 99|30 05 06 96,72 79|10 05 95,70 79"
    "|79 70 60 05 95,49 99|69 60 06 96,39 99|69 60 50 06 96,49 89,61 66"
    "|69 60 50 05 06 96,79 70|79 70 60 04 05 95,69 61|69 60 14 05 95|69 60 50 14 05 06 96,64 95",
    "5": "80 10 04 33 63 85 96 88 59 39 08|90 00 04 84 95 98 89 09|90 00 04 94 99 09"
    "|80 20 14 53 84 96 97 69 29 07|90 00 04 74 95 98 79 19 08|90 30 13 43 85 87 59 29 08",
    "6": "81 60 40 12 04 07 29 69 97 96 74 34 05|80 10 01 08 19 89 98 95 84 04|90 00 09 99 94 04"
    "|60 14 06 08 39 69 98 96 74 24|70 30 02 08 19 89 98 95 84 04",
    "7": "00 90 39|00 90 92 46 49|02 00 90 49|00 90 92 39|00 90 54 39",
    "8": "30 60 81 83 64 34 13 11 30,34 06 08 39 69 98 96 64"
    "|10 80 91 93 84 14 03 01 10,14 05 08 19 89 98 95 84"
    "|00 90 99 09 00,04 94",
    QUESTION: "02 11 30 60 81 92 83 45 46,49 49|02 01 20 70 91 93 55 56,59 59"
    "|10 19,10 93 15,21 63 24,76 85 96 87,89 89|00 09,00 83 05,11 53 14,66 75 96 87,89 89",
    FLAG: "60 67,60 12 64,51 32 53,38 78,09 99|50 57,50 02 54,41 22 43,28 78,09 99|10 19,10 83 15,21 53 24"
    "|10 19,10 93 16,21 63 25,23 43,09 39|30 39,30 92 35,41 62 44,09 79|70 79,70 02 75,61 32 64,39 99"
    "|90 99,90 03 96,81 43 85"
    "|00 09,00 50 51 91 96 56 55 05,12 82,13 83,14 84"
    "|10 19,10 90 95 15,22 82,23 83|50 59,50 02 54,41 22 43,19 89|30 38,30 92 34,41 62 43,18 68,09 89",
    MINE: _MINE + "|30 60 93 96 69 39 06 03 30,62 73 76 67 37 26,55 56 65,15 27,51 72"
    "|30 60 93 96 69 39 06 03 30,32 62 73 76 67 37 26 23 32,44 55,45 54"
    "|40 49,50 59,04 94,05 95,11 88,81 18,32 62 73 76 67 37 26 23 32,33 63 66 36 33",
    CROSSED_MINE: _MINE + ",00 99,90 09|00 99,90 09,51 58,15 85,33 63 66 36 33",
    MARK: "00 99,90 09|30 60 93 96 69 39 06 03 30|00 90 99 09 00|05 39 90|05 95|50 59,05 95|09 90|00 99"
    "|00 90 99 09 00,22 72 77 27 22,44 55,45 54",
    POINTER: "00 08 26 49 68 45 85 00",
}
KINDS = "".join(_STROKES)

_BOX = 16
_NARROWEST = 0.6  # a narrower drawing keeps its shape, or a plain 1 would fill the box
_PEN_WIDTHS = (0.11, 0.19, 0.28)  # of the height


def likeness(shapes: Floats) -> Floats:
    """For each described drawing, how like each of `KINDS` it is: up to 1."""
    known, firsts = _known()
    return np.maximum.reduceat(shapes @ known.T, firsts, axis=1)


def describe(ink: Floats) -> Floats:
    """For each drawing, with ink from 0 to 1, a vector of length 1."""
    top, height = _extent(ink.max(2))
    left, width = _extent(ink.max(1))
    wide, tall = np.maximum(width, _NARROWEST * height), np.maximum(height, _NARROWEST * width)
    down = _stretch(top - (tall - height) / 2, tall, ink.shape[1])
    across = _stretch(left - (wide - width) / 2, wide, ink.shape[2])
    boxed = np.pad(down @ ink @ across.swapaxes(1, 2), ((0, 0), (2, 2), (2, 2)))
    dy, dx = boxed[:, 2:, 1:-1] - boxed[:, :-2, 1:-1], boxed[:, 1:-1, 2:] - boxed[:, 1:-1, :-2]
    # Each slope is split between the nearest upright and the nearest diagonal direction.
    ax, ay = np.abs(dx), np.abs(dy)
    straight, slanted = np.abs(ax - ay), np.minimum(ax, ay) * np.float32(2**0.5)
    parts = [straight * side for side in (dx > ay, -dx > ay, dy > ax, -dy > ax)]
    parts += [slanted * (x & y) for x in (dx > 0, dx < 0) for y in (dy > 0, dy < 0)]
    pool = np.exp(-(((np.arange(_BOX + 2) - np.linspace(1.5, _BOX - 0.5, 5)[:, None]) / 2.4) ** 2), dtype="f")
    described = np.sqrt(pool @ np.stack(parts, 1) @ pool.T).reshape(len(ink), 8 * 5 * 5)
    described -= described.mean(1, keepdims=True)
    unit: Floats = described / (np.linalg.norm(described, axis=1, keepdims=True) + 1e-6)
    return unit


def _extent(profile: Floats) -> tuple[Floats, Floats]:
    inked = profile > 0.33
    first = inked.argmax(1)
    return first.astype("f"), (profile.shape[1] - inked[:, ::-1].argmax(1) - first).astype("f")


def _stretch(start: Floats, length: Floats, size: int) -> Floats:
    """For each drawing, the matrix that takes that run of its samples to the box."""
    places = start[:, None] + (np.arange(_BOX, dtype="f") + 0.5) / _BOX * length[:, None] - 0.5
    weights: Floats = np.maximum(0, 1 - np.abs(places[..., None] - np.arange(size, dtype="f")))
    return weights


@cache
def _known() -> tuple[Floats, list[int]]:
    drawings: list[Floats] = []
    firsts = []
    for kind, variants in _STROKES.items():
        firsts.append(len(drawings))
        for variant in variants.split("|"):
            distance = _distances(variant, 1 if kind in (MINE, CROSSED_MINE, MARK) else 0.75)
            drawings += [np.clip(0.5 + (pen / 2 - distance) * 14, 0, 1) for pen in _PEN_WIDTHS]
    return describe(np.array(drawings, "f")), firsts


def _distances(strokes: str, width: float) -> Floats:
    """How far each sample is from the nearest stroke. Points are complex numbers."""
    lines = [
        [complex(int(x) * width, int(y)) / 9 for x, y in map(tuple, s.split())] for s in strokes.split(",")
    ]
    starts = np.array([point for line in lines for point in line[:-1]])
    steps = np.array([point for line in lines for point in line[1:]]) - starts + 1e-9
    axis = np.linspace(-0.2, 1.2, 26)
    offsets = (axis + 1j * axis[:, None])[..., None] - starts
    nearest: Floats = np.abs(offsets - np.clip((offsets / steps).real, 0, 1) * steps).min(2)
    return nearest
