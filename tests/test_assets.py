"""The sprite sheets and sounds are what their scripts make, and what the window expects."""

import wave
from itertools import combinations
from pathlib import Path

import numpy as np
import pygame
import pytest

from sounds import synthesise
from sprites import draw

SPRITES = Path(draw.__file__).parent
SOUNDS = Path(synthesise.__file__).parent
SIZES = (16, 24, 32, 48, 64)
FRAMES = {  # face, shadow, highlight
    "classic": (0xC0C0C0, 0x808080, 0xFFFFFF),
    "mono": (0xC0C0C0, 0x808080, 0xFFFFFF),
    "dark": (0x3C4048, 0x1E2126, 0x666C78),
}
SOUND_NAMES = ("tick", "win", "lose", "reveal", "flag")
COVERED, FLAG, QUESTION, MINE, EXPLODED, WRONG_FLAG, PRESSED_QUESTION = range(9, 16)

# Linear RGB as each eye sees it (Machado, Oliveira and Fernandes 2009, at full severity).
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
RGB_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])

every_look = pytest.mark.parametrize("look", FRAMES)
every_size = pytest.mark.parametrize("size", SIZES)


def read_rgba(path):
    surface = pygame.image.load(path)
    pixels = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
    return pixels.reshape(surface.get_height(), surface.get_width(), 4)


def read_samples(path):
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, 44_100)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(int)


