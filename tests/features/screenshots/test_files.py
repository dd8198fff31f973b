"""From a file's bytes to its pixels."""

import shutil
import struct
import subprocess
import sys
from base64 import b64decode

import numpy as np
import pygame
import pytest

from game.core.errors import GameError
from game.features.screenshots.header import is_picture
from game.features.screenshots.picture import decode

from ...driver import BEGINNER
from .render import encoded

RED, BLUE, WHITE = [255, 0, 0], [0, 0, 255], [255, 255, 255]
PIXELS = [[RED, RED, BLUE], [WHITE, RED, RED]]
# Those pixels as ImageMagick saves them, in the forms that pygame cannot write. White is the transparent one.
SAVED = {
    "GIF": "R0lGODlhAwACAPECAP8AAAAA/////wAAACH5BAAAAAAALAAAAAADAAIAAAIDBCJWADs=",
    "transparent GIF": "R0lGODlhAwACAPEAAP8AAAAA/wAAAAAAACH5BAEAAAIAIf8LSW1hZ2VNYWdpY2sNZ2FtbWE9MC40NTQ1NQAs"
    "AAAAAAMAAgAAAgMEIlYAOw==",
    "WebP": "UklGRiIAAABXRUJQVlA4TBUAAAAvAkAAABcw//O///MfLIUXWET0PwQA",
    "transparent WebP": "UklGRiQAAABXRUJQVlA4TBgAAAAvAkAAEBcQ8y8gKPJ/tPkP+OAaKBH9DwE=",
    "transparent palette": "iVBORw0KGgoAAAANSUhEUgAAAAMAAAACCAMAAACqqpYoAAAACVBMVEX/////AAAAAP+3l+0cAAAAAXRS"
    "TlMAQObYZgAAABBJREFUCNdjYGRkYmBgZAQAACIABw90tEAAAAAASUVORK5CYII=",
    "16 bits": "iVBORw0KGgoAAAANSUhEUgAAAAMAAAACEAIAAABChi0OAAAAIElEQVQI12P4/5+BgYEBQkJYTAwM///DBP7/Z2BgZAQA"
    "81sL+TwFi8UAAAAASUVORK5CYII=",
    "transparent 16 bits": "iVBORw0KGgoAAAANSUhEUgAAAAMAAAACEAYAAADN5LpZAAAAB3RJTUUH6gweAgERfhKaNAAAACNJREFU"
    "CNc1ycEJADAQhEBN/z17jyUfQcYCWAF096BKP9TwAE/AC/7dCj0wAAAAAElFTkSuQmCC",
}
FILES = {name: b64decode(text) for name, text in SAVED.items()}
LOSSY_RED = b64decode(
    "UklGRjwAAABXRUJQVlA4IDAAAADQAQCdASoDAAIAAgA0JaACdLoB+AADsAD+8MQL/yC5YXXI1/8gP+QH/ID/+PIAAAA="
)


def extended_webp(flags, width, height):
    return (
        b"RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0"
        + struct.pack("<I", flags)
        + b"".join((side - 1).to_bytes(3, "little") for side in (width, height))
    )


@pytest.mark.parametrize("name", FILES)
def test_every_form_of_a_picture_gives_the_same_pixels(name):
    assert is_picture(FILES[name])
    assert decode(FILES[name]).tolist() == PIXELS


def test_a_lossy_webp_is_read():
    assert abs(decode(LOSSY_RED) - np.full((2, 3, 3), RED)).max() < 4


