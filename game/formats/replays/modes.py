"""How a game was dealt and played, as far as the replay formats can say."""

from enum import Enum

from ..errors import BadFileError


class Mode(Enum):
    """The values are those of EVF and RMV."""

    STANDARD = 0
    AIDED = 1  # "UPK": the board was seen before. It is the one mark of an unfair game that all readers take
    OPENING = 4  # the first click always finds an opening
    NO_GUESS = 5


_FRESH_DEALS = {0: Mode.STANDARD, 3: Mode.STANDARD, 4: Mode.OPENING, 5: Mode.NO_GUESS}
_LAST_WITH_USUAL_RULES = 10


def numbered_mode(number: int) -> Mode:
    """Cheating, and the variants that move mines out of the player's way, count as aids."""
    if number > _LAST_WITH_USUAL_RULES:
        raise BadFileError(f"it was played in mode {number}, which has other rules")
    return _FRESH_DEALS.get(number, Mode.AIDED)
