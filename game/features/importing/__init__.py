"""Adding replays, and another computer's history, to this one."""

from ...core.text import tr
from ...lazy import targets_in
from ...shell.feature import Feature, Item, SubCommand

own = targets_in(__name__)
_IMPORT = Item("import", tr("&Import…"), own("actions:choose"))

FEATURE = Feature(
    "importing",
    needs=["my_games"],
    menus={
        "board.open": [_IMPORT],
        "my_games.top": [_IMPORT],
        "my_games.history": [
            Item(
                "past_imports",
                tr("Pas&t Imports…"),
                own("actions:show_past"),
                enabled=own("actions:has_past"),
            )
        ],
    },
    takes_paths=own("actions:take_paths"),
    sub_commands=[
        SubCommand(
            "import",
            "add replays, folders or another database to the history",
            own("command:add_arguments"),
            own("command:run"),
        )
    ],
)
