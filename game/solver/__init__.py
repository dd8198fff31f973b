"""Reasoning from what the player sees, never trusting a flag.

Only the dealers (`no_guess`, `daily` and their `bitboard`) reason from the mines, since they place them.
`solver.hint` and the like load on first use, so that the classic game starts without them.
"""

import importlib.util
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import daily, explanations, guess, hint, jobs, no_guess, odds, verdict

    __all__ = ["daily", "explanations", "guess", "hint", "jobs", "no_guess", "odds", "verdict"]
else:

    def __getattr__(name: str) -> object:
        if importlib.util.find_spec(f".{name}", __name__) is None:
            raise AttributeError(name)
        return importlib.import_module(f".{name}", __name__)
