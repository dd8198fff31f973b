"""A private accessibility bus on a private desktop, and a client that reads and works what is on it."""

import json
import shutil
import subprocess
from pathlib import Path

from .desktop import wait_for

SYSTEM_PYTHON = "/usr/bin/python3"
LAUNCHER = "/usr/libexec/at-spi-bus-launcher"
PIPED = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}


def has_atspi():
    tools = all(map(shutil.which, (SYSTEM_PYTHON, LAUNCHER, "dbus-daemon", "dbus-send")))
    finding = "import importlib.util as u; exit(not u.find_spec('pyatspi'))"
    return tools and subprocess.run([SYSTEM_PYTHON, "-c", finding]).returncode == 0


class Atspi:
    def __init__(self, desktop, folder):
        """Whatever the desktop starts from now on is on this bus."""
        self._desktop = desktop
        desktop.environment |= {
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "GSETTINGS_BACKEND": "memory",
        }
        bus = desktop.start(["dbus-daemon", "--session", "--nofork", "--print-address"], **PIPED)
        desktop.environment["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        desktop.start([LAUNCHER, "--launch-immediately"], **PIPED)
        asking = "/", "org.freedesktop.DBus.NameHasOwner", "string:org.a11y.Bus"
        wait_for(lambda: b"true" in self._send("org.freedesktop.DBus", *asking), "the accessibility bus")
        client = SYSTEM_PYTHON, Path(__file__).with_name("atspi_client.py")
        self._client = desktop.start(client, stdin=subprocess.PIPE, **PIPED)

    def switch(self, on):
        """As a screen reader does when it starts or stops."""
        setting = "string:org.a11y.Status", "string:IsEnabled", f"variant:boolean:{str(on).lower()}"
        assert self._send("org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties.Set", *setting)
        return self

    def nodes(self):
        return wait_for(lambda: (found := self._ask("read")) is not None and [found], "a whole reading")[0]

    def names(self, role=None):
        return [node["name"] for node in self.nodes() if role in (None, node["role"])]

    def focus(self):
        return next((node for node in self.nodes() if "focused" in node["states"]), None)

    def expect_focus(self, name="", saying=""):
        def found():
            node = self.focus()
            return node and name in node["name"] and saying in node["description"] and node

        return wait_for(found, f"the focus on {name!r}, saying {saying!r}")

    def click(self, ending):
        wait_for(lambda: self._ask("click", ending), f"something to click named {ending!r}")
        return self

    def give_focus(self, ending):
        wait_for(lambda: self._ask("focus", ending), f"something to focus named {ending!r}")
        return self

    def _ask(self, *request):
        print(json.dumps(request), file=self._client.stdin, flush=True)
        return json.loads(self._client.stdout.readline())

    def _send(self, destination, *message):
        return self._desktop.run("dbus-send", "--session", "--print-reply", f"--dest={destination}", *message)
