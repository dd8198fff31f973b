"""The study board, for asking about any position."""

from functools import partial

from ...core.text import tr
from ...lazy import targets_in
from ...shell.feature import Feature, Item

own = targets_in(__name__)
_BLANK = Item("study_blank", tr("&Blank Board"), own("actions:study_blank"), ["Ctrl+Shift+E"])

FEATURE = Feature(
    "study",
    menus={
        "coach.review": [
            Item("study", tr("&Study…"), own("actions:study_the_game"), ["Ctrl+E"]),
            _BLANK._replace(listed=False),
            Item("study_last", tr("Back to Study"), own("actions:study_last"), listed=False),
        ],
        "study": [
            _BLANK,
            Item(
                "study_earlier",
                tr("&Last Studied"),
                partial(own("actions:study_last"), kept_as="studied_before"),
                enabled=lambda shell: "studied_before" in shell.services.kept,
            ),
        ],
        "replay": [Item("study_replay", tr("St&udy This Position"), own("actions:study_screen"), ["Ctrl+E"])],
    },
    shows={"position": own("actions:study")},
)
