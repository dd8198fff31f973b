"""Digits, flags, mines and other drawings in random styles, each on a clear picture cut to its size.

It needs these Debian packages, each with the prefix `fonts-`: dejavu-core liberation roboto-unhinted
noto-color-emoji symbola font-awesome materialdesignicons-webfont dseg aenigma. Digits were also drawn in
bebas-neue blankenburg cabin cabinsketch cantarell comfortaa comic-neue crosextra-carlito dustin firacode
freefont-ttf humor-sans inter jura lato league-spartan nanum open-sans opendin oxygen play quicksand
sil-andika staypuft terminus-otb tuffy urw-base35 and wine.
"""

import colorsys
import math
from functools import cache
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

from ..features.screenshots.render import PIXEL_FONTS, TUNED

FONTS = Path("/usr/share/fonts")
EMOJI, SYMBOLS = "NotoColorEmoji.ttf", "Symbola_hint.ttf"
ICONS, MORE_ICONS = "materialdesignicons-webfont.ttf", "fontawesome-webfont.ttf"
NOT_FOR_DIGITS = (
    "Icon",
    "icon",
    "awesome",
    "Emoji",
    "Symbol",
    "D050",
    "Math",
    "Weather",
    "Droid",
    "CJK",
    "unifont",
)
# Icons that have a meaning here, or hold a digit.
NOT_OTHER = ("flag", "bomb", "numeric", "help", "close", "looks", "filter", "dice", "golf", "-1", "-2", "-3")
NOT_OTHER_EMOJI = "🚩🏁🏴🏳🎌💣💥📫📪📬📭🔟🔢🎱🥇🥈🥉🌞🦠"


def color(dice, lightness=None):
    lightness = dice.random() if lightness is None else lightness
    saturation = dice.choice([0, dice.random(), dice.random(), 1])
    return tuple(round(255 * each) for each in colorsys.hls_to_rgb(dice.random(), lightness, saturation))


