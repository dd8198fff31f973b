"""A private Wayland desktop. Weston fills an Xvfb, so xdotool and screenshots reach its clients."""

import re
import subprocess
import tempfile
from pathlib import Path

from .desktop import Desktop, Game, wait_for

TOOLS = ("Xvfb", "weston", "Xwayland", "xdotool", "xwininfo", "import", "setxkbmap", "wl-copy", "wl-paste")
_SETTINGS = """
[shell]
background-color=0xff204060
panel-position=none
startup-animation=none
close-animation=none
[input-method]
path=
"""


class Weston(Desktop):
    """`size` is in the desktop's units, each of which is `scale` pixels."""

    def __init__(self, scale=1, size=(800, 600)):
        super().__init__(f"{size[0] * scale}x{size[1] * scale}", manager=None)
        self._folder = tempfile.TemporaryDirectory()  # short enough for a socket's path
        folder = Path(self._folder.name)
        settings, log = folder / "weston.ini", folder / "weston.log"
        settings.write_text(_SETTINGS)
        log.touch()
        self.environment["XDG_RUNTIME_DIR"] = str(folder)
        output = f"--width={size[0]}", f"--height={size[1]}", f"--scale={scale}", "--use-pixman"
        options = "--xwayland", "--socket=wayland", "--idle-time=0", f"--config={settings}", f"--log={log}"
        self.start(["weston", "--backend=x11-backend.so", *output, *options], stderr=subprocess.DEVNULL)
        display = wait_for(lambda: re.search(r"listening on display (:\d+)", log.read_text()), "Weston")[1]
        # What a program finds on a Wayland desktop. To SDL an empty variable is an unset one.
        self.session = {"WAYLAND_DISPLAY": "wayland", "DISPLAY": display, "SDL_VIDEODRIVER": ""}
        wait_for(self._takes_input, "Weston's desktop")

    def _takes_input(self):
        """While it starts, an unseen cover takes the pointer. Then the desktop gives it an arrow."""
        self.run("xdotool", "mousemove", 1, 1, "mousemove", 0, 0)
        corner = self.run("import", "-silent", "-window", "root", "-crop", "64x64+0+0", "-depth", 8, "rgb:-")
        return corner.endswith(b"\x20\x40\x60") and corner.count(b"\x20\x40\x60") < 64 * 64

    def ask(self, *command):
        """Run a client of Weston's, and return its output."""
        process = self.start(command, self.session, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        return process.communicate(timeout=30)[0]

    def window_of(self, process):
        """Only the whole desktop can be seen from outside."""
        return re.search(r"Window id: (\w+)", self.run("xwininfo", "-root").decode())[1]

    def close(self):
        super().close()
        self._folder.cleanup()


class WaylandGame(Game):
    def __init__(self, desktop, folder, *arguments, environment=None, **options):
        super().__init__(
            desktop, folder, *arguments, environment=desktop.session | (environment or {}), **options
        )

    def open(self, row, column):
        """Click until it opens. Under Weston a window may miss a click before its second frame."""

        def opened():
            self.click(row, column).do("mousemove", 0, 0)
            # A square in the midst of an effect matches no sprite, and another click would start another.
            square = wait_for(lambda: self.shown(row + 1, column + 1)[-1].strip("~"), "the effect to pass")
            return square.isdigit()

        wait_for(opened, "the square to open")
        return self
