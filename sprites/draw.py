"""Writes a sheet for every look and square size, and the icon.

A sheet has four rows, each starting at the left edge:

1. squares: open 0 to 8, covered, flag, question mark, mine, exploded mine, wrong flag and
   pressed question mark;
2. open 0 to 8 in colors for color-blind players;
3. seven-segment digits 0 to 9 and minus, 13 x 23 units;
4. faces, 24 x 24 units: smiling, anxious, dead, in sunglasses and pressed.

In a Modern sheet the digits are 9 x 16 units, and a flag and a clock follow them.

A unit is a sixteenth of a square, and lengths are rounded down to whole pixels. The game shrinks the
sheets for 64 and 160 pixels to the sizes between, by the edges listed in game/ui/sprites.py.
"""

import io
import struct
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from . import line_art, modern, pixel_art
from .looks import BLACK, CLASSIC, LOOKS, ButtonColors, Ink, Inks, Look
from .shapes import SAMPLES, Drawing, Mask, coverage

SIZES = (16, 24, 32, 48, 64)
MASTER_SIZE = 160
ICON_SIZE = 64
WINDOWS_ICON_SIZES = (16, 24, 32, 48, 64, 256)
FLAT_AREA = 300  # pixels of one color in a master
# Segments a to f run clockwise from the top, and g is the middle one.
LIT_SEGMENTS = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg g"

Image = NDArray[np.uint8]  # rows of pixels, each a list of channels


def draw_sheet(look: Look, size: int) -> Image:
    rows = [
        np.hstack(_numbers(look, size, look.numbers) + _other_squares(look, size)),
        np.hstack(_numbers(look, size, look.color_blind)),
        np.hstack([_digit(look, size, lit) for lit in LIT_SEGMENTS.split()]),
        np.hstack(_faces(look, size)),
    ]
    return _stacked(rows, look.frame.face)


def draw_modern_sheet(look: modern.ModernLook, size: int) -> Image:
    return _stacked([np.hstack(row) for row in modern.draw_rows(look, size)], look.ground)


def draw_icon(size: int = ICON_SIZE) -> Image:
    """A mine with an alpha channel, and a pale rim that shows it on a dark task bar."""
    drawing = line_art.icon(size)
    _, silhouette = drawing[0]
    colors = _painted(_filled(size, size, CLASSIC.frame.highlight), drawing, CLASSIC.inks)
    alpha = coverage(silhouette) * 255 // SAMPLES**2
    return np.dstack([colors, alpha]).astype(np.uint8)


def windows_icon() -> bytes:
    """An .ico file for the standalone program: a list of sizes, and then a PNG picture for each."""
    listing, pictures = struct.pack("<3H", 0, 1, len(WINDOWS_ICON_SIZES)), b""
    for size in WINDOWS_ICON_SIZES:
        _save(draw_icon(size), picture := io.BytesIO())
        start = 6 + 16 * len(WINDOWS_ICON_SIZES) + len(pictures)
        listing += struct.pack("<2B2x2H2I", size % 256, size % 256, 1, 32, picture.tell(), start)
        pictures += picture.getvalue()
    return listing + pictures


def _stacked(rows: list[Image], ground: int) -> Image:
    sheet = _filled(rows[0].shape[1], sum(len(row) for row in rows), ground)
    top = 0
    for row in rows:
        sheet[top : top + len(row), : row.shape[1]] = row
        top += len(row)
    return sheet


