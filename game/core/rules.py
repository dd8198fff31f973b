"""The rules of one game, as data, the three standard levels, and the grades of no-guess boards."""

from dataclasses import dataclass
from enum import Enum, StrEnum

from .errors import GameError

MAX_SIDE = 1000


class Level(Enum):
    """A standard board. The value is its rows, columns and mines."""

    BEGINNER = (9, 9, 10)
    INTERMEDIATE = (16, 16, 40)
    EXPERT = (16, 30, 99)

    @property
    def title(self) -> str:
        return self.name.title()


LEVEL_NAMES = {level.name.lower(): level for level in Level} | {
    "easy": Level.BEGINNER,
    "normal": Level.INTERMEDIATE,
}

# The usual number of mines, by rows and columns. Beginner was 8 by 8 before Windows 2000.
USUAL_MINES = {level.value[:2]: level.value[2] for level in Level} | {(8, 8): 10}


class Grade(StrEnum):
    """How much reasoning a no-guess board takes. The value is its name in files and on the command line."""

    GENTLE = "gentle"  # one clue at a time clears it
    STANDARD = "standard"  # one or two clues at a time clear it
    HARD = "hard"  # logic clears it, and two clues at a time do not

    @property
    def label(self) -> str:
        return self.name.title()


@dataclass(frozen=True)
class Rules:
    rows: int
    columns: int
    mines: int
    opening: bool = True  # the first square's neighbors are spared too
    flag_limit: bool = True  # no more flags than mines
    grade: Grade | None = None  # with None, the board may need a guess

    def __post_init__(self) -> None:
        if not (1 <= self.rows <= MAX_SIDE and 1 <= self.columns <= MAX_SIDE):
            raise GameError(
                f"a board has 1 to {MAX_SIDE} rows and columns, not {self.rows} by {self.columns}"
            )
        if not 0 <= self.mines < self.squares:
            raise GameError(
                f"the mines must leave a safe square, but there are {self.mines} on a board of {self.squares}"
            )

    @property
    def no_guess(self) -> bool:
        return self.grade is not None

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.columns

    @property
    def squares(self) -> int:
        return self.rows * self.columns

    @property
    def size(self) -> tuple[int, int, int]:
        return self.rows, self.columns, self.mines

    @property
    def level(self) -> Level | None:
        """The standard level of this size, or None for a custom board."""
        return next((level for level in Level if level.value == self.size), None)


def custom_ranges(rows: int, columns: int) -> tuple[range, range, range]:
    """The rows, columns and mines that a player may ask for. Only a board from a file can be smaller."""
    sides = range(2, MAX_SIDE + 1)
    return sides, sides, range(1, rows * columns)


def is_custom_size(size: tuple[int, int, int]) -> bool:
    return all(value in allowed for value, allowed in zip(size, custom_ranges(*size[:2]), strict=True))
