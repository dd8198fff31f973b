"""Screenshots of positions in many styles, each drawn from a seed."""

import io
import random
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface, draw

from game.core.errors import GameError
from game.core.grid import count_neighbors, label_groups
from game.core.position import Tile
from game.features.screenshots.picture import decode
from game.features.screenshots.reading import read_boards
from game.ui.assets import SPRITES

CLASSIC_NUMBERS = "0000FF 008000 FF0000 000080 800000 008080 000000 808080"
OWN_LOOKS = ("classic", "mono", "dark", "dark-mono")
MODERN_LOOKS = ("modern", "modern-mono", "modern-dark", "modern-dark-mono")
LOOKS = ("gapped", "rounded", "checkered", "shaded", "lineless", "oblong", "modern")
MARK_COLORS = ("red", "green", "blue", "orange", "magenta", "yellow", "purple", "#00a2e8", "#22b14c")

# A pixel font is its eight digits. Each is rows of hexadecimal bits, all of one number of characters.
PIXEL_FONTS = {
    "5x7": "04 0c 04 04 04 04 0e,0e 11 01 02 04 08 1f,1f 02 04 02 01 11 0e,02 06 0a 12 1f 02 02,"
    "1f 10 1e 01 01 11 0e,06 08 10 1e 11 11 0e,1f 01 02 04 08 08 08,0e 11 11 0e 11 11 0e",
    "heavy": "018 038 078 0f8 038 038 038 038 0fe 0fe,1fe 3ff 387 007 01e 07c 1f0 3c0 3ff 3ff,"
    "3fe 3ff 007 007 07e 07e 007 007 3ff 3fe,0ee 0ee 1ce 1ce 3ff 3ff 00e 00e 00e 00e,"
    "3ff 3ff 380 380 3fe 3ff 007 007 3ff 3fe,1fe 3fe 380 380 3fe 3ff 387 387 3ff 1fe,"
    "3ff 3ff 007 007 00e 00e 01c 01c 038 038,1fe 3ff 387 387 1fe 1fe 387 387 3ff 1fe",
    "arcade": "0c 1c 0c 0c 0c 0c 3f,3e 63 07 1e 3c 70 7f,3f 06 0c 1e 03 63 3e,0e 1e 36 66 7f 06 06,"
    "7e 60 7e 03 03 63 3e,1e 30 60 7e 63 63 3e,7f 63 06 0c 18 18 18,3e 63 63 3e 63 63 3e",
    "6x8": "0c 1c 3c 0c 0c 0c 0c 3f,1e 33 03 06 0c 18 30 3f,1e 33 03 0e 03 03 33 1e,33 33 33 33 3f 03 03 03,"
    "3f 30 30 3e 03 03 33 1e,1e 33 30 3e 33 33 33 1e,3f 03 03 06 0c 0c 0c 0c,1e 33 33 1e 33 33 33 1e",
    "3x5": "2 6 2 2 7,7 1 7 4 7,7 1 3 1 7,5 5 7 1 1,7 4 7 1 7,7 4 7 5 7,7 1 1 2 2,7 5 7 5 7",
    "terminal": "0c 1c 3c 0c 0c 0c 0c 0c 0c 3f,3e 63 03 06 0c 18 30 60 63 7f,3e 63 03 03 1e 03 03 03 63 3e,"
    "06 0e 1e 36 66 7f 06 06 06 0f,7f 60 60 60 7e 03 03 03 63 3e,1c 30 60 60 7e 63 63 63 63 3e,"
    "7f 63 03 03 06 0c 18 18 18 18,3e 63 63 63 3e 63 63 63 63 3e",
    "thin": "04 0c 14 04 04 04 04 04 1f,1e 21 01 01 02 0c 10 20 3f,1e 21 01 01 0e 01 01 21 1e,"
    "02 06 0a 12 22 22 3f 02 02,3f 20 20 2e 31 01 01 21 1e,0e 10 20 20 2e 31 21 21 1e,"
    "3f 01 02 02 04 04 08 08 08,1e 21 21 21 1e 21 21 21 1e",
    "4x6": "2 6 2 2 2 7,6 9 1 2 4 f,e 1 6 1 1 e,2 6 a f 2 2,f 8 e 1 1 e,6 8 e 9 9 6,f 1 2 2 4 4,6 9 6 9 9 6",
}
# A flag is its pennant, then the boxes of its pole and stand, in sixteenths of a square.
FLAGS = (
    ([(9, 3), (9, 8), (4, 5.5)], [(8, 8, 1, 3), (6, 10, 4, 1), (4, 11, 8, 2)]),
    ([(7, 3), (7, 8), (12, 5.5)], [(6, 3, 1, 9), (4, 11.5, 7, 1.5)]),
    ([(8.5, 3), (8.5, 9), (3.5, 6)], [(8, 3, 1.2, 9), (5, 11.5, 7, 1.5)]),
    ([(6, 3), (12, 3), (12, 8), (6, 8)], [(5, 3, 1.2, 10), (3.5, 12, 5, 1)]),
    ([(10, 3), (10, 8), (4, 6.5), (4, 4.5)], [(9, 8, 1, 3), (7, 10.5, 5, 1), (5, 11.5, 8, 1.5)]),
    ([(6.5, 3), (12.5, 6), (6.5, 9)], [(5.3, 3, 1.3, 10)]),
    ([(9.5, 3), (9.5, 8.5), (3.5, 5)], [(8.5, 8, 1, 3), (6.5, 10.5, 5, 1), (4.5, 11.5, 8, 1.5)]),
    ([(7, 3), (12.5, 4), (11, 6), (12.5, 8), (7, 7.5)], [(6, 3, 1.1, 9), (4, 12, 6, 1)]),
    ([(8, 3.5), (8, 8.5), (12.5, 6)], [(7, 3.5, 1.2, 8), (5.5, 10.5, 4.2, 1), (4, 11.5, 7.2, 1.3)]),
    ([(9, 2.5), (9, 8), (3, 4.5)], [(8.2, 2.5, 1, 9), (6, 11, 5.5, 1), (4.5, 12, 8, 1)]),
    ([(6.5, 3.5), (12, 3), (10.5, 5.5), (12, 7.5), (6.5, 8)], [(5.6, 3, 1, 9.5), (3.5, 11.8, 5.5, 1.2)]),
    ([(7.5, 3), (13, 6.5), (7.5, 8)], [(6.8, 3, 1.1, 8.5), (4.5, 11, 6.5, 2)]),
)


