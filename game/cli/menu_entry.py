"""`menu-entry`: put this copy of the game in a Linux desktop's menu, or take it out.

The entry follows freedesktop.org's Desktop Entry Specification. Its file has the name that the window gives
as its class on X11 and as its app id on Wayland, which is how a desktop finds a window's icon.
"""

import argparse
import os
import re
import sys
from pathlib import Path

from ..core.errors import GameError, reason
from ..core.text import tr, tr_in
from ..formats.files import write_file
from ..storage.folder import data_folder
from ..ui.assets import SPRITES
from ..ui.languages import TITLE, codes, load_language

_ENTRY = """\
[Desktop Entry]
Type=Application
{words}
Categories=Game;LogicGame;
Icon={icon}
TryExec={program}
Exec={command}
Terminal=false
StartupWMClass=minesweeper
"""
_WORDS = {
    "Name": TITLE,
    "Comment": tr("The classic Minesweeper, with a coach that explains"),
    "Keywords": tr_in("words that find the game in a desktop's menu", "mines;puzzle;"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=("add", "remove"), help="for this user only")


def run(options: argparse.Namespace) -> int:
    if sys.platform in ("win32", "darwin"):
        raise GameError("menu-entry is for Linux desktops")
    home = os.environ.get("XDG_DATA_HOME", "")
    share = Path(home if Path(home).is_absolute() else os.path.expanduser("~/.local/share"))  # noqa: PTH111
    entry, icon = (
        share / "applications/minesweeper.desktop",
        share / "icons/hicolor/64x64/apps/minesweeper.png",
    )
    try:
        if options.action == "add":
            folder = ["--data-dir", str(data_folder(options.data_dir))] if options.data_dir else []
            _add(entry, icon, [*_own_command(), *folder])
            print(f"Minesweeper is in the menu: {entry}")
        else:
            found = os.path.lexists(entry)
            entry.unlink(missing_ok=True)
            icon.unlink(missing_ok=True)
            print("Minesweeper is out of the menu." if found else "Minesweeper was not in the menu.")
    except OSError as error:
        raise GameError(f"cannot change {error.filename}: {reason(error)}") from error
    return 0


def _add(entry: Path, icon: Path, command: list[str]) -> None:
    for name in (str(icon), *command):
        if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", name):
            raise GameError(f"a menu entry cannot hold {name!r}, which is not plain UTF-8 text")
    program = command[0]
    # GLib looks for the program before it turns %% back into %. The standard bars = from the program's path.
    if "%" in program or "=" in program:
        command = ["/bin/sh", "-c", 'exec "$0" "$@"', *command]
    words = [f"{key}={text}" for key, text in _WORDS.items()]
    words += [
        f"{key}[{code}]={_WORDS[key].say(load_language(code))}" for code in codes()[1:] for key in _WORDS
    ]
    values = {
        "words": "\n".join(words),
        "icon": str(icon),
        "program": program,
        "command": " ".join(map(_quoted, command)),
    }
    text = _ENTRY.format_map({key: value.replace("\\", "\\\\") for key, value in values.items()})
    for path, data in ((icon, (SPRITES / "icon.png").read_bytes()), (entry, text.encode())):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            write_file(path, data)
        except GameError as error:
            raise GameError(f"{path}: {error}") from error


def _own_command() -> list[str]:
    """Links are not followed: a virtual environment's Python is one, and is nothing without its place."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    script = Path(sys.argv[0]).absolute()
    return [sys.executable, str(script)] if script.suffix == ".py" else [str(script)]


def _quoted(argument: str) -> str:
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'
