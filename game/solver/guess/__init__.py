"""Which square to open when none is safe. `best_square` is public: the manual names it."""

from .choice import Guess, GuessReason, best_guess, best_square, first_square, safest_square

__all__ = ["Guess", "GuessReason", "best_guess", "best_square", "first_square", "safest_square"]
