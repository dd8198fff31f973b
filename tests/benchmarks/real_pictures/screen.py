"""A private desktop with its own home folder and session bus, whose pixels are read from Xvfb's file."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pygame

from ...window.desktop import Desktop, wait_for

WIDTH, HEIGHT = 1920, 1080
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
EMPTY_MENU = '<openbox_menu xmlns="http://openbox.org/3.4/menu"><menu id="root-menu"/></openbox_menu>'

# Openbox otherwise holds each click back, and on a busy machine the pointer has moved on by then.
NO_BUTTONS = '<openbox_config xmlns="http://openbox.org/3.4/rc"><mouse/></openbox_config>'


class Screen(Desktop):
    def __init__(self, home, display=None):
        options = ("-fbdir", str(home), "-nocursor", *([display] if display else []))
        super().__init__(f"{WIDTH}x{HEIGHT}", None, options)
        self.home = home
        bus = f"unix:path={home}/bus"
        self.environment |= {f"XDG_{kind}_HOME": str(home) for kind in ("CONFIG", "DATA", "CACHE")} | {
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home),
            "DBUS_SESSION_BUS_ADDRESS": bus,
            "PATH": os.environ["PATH"] + ":/usr/games",
            "GDK_BACKEND": "x11",
            "QT_QPA_PLATFORM": "xcb",
            "GSETTINGS_BACKEND": "keyfile",
            "NO_AT_BRIDGE": "1",
        }

    def prepare(self):
        self.write("openbox/menu.xml", EMPTY_MENU)
        self.write("openbox/rc.xml", NO_BUTTONS)
        bus = self.environment["DBUS_SESSION_BUS_ADDRESS"]
        self.start(["dbus-daemon", "--session", "--nofork", f"--address={bus}"], **QUIET)
        self.start(["openbox"], **QUIET)
        source = Path(__file__).with_name("dice.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", self.home / "dice.so", source], check=True)
        wait_for(lambda: b"Name:" in self.run("wmctrl", "-m"), "the window manager")

    def write(self, name, text):
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_text(text, encoding="utf-8")

    def pixels(self, area=None):
        """Red, green and blue, by row and column."""
        area = area or pygame.Rect(0, 0, WIDTH, HEIGHT)
        stored = np.memmap(self.home / "Xvfb_screen0", np.uint8, "r")[-WIDTH * HEIGHT * 4 :]
        whole = stored.reshape(HEIGHT, WIDTH, 4)
        return np.array(whole[area.top : area.bottom, area.left : area.right, 2::-1])

    def inside(self, window):
        lines = self.run("xwininfo", "-id", window).decode().splitlines()
        assert lines, "the window is gone"
        facts = dict(line.strip().split(":", 1) for line in lines if ":" in line)
        names = "Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"
        return pygame.Rect([int(facts[name]) for name in names])

    def with_frame(self, window):
        extents = self.run("xprop", "-id", window, "_NET_FRAME_EXTENTS").decode().split("=")[1]
        left, right, top, bottom = map(int, extents.split(","))
        x, y, width, height = self.inside(window)
        frame = pygame.Rect(x - left, y - top, width + left + right, height + top + bottom)
        return frame.clip(0, 0, WIDTH, HEIGHT)
