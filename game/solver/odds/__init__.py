"""Each covered square's chance of a mine. `odds` is public: the manual names it."""

from .errors import ImpossiblePosition
from .probabilities import DEFAULT_BUDGET, Odds, odds

__all__ = ["DEFAULT_BUDGET", "ImpossiblePosition", "Odds", "odds"]
