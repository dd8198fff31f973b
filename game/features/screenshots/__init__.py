"""Reading a position from a picture of a game."""

from functools import partial

from ...core.text import tr
from ...lazy import targets_in
from ...shell.feature import Feature, FileKind, Item

own = targets_in(__name__)
EXTENSIONS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
_CHOOSE = partial(own("actions:choose_screenshot"), extensions=EXTENSIONS)

FEATURE = Feature(
    "screenshots",
    needs=["study"],
    menus={"study.sources": [Item("study_screenshot", tr("F&rom a Screenshot…"), _CHOOSE)]},
    file_kinds=[FileKind(EXTENSIONS, own("opening:read_if_picture"), own("clipboard:clipboard_picture"))],
)
