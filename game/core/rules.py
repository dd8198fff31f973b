"""The rules of one game, as data, the three standard levels, and the grades of no-guess boards."""

from dataclasses import dataclass
from enum import Enum, StrEnum

from .errors import GameError
from .text import Text, tr, tr_in

MAX_SIDE = 1000


class Level(Enum):
    """A standard board. The value is its rows, columns and mines."""

    BEGINNER = (9, 9, 10)
    INTERMEDIATE = (16, 16, 40)
    EXPERT = (16, 30, 99)

    @property
    def title(self) -> Text:
        return _LEVEL_TITLES[self]


_LEVEL_TITLES = {
    Level.BEGINNER: tr("Beginner"),
    Level.INTERMEDIATE: tr("Intermediate"),
    Level.EXPERT: tr("Expert"),
}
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
    def label(self) -> Text:
        return _GRADE_LABELS[self]


_GRADE_LABELS = {
    Grade.GENTLE: tr_in("a grade of no-guess boards", "Gentle"),
    Grade.STANDARD: tr_in("a grade of no-guess boards", "Standard"),
    Grade.HARD: tr_in("a grade of no-guess boards", "Hard"),
}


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
            raise GameError(bad_sides(self.rows, self.columns))
        if not 0 <= self.mines < self.squares:
            cause = tr("the mines must leave a safe square, but there are {mines} on a board of {squares}")
            raise GameError(cause.fill(mines=self.mines, squares=self.squares))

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


def bad_sides(rows: int, columns: int) -> Text:
    cause = tr("a board has 1 to {most} rows and columns, not {rows} by {columns}")
    return cause.fill(most=MAX_SIDE, rows=rows, columns=columns)


def custom_ranges(rows: int, columns: int) -> tuple[range, range, range]:
    """The rows, columns and mines that a player may ask for. Only a board from a file can be smaller."""
    sides = range(2, MAX_SIDE + 1)
    return sides, sides, range(1, rows * columns)


def is_custom_size(size: tuple[int, int, int]) -> bool:
    return all(value in allowed for value, allowed in zip(size, custom_ranges(*size[:2]), strict=True))
