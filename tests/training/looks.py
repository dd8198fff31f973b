"""An invented program's picture for each tile, and its boards."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from game.core.position import Tile
from game.features.screenshots.networks import Shape
from game.ui.assets import SPRITES

from ..features.screenshots.render import CLASSIC_NUMBERS, MODERN_LOOKS, OWN_LOOKS
from . import drawings
from .drawings import color, ink_on, mixed, painted

SIDE = 64
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
MARKED = 15  # a covered square on which someone has drawn
# By tile: the numbers, covered, flag, question mark, mine, explosion, wrong flag and mark.
SHAPES = (Shape.PLAIN, *range(1, 9), Shape.PLAIN, Shape.FLAG, Shape.QUESTION)
SHAPES += (Shape.MINE, Shape.MINE, Shape.CROSS, Shape.OTHER)
CLASSIC_INKS = [tuple(bytes.fromhex(each)) for each in ("808080", *CLASSIC_NUMBERS.split())]


class Look(NamedTuple):
    images: dict  # by tile
    shapes: dict  # by tile, what is drawn on it
    colors: tuple  # of the covered face, the open face and the gaps
    is_flat: bool
    least_pitch: int = 15  # at which its digits can be read


def noise(dice, size, grain):
    """From -1 to 1, in patches of about that size."""
    shape = [max(2, round(each / grain)) for each in size[::-1]]
    rough = np.random.default_rng(dice.getrandbits(32)).uniform(-1, 1, shape).astype("f")
    return np.asarray(Image.fromarray(rough).resize(size, Image.BICUBIC))


def lit(image, change, tint=(1, 1, 1)):
    return Image.fromarray(
        (np.asarray(image) + change[..., None] * np.array(tint, "f")).clip(0, 255).astype("B")
    )


def textured(dice, image):
    ys, xs = np.indices((SIDE, SIDE), "f") / SIDE - 0.5
    strength, kind = dice.uniform(6, dice.choice([30, 70])), dice.randrange(8)
    period = dice.choice([2, 4, 4, 8])
    changes = (
        lambda: -2 * ys,
        lambda: dice.choice([1, -1]) * (xs + ys) * 1.5,
        lambda: (ys < dice.uniform(-0.2, 0.1)) * (0.4 - ys),
        lambda: 1 - 3 * np.hypot(xs + dice.uniform(0, 0.3), ys + dice.uniform(0, 0.3)),
        lambda: 0.7 * noise(dice, (SIDE, SIDE), dice.uniform(2, 16)),
        lambda: (np.indices((SIDE, SIDE)) // period).sum(0) % 2 * dice.choice([1, 5]) - 0.5,
        lambda: 0.4 * np.sign(np.sin((xs * dice.choice([0, 1, -1]) + ys) * dice.uniform(15, 50))),
        lambda: 0.6 * np.sign(abs(xs) - abs(ys)) + 0.5 * np.sign(xs + ys),
    )
    change = strength * changes[kind]()
    return lit(image, change, [dice.uniform(0.2, 1.5) for _ in "rgb"] if dice.random() < 0.4 else (1, 1, 1))


def ground(dice, face, gap_color, style):
    """`style` is the gap's width, whether it lies on two sides only, the corners' radius and the bevel."""
    gap, is_lopsided, radius, bevel = style
    first, last = (
        ((gap, SIDE - 1), (0, SIDE - 1 - gap))[is_lopsided - 1] if is_lopsided else (gap, SIDE - 1 - gap)
    )
    image = Image.new("RGB", (SIDE, SIDE), face)
    image = textured(dice, image) if dice.random() < 0.3 else image
    pen, wide = ImageDraw.Draw(image), abs(bevel)
    if bevel:
        light, dark = (
            mixed(face, WHITE, dice.uniform(0.3, 1)),
            mixed(face, BLACK, dice.choice([0.33, dice.random()])),
        )
        inside = image.crop((first + wide, first + wide, last + 1 - wide, last + 1 - wide))
        pen.rectangle((0, 0, SIDE, SIDE), dark if bevel > 0 else light)
        pen.polygon([(0, 0), (first + last, 0), (0, first + last)], light if bevel > 0 else dark)
        image.paste(inside, (first + wide, first + wide))
    if dice.random() < 0.18:
        inset, line = (
            dice.choice([0, 0, 0, 4, 8]),
            mixed(face, dice.choice([WHITE, BLACK]), dice.uniform(0.1, 0.7)),
        )
        box = first + inset, first + inset, last - inset, last - inset
        pen.rounded_rectangle(box, radius, outline=line, width=dice.randint(1, 5))
    ImageDraw.Draw(mask := Image.new("L", (SIDE, SIDE))).rounded_rectangle(
        (first, first, last, last), radius, 255
    )
    return Image.composite(image, Image.new("RGB", (SIDE, SIDE), gap_color), mask)


def placed(dice, image, drawing, height, width=1, middle=None, most=0.94):
    """The drawing on the image, at about that share of its height."""
    scale = height * SIDE / max(drawing.height, 0.85 * drawing.width)
    size = [max(2, round(min(most * SIDE, each * scale))) for each in (drawing.width * width, drawing.height)]
    drawing, image = drawing.resize(size, Image.BILINEAR), image.copy()
    middle = middle or (dice.gauss(0.5, 0.025), dice.gauss(0.5, 0.025))
    image.paste(
        drawing, [round(at * SIDE - each / 2) for at, each in zip(middle, size, strict=True)], drawing
    )
    return image


def _faces_and_styles(dice, family):
    if family == "bevel":
        covered = dice.choice([(dice.randint(170, 225),) * 3] * 2 + [color(dice, dice.uniform(0.15, 0.85))])
        opened = dice.choice(
            [covered, mixed(covered, dice.choice([WHITE, WHITE, BLACK]), dice.uniform(0, 0.5))]
        )
        opened = color(dice) if dice.random() < 0.1 else opened
        line = mixed(opened, dice.choice([BLACK, BLACK, BLACK, WHITE]), dice.uniform(0.08, 0.6))
        lines = dice.randint(2, 4), dice.choice([1, 1, 2, 0]), 0, dice.choice([0, 0, 0, 0, -3])
        raised = *dice.choice([(0, 0), (0, 0), lines[:2]]), 0, dice.choice([8, dice.randint(2, 10)])
        return (covered, opened, line), raised, dice.choice([lines] * 7 + [(0, 0, 0, 0)])
    covered = color(dice, dice.uniform(0.1, 0.85))
    if family == "painted":
        return (covered,) * 3, (0, 0, 0, 0), (0, 0, 0, 0)
    opened = dice.choice([color(dice, dice.uniform(0.7, 1)), color(dice)])
    if dice.random() < 0.35 or np.abs(np.subtract(covered, opened)).max() < 25:
        opened = mixed(
            covered, WHITE if sum(covered) < dice.uniform(100, 700) else BLACK, dice.uniform(0.2, 0.7)
        )
    if dice.random() < 0.28:  # with no lines at all
        return (covered, opened, opened), dice.choice([(0, 0, 0, 0)] * 2 + [(2, 0, 8, 0)]), (0, 0, 0, 0)
    faint = mixed(opened, dice.choice([WHITE, BLACK]), dice.uniform(0.04, 0.3))
    gap_color = dice.choice(
        [opened, faint, faint, WHITE, color(dice), color(dice, 0.1), mixed(covered, BLACK, 0.2)]
    )
    gap = dice.choice([0, 1, 1, 2, 2, 3, 4, 6]), dice.choice([0, 0, 0, 1, 2])
    style = (*gap, dice.choice([0, 0, 0, 4, 6, 10, 14, dice.randint(0, 30)]) * bool(gap[0]), 0)
    return (
        (covered, opened, gap_color),
        dice.choice([style] * 6 + [(*style[:3], dice.randint(2, 6))] * 2 + [(0, 0, 0, 0)]),
        dice.choice([style] * 4 + [(0, 0, 0, 0), (1, 0, 0, 0)]),
    )


def _digit_painter(dice, family):
    (name, size), is_painted = drawings.typeface(dice), family == "painted"
    height = dice.choice([dice.uniform(0.5, 0.72)] * 2 + [dice.uniform(0.22, 0.9)])
    width, bold = dice.choice([1, 1, dice.uniform(0.65, 1.4)]), dice.choice([0, 0, 0, 0, 1, 2, 3])
    if is_painted:
        height, width = dice.uniform(0.33, 0.72), dice.uniform(0.55, 1.15)
    stray = 0.1 if is_painted else dice.choice([0.02, 0.02, 0.05])
    middle = [0.5 + np.clip(dice.gauss(0, stray), -0.48 + height / 2, 0.48 - height / 2) for _ in "xy"]
    turn = dice.gauss(0, 13)  # less the shear, which leaves a sign's digit upright but seen from the side
    slant = dice.uniform(-0.15, 0.55) + dice.choice([0, np.tan(np.radians(turn))]), turn
    slant = slant if dice.random() < 0.06 + 0.7 * is_painted else None
    rim = dice.choice([(dice.randint(2, 5), 0), (dice.randint(2, 5), 0), (1, dice.randint(2, 5))])
    rim, fades = rim if dice.random() < 0.15 + 0.4 * is_painted else None, dice.random() < 0.05
    if np.mean(drawings.glyph(name, "8", size)) < 85 and (rim or is_painted or height < 0.45):
        bold = 2  # or its hairlines would vanish

    def paint(image, text, ink, face):
        mask = drawings.glyph(name, text, size)
        mask = drawings.grown(mask, bold) if bold and np.mean(mask) < 120 else mask
        drawing = painted(mask, ink)
        drawing = drawings.shaded(drawing, mixed(ink, face, 0.4)) if fades else drawing
        if rim:
            drawing = drawings.outlined(drawing, BLACK if sum(ink) > 250 else WHITE, *rim)
        return placed(
            dice, image, drawings.slanted(drawing, *slant) if slant else drawing, height, width, middle
        )

    return paint, height, middle


def _plate(dice, image, face, height, middle):
    """A disc, a sign or a stone for the digit to stand on."""
    image, reach = image.copy(), SIDE * min(0.48, height * dice.uniform(0.5, 0.9))
    pen, (x, y) = ImageDraw.Draw(image), np.multiply(middle, SIDE)
    if dice.random() < 0.4:
        pen.rounded_rectangle((x - reach, y - reach, x + reach, y + reach), dice.choice([0, 6, 30]), face)
    else:
        wide, lean = dice.uniform(0.55, 1), dice.uniform(-0.1, 0.4)
        corners = [
            (x + reach * (wide * a - lean * b), y + reach * b)
            for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        corners = [(a + dice.gauss(0, 2), b + dice.gauss(0, 3)) for a, b in corners]
        tilt, dark = dice.gauss(0, 0.25), mixed(face, BLACK, dice.uniform(0.3, 0.8))
        corners = np.array([(a, b + tilt * (a - x)) for a, b in corners])
        if dice.random() < 0.5:
            pen.line((x + lean * 30, 3, x - lean * 30, 60), mixed(face, BLACK, 0.3), dice.randint(2, 6))
        pen.polygon(corners.ravel().tolist(), face, dice.choice([None, dark]), dice.randint(1, 2))
        for share in dice.choice([(), (), (1 / 3, 2 / 3)]):  # planks
            pen.line((corners[:2] + share * (corners[:1:-1] - corners[:2])).ravel().tolist(), dark)
    return image


def invented_look(dice, wanted, has_zero):
    """Only the `wanted` tiles are sure to be drawn. With `has_zero`, an open blank shows a 0."""
    family = dice.choices(["bevel", "flat", "painted"], [34, 44, 22])[0]
    colors, covered_style, open_style = _faces_and_styles(dice, family)
    (covered_face, open_face, gap_color), seed = colors, dice.random()

    def open_ground(face):
        return ground(type(dice)(seed), face, gap_color, open_style)

    covered, opened = ground(dice, covered_face, gap_color, covered_style), open_ground(open_face)
    shapes = dict(enumerate(SHAPES))
    if family == "painted" or dice.random() < 0.06:
        emblem, strength = drawings.other(dice, covered_face), dice.choice([0.15, 0.25, 0.25, 1])
        covered = Image.blend(covered, placed(dice, covered, emblem, dice.uniform(0.5, 0.95)), strength)
        shapes[Tile.COVERED] = Shape.OTHER if strength == 1 else Shape.PLAIN
    if family == "painted" and dice.random() < 0.8:
        scenery = placed(dice, opened, drawings.doodle(dice, open_face), dice.uniform(0.6, 0.95))
        opened, shapes[0] = Image.blend(opened, scenery, dice.uniform(0.4, 1)), Shape.OTHER
    images = {0: opened, Tile.COVERED: covered}
    if shapes[0] == Shape.OTHER and dice.random() < 0.4:
        opened = open_ground(open_face)

    paint, height, middle = _digit_painter(dice, family)
    inks = dice.choice([CLASSIC_INKS] * 2 + [[color(dice) for _ in range(9)]] * 2 + [[color(dice)] * 9])
    has_faces, plate_seed = family != "painted" and dice.random() < 0.15, dice.random()
    plate = color(dice) if dice.random() < (0.85 if family == "painted" else 0.04) else None
    for number in set(wanted) & set(range(not has_zero, 9)):
        face = dice.choice([mixed(open_face, color(dice), 0.5), color(dice)]) if has_faces else open_face
        image = open_ground(face) if has_faces else opened
        if plate:
            face, image = plate, _plate(type(dice)(plate_seed), image, plate, height, middle)
        ink = ink_on(type(dice)(hash(inks[number])), face, inks[number], 1.6 if family == "painted" else 1)
        images[number], shapes[number] = paint(image, str(number), ink, face), number

    def put(tile, image, drawing, least=0.3):
        if dice.random() < 0.08:
            drawing = drawings.outlined(drawing, dice.choice([BLACK, WHITE]), 2, dice.choice([0, 3]))
        size = dice.choice([dice.uniform(0.55, 0.8), dice.uniform(least, 0.96)])
        images[tile] = placed(dice, image, drawing, size, dice.uniform(0.9, 1.15))

    def drawn(tile, draw, face):
        if dice.random() < (0.6 if family == "painted" else 0.05):
            shapes[tile], draw = Shape.OTHER, dice.choice([drawings.other, drawings.doodle])
        return draw(dice, face)

    if Tile.FLAG in wanted:
        face = color(dice) if family == "flat" and dice.random() < 0.12 else covered_face
        image = covered if face == covered_face else ground(dice, face, gap_color, covered_style)
        image, face = (opened, open_face) if dice.random() < 0.08 else (image, face)
        put(Tile.FLAG, image, drawn(Tile.FLAG, drawings.flag, face), 0.33)
    if Tile.QUESTION in wanted:
        face, image = covered_face, covered
        if plate and dice.random() < 0.7:
            face, image = plate, _plate(type(dice)(plate_seed), covered, plate, height, middle)
        images[Tile.QUESTION] = paint(image, "?", ink_on(dice, face), face)
        if not plate and dice.random() < 0.35:
            put(Tile.QUESTION, covered, drawings.flag(dice, covered_face, has_question=True), 0.36)
    if set(wanted) & {Tile.MINE, Tile.EXPLODED, Tile.WRONG_FLAG}:
        image, face = dice.choice([(opened, open_face)] * 3 + [(covered, covered_face)])
        put(Tile.MINE, image, bomb := drawn(Tile.MINE, drawings.mine, face))
        fire = dice.choice([drawings.red(dice), (255, 0, 0), (255, dice.randint(120, 230), 40)])
        if dice.random() < 0.3:
            put(Tile.EXPLODED, dice.choice([image, open_ground(fire)]), drawings.explosion(dice, face), 0.4)
        elif dice.random() < 0.15:
            put(Tile.EXPLODED, image, painted(bomb.getchannel("A"), ink_on(dice, face, fire)))
            shapes[Tile.EXPLODED] = shapes[Tile.MINE]
        else:
            put(Tile.EXPLODED, open_ground(fire), drawn(Tile.EXPLODED, drawings.mine, fire))
        under = dice.choice([bomb, bomb, drawings.flag(dice, face), None])
        put(Tile.WRONG_FLAG, image, drawings.cross(dice, face, under), 0.6 if under else 0.25)
    if MARKED in wanted:
        put(MARKED, covered, drawings.other(dice, covered_face), 0.3)
        if dice.random() < 0.35:  # a digit, which is no flag, whatever its ground and its color
            shapes[MARKED], (name, size) = dice.choice([1, 1, 1, 1, 2, 3, 4, 7]), drawings.typeface(dice)
            ink = ink_on(dice, covered_face, dice.choice([drawings.red(dice), None]))
            put(MARKED, covered, painted(drawings.glyph(name, str(shapes[MARKED]), size), ink), 0.5)
    if family != "flat" and dice.random() < 0.3:  # as pixel art
        how = dice.choice([Image.NEAREST, Image.BOX]) if height > 0.55 and family == "bevel" else Image.BOX
        pixels = 16 if height > 0.45 and not plate else 32
        for tile, image in images.items():
            coarse = image.reduce(2).resize((pixels, pixels), how if 0 < tile < 9 else Image.BOX)
            images[tile] = coarse.resize((SIDE, SIDE), Image.NEAREST)
    return Look(images, shapes, colors, family == "flat", max(15, round((9 if plate else 6.5) / height)))


def own_look(dice):
    size = dice.choice([16, 24, 32, 48, 64])
    sheet = Image.open(SPRITES / f"{dice.choice(OWN_LOOKS + MODERN_LOOKS)}-{size}.png").convert("RGB")
    tops = [size * dice.randrange(2) * (0 < tile < 9) for tile in range(15)]
    images = {n: sheet.crop((n * size, top, (n + 1) * size, top + size)) for n, top in enumerate(tops)}
    images = {tile: ImageOps.contain(image, (SIDE, SIDE), Image.NEAREST) for tile, image in images.items()}
    colors = images[Tile.COVERED].getpixel((32, 32)), images[0].getpixel((32, 32)), images[0].getpixel((0, 0))
    images[MARKED] = placed(dice, images[Tile.COVERED], drawings.other(dice, colors[0]), 0.6)
    return Look(images, dict(enumerate(SHAPES)), colors, False)


def any_look(dice, tiles, zero_share):
    if dice.random() < 0.04:
        return own_look(dice)
    return invented_look(dice, np.unique(tiles).tolist(), dice.random() < zero_share)


def board(dice, look, tiles, size):
    """`size` is the width and height of a square."""
    how = dice.choice([Image.BOX, Image.BOX, Image.LANCZOS])
    used, indexes = np.unique(tiles, return_inverse=True)
    images = np.array([np.asarray(look.images[tile].resize(size, how)) for tile in used], "f")
    squares = images[indexes.reshape(tiles.shape)]
    is_open, (ys, xs) = tiles < Tile.COVERED, np.indices(tiles.shape)
    if look.is_flat and dice.random() < (0.4 if np.ptp(images[0, :, 0], axis=0).max() < 9 else 0.1):
        squares -= ((ys + xs) % 2 * np.where(is_open, dice.uniform(0, 16), dice.uniform(3, 16)))[
            ..., None, None, None
        ]
    if dice.random() < 0.15:
        glow = noise(dice, tiles.shape[::-1], dice.uniform(6, 20)) * np.where(
            is_open, dice.uniform(0, 0.4), 1
        )
        squares += glow[..., None, None, None] * np.array([dice.uniform(10, 55) for _ in "rgb"], "f")
    if dice.random() < 0.15:  # the covered squares' outline or shadow
        ink, wide = (
            mixed(look.colors[0], BLACK, dice.uniform(0.1, 0.6)),
            max(1, round(size[0] * dice.uniform(0, 0.12))),
        )
        near, share = np.pad(~is_open, 1), dice.choice([1, 0.4])
        sides = [(near[:-2, 1:-1], np.s_[:wide, :]), (near[1:-1, :-2], np.s_[:, :wide])]
        sides += [(near[2:, 1:-1], np.s_[-wide:, :]), (near[1:-1, 2:], np.s_[:, -wide:])] * (share == 1)
        for beside, strip in sides:
            where = (beside & is_open, *strip)
            squares[where] += share * (ink - squares[where])
    for _ in range(
        dice.choice([0] * 7 + [1, 1, 5])
    ):  # under the pointer or the keyboard's cursor, or a solver's tint
        square = squares[dice.randrange(len(tiles)), dice.randrange(tiles.shape[1])]
        square += dice.uniform(0.1, 0.4) * (dice.choice([WHITE, color(dice, 0.5), color(dice, 0.5)]) - square)
    pixels = squares.swapaxes(1, 2).reshape(len(tiles) * size[1], -1, 3)
    return Image.fromarray(pixels.clip(0, 255).astype("B"))