class Styles(NamedTuple):
    """What a style is drawn from. A font that is not installed gives way to pygame's own."""

    fonts: tuple[str, ...]
    flags: tuple[int, ...]
    numbers: tuple[str, ...]
    grays: tuple[tuple[int, ...], ...]  # highlight, face, shadow, open face, grid line
    own_share: float


TUNED = Styles(
    (
        *("5x7", "heavy", "arcade", "3x5", "terminal", "", "dejavusans", "dejavusansmono", "nimbusroman"),
        *(
            "nanumgothic",
            "nimbussans",
            "nimbusmonops",
            "urwgothic",
            "urwbookman",
            "notosansmono",
            "nanumsquare",
        ),
        *("6x8", "notomono", "p052", "c059", "nimbussansnarrow", "dejavuserif"),
        *("nanumbarungothic", "nanumgothiccoding"),
    ),
    tuple(range(9)),
    (
        CLASSIC_NUMBERS,
        "1976D2 388E3C D32F2F 7B1FA2 B06000 0097A7 424242 707070",
        "2030C0 207020 C02020 502090 802020 207878 202020 606060",
        "0000F0 007B00 F00000 00007B 7B0000 007B7B 000000 7B7B7B",
        "1040E0 108030 E01818 202080 901818 108888 101010 686868",
    ),
    (
        (255, 192, 128, 192, 128),
        (255, 198, 128, 198, 128),
        (250, 204, 110, 222, 160),
        (230, 170, 90, 185, 120),
        (245, 200, 140, 210, 150),
        (225, 180, 105, 165, 110),
        (255, 189, 123, 189, 123),
        (255, 195, 130, 195, 130),
        (248, 208, 120, 216, 140),
        (240, 184, 112, 176, 116),
    ),
    0.25,
)
# These measure the reader. docs/contributing/benchmarks.md says what it has learned from them.
SET_ASIDE = Styles(
    ("thin", "4x6", "nanummyeongjo", "dejavumathtexgyre", "standardsymbolsps", "nanumsquareround"),
    (9, 10, 11),
    (
        "0808FA 088408 FA0808 080884 840808 088484 080808 848484",
        "0020D8 1A7A1A E82010 101070 701010 007070 181818 747474",
        "2050E8 288828 D82828 282888 882020 209090 282828 6C6C6C",
    ),
    (
        (253, 186, 120, 186, 120),
        (252, 197, 134, 197, 134),
        (246, 210, 124, 218, 146),
        (238, 182, 108, 174, 114),
    ),
    0,
)


