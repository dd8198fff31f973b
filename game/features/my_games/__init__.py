"""Every stored game: figures, records and the history."""

from functools import partial

from ...core.text import tr
from ...lazy import targets_in
from ...shell.feature import Feature, Item

own = targets_in(__name__)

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
)
