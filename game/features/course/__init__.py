"""The course: ten chapters of ideas, puzzles and small games."""

from ...core.text import tr
from ...lazy import targets_in
from ...shell.feature import Feature, Item

own = targets_in(__name__)
_LEARN = Item("learn", tr("&Learn…"), own("actions:go_on"))
_CHAPTERS = Item("chapters", tr("&List of Chapters…"), own("actions:list_chapters"))

FEATURE = Feature(
    "course",
    menus={
        "coach.learn": [
            _LEARN,
            Item("chapter", tr("A Chapter"), own("actions:show_chapter"), listed=False),
            Item("dismiss_course", tr("Dismiss the Course"), own("tile:dismiss"), listed=False),
        ],
        "course": [_CHAPTERS],
        "rush": [_LEARN],
    },
    today=own("tile:tile"),
    after_verdict=own("losses:link_to_chapter"),
)
