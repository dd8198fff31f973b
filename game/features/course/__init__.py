"""The course, and Practice: two ways of choosing exercises for one screen."""

from functools import partial
from pathlib import Path

from ...lazy import Target
from ...shell.feature import Feature, Item

own = partial(Target, __name__)
_LEARN = Item("learn", "&Learn…", own("actions:go_on"))
_CHAPTERS = Item("chapters", "&List of Chapters…", own("actions:list_chapters"))
_PRACTICE = Item("practice", "&Practice", own("actions:practice"))

FEATURE = Feature(
    "course",
    menus={
        "coach.learn": [
            _LEARN,
            _PRACTICE,
            Item("chapter", "A Chapter", own("actions:show_chapter"), listed=False),
            Item("dismiss_course", "Dismiss the Course", own("tile:dismiss"), listed=False),
        ],
        "course": [_CHAPTERS, _PRACTICE],
        "practice": [_LEARN],
    },
    today=own("tile:tile"),
    after_verdict=own("mistakes:learn_from_loss"),
    after_review=own("mistakes:learn_from_review"),
    help=Path(__file__).with_name("help.txt"),
)
