"""The colors of each look.

A drawing names an ink for each of its parts; a look gives every ink a color, as 0xRRGGBB.
"""

from dataclasses import dataclass, replace
from enum import StrEnum


class Ink(StrEnum):
    """What a part of a drawing is made of. The value is its letter in pixel art."""

    SOLID = "#"  # mines, the flag's stand, question marks and numerals
    GLINT = "o"
    PENNANT = "p"
    CROSS = "x"
    SKIN = "-"
    FEATURE = "@"  # a face's eyes, mouth and outline


Inks = dict[Ink, int]


@dataclass(frozen=True)
class ButtonColors:
    face: int
    shadow: int
    highlight: int


@dataclass(frozen=True)
class Look:
    frame: ButtonColors  # of the button with the smiling face
    covered: ButtonColors
    open_square: int
    grid_line: int
    numbers: tuple[int, ...]
    color_blind: tuple[int, ...]  # numbers far apart to eyes that lack any one kind of cone
    inks: Inks
    blast: int  # the square behind an exploded mine
    exploded_inks: Inks
    crossed_out_mine: int
    lit_segment: int
    unlit_segment: int
    broad_flag: bool = False  # in a single ink, the usual flag has the outline of a 1


def parse_colors(codes: str) -> tuple[int, ...]:
    return tuple(int(code, 16) for code in codes.split())


BLACK = 0x000000
WHITE = 0xFFFFFF
SILVER = ButtonColors(0xC0C0C0, 0x808080, WHITE)

CLASSIC = Look(
    frame=SILVER,
    covered=SILVER,
    open_square=0xC0C0C0,
    grid_line=0x808080,
    numbers=parse_colors("0000FF 008000 FF0000 000080 800000 008080 000000 808080"),
    color_blind=parse_colors("1000E0 103020 A03000 400050 904070 8030C0 000000 606050"),
    inks={
        Ink.SOLID: BLACK,
        Ink.GLINT: WHITE,
        Ink.PENNANT: 0xFF0000,
        Ink.CROSS: 0xFF0000,
        Ink.SKIN: 0xFFFF00,
        Ink.FEATURE: BLACK,
    },
    blast=0xFF0000,
    exploded_inks={Ink.SOLID: BLACK, Ink.GLINT: WHITE},
    crossed_out_mine=BLACK,
    lit_segment=0xFF0000,
    unlit_segment=0x200000,
)

MONO = Look(
    frame=SILVER,
    covered=SILVER,
    open_square=0xC0C0C0,
    grid_line=0x808080,
    numbers=(BLACK,) * 8,
    color_blind=(BLACK,) * 8,
    inks={
        Ink.SOLID: BLACK,
        Ink.GLINT: WHITE,
        Ink.PENNANT: BLACK,
        Ink.CROSS: BLACK,
        Ink.SKIN: WHITE,
        Ink.FEATURE: BLACK,
    },
    blast=BLACK,
    exploded_inks={Ink.SOLID: WHITE, Ink.GLINT: BLACK},
    crossed_out_mine=0x808080,
    lit_segment=WHITE,
    unlit_segment=0x141414,
    broad_flag=True,
)

DARK = Look(
    frame=ButtonColors(0x3C4048, 0x1E2126, 0x666C78),
    covered=ButtonColors(0x5C6370, 0x363A43, 0x868E9D),
    open_square=0x131519,
    grid_line=0x30343C,
    numbers=parse_colors("6CB0FF 62CC62 FF6E66 C09CFF F0B040 48D4D0 FFFFFF A0A4AC"),
    color_blind=parse_colors("40A0FF C0F020 FF8860 FFC0FF B0A010 80FFC0 FFFFFF 90A0A0"),
    inks={
        Ink.SOLID: 0xC4CBD8,
        Ink.GLINT: WHITE,
        Ink.PENNANT: 0xFFA088,
        Ink.CROSS: 0xFF5C52,
        Ink.SKIN: 0xFFDC30,
        Ink.FEATURE: BLACK,
    },
    blast=0xFF3830,
    exploded_inks={Ink.SOLID: BLACK, Ink.GLINT: WHITE},
    crossed_out_mine=0x7C8390,
    lit_segment=0xFF3830,
    unlit_segment=0x200806,
)

DARK_MONO = replace(
    MONO,
    frame=ButtonColors(0x404040, 0x212121, 0x6C6C6C),
    covered=ButtonColors(0x636363, 0x3A3A3A, 0x8E8E8E),
    open_square=0x151515,
    grid_line=0x343434,
    numbers=(0xF0F0F0,) * 8,
    color_blind=(0xF0F0F0,) * 8,
    inks=MONO.inks | {Ink.SOLID: WHITE, Ink.GLINT: BLACK, Ink.PENNANT: WHITE, Ink.CROSS: WHITE},
    blast=WHITE,
    exploded_inks=CLASSIC.exploded_inks,
    crossed_out_mine=0x707070,
)

LOOKS = {"classic": CLASSIC, "mono": MONO, "dark": DARK, "dark-mono": DARK_MONO}