class Sheet:
    """A sheet cut into its pictures, whose pixels are 0xRRGGBB."""

    def __init__(self, look, size):
        self.pixels = read_rgba(SPRITES / f"{look}-{size}.png")[..., :3] @ [1 << 16, 1 << 8, 1]
        width, height, face = (units * size // 16 for units in (13, 23, 24))
        self.tiles = self._row(0, size, size, 16)
        self.colour_blind = self._row(size, size, size, 9)
        self.digits = self._row(2 * size, width, height, 11)
        self.faces = self._row(2 * size + height, face, face, 5)

    def _row(self, top, width, height, count):
        return np.hsplit(self.pixels[top : top + height, : count * width], count)


def commonest(pixels):
    colours, counts = np.unique(pixels, return_counts=True)
    return colours[counts.argmax()]


def ink(tile, blank):
    return commonest(tile[tile != blank])


def xyz(colours, vision="typical"):
    """CIE XYZ, scaled so that white is (1, 1, 1)."""
    rgb = (np.asarray(colours)[..., None] >> [16, 8, 0] & 255) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    seen = np.clip(linear @ np.transpose(VISIONS[vision]), 0, 1)
    return seen @ RGB_TO_XYZ.T / RGB_TO_XYZ.sum(axis=1)


def contrast(first, second, vision="typical"):
    """The WCAG ratio, from 1 to 21."""
    ratio = (xyz(first, vision)[..., 1] + 0.05) / (xyz(second, vision)[..., 1] + 0.05)
    return np.maximum(ratio, 1 / ratio)


def cielab(colour, vision):
    linear = xyz(colour, vision)
    x, y, z = np.where(linear > 0.008856, np.cbrt(linear), 7.787 * linear + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def made_files(folder):
    return {path.name for path in folder.iterdir() if path.suffix != ".py"} - {"__pycache__"}


def test_the_images_are_what_the_script_draws(tmp_path):
    draw.write_all(tmp_path)
    names = {f"{look}-{size}.png" for look in FRAMES for size in SIZES} | {"icon.png"}
    assert made_files(SPRITES) == made_files(tmp_path) == names
    for name in names:
        assert np.array_equal(read_rgba(SPRITES / name), read_rgba(tmp_path / name)), name


def test_the_sounds_are_what_the_script_makes(tmp_path):
    synthesise.write_all(tmp_path)
    names = {f"{name}.wav" for name in SOUND_NAMES}
    assert made_files(SOUNDS) == made_files(tmp_path) == names
    for name in names:
        assert abs(read_samples(SOUNDS / name) - read_samples(tmp_path / name)).max() <= 1, name


@every_look
@every_size
def test_a_sheet_is_opaque_and_fits_its_four_rows(look, size):
    pixels = read_rgba(SPRITES / f"{look}-{size}.png")
    assert pixels.shape[:2] == (2 * size + 23 * size // 16 + 24 * size // 16, 16 * size)
    assert (pixels[..., 3] == 255).all()


@every_look
@every_size
def test_bevels_meet_on_the_diagonal_and_no_picture_touches_them(look, size):
    face, shadow, highlight = FRAMES[look]
    sheet, bevel = Sheet(look, size), 2 * size // 16
    for button in sheet.tiles[COVERED : QUESTION + 1] + sheet.faces[:4]:
        for inset in range(bevel):
            end = len(button) - 1 - inset
            assert {*button[inset, :end], *button[:end, inset]} == {highlight}
            assert {*button[end, inset + 1 :], *button[inset + 1 :, end]} == {shadow}
            assert button[inset, end] == button[end, inset] == face
    assert (sheet.tiles[COVERED][bevel:-bevel, bevel:-bevel] == face).all()


@every_look
@every_size
def test_open_squares_are_flat_with_a_shadow_line_top_and_left(look, size):
    _, shadow, _ = FRAMES[look]
    sheet, line = Sheet(look, size), size // 16
    for tile in sheet.tiles[:COVERED] + sheet.tiles[MINE:] + sheet.colour_blind + sheet.faces[4:]:
        assert {*tile[:line].flat, *tile[:, :line].flat} == {shadow}
    assert len(np.unique(sheet.tiles[0][line:, line:])) == 1


@every_size
def test_the_classic_colours(size):
    sheet = Sheet("classic", size)
    blank = sheet.tiles[0]
    numbers = [ink(tile, blank) for tile in sheet.tiles[1:9]]
    assert numbers == [0x0000FF, 0x008000, 0xFF0000, 0x000080, 0x800000, 0x008080, 0, 0x808080]
    assert commonest(blank) == 0xC0C0C0
    assert ink(sheet.tiles[MINE], blank) == 0
    assert 0xFFFFFF in sheet.tiles[MINE]
    assert commonest(sheet.tiles[EXPLODED]) == 0xFF0000
    assert {0xFF0000, 0} <= set(sheet.tiles[FLAG].flat)
    assert {0xFF0000, 0} <= set(sheet.digits[8].flat)
    assert all(0xFFFF00 in face for face in sheet.faces)


@every_look
@every_size
def test_numerals_are_ten_units_high_with_sharp_tops_and_feet(look, size):
    blank, *numerals = Sheet(look, size).tiles[:9]
    for tile in numerals:
        touched_rows = (tile != blank).any(axis=1)
        solid_rows = ((tile != blank) & (tile == ink(tile, blank))).any(axis=1)
        assert touched_rows.sum() == solid_rows.sum() == 10 * size // 16


@every_look
@every_size
def test_digits_light_the_right_segments_and_the_rest_are_faint(look, size):
    digits = Sheet(look, size).digits
    segments = {  # a point in each, and the digits that leave it unlit
        (6.5, 3): "14-",
        (3, 6): "1237-",
        (10, 6): "56-",
        (6.5, 11.5): "017",
        (3, 17): "134579-",
        (10, 17): "2-",
        (6.5, 20): "147-",
    }
    for (x, y), unlit in segments.items():
        for name, digit in zip("0123456789-", digits, strict=True):
            glow = contrast(digit[int(y * size / 16), int(x * size / 16)], 0)
            assert 1 < glow < 1.2 if name in unlit else glow > 5, (name, x, y)


@every_look
@every_size
def test_digits_keep_a_black_margin_of_two_units(look, size):
    margin = size // 8
    for digit in Sheet(look, size).digits:
        assert np.count_nonzero(digit) == np.count_nonzero(digit[margin:-margin, margin:-margin])


@every_look
@every_size
def test_the_uprights_of_0_and_1_are_slim_and_have_no_waist(look, size):
    zero, one = (contrast(digit, 0) > 5 for digit in Sheet(look, size).digits[:2])
    between_corners = slice(5 * size // 16, -5 * size // 16)
    for upright in one, *np.array_split(zero, 2, axis=1):
        widths = upright[between_corners].sum(axis=1)
        assert widths.max() == size // 8
        assert (widths < widths.max() / 2).sum() <= 1


@every_size
def test_the_mono_flag_is_solid_and_shaped_like_no_number(size):
    tiles = Sheet("mono", size).tiles
    flag = tiles[FLAG] == 0
    assert flag[5 * size // 16 : 8 * size // 16, 5 * size // 16 : 9 * size // 16].all()
    for numeral in tiles[1:9]:
        assert (flag & (numeral == 0)).sum() < (flag | (numeral == 0)).sum() / 2


@every_look
@every_size
def test_no_two_pictures_differ_by_hue_alone(look, size):
    sheet = Sheet(look, size)
    for row in sheet.tiles, sheet.colour_blind, sheet.digits, sheet.faces:
        for (i, first), (j, second) in combinations(enumerate(row), 2):
            assert (contrast(first, second) > 1.5).mean() > 0.02, (i, j)


@every_size
def test_mono_is_grey_and_has_one_set_of_numbers(size):
    sheet = Sheet("mono", size)
    assert (sheet.pixels % 0x010101 == 0).all()
    assert np.array_equal(sheet.tiles[:9], sheet.colour_blind)


@every_size
def test_everything_stands_out_in_the_dark(size):
    tiles = Sheet("dark", size).tiles
    for tile in *tiles[1:9], tiles[MINE], tiles[PRESSED_QUESTION]:
        assert contrast(ink(tile, tiles[0]), commonest(tiles[0])) >= 4.5
    for tile in tiles[FLAG], tiles[QUESTION]:
        assert contrast(ink(tile, tiles[COVERED]), commonest(tiles[COVERED])) >= 3


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize(("look", "least_contrast"), [("classic", 3), ("dark", 4.5)])
def test_colour_blind_numbers_are_legible_and_far_apart(look, least_contrast, vision):
    blank, *numerals = Sheet(look, 16).colour_blind
    colours = [ink(tile, blank) for tile in numerals]
    assert contrast(colours, commonest(blank), vision).min() >= least_contrast
    for (_, first), (number, second) in combinations(enumerate(colours, 1), 2):
        distance = np.linalg.norm(cielab(first, vision) - cielab(second, vision))
        assert distance >= (25 if number <= 4 else 15), f"{first:06X} and {second:06X}"


def test_the_icon_shows_on_light_and_dark_task_bars():
    icon = read_rgba(SPRITES / "icon.png")
    assert icon.shape == (64, 64, 4)
    assert not icon[::63, ::63, 3].any()
    assert (icon == (0, 0, 0, 255)).all(axis=2).mean() > 0.25
    assert (icon == (255, 255, 255, 255)).all(axis=2).mean() > 0.1


@pytest.mark.parametrize("name", SOUND_NAMES)
def test_a_sound_starts_at_once_and_neither_clicks_nor_clips(name):
    samples = read_samples(SOUNDS / f"{name}.wav")
    level = abs(samples)
    assert 3000 < level.max() < 30_000
    assert level[:3].max() < level.max() / 100
    assert level[-44:].max() < level.max() / 100
    assert level[:132].max() > level.max() / 10  # within 3 ms
    assert abs(samples.mean()) < level.max() / 100


@pytest.mark.parametrize("name", ["reveal", "flag"])
def test_the_sound_of_a_move_is_short_and_quiet(name):
    samples = read_samples(SOUNDS / f"{name}.wav")
    assert len(samples) < 4410
    assert abs(samples).max() < 32768 / 5