def _numbers(look: Look, size: int, colors: tuple[int, ...]) -> list[Image]:
    numerals = pixel_art.numerals() if size == 16 else line_art.numerals(size)
    blank = _flat(look.grid_line, size, size // 16, look.open_square)
    return [blank] + [
        _painted(blank, numeral, {Ink.SOLID: color}) for numeral, color in zip(numerals, colors, strict=True)
    ]


def _other_squares(look: Look, size: int) -> list[Image]:
    symbols = pixel_art.symbols() if size == 16 else line_art.symbols(size)
    mine, flag, broad_flag, question, cross = symbols
    line = size // 16
    covered = _raised(look.covered, size, size // 8)
    blank = _flat(look.grid_line, size, line, look.open_square)
    return [
        covered,
        _painted(covered, broad_flag if look.broad_flag else flag, look.inks),
        _painted(covered, question, look.inks),
        _painted(blank, mine, look.inks),
        _painted(_flat(look.grid_line, size, line, look.blast), mine, look.exploded_inks),
        _painted(blank, mine + cross, look.inks | {Ink.SOLID: look.crossed_out_mine}),
        _painted(blank, _nudged(question, line), look.inks),
    ]


def _faces(look: Look, size: int) -> list[Image]:
    faces = pixel_art.faces() if size == 16 else line_art.faces(size)
    side, line = size * 24 // 16, size // 16
    button = _raised(look.frame, side, size // 8)
    pressed = _painted(
        _flat(look.frame.shadow, side, line, look.frame.face), _nudged(faces[0], line), look.inks
    )
    return [_painted(button, face, look.inks) for face in faces] + [pressed]


def _digit(look: Look, size: int, lit: str) -> Image:
    image = _filled(size * 13 // 16, size * 23 // 16, BLACK)
    for name, segment in _segments(size).items():
        image[segment] = _rgb(look.lit_segment if name in lit else look.unlit_segment)
    return image


def _segments(size: int) -> dict[str, Mask]:
    """The pixels of each segment: slim bands, mitered at the four corners.

    The uprights keep their width almost to the middle line and the middle segment fits between
    them, so that 0 and 1 have no waist.
    """
    width, height = size * 13 // 16, size * 23 // 16
    margin = thickness = size // 8
    gap = -(-size // 48)
    y, x = np.indices((height, width))
    from_side = np.minimum(x, width - 1 - x) - margin
    from_end = np.minimum(y, height - 1 - y) - margin
    middle_top = (height - thickness) // 2
    into_middle = np.minimum(y - middle_top, middle_top + thickness - 1 - y)
    seam = middle_top + (thickness - 1) // 2
    # How near to the side the middle segment's pointed end comes.
    point = thickness - np.minimum(into_middle, thickness // 2)
    upright = (from_side >= 0) & (from_side < thickness) & (from_side + gap <= from_end)
    upright &= (y != seam) & (from_side < point)
    level = (from_end >= 0) & (from_end < thickness) & (from_end + gap <= from_side)
    upper, left = y < seam, x < width // 2
    return {
        "a": level & upper,
        "b": upright & upper & ~left,
        "c": upright & ~upper & ~left,
        "d": level & ~upper,
        "e": upright & ~upper & left,
        "f": upright & upper & left,
        "g": (into_middle >= 0) & (from_side >= point + gap - 1),
    }


def _raised(colors: ButtonColors, side: int, bevel: int) -> Image:
    """A button whose highlight and shadow meet on the diagonal."""
    image = _filled(side, side, colors.face)
    y, x = np.indices((side, side))
    rim = (np.minimum(x, y) < bevel) | (np.maximum(x, y) >= side - bevel)
    image[rim & (x + y < side - 1)] = _rgb(colors.highlight)
    image[rim & (x + y > side - 1)] = _rgb(colors.shadow)
    return image


def _flat(shadow: int, side: int, line: int, color: int) -> Image:
    """A square with a shadow line along its top and left."""
    image = _filled(side, side, shadow)
    image[line:, line:] = _rgb(color)
    return image


def _nudged(drawing: Drawing, pixels: int) -> Drawing:
    """Moved down and right, as on a pressed button."""
    return [(ink, np.roll(mask, pixels * SAMPLES, axis=(0, 1))) for ink, mask in drawing]


def _painted(background: Image, drawing: Drawing, inks: Inks) -> Image:
    """Gives each sample its topmost ink, then averages each pixel's, so that inks meet without a seam."""
    sums = background.astype(np.int64) * SAMPLES**2
    painted = np.zeros_like(drawing[0][1])
    for ink, mask in reversed(drawing):
        sums += coverage(mask & ~painted)[..., None] * (np.array(_rgb(inks[ink])) - background)
        painted |= mask
    return np.asarray(sums // SAMPLES**2, np.uint8)


def _filled(width: int, height: int, color: int) -> Image:
    return np.full((height, width, 3), _rgb(color), np.uint8)


def _rgb(color: int) -> list[int]:
    return list(color.to_bytes(3))


def _save(image: Image, file: Path | io.BytesIO) -> None:
    height, width, channels = image.shape
    pixels = image.tobytes()
    surface = pygame.image.frombytes(pixels, (width, height), "RGBA" if channels == 4 else "RGB")
    pygame.image.save(surface, file, "png")


def _save_with_palette(image: Image, path: Path) -> None:
    """In 256 colors, which load in a fraction of the time and memory. Only smoothed edges change."""
    codes, places, counts = np.unique(image @ [1 << 16, 1 << 8, 1], return_inverse=True, return_counts=True)
    colors = codes[:, None] >> [16, 8, 0] & 255
    palette: list[list[int]] = []
    nearest, error = np.zeros(len(codes), np.uint8), np.full(len(codes), 1 << 20)
    for index in range(256):
        # Flat areas come first, and then whichever color is worst served.
        worst = np.argmax(error * np.where(counts > FLAT_AREA, 1 << 20, 1))
        palette.append(colors[worst].tolist())
        distance = np.square(colors - colors[worst]).sum(axis=1)
        nearest[distance < error] = index
        error = np.minimum(error, distance)
    surface = pygame.image.frombytes(nearest[places].tobytes(), (image.shape[1], image.shape[0]), "P")
    surface.set_palette(palette)
    pygame.image.save(surface, path)


def write_all(folder: Path) -> None:
    for size in (*SIZES, MASTER_SIZE):
        save = _save_with_palette if size == MASTER_SIZE else _save
        for name, look in LOOKS.items():
            save(draw_sheet(look, size), folder / f"{name}-{size}.png")
        for name, modern_look in modern.LOOKS.items():
            save(draw_modern_sheet(modern_look, size), folder / f"{name}-{size}.png")
    _save(draw_icon(), folder / "icon.png")


if __name__ == "__main__":
    write_all(Path(__file__).parent)