def mixed(one, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


def red(dice):
    return dice.randint(170, 255), dice.randint(0, dice.choice([30, 110])), dice.randint(0, 70)


def ink_on(dice, face, wish=None, boldness=1):
    """A color that shows on that face."""
    while True:
        ink, wish = wish or color(dice), None
        change = np.subtract(ink, face)
        if abs(change @ (0.3, 0.55, 0.15)) + 0.25 * np.linalg.norm(change) > boldness * dice.uniform(45, 75):
            return ink


@cache
def font_paths():
    return {path.name: path for path in sorted(FONTS.rglob("*.[ot]tf"))}


@cache
def font(name, size):
    return ImageFont.truetype(font_paths()[name], size)


@cache
def glyph(name, text, size=56):
    """A mask. A small size gives a pixel font."""
    if name in PIXEL_FONTS:
        if text not in "12345678":
            return glyph("DejaVuSans-Bold.ttf", text, 11)
        rows = PIXEL_FONTS[name].split(",")[int(text) - 1].split()
        mask = Image.fromarray(
            np.array([[255 * int(bit) for bit in f"{int(r, 16):012b}"] for r in rows], "B")
        )
    else:
        pen = ImageDraw.Draw(mask := Image.new("L", (size * (len(text) + 2), 3 * size)))
        pen.fontmode = "L" if size > 20 else "1"
        pen.text((size // 2, size // 2), text, 255, font(name, size))
    mask = mask.crop(mask.getbbox() or (0, 0, 1, 1))
    return mask if mask.height > 16 else mask.resize((5 * mask.width, 5 * mask.height), Image.NEAREST)


@cache
def emoji(text):
    ImageDraw.Draw(image := Image.new("RGBA", (140, 130))).text(
        (0, 0), text, font=font(EMOJI, 109), embedded_color=True
    )
    return image.crop(image.getbbox()).reduce(2)


@cache
def characters(name):
    return {label: chr(code) for code, label in (TTFont(font_paths()[name]).getBestCmap() or {}).items()}


@cache
def others():
    """Icons and emoji that mean nothing in particular."""
    icons = [text for label, text in characters(ICONS).items() if not any(w in label for w in NOT_OTHER)]
    faces = [
        text for text in characters(EMOJI).values() if "🌀" <= text < "🫰" and text not in NOT_OTHER_EMOJI
    ]
    return icons, faces


@cache
def typefaces():
    """Families of fonts, less those whose digits are far from the usual ones."""

    def outlines(name):
        masks = np.array([np.ravel(glyph(name, text).resize((8, 12), Image.BOX)) for text in "12345678"], "f")
        masks -= masks.mean(1, keepdims=True)
        return masks / (np.linalg.norm(masks, axis=1, keepdims=True) + 1)

    usual, families = outlines("DejaVuSans-Bold.ttf") + outlines("LiberationSans-Regular.ttf"), {}
    for path in font_paths().values():
        if not any(word in str(path) for word in NOT_FOR_DIGITS) and "1" in characters(path.name).values():
            likeness = outlines(path.name) @ usual.T
            if path.parent.name != "aenigma" or (likeness.argmax(1) == range(8))[1:].all():
                family = (
                    path.name[:7] if path.parent.name in ("urw-base35", "liberation") else path.parent.name
                )
                families.setdefault(family, []).append(path.name)
    return [*families.values(), families["aenigma"], families["aenigma"], families["dejavu"]]


def typeface(dice):
    """Its name and size."""
    if dice.random() < 0.14:
        return dice.choice([name for name in TUNED.fonts if name in PIXEL_FONTS] + ["heavy"] * 3), 56
    if dice.random() < 0.1:
        plain = (
            "DejaVuSans-Bold",
            "DejaVuSansMono-Bold",
            "LiberationSans-Bold",
            "DejaVuSerif-Bold",
            "Roboto-Black",
        )
        return f"{dice.choice(plain)}.ttf", dice.randint(9, 15)
    return dice.choice(dice.choice(typefaces())), 56


def painted(mask, ink):
    image = Image.new("RGBA", mask.size, ink)
    image.putalpha(mask)
    return image


def grown(mask, by):
    """With thicker strokes."""
    padded = ImageOps.expand(mask, by + 1).filter(ImageFilter.BoxBlur(by)).point(lambda v: min(255, 5 * v))
    return padded.crop(padded.getbbox())


def outlined(image, ink, by, shift=0):
    """Or, with a shift, shadowed."""
    back = grown(image.getchannel("A"), by)
    whole = Image.new("RGBA", (back.width + abs(shift), back.height + abs(shift)))
    whole.alpha_composite(painted(back, ink), (max(0, shift),) * 2)
    whole.alpha_composite(image, (by + max(0, -shift),) * 2)
    return whole


def slanted(image, shear, turn):
    image = ImageOps.expand(image, (image.height // 2, 0))
    image = image.transform(image.size, Image.AFFINE, (1, shear, -shear * image.height / 2, 0, 1, 0), 2)
    return _cut(image.rotate(turn, Image.BILINEAR, expand=True))


def _cut(image):
    return image.crop(image.getbbox() or (0, 0, 1, 1))


def _canvas():
    image = Image.new("RGBA", (80, 80))
    return image, ImageDraw.Draw(image)


def flag(dice, face, has_question=False):
    ink = ink_on(dice, face, red(dice) if dice.random() < 0.6 else None)
    if (kind := 1 if has_question else dice.random()) < 0.07:
        return emoji(dice.choice("🚩🚩🚩🚩🚩⛳🏴🏁🏳"))
    if kind < 0.22:
        name = dice.choice([ICONS, ICONS, MORE_ICONS, SYMBOLS])
        texts = (
            "⚑⚐🚩🏴" if name == SYMBOLS else [t for n, t in characters(name).items() if n.startswith("flag")]
        )
        return painted(glyph(name, dice.choice(texts)), ink)
    (image, pen), pole = _canvas(), dice.choice([ink, ink_on(dice, face, (0, 0, 0)), ink_on(dice, face)])
    thick, top, reach, drop = (
        dice.randint(2, 7),
        dice.randint(8, 12),
        dice.randint(18, 39),
        dice.randint(20, 38),
    )
    foot, tip = dice.randint(56, 66), dice.choice([0.5, 0.5, dice.uniform(0.1, 1)])
    stand = dice.choice(["none", "none", "none", "steps", "steps", "bar", "mound", "wedge"])
    if stand == "none" and not has_question and dice.random() < 0.4:  # nearly all cloth
        thick, reach, drop = dice.randint(2, 4), dice.randint(32, 39), dice.randint(22, 32)
        foot = top + drop + dice.randint(8, 18)
    half, high, shift = dice.randint(9, 28), dice.randint(4, 11), dice.choice([0, 0, dice.randint(-3, 8)])
    base = (40 - half + shift, foot - high, 40 + half + shift, foot)
    if stand in ("steps", "bar"):
        pen.rectangle(base, pole)
    if stand == "steps":
        pen.rectangle((40 - half // 2 + shift, foot - high - 5, 40 + half // 2 + shift, foot), pole)
    elif stand == "mound":
        box, mound = (base[0], foot - high - 4, base[2], foot + 6), dice.choice([pole, ink_on(dice, face)])
        pen.chord(box, dice.choice([0, 180]), 360, mound)
    elif stand == "wedge":
        pen.polygon([(base[0], foot), (40, foot - high - 6), (base[2], foot)], pole)
    pen.line((40, top - dice.choice([0, 0, 4]), 40, foot - 2), pole, thick)
    along = np.linspace(0, 1, 9)
    wave, form = (
        dice.choice([0, 0, 4]) * np.sin(along * dice.uniform(3, 8) + dice.uniform(0, 6)),
        dice.random(),
    )
    narrowing = along * (1 if form < 0.65 else dice.choice([0, 0, 0.3]))
    xs = 40 + dice.choice([-1, 1]) * thick / 2 + along * reach
    upper = np.c_[xs, top + wave + narrowing * drop * tip]
    lower = np.c_[xs, top + wave + drop - narrowing * drop * (1 - tip)][::-1]
    notch = [(xs[6], top + drop / 2)] * (form > 0.9)
    edge = dice.choice([None, None, None, pole, mixed(ink, (0, 0, 0), 0.5)])
    pen.polygon([*map(tuple, upper), *notch, *map(tuple, lower)], ink, edge, dice.randint(1, 4))
    if dice.random() < 0.25:  # folds
        folds = np.sin(np.arange(80) * dice.uniform(0.1, 0.4) + dice.uniform(0, 6)).clip(0) * dice.uniform(
            0.2, 0.7
        )
        light = Image.fromarray((np.asarray(image)[..., 3] * folds).astype("B"))
        image.alpha_composite(painted(light, dice.choice([(255, 255, 255), (0, 0, 0)])))
    if has_question:
        is_on_cloth = form > 0.65 and dice.random() < 0.8
        sign = glyph(dice.choice(["DejaVuSans-Bold.ttf", "LiberationSans-Bold.ttf"]), "?")
        sign = ImageOps.contain(sign, (30, round(drop * 0.8) if is_on_cloth else dice.randint(22, 30)))
        top = top + 2 if is_on_cloth else min(foot, 74) - sign.height + dice.randint(-3, 5)
        left = (
            40 + (reach - sign.width) // 2
            if is_on_cloth
            else 40 + reach - dice.randint(sign.width - 2, sign.width + 6)
        )
        image.alpha_composite(
            painted(sign, ink_on(dice, ink, (255,) * 3, 1.5) if is_on_cloth else ink), (left, top)
        )
    elif dice.random() < (0.65 if stand == "steps" else 0.3):
        image = ImageOps.mirror(image)
    image = ImageOps.mirror(image) if has_question and dice.random() < 0.15 else image
    return slanted(_cut(image), 0, dice.choice([0, 0, 0, dice.uniform(-25, 25)]))


def star(dice, ink, points, inner):
    image, pen = _canvas()
    rough, turn = dice.choice([0, 0.3]), dice.choice([0, dice.random()])
    radii = [38 * (inner if n % 2 else 1 - rough * dice.random()) for n in range(2 * points)]
    angles = [math.pi * (n / points + turn) for n in range(2 * points)]
    pen.polygon(
        [(40 + r * math.sin(a), 40 - r * math.cos(a)) for r, a in zip(radii, angles, strict=True)], ink
    )
    return _cut(image)


def explosion(dice, face):
    if dice.random() < 0.2:
        return emoji("💥")
    image = star(dice, ink_on(dice, face, red(dice)), dice.randint(7, 14), dice.uniform(0.35, 0.75))
    core = star(dice, (255, dice.randint(150, 255), 30), dice.randint(6, 12), 0.55).resize((36, 36))
    image.alpha_composite(core, ((image.width - 36) // 2, (image.height - 36) // 2))
    return image


def mine(dice, face):
    ink = ink_on(dice, face, color(dice, dice.uniform(0, 0.15)) if dice.random() < 0.7 else None)
    if (kind := dice.random()) < 0.07:
        return emoji("💣")
    if kind < 0.2:
        signs = [(SYMBOLS, text) for text in "💣💣✹✸☀✺⚙"] + [(typeface(dice)[0], "*")]
        return painted(glyph(*dice.choice([*signs, *[(MORE_ICONS, "\uf1e2")] * 3])), ink)
    if kind < 0.27:
        return star(dice, ink, dice.choice([6, 8, 8, 10, 12]), dice.uniform(0.55, 0.75))
    (image, pen), radius = _canvas(), dice.randint(17, 30)
    spikes, thick = dice.choice([0, 0, 0, 4, 6, 6, 8, 8, 8, 8, 10, 12]), dice.randint(3, 11)
    turn, short, knobs = dice.choice([0, 0, 0.5, dice.random()]), dice.uniform(0.8, 1), dice.random() < 0.15
    length, spike_ink = (
        min(35, radius + dice.randint(5, 16)),
        dice.choice([ink, ink, ink, ink_on(dice, face)]),
    )
    for n in range(spikes):
        end = 40 + 40j + length * (short if n % 2 else 1) * np.exp(2j * np.pi * (n + turn) / spikes)
        pen.line((40, 40, end.real, end.imag), spike_ink, thick)
        if knobs:
            pen.circle((end.real, end.imag), thick * 0.7, spike_ink)
    if not spikes:
        side, fuse = dice.choice([1, 1, -1, 0.2, 0]), dice.choice([ink, (255, 255, 255), color(dice)])
        pen.line((40, 40, 40 + side * radius * 0.85, 40 - radius), ink, 13)
        pen.line(
            (40, 40, 40 + side * radius, 32 - radius, 46 + side * radius, 36 - radius),
            fuse,
            dice.randint(3, 6),
        )
        pen.circle(
            (46 + side * radius, 36 - radius), dice.choice([0, 3, 6, 9]), (255, dice.randint(0, 220), 0)
        )
    pen.circle((40, 40), radius, ink)
    if (gloss := dice.random()) < 0.5:
        pen.circle(
            (40 - radius / 3,) * 2, radius * dice.uniform(0.12, 0.3), mixed(ink, (255,) * 3, gloss + 0.5)
        )
    elif gloss < 0.7:
        for step in range(1, 6):
            pen.circle(
                (40 - radius * step / 16,) * 2, radius * (1 - step / 6), mixed(ink, (255,) * 3, step / 9)
            )
    elif gloss < 0.8:
        pen.circle((40, 40), radius * dice.uniform(0.2, 0.7), color(dice))
    return _cut(image)


def cross(dice, face, under=None):
    image, pen = _canvas()
    if under:
        under = ImageOps.contain(under, (dice.randint(56, 80),) * 2)
        image.alpha_composite(under, ((80 - under.width) // 2, (80 - under.height) // 2))
    ink, thick = ink_on(dice, face, red(dice) if dice.random() < 0.7 else None), dice.randint(5, 15)
    pen.line((6, 6, 74, 74), ink, thick)
    pen.line((6, 74, 74, 6), ink, thick)
    return _cut(image)


def doodle(dice, face):
    """A few blots and strokes, such as might make a sign, a stone or a plant."""
    (image, pen), inks = _canvas(), [ink_on(dice, face), color(dice), color(dice)]
    for step in range(dice.randint(2, 7)):
        ink, (x, y) = inks[step % 3], (dice.randint(24, 56), dice.randint(18, 62))
        points = [(x + dice.randint(-24, 24), y + dice.randint(-24, 24)) for _ in range(dice.randint(3, 5))]
        if (kind := dice.random()) < 0.3:
            pen.polygon(points, ink)
        elif kind < 0.55:
            pen.circle((x, y), dice.randint(5, 17), ink)
        elif kind < 0.8:
            pen.line(points[:2], ink, dice.randint(3, 10))
        else:
            pen.rectangle(
                (x - dice.randint(4, 22), y - dice.randint(4, 16), x + 12, y + dice.randint(4, 16)), ink
            )
    return _cut(image)


def other(dice, face):
    (image, pen), ink, kind = _canvas(), ink_on(dice, face), dice.random()
    if kind < 0.3:
        return emoji(dice.choice(others()[1]))
    if kind < 0.55:
        return painted(glyph(ICONS, dice.choice(others()[0])), ink)
    if kind < 0.7:
        return doodle(dice, face)
    if kind < 0.8:
        text = dice.choice(
            [*"ACDEFHKMNPRUVWY!#@%+-=9", *(f"{dice.randint(10, 99)}{end}" for end in ("", "%") * 6)]
        )
        return painted(glyph(dice.choice(dice.choice(typefaces())), text), ink)
    if kind < 0.84:
        return star(dice, ink, dice.choice([4, 5, 5]), 0.45)
    if kind < 0.92:
        pen.ellipse((2, 2, 78, 78), dice.choice([None, ink, ink]), ink, dice.randint(5, 16))
    elif kind < 0.96:
        pen.line((6, 44, 30, 70, 74, 8), ink, dice.randint(7, 15))
    else:
        pen.rectangle((2, 2, 78, 78), dice.choice([None, ink]), ink, dice.randint(6, 14))
    return _cut(image)


def pointer(dice):
    """At about its usual size in pixels."""
    fill, edge = dice.sample([(255, 255, 255), (0, 0, 0)], 2)
    if dice.random() < 0.75:
        image, pen = _canvas()
        corners = np.array([(0, 0), (0, 16), (4, 12.3), (7, 19), (9.7, 18), (7, 11.3), (12, 11.3)])
        pen.polygon([tuple(4 * (each + dice.uniform(0, 0.7))) for each in corners], fill)
        image = _cut(image)
    else:
        image = painted(glyph(ICONS, characters(ICONS)["cursor-pointer"]), fill)
    return ImageOps.contain(
        outlined(image, edge, dice.randint(2, 4)), (dice.choice([19, 20, 24, 29, 38]),) * 2
    )


def shaded(image, ink):
    """Fading into that color toward its foot."""
    fade = ImageChops.multiply(Image.linear_gradient("L").resize(image.size), image.getchannel("A"))
    return Image.alpha_composite(image, painted(fade, ink))
