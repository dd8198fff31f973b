"""The daily board, its calendar, and a result to pass on."""

from functools import partial
from pathlib import Path

from ...lazy import Target
from ...shell.feature import Feature, Item, Submenu

own = partial(Target, __name__)

FEATURE = Feature(
    "daily",
    menus={
        "game.boards": [
            Submenu(
                "&Daily Board",
                [
                    Item("daily", "&Today's Board", own("actions:play_today"), ["Ctrl+D"]),
                    Item("calendar", "&Calendar…", own("actions:open_calendar"), ["Ctrl+Shift+D"]),
                    Item("copy_result", "Copy &Result", own("actions:copy_result")),
                ],
            )
        ]
    },
    occasion=own("results:occasion"),
    after_game=own("results:report"),
    help=Path(__file__).with_name("help.txt"),
)
