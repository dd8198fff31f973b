"""The daily board, its calendar, and a result to pass on."""

from ...core.text import tr
from ...lazy import targets_in
from ...shell.feature import Feature, Item

own = targets_in(__name__)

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
)
