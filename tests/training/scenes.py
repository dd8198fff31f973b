"""What lies around a board and over it, and what befalls a picture on its way."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from . import drawings
from .drawings import color, ink_on, mixed, painted
from .looks import BLACK, WHITE, lit, noise

WORDS = [
    "Game",
    "Options",
    "Help",
    "New",
    "Mines:",
    "10",
    "Time",
    "01:58",
    "Easy",
    "Expert",
    "099",
    "Flags",
    "23/40",
    "Restart",
    "3BV",
    "0.75",
    "1",
    "2",
    "3",
    "4",
]
FIGURES = [f"{number**2 / 100:.2f}" for number in range(7, 100, 3)]


def write(dice, image, place, height, ink, words=1):
    name, (x, y) = dice.choice(["DejaVuSans.ttf", "LiberationSans-Bold.ttf", "DSEG7Classic-Bold.ttf"]), place
    for _ in range(words):
        mask = drawings.glyph(name, dice.choice(WORDS))
        mask = mask.resize(
            (max(1, round(mask.width * height / mask.height)), max(1, round(height))), Image.BOX
        )
        image.paste(ink, (round(x), round(y)), mask)
        x += mask.width + height


def stick(image, drawing, middle, size):
    drawing = ImageOps.contain(drawing, (max(8, round(size)),) * 2) if min(drawing.size) > 12 else drawing
    image.paste(
        drawing, (round(middle[0] - drawing.width / 2), round(middle[1] - drawing.height / 2)), drawing
    )


def table(dice, image, box, pitch):
    """Rows of figures or of keys, or graph paper."""
    pen, face, (left, top, right, bottom) = ImageDraw.Draw(image), color(dice), box
    ink, kind = ink_on(dice, face), dice.choice(["figures", "figures", "icons", "paper"])
    high = dice.choice([pitch, pitch * dice.uniform(0.6, 1.6)])
    wide, line = (
        high * dice.choice([1, 2, 3] if kind != "figures" else [2, 3, dice.uniform(2, 4)]),
        dice.choice([None, ink]),
    )
    pen.rectangle(box, face)
    for y in np.arange(top, bottom - high, high)[:24]:
        for x in np.arange(left, right - wide, wide)[:14]:
            pen.rectangle((x, y, x + wide, y + high), None, mixed(face, ink, 0.5) if line else None)
            if kind == "figures":
                figure = drawings.glyph("LiberationSans-Bold.ttf", dice.choice(FIGURES))
                stick(
                    image, painted(figure, ink), (x + wide * 0.4, y + high / 2), min(wide * 0.7, high * 1.7)
                )
            elif kind == "icons" and dice.random() < 0.7:
                stick(
                    image,
                    drawings.emoji(dice.choice(drawings.others()[1])),
                    (x + wide / 2, y + high / 2),
                    high * 0.7,
                )


def backdrop(dice, size, face, pitch):
    image, kind = Image.new("RGB", size, face), dice.random()
    if kind < 0.15:
        pen = ImageDraw.Draw(image)
        for _ in range(dice.randint(3, 25)):
            x, y, reach = dice.uniform(0, size[0]), dice.uniform(0, size[1]), pitch * dice.uniform(0.5, 7)
            corners = [(x + dice.gauss(0, reach), y + dice.gauss(0, reach)) for _ in range(4)]
            ink = mixed(face, color(dice), dice.random())
            pen.polygon(corners, ink) if dice.random() < 0.6 else pen.circle((x, y), reach, ink)
    if kind < 0.3:
        image = lit(image, noise(dice, size, pitch * dice.choice([0.2, 1, 8, 30])) * dice.uniform(3, 30))
    return image


def _widen(box, left, top=None, right=None, bottom=None):
    top, right, bottom = (left if each is None else each for each in (top, right, bottom))
    return box[0] - left, box[1] - top, box[2] + right, box[3] + bottom


def _bevel(pen, box, wide, upper, lower):
    outer = _widen(box, wide)
    pen.rectangle(outer, lower)
    pen.polygon(
        [outer[:2], (outer[2], outer[1]), (box[2], box[1]), (box[0], box[3]), (outer[0], outer[3])], upper
    )


def surroundings(dice, size, box, look, pitch):
    """A page with a window on it, with room in `box` for the board."""
    covered, opened, gaps = look.colors
    gray, light = (dice.randint(180, 245),) * 3, dice.choice([WHITE, color(dice, 0.1)])
    face = dice.choice(
        [gaps, gaps, opened, gray, light, color(dice), color(dice), mixed(covered, BLACK, 0.3)]
    )
    face = covered if not look.is_flat and dice.random() < 0.4 else face
    face = opened if gaps == opened and dice.random() < 0.6 else face
    page = dice.choice([WHITE, color(dice), color(dice), face])
    image, ink = backdrop(dice, size, page, pitch), ink_on(dice, face)
    for _ in range(dice.choice([0, 0, 1, 2])):
        x, y = dice.uniform(-0.2, 0.8) * size[0], dice.uniform(-0.3, 0.7) * size[1]
        table(dice, image, (x, y, x + pitch * dice.uniform(4, 16), y + pitch * dice.uniform(4, 24)), pitch)
    for _ in range(dice.choice([0, 3, 8])):
        place = dice.uniform(-0.2, 1) * size[0], dice.uniform(0, size[1])
        write(dice, image, place, pitch * dice.uniform(0.3, 0.8), ink_on(dice, page), 5)
    margin = pitch * dice.choice([0, dice.uniform(0.05, 0.8), dice.uniform(0.3, 1.2), dice.uniform(0.5, 4)])
    head, wide = pitch * dice.uniform(0.9, 3.5), margin + pitch * dice.choice([0, 0, dice.uniform(0, 7)])
    foot = margin + pitch * dice.choice([0, 0, dice.uniform(0.7, 2.5)])
    window = [round(each) for each in _widen(box, dice.choice([margin, wide]), margin + head, wide, foot)]
    pen = ImageDraw.Draw(image)
    if dice.random() < 0.9:
        _bevel(pen, window, dice.choice([0, 1, 3]), mixed(face, WHITE, 0.6), mixed(face, BLACK, 0.5))
        image.paste(
            backdrop(dice, (window[2] - window[0] + 1, window[3] - window[1] + 1), face, pitch), window[:2]
        )
        bar, title = dice.choice([face, color(dice)]), pitch * dice.uniform(0.6, 2)
        pen.rectangle((window[0], window[1] - title, window[2], window[1]), heading := color(dice))
        write(dice, image, (window[0] + 5, window[1] - title * 0.7), title * 0.4, ink_on(dice, heading), 3)
        pen.rectangle((window[0], window[1], window[2], window[1] + head), bar)
        _controls(dice, image, (box[0], window[1], box[2], window[1] + head), bar, look, pitch)
        if foot > margin:
            _controls(dice, image, (box[0], box[3] + margin + 1, box[2], window[3]), face, look, pitch)
        for row in range(dice.randint(0, 6) * (wide > margin + 2 * pitch)):
            write(dice, image, (box[2] + margin + pitch / 2, box[1] + row * pitch * 1.3), pitch * 0.5, ink, 2)
    if dice.random() < 0.25:
        _buttons(dice, image, box, face, look, pitch)
    if face != opened or dice.random() < 0.5:
        _frame(dice, image, box, face, pitch)
    return image


def _buttons(dice, image, box, face, look, pitch):
    """A column beside the board or a row beneath it, which may well line up with its squares."""
    pen, fill = ImageDraw.Draw(image), dice.choice([*look.colors[:2], mixed(face, color(dice), 0.15)])
    high, away = (
        pitch * dice.choice([1, 1, dice.uniform(0.7, 2)]),
        pitch * dice.choice([1, dice.uniform(0.15, 1.2)]),
    )
    wide, gap, is_column = (
        pitch * dice.uniform(1.3, 3.5),
        pitch * dice.uniform(0.03, 0.15),
        dice.random() < 0.6,
    )
    is_tile, line = dice.random() < 0.25, dice.choice([None, mixed(fill, BLACK, 0.3)])
    for number in range(dice.randint(2, 4)):
        x, y = (
            (box[2] + away, box[3] - (number + 1) * high)
            if is_column
            else (box[0] + number * wide, box[3] + away)
        )
        pen.rounded_rectangle((x, y + gap, x + wide - gap, y + high), 3, fill, line)
        write(dice, image, (x + wide / 6, y + high * 0.4), min(high * 0.3, wide / 6), ink_on(dice, fill))
        if is_tile:
            image.paste(dice.choice(list(look.images.values())).resize((pitch, pitch)), (round(x), round(y)))


def _controls(dice, image, box, face, look, pitch):
    pen, (left, top, right, bottom) = ImageDraw.Draw(image), box
    high = max(4, min((bottom - top) * dice.uniform(0.5, 0.85), 1.6 * pitch))
    y, kind = (top + bottom - high) / 2, dice.random()
    if kind < 0.4:
        _bevel(
            pen,
            inner := (left + 2, top + 3, right - 2, max(top + 4, bottom - 3)),
            2,
            mixed(face, BLACK, 0.4),
            WHITE,
        )
        pen.rectangle(inner, face)
        for x in (left + 6, right - 2 * high - 6):
            pen.rectangle((x, y, x + 2 * high, y + high), BLACK)
            digits = drawings.glyph("DSEG7Classic-Bold.ttf", f"0{dice.randrange(30):02}")
            stick(image, painted(digits, (255, 0, 0)), (x + high, y + high / 2), 1.9 * high)
        image.paste(look.images[9].resize((round(high),) * 2), (round((left + right - high) / 2), round(y)))
        stick(image, drawings.emoji("🙂"), ((left + right) / 2, y + high / 2), high * 0.7)
        return
    x = left
    while x < right - 2 * high:
        wide = high * dice.uniform(1, 4)
        if kind < 0.65:
            pen.rounded_rectangle(
                (x, y, x + wide, y + high), 3, mixed(face, color(dice), 0.3), ink_on(dice, face)
            )
        if dice.random() < 0.3:
            stick(
                image,
                dice.choice([drawings.flag, drawings.mine, drawings.other])(dice, face),
                (x + high / 2, y + high / 2),
                high,
            )
        else:
            write(dice, image, (x + 3, y + high * 0.25), high * 0.5, ink_on(dice, face))
        x += wide + high * dice.uniform(0.1, 3)


def _frame(dice, image, box, face, pitch):
    pen, kind, wide = ImageDraw.Draw(image), dice.random(), max(1, round(pitch * dice.uniform(0.02, 0.25)))
    if kind < 0.3:
        _bevel(
            pen,
            box,
            wide,
            mixed(face, BLACK, dice.uniform(0.2, 0.7)),
            mixed(face, WHITE, dice.uniform(0.4, 1)),
        )
    elif kind < 0.55:
        for reach in sorted(
            (wide * dice.choice([1, 1, 2, 4]) for _ in range(dice.randint(1, 3))), reverse=True
        ):
            pen.rounded_rectangle(
                _widen(box, reach), dice.choice([0, reach]), mixed(face, color(dice), dice.random())
            )
    elif kind < 0.67:  # a fence, or the numbers of the rows and columns
        post, away, ink = drawings.doodle(dice, face), pitch * dice.uniform(0.25, 0.55), ink_on(dice, face)
        pen.rectangle(_widen(box, away * dice.random()), None, color(dice), dice.choice([0, wide]))
        is_fence, size = kind < 0.63, pitch * dice.uniform(0.3, 0.6)
        for axis in (0, 1):
            for number, along in enumerate(np.arange(box[axis] + pitch / 2, box[axis + 2], pitch)):
                label = post if is_fence else painted(drawings.glyph("DejaVuSans.ttf", str(number + 1)), ink)
                for across in (box[1 - axis] - away, box[3 - axis] + away)[: 1 + is_fence]:
                    stick(image, label, (along, across)[:: 1 - 2 * axis], size)


def dialog(dice, size, pitch):
    face = dice.choice([(240, 240, 240), WHITE, color(dice)])
    image, ink = Image.new("RGBA", size, (*face, dice.choice([255, 255, 255, 200]))), ink_on(dice, face)
    ImageDraw.Draw(image).rectangle((0, 0, size[0] - 1, size[1] - 1), None, ink, dice.choice([0, 1, 2]))
    high = pitch * dice.uniform(0.25, 0.9)
    for y in np.arange(high, size[1] - high, high * dice.uniform(1.6, 4)):
        write(dice, image, (high, y), high, ink, dice.randint(1, 4))
    return image


def weathered(dice, image, pitch, least):
    """Perhaps rescaled, to a pitch of at least `least`, and perhaps compressed."""
    if dice.random() < 0.45:
        scale = dice.uniform(min(1, max(0.5, least / pitch)), 1.5)
        how = dice.choice(
            [Image.BILINEAR, Image.BICUBIC, Image.LANCZOS, Image.BOX] + [Image.NEAREST] * (scale > 0.9)
        )
        image = image.resize([round(scale * each) for each in image.size], how)
    if (kind := dice.random()) < 0.35:
        image.save(stream := io.BytesIO(), "JPEG", quality=dice.randint(45, 95))
        return Image.open(stream)
    return image.quantize(64, Image.FASTOCTREE).convert("RGB") if kind < 0.37 else image
