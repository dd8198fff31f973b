"""Files in every format and version, built from the formats' descriptions and not by our writers.

They all hold one game. An event is `(time_ms, word, x, y)`, with RAWVF's words.
"""

import math
import struct

import numpy as np

from ..boards import layout_of

LAYOUT = layout_of("""
    ....*
    .....
    ..*.*
""")
GAME = [
    (0, "lc", 8, 8),
    (0, "lr", 8, 8),
    (100, "mv", 11, 12),
    (110, "mv", 8, 8),
    (500, "mv", 72, 8),
    (600, "rc", 72, 8),
    (650, "rr", 72, 8),
    (900, "mv", 72, 24),
    (1000, "lc", 72, 24),
    (1010, "lr", 72, 24),
    (1200, "mv", 56, 8),
    (1300, "mc", 56, 8),
    (1350, "mr", 56, 8),
    (1400, "mv", 56, 40),
    (2300, "lc", 56, 40),
    (2340, "lr", 56, 40),
]
CODES = {word: code for code, word in enumerate("mv lc lr rc rr mc mr pf cc l r m".split(), 1)}  # noqa: SIM905
AVF_CODES = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}


def mbf(layout=LAYOUT, first=0):
    mines = [side + first for row, column in np.argwhere(layout).tolist() for side in (column, row)]
    return struct.pack(">BBH", layout.shape[1], layout.shape[0], len(mines) // 2) + bytes(mines)


def avf(events=GAME, name=b"Ann", marks=False, layout=LAYOUT, level=6):
    data = bytearray([52, 0, 0, 0, 0, level])
    if level == 6:
        data += struct.pack(">BBH", layout.shape[1] - 1, layout.shape[0] - 1, layout.sum())
    data += bytes((np.argwhere(layout) + 1).ravel().tolist())
    data += b"a[b[7|" + bytes([17 if marks else 127, 9]) + b"[3|W5H3M3|3.9.2025.17:00:08:6660|B3T3,34]\7\7"
    for time, word, x, y in events:
        seconds, code = time // 1000 + 1, AVF_CODES.get(word, word)
        data += bytes(
            [code, x >> 8, seconds & 255, x & 255, time % 1000 // 10, y >> 8, seconds >> 8, y & 255]
        )
    return bytes(data) + bytes(8) + b"cs=\r\x01\rSkin: 3.1\r" + name + b"\rMinesweeper Arbiter"


def rmv(version, events=GAME, name=b"Ann", marks=False, mode=0, flags=(), size=16, utf8=False):
    left, top = (12, 56) if version == 1 else (0, 0)
    body, last = b"\0junk" if version == 1 else b"", None
    for time, word, x, y in events[1:]:  # the first press is never stored
        step = last and (time - last[0], x - last[1], y - last[2])
        if version == 2 and word == "mv" and step[0] < 256 and all(-8 <= d < 8 for d in step[1:]):
            body += bytes([28, step[0], (step[1] & 15) << 4 | step[2] & 15])
        else:
            body += bytes([CODES[word]]) + time.to_bytes(3) + struct.pack(">Bhh", 0, x + left, y + top)
        body += b"\x12\1\1"
        last = (time, x, y)
    early = len(flags).to_bytes(2) + b"".join(bytes(square[::-1]) for square in flags) if flags else b""
    sections = [b"Vienna", b"\0\2" + bytes([len(name)]) + name + b"\4nick", bytes(4) + mbf(), early]
    if version == 1:
        sections = [b"3BV:3#", *sections, bytes([marks, 0, mode, 3]) + b"\1" * utf8]
    else:
        sections += [bytes([marks, 0, mode, 3, 3, 0, size, 99]), b"\0\0"]
    body += b"\x10\0\0\0"
    lengths = struct.pack(">6HIH", *map(len, sections), len(body), 3)
    head = b"*rmv" + version.to_bytes(2) + b"\1\5" * (version == 2) + bytes(4)
    return head + lengths + b"".join(sections) + body + b"sum"


def samples_of(events):
    held = set()
    for time, word, x, y in events:
        if word != "mv":
            held ^= {word[0]}
        yield time, x, y, *(button in held for button in "lmr")


def mvf(version, events=GAME, name=b"Ann", marks=False, mode=1, key=4321):
    old = version == "5"
    a, b = math.sqrt(key), math.sqrt(key + 1000)
    c, d = math.sqrt(a + 1000), math.sqrt(b + 1000)
    values = [math.cos(c + 1000), math.sin(b**0.5), math.cos(c), math.sin(a**0.5 + 1000), math.cos(d)]
    digits = "".join(f"{abs(value):.8f}"[2:] for value in values + [math.sin(d)] * (not old))
    places = [place for digit in "0123456789" for place in range(len(digits)) if digits[place] == digit]
    data = (b"\x11\x4d".ljust(27) + version.encode()).ljust(74 if old else 71)
    data += bytes([1, 0, 7, 215, 1, 1, 1, 4, mode]) + bytes(13 if old else 3) + bytes([marks]) + mbf(first=1)
    data += bytes([len(name)]) + name + key.to_bytes(2) + len(events).to_bytes(3)
    for time, x, y, left, middle, right in samples_of(events):
        plain = right | middle << 1 | left << 2
        if old:
            plain |= y << 3 | x << 12 | time % 1000 // 10 << 21 | time // 1000 << 28
        else:
            plain |= y + 32 << 3 | x + 32 << 14 | time << 25
        stored = sum((plain >> bit & 1) << place for bit, place in enumerate(places))
        data += stored.to_bytes(len(places) // 8, "little")
    return data + b"sum"


def plain_mvf(trailer=125, events=GAME, name=b"Ann", marks=False):
    data = mbf() + bytes([marks, 0])
    for time, x, y, left, middle, right in samples_of(events[:-1]):  # the last release is never stored
        data += struct.pack(">BBBHHx", time // 1000, time % 1000 // 10, left | middle << 1 | right << 2, x, y)
    time = events[-1][0]
    data += struct.pack(">BBBHHx", time // 1000, time % 1000 // 10, 1, *events[-1][2:])
    data += bytes([0, 5, 4, 0, 8, 0, 40, 0, 0]) + struct.pack(">HB", time // 1000, time % 1000 // 10)
    ends = {125: name.ljust(100) + b"\xfe" * 22, 113: name.ljust(100) + b"1" * 10, 13: b"1" * 10}
    return data + ends[trailer]


def evf(version, events=GAME, name=b"Ann", mode=0, size=16, summary=0xA0, extra=b"", layout=LAYOUT):
    data = struct.pack(">BBBBBHBHH", version, summary, 0x80, *layout.shape, layout.sum(), size, mode, 3)
    bitmap = np.packbits(layout).tobytes()
    if version == 3:
        data += bytes(3) + b"Meta\0" + name + b"\0\0\0" + b"0\0" * 2 + b"XX\0id\0" + bitmap
        for time, word, x, y in events:
            data += bytes([CODES.get(word, word)]) + time.to_bytes(3) + struct.pack(">HH", x, y)
        return data + b"\0" + b"s" * 32
    data += bytes(4) + b"XX" + bytes(16) + b"Meta\0" + b"tool\0gbk\0" * bool(summary & 8) + name + b"\0\0\0"
    data += b"\0\2id" + bitmap + b"\0\1luck\0"
    last = (0, 0, 0)
    for time, word, x, y in events:
        wait = time - last[0]
        while wait > 255:
            data += b"\xff" + min(wait, 65535).to_bytes(2)
            wait -= min(wait, 65535)
        data += struct.pack(">BBhh", CODES.get(word, word), wait, x - last[1], y - last[2]) + extra
        last = (time, x, y)
    return data + b"\0\0\3sum"


def rawvf(events=GAME, name=b"Ann", header=b"", layout=LAYOUT):
    rows, columns = layout.shape
    lines = [f"Width: {columns}", f"Height: {rows}", f"Mines: {layout.sum()}", "Board:"]
    lines += ["".join("*" if mine else "0" for mine in row) for row in layout]
    lines += ["Events:", *(f"{time / 1000:.3f} {word} ({x} {y})" for time, word, x, y in events)]
    return b"Player: " + name + b"\n" + header + "\n".join([*lines, ""]).encode()


REPLAYS = {
    "a.avf": avf,
    "1.rmv": lambda **options: rmv(1, **options),
    "2.rmv": lambda **options: rmv(2, **options),
    "0.97.mvf": lambda **options: mvf("5", **options),
    "2006.mvf": lambda **options: mvf("6", **options),
    "2007.mvf": lambda **options: mvf("7", **options),
    "0.96.mvf": plain_mvf,
    "older.mvf": lambda **options: plain_mvf(113, **options),
    "3.evf": lambda **options: evf(3, **options),
    "4.evf": lambda **options: evf(4, **options),
    "a.rawvf": rawvf,
}
