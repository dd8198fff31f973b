import struct
import sys

import pytest

from game.core.errors import GameError
from game.features.screenshots.clipboard import clipboard_picture
from game.features.screenshots.picture import decode
from game.features.screenshots.windows_clipboard import bmp_file


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(name, script):
        if sys.platform == "win32":
            pytest.skip("the stand-in programs are shell scripts")
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (tmp_path / name).chmod(0o755)

    return install


@pytest.mark.parametrize(("driver", "package"), [("x11", "xclip"), ("wayland", "wl-clipboard")])
def test_a_missing_program_is_named(install, driver, package):
    with pytest.raises(GameError, match=f"install {package}, or save it as a file"):
        clipboard_picture(driver)


def test_the_next_program_is_asked_when_one_fails(install):
    install("xclip", "echo no; exit 1")
    with pytest.raises(GameError, match="no text or picture"):
        clipboard_picture("x11")
    install("wl-paste", "printf picture")
    assert clipboard_picture("x11") == b"picture"


@pytest.mark.parametrize("kind", ["webp", "gif", "jpeg"])
@pytest.mark.parametrize(("driver", "program"), [("x11", "xclip"), ("wayland", "wl-paste")])
def test_a_picture_that_is_not_offered_as_a_png_is_taken_as_it_is(install, driver, program, kind):
    install(program, f'case "$*" in *image/{kind}*) printf picture;; *) exit 1;; esac')
    assert clipboard_picture(driver) == b"picture"


def test_applescript_gives_hexadecimal(install):
    install("osascript", "echo '«data PNGf89504E47»'")
    assert clipboard_picture("cocoa") == b"\x89PNG"


def test_the_standalone_program_keeps_its_libraries_from_the_desktops_programs(install, monkeypatch):
    install("xclip", 'printf "[$LD_LIBRARY_PATH]"')
    monkeypatch.setenv("LD_LIBRARY_PATH", "ours:theirs")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", "theirs")
    assert clipboard_picture("x11") == b"[ours:theirs]"
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert clipboard_picture("x11") == b"[theirs]"


RED, BLUE, MASKS = b"\0\0\xff", b"\xff\0\0", struct.pack("<3I", 0xFF0000, 0xFF00, 0xFF)


@pytest.mark.parametrize(
    ("header", "depth", "compression", "colors", "rest"),
    [
        (40, 24, 0, 0, RED + BLUE + bytes(2)),
        (40, 32, 0, 0, RED + b"\0" + BLUE + b"\0"),
        (40, 32, 3, 0, MASKS + RED + b"\0" + BLUE + b"\0"),
        (124, 32, 3, 0, MASKS + bytes(72) + RED + b"\0" + BLUE + b"\0"),
        (40, 8, 0, 2, BLUE + b"\0" + RED + b"\0" + b"\1\0\0\0"),
        (40, 4, 0, 0, BLUE + b"\0" + RED + bytes(57) + b"\x10\0\0\0"),
    ],
    ids=["24 bits", "32 bits", "masks", "masks in the header", "a short palette", "a whole palette"],
)
def test_a_windows_bitmap_becomes_a_file(header, depth, compression, colors, rest):
    bitmap = struct.pack("<IiiHHI12xI4x", header, 2, 1, 1, depth, compression, colors) + rest
    assert decode(bmp_file(bitmap)).tolist() == [[[255, 0, 0], [0, 0, 255]]]
