"""Every stored game: figures, records and the history."""

from functools import partial
from pathlib import Path

from ...core.text import tr
from ...lazy import Target
from ...shell.feature import Feature, Item

own = partial(Target, __name__)

FEATURE = Feature(
    "my_games",
    needs=["replay"],
    menus={
        "game.records": [
            Item("my_games", tr("M&y Games"), own("screen:show_my_games"), ["F4"]),
            Item(
                "history",
                tr("My Games: History"),
                partial(own("screen:show_my_games"), tab="history"),
                ["F3"],
                listed=False,
            ),
        ]
    },
    help=Path(__file__).with_name("help.txt"),
)
