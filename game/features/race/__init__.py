"""Racing a won game on its own board, and challenges to send to a friend."""

from ...core.text import tr
from ...lazy import targets_in
from ...shell.feature import Feature, Item

own = targets_in(__name__)

FEATURE = Feature(
    "race",
    needs=["replay", "my_games"],
    menus={
        "coach.review": [
            Item("race", tr("R&ace…"), own("actions:offer"), ["Ctrl+Shift+R"]),
            Item("race_stored", tr("Race the Best"), own("actions:race_stored"), listed=False),
            Item("race_again", tr("Race Again"), own("actions:race_again"), listed=False),
            Item("copy_challenge", tr("Copy Challenge"), own("actions:copy_challenge"), listed=False),
            Item("race_gap", tr("Say the Gap in a Race"), own("actions:say_gap"), ["G"], listed=False),
        ],
        "replay": [
            Item("race_watched", tr("Rac&e…"), own("actions:offer"), ["Ctrl+Shift+R"]),
            Item(
                "compare", tr("Co&mpare with Rival"), own("actions:compare"), (), own("actions:can_compare")
            ),
        ],
        "my_games.history": [
            Item("race_listed", tr("Rac&e"), own("actions:race_listed"), (), own("actions:lists_a_win"))
        ],
    },
    occasion=own("results:occasion"),
    companion=own("pacer:pacer"),
    after_game=own("results:report"),
)
