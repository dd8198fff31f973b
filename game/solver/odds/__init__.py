"""What follows from counting a position's layouts. `odds` is public: the manual names it."""

from .counting import DEFAULT_BUDGET
from .errors import ImpossiblePosition, TooMuchWork
from .probabilities import Odds, odds

__all__ = ["DEFAULT_BUDGET", "ImpossiblePosition", "Odds", "TooMuchWork", "odds"]
