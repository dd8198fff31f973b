import pickle
from functools import partial

import numpy as np
import pytest

from game.coach.hint import explain, hint, simplest_steps
from game.coach.questions import advise, advise_in_a_game
from game.coach.slides import step_slides
from game.coach.wording import percent
from game.coach.wording.hints import MUST_GUESS
from game.core.grid import count_neighbors, squares_of
from game.core.position import Position, Tile
from game.solver.odds import ImpossiblePosition, odds
from game.solver.proof import proofs
from game.solver.proof.patterns import Pattern

from ..boards import position_of
from ..solver import checker
from ..solver.games import played_positions


def texts(steps):
    return [step.text for step in steps]


def test_a_hint_finds_the_mines_and_then_the_safe_square():
    steps = hint(position_of("HHHHH 12321 00000", 3), near=(0, 0)).steps
    assert texts(steps) == [
        "The 3 needs 3 mines, and touches only 3 covered squares. So the crossed squares are mines.",
        "The 1 already touches its mine. So the ticked square is safe.",
    ]
    assert steps[-1].safe == [(0, 0)]


def test_of_equally_simple_hints_the_nearest_is_given():
    assert hint(position_of("HHHHH 12321 00000", 3), near=(2, 4)).steps[-1].safe == [(0, 4)]


def test_a_provable_flag_needs_no_step():
    (step,) = hint(position_of("HFHHH 12321 00000", 3)).steps
    assert (step.clues, step.safe) == ([(1, 0)], [(0, 0)])


def test_a_wrong_flag_is_pointed_out_and_never_trusted():
    advice = hint(position_of("FHHHH 12321 00000", 3), near=(0, 0))
    assert advice.steps[-1].safe == advice.wrong_flags == [(0, 0)]


@pytest.mark.parametrize(
    ("text", "mines", "square", "pattern"),
    [
        ("HHHH 11HH", 2, (0, 2), Pattern.ONE_ONE),
        ("HHHHH 12221", 3, (0, 2), Pattern.ONE_TWO),
        ("HHH 121", 2, (0, 2), Pattern.ONE_TWO_ONE),
        ("H1 H2 H2 H1", 2, (2, 0), Pattern.ONE_TWO_TWO_ONE),
    ],
)
def test_a_pattern_is_named(text, mines, square, pattern):
    (step,) = explain(position_of(text, mines), square)
    assert step.pattern is pattern
    assert step.text.startswith(f"{pattern.value} pattern")
    assert len(step.clues) == len(pattern.numbers)


def test_a_long_pattern_states_its_rule_and_proves_all_its_squares():
    (step,) = hint(position_of("HHHH 1221", 2)).steps
    assert "across from the two 2s" in step.reason
    assert (step.mines, step.safe) == ([(0, 1), (0, 2)], [(0, 0), (0, 3)])


@pytest.mark.parametrize(
    ("text", "square", "first", "second"),
    [("HHH 12F 011", (0, 2), "A", "B"), ("HHH F21 110", (0, 0), "B", "A")],
)
def test_a_pair_is_lettered_in_reading_order_and_shows_its_shared_squares(text, square, first, second):
    (step,) = explain(position_of(text, 2), square)
    assert step.dotted == [(0, column) for column in range(3) if (0, column) != square]
    assert step.text == (
        f"Like a 1-1 pattern. Number {first} needs 1 mine, which must be on a dotted square. "
        f"That completes number {second}. So the ticked square is safe."
    )
    lettered = dict(zip("AB", step_slides([step])[-1].highlights.lettered, strict=True))
    assert (lettered[first], lettered[second]) == ((1, 2 - square[1]), (1, 1))


@pytest.mark.parametrize("text", ["HHH 132 01F", "01F 132 HHH", "H10 H31 H2F", "01H 13H F2H"])
def test_a_pattern_in_disguise_draws_the_subtraction(text):
    subtraction, rule, _ = step_slides(hint(position_of(text, 3)).steps)
    assert subtraction.text.startswith("These numbers show 1-3-2.")
    assert [left for _, left in subtraction.highlights.remaining] == [1, 2, 1]
    assert "across from the outer numbers" in rule.text and len(rule.highlights.mines) == 2


def test_a_wrong_flag_comes_before_a_nearer_and_simpler_hint():
    first, *_, last = advise(position_of("HHHHF 12321 00000", 3), near=(0, 0))
    assert first.text.startswith("Your flag on the ticked square is wrong.")
    assert first.highlights.safe == last.highlights.safe == [(0, 4)]


