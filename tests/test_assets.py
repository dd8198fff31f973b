"""The sprite sheets and sounds are what their scripts make, and what the window expects."""

import hashlib
import io
import struct
import wave
from itertools import chain, combinations, groupby
from pathlib import Path

import numpy as np
import pygame
import pytest

from game.ui.board import odds_view
from game.ui.sprites import FLAG_ICON, GRAY_LOOKS, LARGEST_SQUARE, MODERN_LOOKS, SMALLEST_SQUARE, load_sprites
from game.ui.system.audio import NAMES as SOUND_NAMES
from game.ui.theme import PALETTES, Theme
from sounds import synthesize
from sprites import draw

SPRITES = Path(draw.__file__).parent
SOUNDS = Path(synthesize.__file__).parent
SIZES = (16, 24, 32, 48, 64)
SHRUNK_SIZES = [size for size in range(SMALLEST_SQUARE, LARGEST_SQUARE + 1) if size not in SIZES]
DARK_LOOKS = ("dark", "dark-mono")
COVERS = {  # face, shadow, highlight
    "classic": (0xC0C0C0, 0x808080, 0xFFFFFF),
    "mono": (0xC0C0C0, 0x808080, 0xFFFFFF),
    "dark": (0x5C6370, 0x363A43, 0x868E9D),
    "dark-mono": (0x636363, 0x3A3A3A, 0x8E8E8E),
}
FRAMES = {
    look: tuple(int(color[1:], 16) for color in (palette.face, palette.shadow, palette.highlight))
    for look, palette in PALETTES.items()
    if look not in MODERN_LOOKS
}
GRID_LINES = {"classic": 0x808080, "mono": 0x808080, "dark": 0x30343C, "dark-mono": 0x343434}
COVERED, FLAG, QUESTION, MINE, EXPLODED, WRONG_FLAG, PRESSED_QUESTION = range(9, 16)

# Linear RGB as each eye sees it (Machado, Oliveira and Fernandes 2009, at full severity).
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
RGB_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])

