import json
from collections import Counter

import numpy as np

from game.coach.review import MoveKind, review
from game.core.board import Board
from game.core.deal import deal
from game.core.grid import squares_of
from game.core.moves import Action, Move
from game.core.rules import Rules
from game.core.timeline import Timeline
from game.formats.registry import load
from game.solver.grades import Reasoning, grade_move, safe_by

from ..needs import need_samples
from .checker import simple_facts, view_of


def test_both_forms_agree_with_the_checker_whatever_is_flagged():
    random, rules, seen = np.random.default_rng(1), Rules(7, 8, 12), Counter()
    for _ in range(60):
        board = Board(rules, layout := deal(rules, (3, 3), random))
        for square in squares_of(~layout & (random.random(rules.shape) < 0.2)):
            board.play(Move(Action.REVEAL, square))
        board.play(Move(Action.FLAG, (0, 0)))
        position = board.position()
        expected = dict.fromkeys(squares_of(position.covered), Reasoning.DEEPER)
        for clues, reasoning in ((2, Reasoning.PAIR), (1, Reasoning.SINGLE)):
            safe = sorted(
                square for square, mine in simple_facts(view_of(position), clues).items() if not mine
            )
            assert squares_of(safe_by(position, reasoning)) == safe
            expected |= dict.fromkeys(safe, reasoning)
        assert {square: grade_move(position, [square]) for square in expected} == expected
        seen.update(expected.values())
    assert min(seen[reasoning] for reasoning in Reasoning) > 50


def test_the_safe_moves_of_real_games_are_graded_as_by_another_program():
    folder = need_samples("career")
    for name, expected in list(json.loads((folder / "expected.json").read_text()).items())[::8]:
        record = load(name, (folder / name).read_bytes())
        safe = {move.entry: move.squares for move in review(record).moves if move.kind is MoveKind.SAFE}
        timeline, counts = Timeline(record), dict.fromkeys(Reasoning, 0)
        for index, (_, move, _) in enumerate(record.entries):
            if index in safe:
                counts[grade_move(timeline.board.position(), safe[index])] += 1
            timeline.apply(move)
        assert counts == expected["reasoning"], name
