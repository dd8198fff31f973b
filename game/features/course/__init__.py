"""The course, and Practice: two ways of choosing exercises for one screen."""

from functools import partial
from pathlib import Path

from ...lazy import Target
from ...shell.feature import Feature, Item, Submenu

own = partial(Target, __name__)
_COURSE = Submenu(
    "Co&urse",
    [
        Item("course", "&Continue", own("actions:go_on")),
        Item("chapters", "&List of Chapters…", own("actions:list_chapters")),
        Item("chapter", "A Chapter", own("actions:show_chapter"), listed=False),
    ],
)
_PRACTICE = Item("practice", "&Practice", own("actions:practice"))

FEATURE = Feature(
    "course",
    menus={
        "coach.learn": [_COURSE, _PRACTICE],
        "course": [_COURSE, _PRACTICE],
        "practice": [_COURSE],
        "help": [Item("learn", "&Learn to Play", own("actions:go_on"))],
    },
    greeting=[("Learn to play", "learn")],
    after_verdict=own("mistakes:learn_from_loss"),
    after_review=own("mistakes:learn_from_review"),
    help=Path(__file__).with_name("help.txt"),
)
