"""The colours of each look.

A drawing names an ink for each of its parts; a look gives every ink a colour, as 0xRRGGBB.
"""

from dataclasses import dataclass
from enum import StrEnum


class Ink(StrEnum):
    """What a part of a drawing is made of. The value is its letter in pixel art."""

    SOLID = "#"  # mines, the flag's stand, question marks and numerals
    GLINT = "o"
    PENNANT = "p"
    HEM = "P"  # the pennant's edge, which only mono sets off
    CROSS = "x"
    SKIN = "-"
    FEATURE = "@"  # a face's eyes, mouth and outline


Inks = dict[Ink, int]


@dataclass(frozen=True)
class Look:
    face: int
    shadow: int
    highlight: int
    open_square: int
    numbers: tuple[int, ...]
    colour_blind_numbers: tuple[int, ...]
    inks: Inks
    blast: int  # the square behind an exploded mine
    exploded_inks: Inks
    crossed_out_mine: int
    lit_segment: int
    unlit_segment: int


BLACK = 0x000000
WHITE = 0xFFFFFF

CLASSIC = Look(
    face=0xC0C0C0,
    shadow=0x808080,
    highlight=WHITE,
    open_square=0xC0C0C0,
    numbers=(
        0x0000FF,
        0x008000,
        0xFF0000,
        0x000080,
        0x800000,
        0x008080,
        BLACK,
        0x808080,
    ),
    colour_blind_numbers=(
        0x0040E0,
        0x006050,
        0xA83000,
        0x200070,
        0x502000,
        0x805090,
        BLACK,
        0x606060,
    ),
    inks={
        Ink.SOLID: BLACK,
        Ink.GLINT: WHITE,
        Ink.PENNANT: 0xFF0000,
        Ink.HEM: 0xFF0000,
        Ink.CROSS: 0xFF0000,
        Ink.SKIN: 0xFFFF00,
        Ink.FEATURE: BLACK,
    },
    blast=0xFF0000,
    exploded_inks={Ink.SOLID: BLACK, Ink.GLINT: WHITE},
    crossed_out_mine=BLACK,
    lit_segment=0xFF0000,
    unlit_segment=0x380000,
)

MONO = Look(
    face=0xC0C0C0,
    shadow=0x808080,
    highlight=WHITE,
    open_square=0xC0C0C0,
    numbers=(BLACK,) * 8,
    colour_blind_numbers=(BLACK,) * 8,
    inks={
        Ink.SOLID: BLACK,
        Ink.GLINT: WHITE,
        Ink.PENNANT: WHITE,
        Ink.HEM: BLACK,
        Ink.CROSS: BLACK,
        Ink.SKIN: WHITE,
        Ink.FEATURE: BLACK,
    },
    blast=BLACK,
    exploded_inks={Ink.SOLID: WHITE, Ink.GLINT: BLACK},
    crossed_out_mine=0x808080,
    lit_segment=WHITE,
    unlit_segment=0x242424,
)

DARK = Look(
    face=0x3C4048,
    shadow=0x1E2126,
    highlight=0x666C78,
    open_square=0x2C2F36,
    numbers=(
        0x6CB0FF,
        0x62CC62,
        0xFF6E66,
        0xC09CFF,
        0xF0B040,
        0x48D4D0,
        WHITE,
        0xA0A4AC,
    ),
    colour_blind_numbers=(
        0x56B4FF,
        0xF0E442,
        0xFF7040,
        0xC09CFF,
        0xF0B040,
        0x48D4D0,
        WHITE,
        0xA0A4AC,
    ),
    inks={
        Ink.SOLID: 0xD0D5DE,
        Ink.GLINT: WHITE,
        Ink.PENNANT: 0xFF5C52,
        Ink.HEM: 0xFF5C52,
        Ink.CROSS: 0xFF5C52,
        Ink.SKIN: 0xFFDC30,
        Ink.FEATURE: BLACK,
    },
    blast=0xFF3830,
    exploded_inks={Ink.SOLID: BLACK, Ink.GLINT: WHITE},
    crossed_out_mine=0x7C8390,
    lit_segment=0xFF3830,
    unlit_segment=0x300C0A,
)

LOOKS = {"classic": CLASSIC, "mono": MONO, "dark": DARK}
