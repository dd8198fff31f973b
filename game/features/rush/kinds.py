"""The kinds of reasoning that a puzzle can ask for."""

from enum import Enum

from ..course.topics import Topic

_TITLES = {  # where they differ from their chapter's
    "single": "A single number",
    "1-2-1": "The 1-2-1 pattern",
    "1-2-2-1": "The 1-2-2-1 pattern",
}
MENU_LABELS = (  # in the order of the kinds
    "&Single Number",
    "&1-1 Pattern",
    "1-&2 Pattern",
    "Su&btracting Found Mines",
    "1-2-1 P&attern",
    "1-2-2-1 Pa&ttern",
    "Se&veral Numbers",
    "Co&unting Mines",
)


class PuzzleKind(Enum):
    """What a puzzle teaches, easiest first. These values are stored with the player's progress."""

    SINGLE = "single"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    SUBTRACTING = "subtracting"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    SEVERAL = "several"
    COUNTING = "counting"

    @property
    def title(self) -> str:
        return _TITLES.get(self.value, self.topic.title)

    @property
    def topic(self) -> Topic:
        return Topic({"single": "numbers", "1-2-2-1": "1-2-1"}.get(self.value, self.value))
