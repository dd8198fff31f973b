from .monkey import Monkey


def test_random_input_breaks_nothing(launch, tmp_path):
    monkey = Monkey(tmp_path, seed=1)
    monkey.run(6000)
    assert len(monkey.seen) >= 10
    assert monkey.seen["stored games compared"]
