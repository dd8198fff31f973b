import multiprocessing
from concurrent.futures import ProcessPoolExecutor

from .features.importing.archives import archive
from .features.importing.test_window import finish
from .monkey import Monkey


def run_monkey(folder):
    monkey = Monkey(folder, seed=1)
    monkey.run(6000)
    return monkey.seen


def test_random_input_breaks_nothing(launch, tmp_path):
    """In a process of its own, as the game is: what earlier tests leave behind would change the run."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        seen = pool.submit(run_monkey, tmp_path).result()
    assert len(seen) >= 10
    assert seen["stored games compared"]


def test_random_input_breaks_nothing_in_my_games(launch, tmp_path):
    monkey = Monkey(tmp_path, seed=1)
    finish(monkey.game.drop(archive(tmp_path / "in", 12)))
    monkey.run(750, visits=12)
    assert {"Overview", "Records", "History", "Insights"} <= set(monkey.seen)
