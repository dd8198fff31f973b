"""The standalone program, for the system that builds it: `pyinstaller -y game/standalone.spec`.

It is a folder and not one file, which would unpack itself at every start.
"""

import importlib.util
import os
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF

ROOT, WORK = Path(CONF["specpath"]).parent, Path(CONF["workpath"])
WINDOWS = sys.platform == "win32"
DATA = ("sprites/*.png", "sounds/*.wav", *(f"game/**/*.{kind}" for kind in ("txt", "toml", "mo", "npz")))
# Libraries that only the dependencies' own tools and tests use.
UNUSED = ("tkinter", "setuptools", "pkg_resources", "pytest", "ssl", "_ssl", "_hashlib", "readline")
# Every Linux desktop has these, and its other libraries may fail on a copy that is not their own.
DESKTOPS_OWN = ("libstdc++.so", "libgcc_s.so", "libz.so", "libX", "libxcb", "libbsd.so", "libmd.so")

if not importlib.util.find_spec("accesskit"):
    sys.exit("The standalone program includes screen reader support; run: pip install accesskit==0.7.0")

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
sys.path.insert(0, str(ROOT))
from sprites.draw import windows_icon  # noqa: E402

# Named one by one, since features and the jobs of background processes are loaded by name.
sources = (path.relative_to(ROOT).with_suffix("") for path in sorted(ROOT.glob("game/**/*.py")))
modules = [".".join(source.parts).removesuffix(".__init__") for source in sources]
files = [(str(path), str(path.parent.relative_to(ROOT))) for pattern in DATA for path in ROOT.glob(pattern)]
found = Analysis(
    [str(ROOT / "main.py")],
    datas=files,
    hiddenimports=[*modules, "accesskit"],
    excludes=list(UNUSED),
)
libraries = [entry for entry in found.binaries if not entry[0].startswith(DESKTOPS_OWN)]
archive = PYZ(found.pure)


def program(name, **options):
    return EXE(archive, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


if WINDOWS:
    # There a program either opens a console or can print nothing, so the sub-commands get one of their own.
    icon = WORK / "icon.ico"
    icon.write_bytes(windows_icon())
    programs = [
        program("minesweeper", console=False, icon=str(icon)),
        program("minesweeper-console", console=True, icon=str(icon)),
    ]
else:
    programs = [program("minesweeper")]
COLLECT(*programs, libraries, found.datas, name="minesweeper", upx=False)
