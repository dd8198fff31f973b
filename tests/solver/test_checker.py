"""The checker must be able to say no, or its yes means nothing."""

import pytest

from game.coach.wording import Step

from ..boards import layout_of, position_of
from .checker import check_steps, solves_without_guessing

POSITION = position_of("HHHHH 12321 00000", 3)
MINES = Step("", clues=[(1, 2)], mines=[(0, 1), (0, 2), (0, 3)])
SAFE = Step("", clues=[(1, 1)], safe=[(0, 0)])


def test_a_sound_proof_passes():
    check_steps(POSITION, [MINES, SAFE])


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        ([SAFE], "does not follow"),
        ([MINES, SAFE._replace(safe=[(0, 4)])], "does not follow"),
        ([MINES, MINES, SAFE], "step is not needed"),
        ([MINES, SAFE._replace(uses_mine_count=True)], "count is not needed"),
    ],
)
def test_an_unsound_or_padded_proof_fails(steps, fault):
    with pytest.raises(AssertionError, match=fault):
        check_steps(POSITION, steps)


def test_a_fifty_fifty_is_not_solved():
    assert not solves_without_guessing(layout_of("...* ....").tolist(), (0, 0))
    assert solves_without_guessing(layout_of("...* ...*").tolist(), (0, 0))
