"""Whether an answer to a puzzle is right, and why."""

from typing import NamedTuple

import numpy as np

from ...coach.hint import explain, simplest_steps
from ...coach.verdict import SAME_CHANCE
from ...coach.wording import Step
from ...core.grid import Square
from ...core.position import Position
from ...solver.odds import odds
from .topics import topic_of
from .wording import A_MINE, OPEN_ALREADY, RIGHT, a_guess, riskier_guess, safest_guess


class Answer(NamedTuple):
    square: Square
    right: bool
    text: str
    steps: list[Step]


def judge(position: Position, square: Square) -> Answer:
    """Any square that is certainly safe is right. Where there is none, the safest guess is."""
    if not position.covered[square]:
        return Answer(square, False, OPEN_ALREADY, [])
    known = odds(position)
    if known.safe[square]:
        return Answer(square, True, RIGHT, explain(position, square, known))
    solution = simplest_steps(position, square, known)
    if known.mines[square]:
        why = explain(position, square, known)
        if solution and topic_of(position, why).number > topic_of(position, solution).number:
            why = []  # it would take more than the puzzle asks of the player
        return Answer(square, False, A_MINE, why + [step for step in solution if step not in why])
    chance, lowest = known.probabilities.item(square), float(np.nanmin(known.probabilities))
    if solution:
        return Answer(square, False, a_guess(chance), solution)
    if chance <= lowest * (1 + SAME_CHANCE):
        return Answer(square, True, safest_guess(chance), [])
    return Answer(square, False, riskier_guess(chance, lowest), [])


def judge_all(position: Position, squares: list[Square]) -> Answer:
    """A chord is as good as the worst square that it opens."""
    return min((judge(position, square) for square in squares), key=lambda answer: answer.right)
