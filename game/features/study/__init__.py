"""The study board, for asking about any position."""

from functools import partial
from pathlib import Path

from ...lazy import Target
from ...shell.feature import Feature, Item, Submenu

own = partial(Target, __name__)

FEATURE = Feature(
    "study",
    menus={
        "coach.learn": [
            Submenu(
                "&Study a Position",
                [
                    Item("study", "&This Position", own("actions:study_the_game"), ["Ctrl+E"]),
                    Item("study_blank", "&Blank Board", own("actions:study_blank"), ["Ctrl+Shift+E"]),
                    Item(
                        "study_last",
                        "&Last Studied",
                        own("actions:study_last"),
                        enabled=lambda shell: "study" in shell.services.kept,
                    ),
                ],
            )
        ],
        "replay": [Item("study_replay", "St&udy This Position", own("actions:study_screen"), ["Ctrl+E"])],
    },
    shows={"position": own("actions:study")},
    help=Path(__file__).with_name("help.txt"),
)
