from .features.importing.archives import archive
from .features.importing.test_window import finish
from .monkey import Monkey


def test_random_input_breaks_nothing(launch, tmp_path):
    monkey = Monkey(tmp_path, seed=1)
    monkey.run(6000)
    assert len(monkey.seen) >= 10
    assert monkey.seen["stored games compared"]


def test_random_input_breaks_nothing_in_my_games(launch, tmp_path):
    monkey = Monkey(tmp_path, seed=1)
    finish(monkey.game.drop(archive(tmp_path / "in", 12)))
    monkey.run(750, visits=12)
    assert {"Overview", "Records", "History", "Insights"} <= set(monkey.seen)
