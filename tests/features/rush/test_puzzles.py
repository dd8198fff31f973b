from itertools import islice

import numpy as np
import pytest

from game.coach.hint import hint, nearest
from game.features.rush.cutting import cut_around
from game.features.rush.kinds import PuzzleKind
from game.features.rush.making import generate

from ...benchmarks.rush import check_made
from ...boards import position_of
from ...solver import checker
from ...solver.games import played_positions
from ..course import ideas


def safe_by(view, clues, known, count=None):
    """The squares that these clues prove safe."""
    unknown = [square for square in checker.covered(view) if square not in known]
    return [square for square in unknown if checker.follows(view, clues, count, known, square, False)]


def lines_showing(view, numbers):
    clues = set(checker.all_clues(view))
    for row, column in clues:
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            line = [(row + down * place, column + right * place) for place in range(len(numbers))]
            if clues.issuperset(line) and [view[r][c] for r, c in line] == numbers:
                yield line


@pytest.mark.parametrize("kind", PuzzleKind)
def test_a_puzzle_needs_the_reasoning_that_it_teaches(kind):
    random = np.random.default_rng(1)
    for _ in range(8):
        puzzle = generate(kind, random)
        view = checker.view_of(puzzle)
        clues, singles = checker.all_clues(view), checker.simple_facts(view, 1)
        flags = dict.fromkeys(checker.showing(view, "F"), True)
        assert puzzle.tiles.shape == (8, 8)
        assert checker.certain(view, puzzle.mines, flags, True) == list(flags)
        checker.check_steps(puzzle, hint(puzzle).steps)
        assert all(singles.values()) == (kind is not PuzzleKind.SINGLE)
        if kind is PuzzleKind.COUNTING:
            assert safe_by(view, clues, flags, puzzle.mines)
            assert not safe_by(view, clues, flags)
        elif kind in (PuzzleKind.SUBTRACTING, PuzzleKind.SEVERAL):
            earlier = ideas.IDEAS[: ideas.IDEAS.index(kind.value)]
            assert not any(ideas.finds(idea, view, puzzle.mines) for idea in earlier)
            assert False in ideas.finds(kind.value, view, puzzle.mines).values()
        elif kind is not PuzzleKind.SINGLE:
            unknown = [square for square in checker.covered(view) if square not in singles]
            assert any(
                checker.follows(view, line, None, singles, square, mine)
                for line in lines_showing(view, kind.value.split("-"))
                for square in unknown
                for mine in (False, True)
            )


def test_made_puzzles_vary_as_the_parts_of_real_games_do():
    random = np.random.default_rng(2)
    mines = [generate(PuzzleKind.SUBTRACTING, random).mines for _ in range(30)]
    assert min(mines) < 11 and max(mines) > 16


def test_a_mistake_keeps_only_the_flags_that_can_be_proved():
    puzzle = cut_around(position_of("FHH?H FFHHH 12321 00000", 4), (1, 2))
    assert str(puzzle).split() == ["HHHHH", "HFHHH", "12321", "00000"]


def test_a_forced_guess_makes_no_puzzle():
    assert cut_around(position_of("1H HH", 1), (1, 1)) is None


@pytest.mark.parametrize("size", [(16, 30, 99), (40, 40, 300)])
def test_a_mistake_becomes_a_small_puzzle_with_an_answer(size):
    cut = []
    for position, layout in islice(played_positions(size, 3, seed=3), 40):
        if steps := hint(position).steps:
            puzzle = cut_around(position, nearest(layout, steps[-1].safe[0]))
            if puzzle:
                assert puzzle.tiles.shape == (8, 8)
                checker.check_steps(puzzle, hint(puzzle).steps)
            cut.append(bool(puzzle))
    assert np.mean(cut) > 0.7


def test_setting_a_puzzle_never_searches_for_a_guess(monkeypatch):
    searched = []
    monkeypatch.setattr("game.coach.hint.advised_guess", lambda *asked: searched.append(asked))
    generate(PuzzleKind.SEVERAL, np.random.default_rng(0))
    assert searched == []


def test_the_right_answers_are_those_that_the_independent_checker_proves():
    assert all(map(check_made, range(30)))
