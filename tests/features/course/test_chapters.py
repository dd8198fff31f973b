"""The independent checker confirms what the chapters claim, and what their puzzles and games need."""

import tomllib
from fractions import Fraction
from itertools import combinations, pairwise
from math import comb

import numpy as np
import pytest

from game.coach.hint import hint
from game.core.board import Outcome
from game.core.moves import Action
from game.features.course.chapters import GamePage, PuzzlePage, ShowPage, chapters
from game.features.course.judging import judge
from game.features.course.topics import Topic, topic_of

from ...boards import position_of
from ...needs import ROOT
from ...solver import checker
from . import ideas

DATA = tomllib.loads((ROOT / "game/features/course/chapters.toml").read_text(encoding="utf-8"))
REASONED = [topic for topic in Topic if topic is not Topic.GUESSING]


def pages(topic, kind):
    return [page for page in chapters()[topic] if isinstance(page, kind)]


def layout_of(setup):
    return [[symbol in "*F" for symbol in row] for row in setup.drawing.split()]


def seen(setup):
    position = setup.board().position()
    return checker.view_of(position), position.mines


def idea_and_earlier(topic):
    """A chord is a way to play the first idea."""
    if topic is Topic.CHORDS:
        return "numbers", ()
    return topic.value, ideas.IDEAS[: ideas.IDEAS.index(topic.value)]


def sure_flags(view, mines):
    return dict.fromkeys(checker.certain(view, mines, checker.showing(view, "F"), True), True)


def hinted(view, mines):
    """The topics of the coach's hints, wherever the cursor is."""
    position = position_of(" ".join(view), mines)
    return {topic_of(position, hint(position, near).steps) for near in ideas.rules_left(view) or [None]}


def chances(view, mines):
    """By trying every way to fill the squares that a number touches."""
    rules, left = ideas.rules_left(view).values(), mines - len(ideas.flags(view))
    touched = set().union(*(squares for squares, _ in rules))
    far = set(checker.showing(view, "H")) - touched
    fits = (set(way) for size in range(left + 1) for way in combinations(touched, size))
    ways = [
        (way, comb(len(far), left - len(way))) for way in fits if all(len(way & s) == n for s, n in rules)
    ]
    total = sum(count for _, count in ways)
    near = {square: Fraction(sum(count for way, count in ways if square in way), total) for square in touched}
    return near | {square: (left - sum(near.values())) / len(far) for square in far}


@pytest.mark.parametrize("topic", Topic)
def test_every_board_is_as_it_is_drawn(topic):
    for page in chapters()[topic]:
        for setup in page.setups if isinstance(page, GamePage) else [page.setup]:
            drawn = setup.drawing.translate(str.maketrans(".*!", "0HF")).split()
            assert seen(setup._replace(moves=()))[0] == drawn
            assert np.shape(layout_of(setup)) == (7, 9), "or the window would change size"


@pytest.mark.parametrize("topic", Topic)
def test_a_task_is_followed_by_a_page_that_shows_its_result(topic):
    assert len(pages(topic, PuzzlePage)) >= 2
    for page, following in pairwise(chapters()[topic]):
        if isinstance(page, ShowPage):
            assert bool(page.task) == bool(page.moves) or page.setup.board().over  # there, to click the face
            assert not page.moves or following.setup == (page.setup.drawing, [*page.setup.moves, *page.moves])