def position(dice, rows, columns, lost=False):
    """A game in progress, with patches of many mines so that high numbers occur."""
    numpy_dice = np.random.default_rng(dice.getrandbits(32))
    density = np.full((rows, columns), dice.uniform(0.1, 0.22))
    row, column = dice.randrange(rows), dice.randrange(columns)
    density[row : row + 4, column : column + 4] = 0.7
    layout = numpy_dice.random((rows, columns)) < density
    ys, xs = np.indices(layout.shape)
    near = np.hypot(ys - row, xs - column) < dice.uniform(0.2, 1.1) * max(rows, columns)
    counts = count_neighbors(layout)
    openings, _ = label_groups(~layout & (counts == 0))
    opened = np.isin(openings, openings[near]) & (openings > 0)
    opened |= (count_neighbors(opened) > 0) | (near & ~layout)
    tiles = np.where(opened, counts, Tile.COVERED).astype(np.uint8)

    tiles[near & layout & (numpy_dice.random(layout.shape) < dice.choice([0, 0.5, 1]))] = Tile.FLAG
    tiles[(tiles == Tile.COVERED) & (numpy_dice.random(layout.shape) < dice.choice([0, 0, 0.05]))] = (
        Tile.QUESTION
    )
    if lost:
        hidden = layout & (tiles != Tile.FLAG)
        tiles[hidden] = Tile.MINE
        tiles[tuple(dice.choice(np.argwhere(hidden if hidden.any() else layout).tolist()))] = Tile.EXPLODED
    return tiles


def as_read(tiles):
    return np.where(tiles == Tile.QUESTION, Tile.COVERED, tiles)


def own_tiles(look, size, color_blind=False):
    sheet = pygame.image.load(SPRITES / f"{look}-{size}.png")
    tops = [size * (color_blind and 0 < tile < 9) for tile in range(15)]
    return [sheet.subsurface(tile * size, top, size, size) for tile, top in enumerate(tops)]


@cache
def font(name, size, bold=False):
    pygame.font.init()
    if not name:
        return pygame.font.Font(None, size)
    return pygame.font.SysFont(name if pygame.font.match_font(name) else None, size, bold)


def glyph(name, bold, text, color, height):
    if name in PIXEL_FONTS and text != "?":
        rows = [
            [int(bit) for bit in f"{int(row, 16):012b}"]
            for row in PIXEL_FONTS[name].split(",")[int(text) - 1].split()
        ]
        image = Surface((12, len(rows)), pygame.SRCALPHA)
        image.fill(color)
        pygame.surfarray.pixels_alpha(image)[:] = np.array(rows).T * 255
        image = pygame.transform.scale_by(image, 10)
    else:
        image = font("" if name in PIXEL_FONTS else name, 90, bold).render(text, True, color)
    image = image.subsurface(image.get_bounding_rect(100))
    return pygame.transform.smoothscale(image, (round(image.width * height / image.height), height))


