"""Watching a game, and reviewing it."""

from ...core.text import tr
from ...lazy import targets_in
from ...shell.feature import Feature, Item

own = targets_in(__name__)

FEATURE = Feature(
    "replay",
    menus={
        "board.save": [
            Item(
                "save_replay",
                tr("Save &Replay…"),
                own("actions:save_own"),
                enabled=lambda shell: shell.screens.home.board.over,
            )
        ],
        "coach.review": [
            Item(
                "review", tr("&Review Last Game"), own("actions:review_last"), ["R"], own("last_game:exists")
            ),
            Item("watch_last", tr("Watch Last Game"), own("actions:watch_last"), ["Ctrl+L"], listed=False),
        ],
    },
    shows={"replay": own("actions:show")},
    after_game=own("results:offer_review"),
)
