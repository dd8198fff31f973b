"""Reading a position from a picture of a game."""

from functools import partial
from pathlib import Path

from ...core.text import tr
from ...lazy import Target
from ...shell.feature import Feature, FileKind, Item

own = partial(Target, __name__)
EXTENSIONS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
_CHOOSE = partial(own("actions:choose_screenshot"), extensions=EXTENSIONS)

FEATURE = Feature(
    "screenshots",
    needs=["study"],
    menus={"study.sources": [Item("study_screenshot", tr("F&rom a Screenshot…"), _CHOOSE)]},
    file_kinds=[FileKind(EXTENSIONS, own("opening:read_if_picture"), own("clipboard:clipboard_picture"))],
    help=Path(__file__).with_name("help.txt"),
)
