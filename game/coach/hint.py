"""What can be known of a position: a hint, and why a square is certain."""

from typing import NamedTuple

import numpy as np

from ..core.grid import Mask, Square, count_neighbors, pad, squares_of
from ..core.position import Position
from ..solver.odds import Odds, odds
from ..solver.proof.deductions import Reasoner
from ..solver.proof.proofs import MOST_CLUES, ClueMap, prove_by_group, prove_by_rules
from .winning import advised_guess
from .wording import Step
from .wording.proofs import step_from_all_clues, steps_of
from .wording.winning import why_best


class Hint(NamedTuple):
    steps: list[Step]  # the last one proves a safe square; empty if none is certainly safe
    wrong_flags: list[Square]  # flags on squares that are certainly safe
    guess: Square | None  # without steps, the best square to try, if any is left
    chance: float  # of a mine on that square
    exact: bool  # if not, the chance is an estimate and a safe square may have been missed
    overflagged: tuple[Square, int, int] | None = None  # a square, its number, and how many flags it touches
    why: str = ""  # what makes the guess the best, if the odds are exact


def simplest_steps(
    position: Position, near: Square | None = None, known: Odds | None = None, trusted: Mask | None = None
) -> list[Step]:
    """The simplest reasoning that finds a safe square. Pass the position's odds if they are `known`.

    With `trusted`, only the numbers on those squares are used, and `known` must be what they prove.
    """
    known = known or odds(position)
    if known.exact and not known.safe.any():
        return []
    rows, columns = position.tiles.shape
    center = near or (rows // 2, columns // 2)
    if position.tiles.size > MOST_CLUES and known.safe.any():
        # Not every clue will be read, so start from the nearest safe square.
        center = nearest(known.safe, center)
    return _prove(position, known, center, None, trusted)


def hint(position: Position, near: Square | None = None, known: Odds | None = None) -> Hint:
    """The simplest steps, or else the best guess, whose search may take a second."""
    known = known or odds(position)
    if steps := simplest_steps(position, near, known):
        return Hint(steps, flags_in_the_way(position, steps), None, 0.0, exact=True)
    if (guess := advised_guess(position, known)) is None:
        return Hint([], [], None, 0.0, known.exact)
    why = why_best(guess) if known.exact else ""
    return Hint([], [], guess.square, float(known.probabilities[guess.square]), known.exact, why=why)


def hint_by_numbers(position: Position, proven: Odds, trusted: Mask, near: Square | None = None) -> Hint:
    """From what the numbers on the `trusted` squares have `proven`. Without the count, it names no guess."""
    steps = simplest_steps(position, near, proven, trusted)
    return Hint(steps, flags_in_the_way(position, steps), None, 0.0, proven.exact)


def hint_for_player(position: Position, near: Square) -> Hint:
    """A wrong flag spoils all the player's own reasoning, so it comes before any simpler hint."""
    known, flagged = odds(position), position.flagged
    if (wrong := flagged & known.safe).any():
        steps = explain(position, nearest(wrong, near), known)
        return Hint(steps, squares_of(wrong), None, 0.0, exact=True)
    advice, flags = hint(position, near, known), count_neighbors(flagged)
    if not advice.wrong_flags and (crowded := ~position.covered & (flags > position.tiles)).any():
        square = nearest(crowded, near)
        return advice._replace(overflagged=(square, position.tiles.item(square), flags.item(square)))
    return advice


def explain(position: Position, square: Square, known: Odds | None = None) -> list[Step]:
    """The proof that this very square is a mine, or is safe. Empty if it is not certainly either."""
    known = known or odds(position)
    return _prove(position, known, square, square) if known.safe[square] or known.mines[square] else []


def flags_in_the_way(position: Position, steps: list[Step]) -> list[Square]:
    flagged = position.flagged
    return [square for step in steps for square in step.safe if flagged[square]]


def nearest(squares: Mask, to: Square) -> Square:
    rows, columns = squares.nonzero()
    index = ((rows - to[0]) ** 2 + (columns - to[1]) ** 2).argmin()
    return int(rows[index]), int(columns[index])


def _prove(
    position: Position, known: Odds, center: Square, target: Square | None, trusted: Mask | None = None
) -> list[Step]:
    """Steps that settle the `target` or, without one, that prove any square safe."""
    proven_flags = position.flagged & known.mines
    if target:
        proven_flags[target] = False
    clue_map = ClueMap(position, proven_flags, center, trusted)
    reasoner = Reasoner(clue_map.clues, clue_map.given)
    if proof := prove_by_rules(
        clue_map, reasoner, lambda cell, mine: cell == clue_map.center if target else not mine
    ):
        return steps_of(proof, clue_map)
    goals = (
        [clue_map.center]
        if target
        else clue_map.nearest(np.flatnonzero(pad(known.safe)), MOST_CLUES).tolist()
    )
    mine = bool(target and known.mines[target])
    if proof := prove_by_group(clue_map, reasoner, goals, mine):
        return steps_of(proof, clue_map)
    if not goals:
        return []
    # The odds have a proof that is too large to take apart. Estimated odds prove nothing from the count.
    return [step_from_all_clues(clue_map, goals[0], mine, counts=known.exact and trusted is None)]
