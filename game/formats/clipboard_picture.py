"""The picture on the clipboard. SDL 2 passes only text, so a program of the desktop's is asked for it."""

import shutil
import subprocess

from ..core.errors import GameError
from .files import MAX_BYTES, TOO_LARGE

_PATIENCE_S = 10
_POWERSHELL = (
    "Add-Type -AssemblyName System.Windows.Forms, System.Drawing; $png = New-Object IO.MemoryStream; "
    "[Windows.Forms.Clipboard]::GetImage().Save($png, [Drawing.Imaging.ImageFormat]::Png); "
    "$png.WriteTo([Console]::OpenStandardOutput())"
)
_XCLIP = ("xclip", "-selection", "clipboard", "-target", "image/png", "-out")
_WL_PASTE = ("wl-paste", "--type", "image/png")
_COMMANDS: dict[str, list[tuple[str, ...]]] = {  # by SDL's video driver; either may be the other's guest
    "x11": [_XCLIP, _WL_PASTE],
    "wayland": [_WL_PASTE, _XCLIP],
    "windows": [("powershell", "-NoProfile", "-NonInteractive", "-STA", "-Command", _POWERSHELL)],
    "cocoa": [("osascript", "-e", "get the clipboard as «class PNGf»")],
}
_APPLESCRIPT_DATA = "«data PNGf".encode(), "»".encode()  # around the bytes, which are in hexadecimal

_INSTEAD = "save it as a file, and open or drop that"
_NOTHING = f"the clipboard holds no text or PNG picture. If you copied a screenshot, {_INSTEAD}"
_NO_PROGRAM = f"the clipboard holds no text. To paste a screenshot, install {{program}}, or {_INSTEAD}"


def clipboard_picture(driver: str) -> bytes:
    """As a file's bytes. It may take seconds."""
    commands = _COMMANDS.get(driver, [])
    installed = [command for command in commands if shutil.which(command[0])]
    if commands and not installed:
        raise GameError(_NO_PROGRAM.format(program=commands[0][0].replace("wl-paste", "wl-clipboard")))
    if not (data := next(filter(None, map(_output_of, installed)), None)):
        raise GameError(_NOTHING)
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
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return b""
