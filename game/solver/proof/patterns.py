"""The well-known patterns, recognized in what the clues still want once known mines are taken off."""

from enum import Enum

from .deductions import Clue, Facts, Inference


class Pattern(Enum):
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"

    @property
    def numbers(self) -> list[int]:
        return [int(number) for number in self.value.split("-")]


def find_pattern(
    inference: Inference, facts: Facts, clues: dict[int, Clue], stride: int
) -> tuple[Pattern, list[Clue]] | None:
    """The longest pattern that begins with this pair, and its clues in a line from the low one."""
    high, low = inference.high, inference.low
    step = high.cell - low.cell
    if len(inference.clues) < 2 or abs(step) not in (1, stride):
        return None
    for pattern in (Pattern.ONE_TWO_TWO_ONE, Pattern.ONE_TWO_ONE):
        cells = [low.cell + step * place for place in range(len(pattern.numbers))]
        line = [clues[cell] for cell in cells if cell in clues]
        if [clue.wants(facts) for clue in line] == pattern.numbers and _along_a_wall(line, facts, stride):
            return pattern, line
    for pattern in (Pattern.ONE_TWO, Pattern.ONE_ONE):
        if [low.wants(facts), high.wants(facts)] == pattern.numbers:
            return pattern, [low, high]
    return None


def _along_a_wall(line: list[Clue], facts: Facts, stride: int) -> bool:
    """Whether the unknown squares of these clues all lie in one row or column beside them."""
    level = abs(line[0].cell - line[1].cell) == 1
    cells = [cell for clue in line for cell in clue.unknown(facts)]
    return len({cell // stride if level else cell % stride for cell in cells}) == 1
