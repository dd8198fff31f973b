"""The picture on the clipboard. SDL 2 passes only text, so the desktop is asked for it."""

import os
import shutil
import subprocess
import sys
import time

from ...core.errors import GameError
from ...core.text import tr
from ...formats.files import MAX_BYTES, TOO_LARGE
from .windows_clipboard import windows_picture

_PATIENCE_S = 10
_KINDS = ("image/png", "image/webp", "image/gif", "image/jpeg", "image/bmp")
_XCLIP = [("xclip", "-selection", "clipboard", "-target", kind, "-out") for kind in _KINDS]
_WL_PASTE = [("wl-paste", "--type", kind) for kind in _KINDS]
_COMMANDS: dict[str, list[tuple[str, ...]]] = {  # by SDL's video driver; either may be the other's guest
    "x11": [*_XCLIP, *_WL_PASTE],
    "wayland": [*_WL_PASTE, *_XCLIP],
    "cocoa": [("osascript", "-e", "get the clipboard as «class PNGf»")],  # which converts any other kind
}
_APPLESCRIPT_DATA = "«data PNGf".encode(), "»".encode()  # around the bytes, which are in hexadecimal

_NOTHING = tr(
    "the clipboard holds no text or picture. "
    "If you copied a screenshot, save it as a file, and open or drop that"
)
_NO_PROGRAM = tr(
    "the clipboard holds no text. "
    "To paste a screenshot, install {program}, or save it as a file, and open or drop that"
)


def clipboard_picture(driver: str) -> bytes:
    """As a file's bytes. It may take seconds."""
    if not (data := windows_picture() if driver == "windows" else _from_a_program(driver)):
        raise GameError(_NOTHING)
    return data


def _from_a_program(driver: str) -> bytes:
    commands = _COMMANDS.get(driver, [])
    installed = [command for command in commands if shutil.which(command[0])]
    if commands and not installed:
        raise GameError(_NO_PROGRAM.fill(program=commands[0][0].replace("wl-paste", "wl-clipboard")))
    deadline = time.monotonic() + _PATIENCE_S
    data = next(filter(None, (_output_of(each) for each in installed if time.monotonic() < deadline)), b"")
    if data.startswith(_APPLESCRIPT_DATA[0]):
        data = bytes.fromhex(data.strip()[len(_APPLESCRIPT_DATA[0]) : -len(_APPLESCRIPT_DATA[1])].decode())
    if len(data) > MAX_BYTES:
        raise GameError(TOO_LARGE)
    return data


def _output_of(command: tuple[str, ...]) -> bytes:
    """Empty if it fails, as each does when the clipboard holds no picture."""
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PATIENCE_S,
            check=True,
            env=_desktop_environment(),
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return b""


def _desktop_environment() -> dict[str, str]:
    """The standalone program puts its own libraries first, and the desktop's programs may not run on them."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    return environment