@pytest.mark.parametrize("topic", Topic)
def test_every_claim_follows_from_the_outlined_numbers(topic):
    for page, data in zip(pages(topic, ShowPage), DATA[topic.value]["show"], strict=True):
        board, marks = page.setup.board(), page.marks
        view, mines = seen(page.setup)
        if board.outcome is not Outcome.UNFINISHED or board.position().covered.all():
            assert not marks.clues  # and the first click of a game is safe by the rules
            continue
        known, claims = sure_flags(view, mines), dict.fromkeys(marks.safe, False)
        for move in page.moves:
            opened = board.targets(move)
            assert opened or move.action in (Action.FLAG, Action.CLEAR)
            claims |= dict.fromkeys(opened or [move.square], move.action is Action.FLAG)
        count = mines if data.get("counts") else None
        for claim in (claims | dict.fromkeys(marks.mines, True)).items():
            assert checker.follows(view, marks.clues, count, known, *claim), page.text
        rules = ideas.rules_left(view)
        for clue, left in marks.remaining:
            assert (rules[clue][1], known) == (left, ideas.flags(view))
        if marks.dotted and marks.clues:
            groups = [rules[clue][0] for clue in marks.clues]
            whole = set().union(*(group for group in groups if group <= set(marks.dotted)))
            assert set(marks.dotted) in (whole, frozenset.intersection(*groups)), page.text
        for row, column, mined, layouts in data.get("chances", ()):
            assert chances(view, mines)[row, column] == Fraction(mined, layouts)
        for square in marks.best:
            assert chances(view, mines)[square] == min(chances(view, mines).values())


@pytest.mark.parametrize("topic", REASONED)
def test_a_puzzle_needs_its_idea_and_nothing_untaught(topic):
    idea, earlier = idea_and_earlier(topic)
    for page in pages(topic, PuzzlePage):
        view, mines = seen(page.setup)
        assert sure_flags(view, mines) == ideas.flags(view)
        assert not any(ideas.finds(each, view, mines) for each in earlier)
        safe = [square for square, mine in ideas.finds(idea, view, mines).items() if not mine]
        position = page.setup.board().position()
        assert safe and all(judge(position, square).right for square in safe)
        assert {each.value for each in hinted(view, mines)} == {idea}


@pytest.mark.parametrize("topic", REASONED)
def test_a_game_needs_its_idea_and_nothing_untaught(topic):
    (idea, earlier), (setup,) = idea_and_earlier(topic), chapters()[topic][-1].setups
    (view, mines), layout = seen(setup), layout_of(setup)
    stuck, _ = ideas.play(view, layout, earlier)
    end, used = ideas.play(view, layout, [*earlier, idea])
    assert (ideas.is_won(stuck, layout), ideas.is_won(end, layout)) == (False, True)
    if topic in (Topic.COUNTER, Topic.COUNTING):
        assert not ideas.following(stuck, checker.all_clues(stuck), None, checker.showing(stuck, "H"))
    for _, each in used:
        assert max(hinted_topic.number for hinted_topic in hinted(each, mines)) <= topic.number


def test_a_puzzle_on_guessing_has_no_safe_square_and_a_clearly_safer_one():
    for page in pages(Topic.GUESSING, PuzzlePage):
        risks, position = chances(*seen(page.setup)), page.setup.board().position()
        lowest = min(risks.values())
        assert 0 < 2 * lowest <= max(risks.values())
        assert all(judge(position, square).right == (risk == lowest) for square, risk in risks.items())
        assert risks[hint(position).guess] == lowest


def test_the_game_on_guessing_is_dealt_fairly_from_every_layout_that_fits():
    setups = chapters()[Topic.GUESSING][-1].setups
    layouts, (view, mines) = [layout_of(setup) for setup in setups], seen(setups[0])
    assert all(seen(setup) == (view, mines) for setup in setups)
    (stuck,) = {tuple(ideas.play(view, layout, ideas.IDEAS)[0]) for layout in layouts}
    risks = chances(stuck, mines)
    assert 0 < min(risks.values()) < max(risks.values())
    for (row, column), risk in risks.items():
        assert Fraction(sum(layout[row][column] for layout in layouts), len(layouts)) == risk
        for layout in layouts:
            if risk == min(risks.values()) and not layout[row][column]:
                lucky = ideas.after(stuck, layout, {(row, column): False})
                assert ideas.is_won(ideas.play(lucky, layout, ideas.IDEAS)[0], layout), "one guess is enough"
