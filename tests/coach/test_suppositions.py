"""Each slide of a hard step must follow from the marks that it shows, by the independent checker."""

import re
from collections import Counter

import pytest

from game.coach.hint import explain, hint
from game.coach.slides import step_slides
from game.core.grid import squares_of
from game.solver.odds import odds
from game.solver.proof import suppositions

from ..boards import position_of
from ..solver import checker
from ..solver.games import played_positions


def hard_proofs(size, games):
    """Proofs of the safe squares and mines that one and two clues cannot settle."""
    for position, _ in played_positions(size, games, seed=3):
        known, easy = odds(position), checker.simple_facts(checker.view_of(position), 2)
        hard = [square for square in squares_of(known.safe | known.mines) if square not in easy]
        for square in hard[:1] + hard[1:][-1:]:
            yield position, square, explain(position, square, known)


def check_slides(position, steps, target):
    view = checker.view_of(position)
    flags = [flag for flag in checker.showing(view, "F") if flag != target]
    known = dict.fromkeys(checker.certain(view, position.mines, flags, True), True)
    for step in steps[:-1]:
        known |= dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)
    for text, marks in steps[-1].stages:
        facts = known | dict(marks.earlier_supposed)
        assert set(marks.clues) <= set(steps[-1].clues)
        for clue, left in marks.remaining:
            squares, number = checker.rule_of(view, clue)
            assert left == number - sum(facts.get(square, False) for square in squares)
        if text.startswith("Then"):
            assert marks.supposed and len(marks.clues) <= 2
            assert all(checker.follows(view, marks.clues, None, facts, *each) for each in marks.supposed)
        elif text.startswith("But"):
            count = position.mines if re.search("would be left|the board has", text) else None
            (square, mine), *_ = marks.earlier_supposed
            assert checker.follows(view, marks.clues, count, facts, square, not mine)
        elif text.startswith("That"):
            claims = [(each, False) for each in marks.safe] + [(each, True) for each in marks.mines]
            assert all(checker.follows(view, marks.clues, position.mines, facts, *each) for each in claims)


def test_nearly_every_hard_step_is_walked_through_and_every_slide_holds():
    kinds = Counter()
    for position, square, steps in [*hard_proofs((6, 6, 9), 120), *hard_proofs((9, 9, 18), 30)]:
        checker.check_steps(position, steps, square)
        check_slides(position, steps, square)
        assert max(len(slide.text) for slide in step_slides(steps)) <= 175
        text = " ".join(stage.text for stage in steps[-1].stages)
        if steps[-1].clues:
            kinds[
                "cases" if "cases" in text else "walk" if "Suppose" in text else "sum" if text else "none"
            ] += 1
    assert min(kinds["cases"], kinds["walk"], kinds["sum"]) > 0
    assert kinds["none"] <= kinds.total() // 20


def test_what_is_only_supposed_is_never_ticked_or_crossed():
    walks = [steps[-1].stages for *_, steps in hard_proofs((6, 6, 9), 30)]
    supposing = [marks for stages in walks for _, marks in stages if marks.supposed or marks.earlier_supposed]
    assert supposing
    assert not any(marks.safe or marks.mines for marks in supposing)


def test_needs_that_share_no_square_are_added_up():
    (step,) = hint(position_of("1HHH1 HHHHH", 2)).steps
    assert [stage.text for stage in step.stages] == [
        "Count the mines: the board has 2.",
        "The outlined numbers share no dotted square, so they still need 1 + 1 = 2 mines there.",
        "That uses up the last 2 mines. So the ticked squares are safe.",
    ]
    assert step.safe == [(0, 2), (1, 2)]


@pytest.mark.parametrize("limit", ["BUDGET", "LONGEST", "MOST_CLUES"])
def test_past_a_limit_the_step_is_stated_and_still_sound(monkeypatch, limit):
    monkeypatch.setattr(suppositions, limit, 0)
    position = position_of("1HHH1 HHHHH", 2)
    (step,) = hint(position).steps
    assert not step.stages
    checker.check_steps(position, [step])
