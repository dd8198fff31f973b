"""The daily board, its calendar, and a result to pass on."""

from functools import partial
from pathlib import Path

from ...core.text import tr
from ...lazy import Target
from ...shell.feature import Feature, Item

own = partial(Target, __name__)

FEATURE = Feature(
    "daily",
    menus={
        "coach.learn": [
            Item("calendar", tr("&Daily Board…"), own("actions:open_calendar"), ["Ctrl+Shift+D"]),
            Item("daily", tr("Today's Board"), own("actions:play_today"), ["Ctrl+D"], listed=False),
            Item("copy_result", tr("Copy Result"), own("actions:copy_result"), listed=False),
        ]
    },
    today=own("tile:tile"),
    occasion=own("results:occasion"),
    after_game=own("results:report"),
    help=Path(__file__).with_name("help.txt"),
)
