"""`python -m tests.dealing.confirm_grades 1000`: the checker on that many boards of each level and grade."""

import sys
from itertools import product

import numpy as np

from game.core.deal import spared_squares
from game.core.rules import Grade, Level, Rules
from game.dealing.no_guess import deal_no_guess

from ..solver.checker import has_grade


def confirmed(rules, count):
    """How many of `count` boards, each from a random first square, are as the rules ask."""
    random, good = np.random.default_rng(1), 0
    for _ in range(count):
        first = int(random.integers(rules.rows)), int(random.integers(rules.columns))
        layout = deal_no_guess(rules, first, random)
        fits = layout.sum() == rules.mines and not layout[spared_squares(rules, first)].any()
        good += bool(fits and has_grade(layout.tolist(), first, rules.grade))
    return good


def main(count):
    results = []
    for level, grade in product(Level, Grade):
        results.append(confirmed(Rules(*level.value, grade=grade), count))
        print(f"{level.title}, {grade}: {results[-1]} of {count}", flush=True)
    return int(min(results) < count)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
