import json
from collections import Counter

import numpy as np
import pytest

from game.cli.main import main
from game.coach.hint import hint
from game.coach.slides import hint_slides, verdict_slides
from game.coach.verdict import verdict
from game.coach.winning import describe
from game.coach.wording import LONGEST_TEXT
from game.core.grid import squares_of
from game.core.moves import Action, Move
from game.core.position import Position
from game.solver.guess import GuessReason, best_guess
from game.solver.guess.win_chance import win_chances
from game.solver.odds import odds

from ..boards import position_of
from ..solver.brute_force import all_layouts, naive_wins, scattered
from ..solver.games import played_positions
from ..solver.guess.test_guess import guesses


def test_the_chances_to_win_are_those_of_a_naive_search():
    random, with_safe = np.random.default_rng(1), 0
    for _ in range(400):
        _, position = scattered(random, random.integers(2, 6, 2), 0.3, random.random())
        if position.mines < position.covered.sum() <= 11:
            layouts, known, found = len(all_layouts(position)), odds(position), describe(position)
            wins = {square: won / layouts for square, won in naive_wins(position).items() if won}
            assert found.by_square == wins, str(position)
            assert found.win_chance == max(wins.values())
            if found.guess:
                assert wins[found.guess.square] == found.guess.win_chance == found.win_chance
            with_safe += known.safe.any() and found.win_chance < 1
    assert with_safe > 20


def test_a_search_that_runs_out_gives_only_exact_figures():
    position = position_of("H" * 60, 1)
    squares, known = squares_of(position.covered), odds(position)
    whole, counts = win_chances(position, known, squares), set()
    for budget in (0, 6000, 12_000):
        if found := win_chances(position, known, squares, budget):
            assert found.best == whole.best
            assert found.after.items() <= whole.after.items()
        counts.add(found and len(found.after))
    assert None in counts
    assert counts & set(range(len(squares)))


def test_a_large_position_has_no_chance_to_win_unless_little_is_in_doubt():
    tiles = np.full((300, 300), 9, np.uint8)
    assert describe(Position(tiles, 9000))[1:3] == (None, {})
    tiles[:] = 0
    tiles[:2, :3] = [[9, 9, 9], [1, 1, 1]]
    tiles[0, 3:] = 9
    assert describe(Position(tiles, 1)).win_chance == 1


def test_the_hint_gives_a_true_reason_for_its_guess():
    reasons = Counter()
    for position, _ in played_positions((16, 16, 55), 12, 3):
        if not (known := odds(position)).safe.any():
            guess = best_guess(position, known)
            chance, lowest = known.probabilities[guess.square], np.nanmin(known.probabilities)
            reasons[guess.reason] += 1
            if guess.reason in (GuessReason.SAFEST, GuessReason.TELLING_AMONG_SAFEST):
                assert chance == pytest.approx(lowest)
            elif guess.reason in (GuessReason.MORE_TELLING, GuessReason.AVERTS_FIFTY_FIFTY):
                assert chance > lowest
            if reasons[guess.reason] == 1:
                advice = hint(position)
                (slide,) = hint_slides(advice)
                assert advice.why and slide.text.endswith(advice.why) and len(slide.text) <= LONGEST_TEXT
                assert advice.guess == describe(position).guess.square
    assert len(reasons) >= 5


def test_a_verdict_judges_a_guess_by_the_chance_to_win_that_it_gave_up():
    safest_but_worse = 0
    for position in guesses(5, 40):
        wins, layouts, known = naive_wins(position), len(all_layouts(position)), odds(position)
        for square in squares_of(position.covered & ~known.mines) if not position.covered.all() else ():
            found = verdict(position, Move(Action.REVEAL, square), [square])
            assert found.wins[:2] == (wins[square] / layouts, max(wins.values()) / layouts)
            assert wins[found.best] == max(wins.values())
            assert found.text.startswith("Bad luck") == (not found.wins.given_up)
            assert all(len(slide.text) <= LONGEST_TEXT for slide in verdict_slides(found, [square]))
            safest_but_worse += found.chance == found.best_chance and found.wins.given_up > 0
    assert safest_but_worse


@pytest.mark.parametrize(
    ("text", "chance"),
    [("5x3x2\nH1000\nH2100\nHH100\n", 1.0), ("2x2x1\nHH\n11\n", 0.5), ("9x9x10\n" + "HHHHHHHHH\n" * 9, None)],
)
def test_solve_gives_the_chance_to_win_only_if_it_is_exact(tmp_path, capsys, text, chance):
    (file := tmp_path / "a.mine").write_text(text)
    main(["solve", str(file), "--json"])
    assert json.loads(capsys.readouterr().out)["win_chance"] == chance
