"""The *topics* of the course, one to a chapter, and which of them a proof or a loss calls for."""

from enum import Enum

from ...coach.verdict import Verdict
from ...coach.wording import Step
from ...core.grid import Square, neighbors
from ...core.position import Position
from ...core.text import joined
from .wording import TOPIC_NAMES, learn


class Topic(Enum):
    """In the order of teaching. These values are stored with the player's progress."""

    NUMBERS = "numbers"
    COUNTER = "counter"
    CHORDS = "chords"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    SUBTRACTING = "subtracting"
    ONE_TWO_ONE = "1-2-1"
    SEVERAL = "several"
    COUNTING = "counting"
    GUESSING = "guessing"

    @property
    def number(self) -> int:
        return list(Topic).index(self) + 1

    @property
    def title(self) -> str:
        return TOPIC_NAMES[self.value]

    @property
    def heading(self) -> str:
        return joined(". ", [str(self.number), self.title])

    @property
    def command(self) -> str:
        """The request that opens its chapter."""
        return f"chapter:{self.value}"

    @property
    def link_text(self) -> str:
        return learn(self.value)


_PLAIN_PAIRS = {(1, 1): Topic.ONE_ONE, (1, 2): Topic.ONE_TWO}


def chapter_for(position: Position, verdict: Verdict) -> Topic | None:
    """The reasoning that a fatal move in this position missed. Plain bad luck missed none."""
    if verdict.misled:
        return Topic.CHORDS
    if verdict.avoidable:
        return topic_of(position, verdict.steps)
    return Topic.GUESSING if verdict.rash else None


def topic_of(position: Position, steps: list[Step]) -> Topic:
    """The last chapter that a player needs in order to follow these steps."""
    topics = (_topic_of_step(position, step) for step in steps)
    return max(topics, key=lambda topic: topic.number, default=Topic.NUMBERS)


def _topic_of_step(position: Position, step: Step) -> Topic:
    if step.uses_mine_count:
        return Topic.COUNTING if step.clues or step.mines else Topic.COUNTER
    if len(step.clues) == 1 or all(_needs_every_square(position, clue) for clue in step.clues):
        return Topic.NUMBERS
    if len(step.clues) > 2:
        return Topic.ONE_TWO_ONE if step.pattern else Topic.SEVERAL
    if not step.pattern:
        return Topic.SEVERAL
    low, high = sorted(position.tiles.item(clue) for clue in step.clues)
    return _PLAIN_PAIRS[low, high] if [low, high] == step.pattern.numbers else Topic.SUBTRACTING


def _needs_every_square(position: Position, clue: Square) -> bool:
    covered = position.covered
    return bool(position.tiles[clue] == sum(covered[near] for near in neighbors(clue, covered.shape)))
