import sys

import pytest

from game.core.errors import GameError
from game.formats.clipboard_picture import clipboard_picture

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in programs are shell scripts")


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (tmp_path / name).chmod(0o755)

    return install


@pytest.mark.parametrize(("driver", "package"), [("x11", "xclip"), ("wayland", "wl-clipboard")])
def test_a_missing_program_is_named(install, driver, package):
    with pytest.raises(GameError, match=f"install {package}, or save it as a file"):
        clipboard_picture(driver)


def test_the_next_program_is_asked_when_one_fails(install):
    install("xclip", "echo no; exit 1")
    with pytest.raises(GameError, match="no text or PNG picture"):
        clipboard_picture("x11")
    install("wl-paste", "printf picture")
    assert clipboard_picture("x11") == b"picture"


def test_applescript_gives_hexadecimal(install):
    install("osascript", "echo '«data PNGf89504E47»'")
    assert clipboard_picture("cocoa") == b"\x89PNG"
