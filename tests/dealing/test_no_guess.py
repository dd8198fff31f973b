import datetime
import hashlib
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from game.coach.hint import hint
from game.core.board import Board, Outcome
from game.core.deal import deal, spared_squares
from game.core.errors import GameError
from game.core.moves import Action, Move
from game.core.rules import Level, Rules
from game.dealing import no_guess
from game.dealing.bitboard import Bitboards, pack
from game.dealing.no_guess import deal_no_guess
from game.features.daily.boards import daily_board

from ..solver.checker import around, solves_without_guessing

SIZES = [level.value for level in Level] + [(16, 30, 130), (16, 30, 170), (9, 9, 35), (3, 40, 20), (1, 9, 2)]


def naive_solvable(layout, first):
    """The rules of `bitboard`, on sets and by counting."""
    near = {square: set(around(layout.tolist(), square)) for square in np.ndindex(layout.shape)}
    known = {first}

    def state(clue):
        unknown = near[clue] - known
        return unknown, sum(layout[square] for square in unknown)

    while True:
        clues = {square: state(square) for square in known if not layout[square]}
        decided = set().union(*(cells for cells, mines in clues.values() if mines in (0, len(cells))))
        for (a, (a_cells, a_mines)), (b, (b_cells, b_mines)) in combinations(clues.items(), 2):
            in_line = sorted((abs(a[0] - b[0]), abs(a[1] - b[1]))) in ([0, 1], [0, 2])
            if in_line and a_mines - b_mines in (len(a_cells - b_cells), -len(b_cells - a_cells)):
                decided |= a_cells ^ b_cells
        if not decided:
            return len(clues) == layout.size - layout.sum()
        known |= decided


def test_the_bitboard_rules_equal_the_naive_ones_and_the_quick_test_rejects_no_solvable_board():
    random, boards, seen = np.random.default_rng(1), Bitboards(6, 8), Counter()
    for _ in range(300):
        first = int(random.integers(6)), int(random.integers(8))
        layout, start = deal(Rules(6, 8, 9), first, random), 1 << first[0] * boards.stride + first[1]
        solvable = boards.solvable(pack(layout), start)
        assert solvable == naive_solvable(layout, first)
        seen[solvable, boards.has_fifty_fifty(pack(layout), start)] += 1
    assert set(seen) == {(True, False), (False, True), (False, False)}


@pytest.mark.parametrize("size", SIZES)
def test_the_checker_solves_every_board_without_a_guess(size):
    random, rules = np.random.default_rng(2), Rules(*size)
    for _ in range(8):
        first = int(random.integers(rules.rows)), int(random.integers(rules.columns))
        layout = deal_no_guess(rules, first, random)
        assert layout.sum() == rules.mines
        assert not layout[spared_squares(rules, first)].any()
        assert solves_without_guessing(layout.tolist(), first)


def test_the_largest_board_gets_the_rounds_that_it_needs_and_reports_its_progress():
    shares = []
    # This seed takes 4,415 rounds, more than a denser board of this size is given.
    layout = deal_no_guess(Rules(1000, 1000, 200_000), (500, 500), np.random.default_rng(2), shares.append)
    boards = Bitboards(1000, 1000)
    assert layout.sum() == 200_000
    assert boards.solvable(pack(layout), 1 << 500 * boards.stride + 500)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] < 1


def test_a_large_board_is_solvable():
    layout = deal_no_guess(Rules(100, 100, 2000), (50, 50), np.random.default_rng(3))
    assert layout.sum() == 2000
    assert solves_without_guessing(layout.tolist(), (50, 50))


@pytest.mark.parametrize("rules", [Rules(16, 30, 99, opening=False), Rules(16, 30, 170)])
def test_the_hints_finish_the_board(rules):
    board = Board(rules, deal_no_guess(rules, (0, 0), np.random.default_rng(4)))
    squares = [(0, 0)]
    while squares:
        for square in squares:
            board.play(Move(Action.REVEAL, square))
        squares = [] if board.over else hint(board.position()).steps[-1].safe
    assert board.outcome is Outcome.WON


def test_redealing_favors_no_solvable_board():
    rules, random = Rules(3, 4, 2), np.random.default_rng(5)
    counts = Counter(deal_no_guess(rules, (0, 0), random).tobytes() for _ in range(3000))
    layouts = {deal(rules, (0, 0), random).tobytes() for _ in range(500)}
    solvable = {each for each in layouts if naive_solvable(np.frombuffer(each, bool).reshape(3, 4), (0, 0))}
    assert set(counts) == solvable
    mean = 3000 / len(solvable)
    assert all(abs(count - mean) < 4 * mean**0.5 for count in counts.values())


def test_the_standard_levels_are_never_repaired(monkeypatch):
    monkeypatch.setattr(no_guess, "Repair", None)
    random = np.random.default_rng(6)
    for level in Level:
        assert all(deal_no_guess(Rules(*level.value), (0, 0), random).any() for _ in range(50))


@pytest.mark.parametrize("size", [(9, 9, 80), (9, 9, 72), (5, 5, 0)])
def test_a_board_that_the_first_click_wins_is_dealt(size):
    assert deal_no_guess(Rules(*size), (4, 4), np.random.default_rng(7)).sum() == size[2]


@pytest.mark.parametrize("size", [(2, 2, 1), (9, 9, 78)])
def test_an_impossible_request_says_so(size):
    with pytest.raises(GameError, match="needs no guess; try "):
        deal_no_guess(Rules(*size), (1, 1), np.random.default_rng(8))


def test_with_one_mine_the_remedy_is_a_larger_board():
    with pytest.raises(GameError, match="with 1 mine that needs no guess; try a larger board"):
        deal_no_guess(Rules(2, 2, 1), (1, 1), np.random.default_rng(8))


@pytest.mark.parametrize(
    ("level", "digest"),
    [
        (Level.BEGINNER, "5f670da949019b4d"),
        (Level.INTERMEDIATE, "203f3219db878cf9"),
        (Level.EXPERT, "57dc8b774792844d"),
    ],
)
def test_a_year_of_daily_boards_never_changes(level, digest):
    days = [datetime.date(2027, 1, 1) + datetime.timedelta(days) for days in range(365)]
    layouts = [daily_board(day, level)[0].tobytes() for day in days]
    assert len(set(layouts)) == 365
    assert hashlib.sha256(b"".join(layouts)).hexdigest()[:16] == digest


@pytest.mark.parametrize("level", Level)
def test_a_daily_board_needs_no_guess(level):
    layout, start = daily_board(datetime.date(2028, 2, 29), level)
    assert (*layout.shape, layout.sum()) == level.value
    assert solves_without_guessing(layout.tolist(), start)