def invented_tiles(dice, styles, size):
    """The classic look as some other program might draw it, with squares of this size."""
    light, face, shadow, opened, line = ((gray,) * 3 for gray in dice.choice(styles.grays))
    big = 4 * size
    bevel = 4 * max(1, round(size * dice.choice([0.07, 0.1, 0.125, 0.125, 0.15])))
    thick = 4 * dice.choice([1, max(1, round(size / 16))])
    covered, blank = Surface((big, big)), Surface((big, big))
    covered.fill(shadow)
    draw.polygon(covered, light, [(0, 0), (big, 0), (0, big)])
    covered.fill(face, Rect(0, 0, big, big).inflate(-2 * bevel, -2 * bevel))
    blank.fill(line)
    inside = dice.choice(
        [(thick, thick, big, big)] * 3 + [(0, 0, big - thick, big - thick), (4, 4, big - 8, big - 8)]
    )
    middle = blank.fill(opened, inside).center
    name, bold, height = (
        dice.choice(styles.fonts),
        dice.random() < 0.8,
        4 * round(size * dice.uniform(0.54, 0.7)),
    )
    tiles = [blank.copy() for _ in range(9)] + [covered.copy() for _ in range(3)]
    for number, color in enumerate(dice.choice(styles.numbers).split(), 1):
        image = glyph(name, bold, str(number), f"#{color}", height)
        tiles[number].blit(image, [4 * (each // 4) for each in image.get_rect(center=middle).topleft])
    pennant, boxes = FLAGS[dice.choice(styles.flags)]
    draw.polygon(tiles[Tile.FLAG], dice.choice(["red", "#d02020"]), np.multiply(pennant, big / 16).tolist())
    for box in boxes:
        tiles[Tile.FLAG].fill("black", np.multiply(box, big / 16).tolist())
    image = glyph(name, bold, "?", "black", round(big * 0.58))
    tiles[Tile.QUESTION].blit(image, image.get_rect(center=(big / 2, big / 2)))
    return [pygame.transform.smoothscale(tile, (size, size)) for tile in tiles]


def board(tiles, images):
    size = images[0].width
    surface = Surface((tiles.shape[1] * size, tiles.shape[0] * size))
    surface.blits([(images[tile], (x * size, y * size)) for (y, x), tile in np.ndenumerate(tiles)])
    return surface


def flat_board(dice, styles, tiles, look, size):
    """A look with no bevels, in a light or a dark theme, and the color of the window around it."""
    dark, hue = dice.random() < 0.35, dice.randrange(360)

    def color(lightness, saturation, turn=0):
        return pygame.Color.from_hsla(
            (hue + turn) % 360, saturation, 100 - lightness if dark else lightness, 100
        )

    covered, opened = color(dice.uniform(35, 66), dice.choice([0, 60])), color(dice.uniform(80, 88), 25, 40)
    page = opened if look == "lineless" else color(dice.choice([20, 97, 97]), 10)
    name, bold, height = dice.choice(styles.fonts), dice.random() < 0.7, dice.uniform(0.42, 0.68)
    inks = [color(30, dice.choice([70, 90]), 77 * number) for number in range(9)]
    faces = [opened] * 9
    if look in ("gapped", "rounded") and dice.random() < 0.4:
        inks, faces[1:] = [color(15, 0)] * 9, [color(82 - 2 * n, 70, 120 - 18 * n) for n in range(8)]
    cell = Rect(
        0, 0, 3 * round(size * (dice.choice([0.85, 1.12, 1.25]) if look == "oblong" else 1)), 3 * size
    )
    gap = 0 if look in ("checkered", "lineless") else 3 * max(1, round(size * dice.uniform(0.03, 0.12)))
    images = {n: glyph(name, bold, str(n), inks[n], round(height * min(cell.size))) for n in range(1, 9)}
    flag = images[Tile.FLAG] = Surface((min(cell.size),) * 2, pygame.SRCALPHA)
    pennant, boxes = FLAGS[dice.choice(styles.flags)]
    pole = dice.choice([color(5, 0), "#f01808"])
    draw.polygon(flag, dice.choice([pole, "#f01808"]), np.multiply(pennant, flag.width / 16).tolist())
    for box in boxes:
        flag.fill(pole, np.multiply(box, flag.width / 16).tolist())
    surface = Surface((cell.w * tiles.shape[1], cell.h * tiles.shape[0]))
    surface.fill(color(10, 30) if look == "shaded" else page)
    for (y, x), tile in np.ndenumerate(tiles):
        face = faces[tile] if tile < Tile.COVERED else covered
        box = cell.move(x * cell.w, y * cell.h).inflate(-gap, -gap)
        if look == "checkered" and (x + y) % 2:
            face = face.lerp("gray50" if tile < Tile.COVERED else "white", 0.08)
        if look == "shaded":
            face = face.lerp("navy", (x + y) / sum(tiles.shape) * (0.12 if tile < Tile.COVERED else 0.5))
        draw.rect(surface, face, box, border_radius=cell.h // 5 * (look == "rounded"))
        for down in range(box.h // 2) if look == "shaded" and tile >= Tile.COVERED else ():
            surface.fill(face.lerp("white", 0.4 - 0.8 * down / box.h), (box.x, box.y + down, box.w, 1))
        if tile in images:
            surface.blit(images[tile], images[tile].get_rect(center=box.center))
    return pygame.transform.smoothscale(surface, (surface.width // 3, surface.height // 3)), page


def plain_window(dice, squares, color, size):
    edge = round(size * dice.uniform(0.4, 2.5))
    window = Surface((squares.width + 2 * edge, squares.height + 2 * edge + 2 * size))
    window.fill(color)
    window.fill("#405868", (0, 0, window.width, 2 * size))
    window.blit(font("", size).render("Mines  23/40   01:58", True, "white"), (size, size // 2))
    window.blit(squares, (edge, edge + 2 * size))
    return window


def pointer(dice, surface, place):
    outline = np.array([(0, 0), (0, 16), (4, 12.5), (7, 19), (9.5, 18), (7, 11.5), (12, 11.5)])
    points, colors = (outline * dice.choice([1, 1.3, 2]) + place).tolist(), dice.sample(["white", "black"], 2)
    draw.polygon(surface, colors[0], points)
    draw.aalines(surface, colors[1], True, points)


def mark(dice, surface, square, size):
    """What someone draws on a covered square to point it out."""
    layer, color = Surface((64, 64), pygame.SRCALPHA), pygame.Color(dice.choice(MARK_COLORS))
    kind, pen = dice.choice(["dot", "ring", "cross", "tick", "box", "tint", "letter"]), dice.randint(5, 9)
    if kind in ("dot", "ring"):
        draw.circle(layer, color, (32, 32), dice.randint(12, 24), pen * (kind == "ring"))
    elif kind == "cross":
        draw.line(layer, color, (14, 14), (50, 50), pen)
        draw.line(layer, color, (14, 50), (50, 14), pen)
    elif kind == "tick":
        draw.lines(layer, color, False, [(14, 34), (27, 48), (50, 14)], pen)
    elif kind == "box":
        draw.rect(layer, color, (12, 12, 40, 40), dice.choice([0, pen]))
    elif kind == "tint":
        layer.fill((*color[:3], 90))
    else:
        layer.blit(glyph("", True, dice.choice("ABSM12"), color, 36), (16, 14))
    surface.blit(pygame.transform.smoothscale(layer, (size, size)), (square[1] * size, square[0] * size))


def framed(dice, squares, size):
    """A window: a title bar, counters and a sunken frame."""
    edge, head, sunk = (
        round(size * dice.uniform(0.4, 1)),
        round(size * dice.uniform(2.2, 4.2)),
        max(1, round(size * dice.uniform(0.06, 0.2))),
    )
    window = Surface((squares.width + 2 * edge, squares.height + head + edge))
    window.fill([dice.choice([192, 200, 212, 240])] * 3)
    window.fill(dice.choice(["navy", "white", "#303030"]), (0, 0, window.width, size * 0.8))
    window.blit(font("", size).render("Minesweeper", True, "#8090a0"), (4, 1))
    place, panel = squares.get_rect(topleft=(edge, head)), Rect(edge, size, squares.width, head - 1.5 * size)
    for box in (place, panel) if dice.random() < 0.8 else ():
        window.fill("white", box.inflate(2 * sunk, 2 * sunk))
        window.fill("#808080", (box.x - sunk, box.y - sunk, box.w + sunk, box.h + sunk))
        window.fill("#c0c0c0", box)
    counter = font("", round(panel.h * 0.9), True).render(f"{dice.randrange(1000):03}", True, "red", "black")
    window.blits([(counter, panel.topleft), (counter, counter.get_rect(topright=panel.topright))])
    draw.circle(window, "yellow", panel.center, panel.h * 0.4)
    window.blit(squares, place)
    return window


def on_page(dice, window, size=None):
    """Beside a table of figures and below some text."""
    page = Surface(size or (window.width + dice.randint(220, 500), window.height + dice.randint(60, 300)))
    page.fill(dice.choice(["white", "#202428", "#c0c0c0", "#3a6ea5"]))
    left, top = (
        dice.randint(0, page.width - window.width - 210),
        dice.randint(40, page.height - window.height),
    )
    text, step, ruled = font("", 20), dice.randint(16, 30), dice.random() < 0.6
    page.blit(text.render("Beginner  Intermediate  Expert  Custom  " * 6, True, "#708090"), (5, 8))
    for y in range(top, page.height - step, step):
        for x in range(left + window.width + 15, page.width - 60, 60):
            page.blit(text.render(f"{dice.uniform(0, 99):.2f}", True, "#607080"), (x + 5, y + 2))
            if ruled:
                draw.rect(page, "#909090", (x, y, 61, step + 1), 1)
    page.blit(window, (left, top))
    return page


def encoded(surface, extension="png"):
    stream = io.BytesIO()
    pygame.image.save(surface, stream, f"picture.{extension}")
    return stream.getvalue()


def screenshot(seed, styles):
    """A picture's bytes and its right reading."""
    dice = random.Random(seed)
    rows, columns = dice.choice(
        [(8, 8), (9, 9), (16, 16), (16, 30), (dice.randint(5, 20), dice.randint(5, 24))]
    )
    tiles, size = position(dice, rows, columns), dice.choice([16, 16, 24, 32, 48])
    if dice.random() < styles.own_share:
        images = own_tiles(dice.choice(OWN_LOOKS), size, dice.random() < 0.5)
    else:
        size = dice.choice([size, dice.randint(16, 40)])
        images = invented_tiles(dice, styles, size)
    surface, covered = board(tiles, images), np.argwhere(tiles == Tile.COVERED).tolist()
    for square in dice.sample(covered, min(len(covered) // 3, dice.choice([0, 0, 4]))):
        mark(dice, surface, square, size)
    surround = dice.choice(["none", "window", "page", "page"])
    if surround != "none":
        surface = framed(dice, surface, size)
    if dice.random() < 0.6:
        scale = dice.choice([pygame.transform.smoothscale_by] * 2 + [pygame.transform.scale_by])
        surface = scale(surface, dice.uniform(max(16, size / 2), min(56, size * 2.5)) / size)
    if surround == "page":
        surface = on_page(dice, surface)
    return encoded(surface, dice.choice(["png", "jpg", "jpg", "bmp"])), as_read(tiles)


def other_screenshot(seed, styles, pointed=False):
    """The same for each of `LOOKS` in turn, perhaps with the mouse pointer over the board."""
    dice, look = random.Random(seed), LOOKS[seed % len(LOOKS)]
    shape = dice.choice([(8, 8), (9, 9), (16, 16), (14, 18), (16, 30), (19, 12)])
    tiles, size = position(dice, *shape, lost=look == "modern" and dice.random() < 0.3), dice.randint(20, 48)
    for _ in range(4 * (look == "lineless")):  # no pixel would show an outer row of blanks
        tiles = np.rot90(tiles[tiles.any(1).argmax() :])
    if look == "modern":
        images = own_tiles(dice.choice(MODERN_LOOKS), size := dice.choice([24, 32, 48]), dice.random() < 0.5)
        squares, page = board(tiles, images), images[0].get_at((0, 0))
    else:
        squares, page = flat_board(dice, styles, tiles, look, size)
    if pointed:
        pointer(dice, squares, np.multiply(squares.size, [dice.uniform(0, 0.9), dice.uniform(0, 0.9)]))
    surface = plain_window(dice, squares, page, size)
    if dice.random() < 0.5:
        surface = pygame.transform.smoothscale_by(surface, dice.uniform(max(0.6, 18 / size), 1.4))
    if dice.random() < 0.4:
        surface = on_page(dice, surface)
    return encoded(surface, dice.choice(["png", "png", "jpg"])), as_read(tiles)


def read(data):
    return read_boards(decode(data))


def outcome(data, tiles):
    """A board is misread if a square is wrong that is not in doubt."""
    try:
        reading = read(data)[0]
    except GameError:
        return "refused"
    if reading.tiles.shape != np.shape(tiles):
        return "misread"
    wrong = {tuple(square) for square in np.argwhere(reading.tiles != tiles).tolist()}
    return "misread" if wrong.difference(*reading.doubts) else "asked" if reading.doubts else "right"