def test_too_many_flags_are_named_even_if_no_one_of_them_is_certainly_wrong():
    first, guess = advise(position_of("1F FH", 1), near=(0, 0))
    assert first.text.startswith("The outlined 1 touches 2 flags")
    assert guess.highlights.best


def test_the_count_is_used_when_nothing_else_will_do():
    (step,) = hint(position_of("1HH HHH", 1)).steps
    assert step.uses_mine_count
    assert step.safe == [(0, 2), (1, 2)]
    assert step.text.startswith("Count the mines: the board has only 1.")
    assert step.dotted == [(0, 1), (1, 0), (1, 1)]


def test_the_easy_mines_are_crossed_out_in_one_step_before_the_count():
    position = position_of("2H2101H H4H2111 HH3H100 HH21100", 6)
    easy, count = steps = hint(position).steps
    checker.check_steps(position, steps)
    assert (len(easy.mines), len(count.clues)) == (5, 1)
    assert "6 - 5 = 1 is left" in count.text


def must_guess(position):
    first = advise_in_a_game(position, (0, 0))[0]
    assert not first.highlights.squares
    return next(answer for answer, text in MUST_GUESS.items() if text == first.text)


def test_without_a_safe_square_the_best_guess_comes_with_its_chance():
    position = position_of("1H HH", 1)
    advice = hint(position)
    assert (advice.steps, advice.chance, advice.exact) == ([], pytest.approx(1 / 3), True)
    assert position.covered[advice.guess]
    assert must_guess(position) is True
    assert explain(position, (1, 1)) == []


def test_a_finished_board_has_nothing_to_offer():
    advice = hint(position_of("1H 11", 1))
    assert (advice.steps, advice.guess) == ([], None)


def test_an_impossible_position_is_refused():
    with pytest.raises(ImpossiblePosition):
        hint(position_of("3H 11", 1))


def test_when_the_odds_run_out_of_budget_pairs_still_prove_and_nothing_is_claimed(monkeypatch):
    monkeypatch.setattr("game.coach.hint.odds", partial(odds, budget=0))
    assert must_guess(position_of("HHH 121", 2)) is False
    assert must_guess(position_of("1HH HHH HHH", 3)) is None
    assert not hint(position_of("1HH HHH HHH", 3)).exact


def test_a_proof_too_large_to_take_apart_is_still_sound(monkeypatch):
    monkeypatch.setattr(proofs.Prover, "budget", 0)
    position = position_of("1HH HHH", 1)
    steps = hint(position).steps
    assert "no short reason" in steps[0].text
    checker.check_steps(position, steps)


@pytest.mark.parametrize(("size", "games"), [((6, 6, 9), 60), ((9, 9, 18), 25), ((16, 30, 99), 1)])
def test_the_checker_confirms_every_hint_and_explanation(size, games):
    random, hard = np.random.default_rng(1), 0
    for position, _ in played_positions(size, games, seed=1):
        known, steps = odds(position), simplest_steps(position)
        assert bool(steps) == known.safe.any()
        if steps:
            checker.check_steps(position, steps)
            check_simplest(position, steps)
            hard += len(steps[-1].clues) > 1
        if certain := squares_of(known.safe | known.mines):
            square = certain[random.integers(len(certain))]
            checker.check_steps(position, why := explain(position, square), square)
            assert all(len(slide.text) <= 175 for slide in step_slides(steps) + step_slides(why))
    assert hard


def check_simplest(position, steps):
    view = checker.view_of(position)
    for most_clues in (1, 2):
        if not all(checker.simple_facts(view, most_clues).values()):
            sizes = [2 if step.pattern else len(step.clues) for step in steps]  # a pattern is made of pairs
            assert max(sizes) <= most_clues
            assert not any(step.uses_mine_count for step in steps)


def test_a_hint_on_a_huge_board_goes_to_where_the_answer_is():
    layout = np.zeros((400, 400), bool)
    layout[::2, ::2] = True
    tiles = np.where(layout, Tile.COVERED, count_neighbors(layout)).astype(np.uint8)
    tiles[395, 395] = Tile.COVERED
    advice = hint(Position(tiles, int(layout.sum())), near=(0, 0))
    assert advice.steps[-1].safe == [(395, 395)]
    assert all(len(step.clues) == 1 for step in advice.steps)
    assert pickle.loads(pickle.dumps(advice)) == advice


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (1e-9, "<1%"), (0.01, "1%"), (0.5, "50%"), (0.996, ">99%"), (1, "100%")]
)
def test_a_percentage_is_0_or_100_only_when_certain(chance, shown):
    assert percent(chance) == shown
