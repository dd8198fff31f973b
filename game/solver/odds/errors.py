"""Why a position gets no answer. An impossible one carries its facts, so that a board can show them."""

from ...core.errors import GameError
from ...core.grid import Square
from ...core.text import tr


class TooMuchWork(GameError):
    """An exact answer would take more than the budget of work."""

    def __str__(self) -> str:
        return tr("this position is too intricate to count exactly")


class ImpossiblePosition(GameError):
    """No layout of the mines gives this position."""


class ImpossibleNumbers(ImpossiblePosition):
    """The `square` is a number that cannot be satisfied, or a covered square among numbers that disagree."""

    def __init__(self, square: Square) -> None:
        super().__init__(square)
        self.square = square

    def __str__(self) -> str:
        row, column = self.square
        return tr(
            "no layout of mines fits the numbers around row {row}, column {column}", row=row, column=column
        )


class ImpossibleMineCount(ImpossiblePosition):
    """The numbers allow no fewer mines than `least` and no more than `most`, and perhaps not all between."""

    def __init__(self, mines: int, least: int, most: int) -> None:
        super().__init__(mines, least, most)
        self.mines, self.least, self.most = mines, least, most

    def __str__(self) -> str:
        if self.mines < self.least:
            cause = tr("no layout fits a mine count of {mines}: the numbers need at least {least}")
        elif self.mines > self.most:
            cause = tr("no layout fits a mine count of {mines}: there is room for at most {most}")
        else:
            cause = tr("no layout fits a mine count of {mines}: the numbers rule it out")
        return cause.fill(mines=self.mines, least=self.least, most=self.most)