@pytest.mark.parametrize("name", FILES)
def test_a_cut_file_is_refused_in_one_line(name, capfd):
    for length in range(14, len(FILES[name]) - 8):
        with pytest.raises(GameError, match="damaged"):
            decode(FILES[name][:length])
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("solid", [255, 100])
def test_what_lies_under_transparency_is_not_seen_and_a_faint_picture_keeps_its_colors(solid):
    surface = pygame.Surface((3, 100), pygame.SRCALPHA)
    surface.fill((*BLUE, solid))
    surface.set_at((0, 99), (9, 9, 9, 0))
    surface.set_at((1, 99), (0, 0, 0, solid // 5))
    assert decode(encoded(surface))[99].tolist() == [WHITE, [204] * 3, BLUE]


def test_an_alpha_channel_that_was_left_empty_is_ignored():
    (surface := pygame.Surface((1, 1), pygame.SRCALPHA)).fill((*RED, 0))
    assert decode(encoded(surface)).tolist() == [[RED]]


def with_orientation(jpeg, turn, order):
    tags = struct.pack(order + "HIH" + "HHIHH" * 2, 42, 8, 2, 0x100, 3, 1, 7, 0, 0x112, 3, 1, turn, 0)
    exif = b"Exif\0\0" + (b"II" if order == "<" else b"MM") + tags
    return jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:]


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    ("turn", "stored"),
    [
        (0, "abc def"),
        (1, "abc def"),
        (2, "cba fed"),
        (3, "fed cba"),
        (4, "def abc"),
        (5, "ad be cf"),
        (6, "cf be ad"),
        (7, "fc eb da"),
        (8, "da eb fc"),
    ],
)
def test_a_jpeg_is_turned_as_it_asks(turn, stored, order):
    grays = np.array([[40 * "abcdef".index(letter) for letter in row] for row in stored.split()])
    surface = pygame.surfarray.make_surface(np.kron(grays.T, np.ones((8, 8), int))[..., None].repeat(3, 2))
    upright = decode(with_orientation(encoded(surface, "jpg"), turn, order))
    assert np.rint(upright[4::8, 4::8, 0] / 40).tolist() == [[0, 1, 2], [3, 4, 5]]


def test_a_jpeg_with_damaged_tags_is_read_as_it_is_stored():
    data = with_orientation(encoded(pygame.Surface((16, 8)), "jpg"), 6, ">")
    assert decode(data.replace(b"MM\0*\0\0\0\x08", b"MM\0*\x7f\0\0\x08")).shape == (8, 16, 3)


@pytest.mark.parametrize(
    "data",
    [
        FILES["GIF"].replace(b",\0\0\0\0\3\0\2\0", b",\0\0\0\0" + struct.pack("<HH", 8000, 7000)),
        FILES["WebP"][:21] + struct.pack("<I", 7999 | 6999 << 14) + FILES["WebP"][25:],
        LOSSY_RED[:26] + struct.pack("<HH", 8000, 7000) + LOSSY_RED[30:],
        extended_webp(0, 8000, 7000),
    ],
    ids=["GIF", "lossless", "lossy", "extended"],
)
def test_the_header_alone_refuses_a_huge_gif_or_webp(data):
    with pytest.raises(GameError, match="megapixels: it is 8000 by 7000; crop it"):
        decode(data)


def test_a_6k_screen_is_within_the_limit():
    with pytest.raises(GameError, match="damaged"):
        decode(extended_webp(0, 6144, 3456))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\0\0\0\x18ftypheic", "save it as one of those"),
        (b"\0\0\0\x1cftypavif", "save it as one of those"),
        (b"II*\0\x08\0\0\0", "save it as one of those"),
        (extended_webp(2, 9, 9), "it is an animation"),
    ],
)
def test_a_picture_that_cannot_be_read_is_not_taken_for_a_text(data, cause):
    assert is_picture(data)
    with pytest.raises(GameError, match=cause):
        decode(data)


@pytest.mark.parametrize("extension", ["webp", "gif"])
def test_a_dropped_webp_or_gif_of_the_window_is_studied(launch, tmp_path, extension):
    if not (convert := shutil.which("convert")) or sys.platform == "win32":
        pytest.skip("needs ImageMagick, to write the file")
    game = launch(board=BEGINNER).click(0, 8)
    subprocess.run(
        [convert, "png:-", path := tmp_path / f"shot.{extension}"], input=encoded(game.surface), check=True
    )
    assert str(game.drop(path).screen.board.position()) == str(game.play.board.position())
    assert game.screen.panel().picture.shape == (9, 9)
