"""Reading a position from a picture of a game."""

from functools import partial

from ...lazy import Target
from ...shell.feature import Feature, FileKind

own = partial(Target, __name__)

FEATURE = Feature(
    "screenshots",
    needs=["study"],
    file_kinds=[
        FileKind(
            (".png", ".jpg", ".jpeg", ".bmp"),
            own("opening:read_if_picture"),
            own("clipboard:clipboard_picture"),
        )
    ],
)
