"""Train one of the screenshot reader's networks on new examples, and store its weights."""

import argparse
import multiprocessing
import random

from . import examples
from .learning import learn, store

# By network: what makes its examples, from how many seeds, and how often it is shown each.
PLANS = {"cells": (examples.cells, 24_000, 6), "shapes": (examples.squares, 40_000, 5)}


def main():
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("network", choices=PLANS)
    parser.add_argument("--anew", action="store_true", help="forget the stored weights")
    given = parser.parse_args()
    make, seeds, rounds = PLANS[given.network]
    with multiprocessing.Pool() as pool:
        made = pool.map(make, random.sample(range(10**9), seeds), 100)
    store(given.network, learn(given.network, made, rounds, 4e-3 if given.anew else 2e-3, given.anew))


if __name__ == "__main__":
    main()