every_look = pytest.mark.parametrize("look", PALETTES)
beveled_looks = pytest.mark.parametrize("look", FRAMES)
modern_looks = pytest.mark.parametrize("look", MODERN_LOOKS)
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
        digit = (9, 16) if look in MODERN_LOOKS else (13, 23)
        width, height, face = (units * size // 16 for units in (*digit, 24))
        self.tiles = self._row(0, size, size, 16)
        self.color_blind = self._row(size, size, size, 9)
        self.digits = self._row(2 * size, width, height, 11)
        self.faces = self._row(2 * size + height, face, face, 5)

    def _row(self, top, width, height, count):
        return np.hsplit(self.pixels[top : top + height, : count * width], count)


def pixels_of(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1) @ [1 << 16, 1 << 8, 1]


def runs(line):
    """The color and length of each stretch of one color."""
    return [(color, len(list(run))) for color, run in groupby(line.tolist())]


def commonest(pixels):
    colors, counts = np.unique(pixels, return_counts=True)
    return colors[counts.argmax()]


def ink(tile, blank):
    return commonest(tile[tile != blank])


def middle(tile):
    """Without its edges and corners."""
    rim = len(tile) // 8
    return tile[rim:-rim, rim:-rim]


def xyz(colors, vision="typical"):
    """CIE XYZ, scaled so that white is (1, 1, 1)."""
    rgb = (np.asarray(colors)[..., None] >> [16, 8, 0] & 255) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    seen = np.clip(linear @ np.transpose(VISIONS[vision]), 0, 1)
    return seen @ RGB_TO_XYZ.T / RGB_TO_XYZ.sum(axis=1)


def contrast(first, second, vision="typical"):
    """The WCAG ratio, from 1 to 21."""
    ratio = (xyz(first, vision)[..., 1] + 0.05) / (xyz(second, vision)[..., 1] + 0.05)
    return np.maximum(ratio, 1 / ratio)


def cielab(color, vision):
    linear = xyz(color, vision)
    x, y, z = np.where(linear > 0.008856, np.cbrt(linear), 7.787 * linear + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def made_files(folder):
    return {path.name for path in folder.iterdir() if path.suffix != ".py"} - {"__pycache__"}


def test_the_images_are_what_the_script_draws(tmp_path):
    draw.write_all(tmp_path)
    names = {f"{look}-{size}.png" for look in PALETTES for size in (*SIZES, LARGEST_SQUARE)} | {"icon.png"}
    assert made_files(SPRITES) == made_files(tmp_path) == names
    for name in names:
        assert np.array_equal(read_rgba(SPRITES / name), read_rgba(tmp_path / name)), name


def test_the_sounds_are_what_the_script_makes(tmp_path):
    synthesize.write_all(tmp_path)
    names = {f"{name}.wav" for name in SOUND_NAMES}
    assert made_files(SOUNDS) == made_files(tmp_path) == names
    for name in names:
        assert abs(read_samples(SOUNDS / name) - read_samples(tmp_path / name)).max() <= 1, name


@beveled_looks
@every_size
def test_a_sheet_is_opaque_and_fits_its_four_rows(look, size):
    pixels = read_rgba(SPRITES / f"{look}-{size}.png")
    assert pixels.shape[:2] == (2 * size + 23 * size // 16 + 24 * size // 16, 16 * size)
    assert (pixels[..., 3] == 255).all()


@beveled_looks
@every_size
def test_bevels_meet_on_the_diagonal_and_no_picture_touches_them(look, size):
    sheet, bevel = Sheet(look, size), 2 * size // 16
    for button in sheet.tiles[COVERED : QUESTION + 1] + sheet.faces[:4]:
        face, shadow, highlight = (COVERS if len(button) == size else FRAMES)[look]
        for inset in range(bevel):
            end = len(button) - 1 - inset
            assert {*button[inset, :end], *button[:end, inset]} == {highlight}
            assert {*button[end, inset + 1 :], *button[inset + 1 :, end]} == {shadow}
            assert button[inset, end] == button[end, inset] == face
    assert (sheet.tiles[COVERED][bevel:-bevel, bevel:-bevel] == COVERS[look][0]).all()


@beveled_looks
@every_size
def test_open_squares_are_flat_with_a_shadow_line_top_and_left(look, size):
    sheet, line = Sheet(look, size), size // 16
    for tile in sheet.tiles[:COVERED] + sheet.tiles[MINE:] + sheet.color_blind + sheet.faces[4:]:
        shadow = GRID_LINES[look] if len(tile) == size else FRAMES[look][1]
        assert {*tile[:line].flat, *tile[:, :line].flat} == {shadow}
    assert len(np.unique(sheet.tiles[0][line:, line:])) == 1


@every_size
def test_the_classic_colors(size):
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


@beveled_looks
@every_size
def test_numerals_are_ten_units_high_with_sharp_tops_and_feet(look, size):
    blank, *numerals = Sheet(look, size).tiles[:9]
    for tile in numerals:
        touched_rows = (tile != blank).any(axis=1)
        solid_rows = ((tile != blank) & (tile == ink(tile, blank))).any(axis=1)
        assert touched_rows.sum() == solid_rows.sum() == 10 * size // 16


@beveled_looks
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


@beveled_looks
@every_size
def test_digits_keep_a_black_margin_of_two_units(look, size):
    margin = size // 8
    for digit in Sheet(look, size).digits:
        assert np.count_nonzero(digit) == np.count_nonzero(digit[margin:-margin, margin:-margin])


@beveled_looks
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
    for row in sheet.tiles, sheet.color_blind, sheet.digits, sheet.faces:
        for (i, first), (j, second) in combinations(enumerate(row), 2):
            assert (contrast(first, second) > 1.5).mean() > 0.02, (i, j)


@pytest.mark.parametrize("look", GRAY_LOOKS)
@pytest.mark.parametrize("size", [*SIZES, LARGEST_SQUARE])
def test_mono_is_gray_and_has_one_set_of_numbers(look, size):
    assert all(len(set(pygame.Color(color)[:3])) == 1 for color in PALETTES[look])
    sheet = Sheet(look, size)
    assert (sheet.pixels % 0x010101 == 0).all()
    assert np.array_equal(sheet.tiles[:9], sheet.color_blind)


@pytest.mark.parametrize("look", DARK_LOOKS)
@every_size
def test_everything_stands_out_in_the_dark(look, size):
    tiles = Sheet(look, size).tiles
    assert contrast(commonest(tiles[COVERED]), commonest(tiles[0])) >= 3
    for tile in *tiles[1:9], tiles[MINE], tiles[PRESSED_QUESTION]:
        assert contrast(ink(tile, tiles[0]), commonest(tiles[0])) >= 4.5
    for tile in tiles[FLAG], tiles[QUESTION]:
        assert contrast(ink(tile, tiles[COVERED]), commonest(tiles[COVERED])) >= 3


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize(
    ("look", "least_contrast"), [("classic", 3), ("dark", 4.5), ("modern", 3), ("modern-dark", 4.5)]
)
def test_color_blind_numbers_are_legible_and_far_apart(look, least_contrast, vision):
    numerals = Sheet(look, 64).color_blind[1:]
    colors = [ink(middle(tile), commonest(tile)) for tile in numerals]
    assert contrast(colors, [commonest(tile) for tile in numerals], vision).min() >= least_contrast
    for (_, first), (number, second) in combinations(enumerate(colors, 1), 2):
        distance = np.linalg.norm(cielab(first, vision) - cielab(second, vision))
        assert distance >= (25 if number <= 4 else 15), f"{first:06X} and {second:06X}"


@pytest.mark.parametrize(("look", "digest"), [("classic", "9ee900437601f86f"), ("mono", "798aefbb899ad95a")])
def test_the_released_sizes_keep_their_pixels(look, digest):
    rows = [row for size in SIZES for blind in (False, True) for row in load_sprites(look, size, blind)]
    pixels = b"".join(pygame.image.tobytes(picture, "RGB") for picture in chain(*rows))
    assert hashlib.sha256(pixels).hexdigest()[:16] == digest


@beveled_looks
def test_every_size_has_whole_bevels_and_grid_lines_in_exact_colors(look):
    face, shadow, highlight = COVERS[look]
    floor = commonest(Sheet(look, 16).tiles[0])
    for size in SHRUNK_SIZES:
        tiles, bevel, line = load_sprites(look, size, False).tiles, size // 8, size // 16
        cover = [(highlight, bevel), (face, size - 2 * bevel), (shadow, bevel)]
        for index, expected in (COVERED, cover), (0, [(GRID_LINES[look], line), (floor, size - line)]):
            tile = pixels_of(tiles[index])
            assert runs(tile[size // 2]) == runs(tile[:, size // 2]) == expected, size
        inside = np.zeros((size, size), bool)
        inside[bevel:-bevel, bevel:-bevel] = True
        for index in FLAG, QUESTION:
            assert (inside | (pixels_of(tiles[index]) == pixels_of(tiles[COVERED]))).all(), size


def test_every_size_has_sharp_strokes_of_even_thickness():
    def strokes(line, ink, *grounds):
        assert {*line.tolist()} <= {ink, *grounds}, f"blurred at {size}"
        return [length for color, length in runs(line) if color == ink]

    for size in SHRUNK_SIZES:
        sprites = load_sprites("mono", size, False)
        assert {tile.size for tile in sprites.tiles} == {(size, size)}
        assert {digit.size for digit in sprites.digits} == {(size * 13 // 16, size * 23 // 16)}
        assert {face.size for face in sprites.faces} == {(size * 24 // 16,) * 2}
        bar, stem, middle = (size + 4) // 8, (3 * size + 8) // 16, size * 17 // 32
        tiles, square = [pixels_of(tile) for tile in sprites.tiles], (0, 0xC0C0C0, 0x808080)
        for number in 3, 5, 6, 8:
            assert strokes(tiles[number][:, middle], *square) == [bar] * 3, size
        assert strokes(tiles[1][middle + 1], *square) == [stem], size
        assert strokes(tiles[6][size * 21 // 32], *square) == [stem] * 2, size
        assert len({tuple((tile != tiles[0]).any(axis=1)) for tile in tiles[1:9]}) == 1, size
        eight = pixels_of(sprites.digits[8])
        assert strokes(eight[:, eight.shape[1] // 2], 0xFFFFFF, 0) == [bar] * 3, size
        assert strokes(eight[len(eight) // 3], 0xFFFFFF, 0) == [bar] * 2, size


@modern_looks
def test_modern_numbers_and_the_coachs_marks_stand_out(look):
    tiles, colors = Sheet(look, 64).tiles, PALETTES[look]
    for tile in *tiles[1:9], tiles[MINE], tiles[PRESSED_QUESTION]:
        assert contrast(ink(middle(tile), commonest(tile)), commonest(tile)) >= 4.5
    assert contrast(commonest(tiles[COVERED]), commonest(tiles[0])) >= 2
    for mark in colors.clue, colors.safe, colors.mine:
        assert contrast(int(mark[1:], 16), commonest(tiles[COVERED])) >= 2.4


@modern_looks
def test_modern_pictures_blend_into_what_they_lie_on_at_every_size(look):
    face, chrome = (int(color[1:], 16) for color in (PALETTES[look].face, PALETTES[look].chrome))
    for size in range(SMALLEST_SQUARE, LARGEST_SQUARE + 1):
        sprites = load_sprites(look, size, False)
        assert {tile.size for tile in sprites.tiles} == {(size, size)}
        assert pixels_of(sprites.faces[0])[0, 0] == face, size
        assert pixels_of(sprites.digits[FLAG_ICON])[0, 0] == chrome, size
        (gap, _), (_, width), *_ = runs(pixels_of(sprites.tiles[COVERED])[size // 2])
        assert gap == face and width >= size * 7 // 8 - 1, f"blurred at {size}"


@every_look
def test_odds_are_legible_and_only_a_few_large_labels_are_kept(look):
    pygame.font.init()
    size, odds = LARGEST_SQUARE, np.linspace(0, 1, 101)[None]
    theme, tiles = Theme(look, False, 1), np.full(odds.shape, COVERED, np.uint8)
    for label in map(pixels_of, odds_view.with_odds([None] * 101, theme, size, tiles, odds)):
        inside = middle(label)
        assert contrast(ink(inside, inside[0, 0]), inside[0, 0]) >= 4.5
        assert not theme.gray or (label % 0x010101 == 0).all()
    assert 0 < odds_view._labels(size, look).cache_info().currsize * 4 * size**2 < 8 << 20


def test_the_windows_icon_holds_a_picture_of_each_size_that_it_lists():
    icon = draw.windows_icon()
    assert struct.unpack_from("<3H", icon) == (0, 1, 6)
    entries = [struct.unpack_from("<B7x2I", icon, 6 + 16 * index) for index in range(6)]
    sizes = [pygame.image.load(io.BytesIO(icon[start:][:length])).size for _, length, start in entries]
    assert sizes == [(side or 256,) * 2 for side, _, _ in entries]
    assert {(16, 16), (32, 32), (256, 256)} <= set(sizes)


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
