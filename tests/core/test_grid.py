import numpy as np
import pytest

from game.core.grid import count_neighbors, flood_fill, label_groups, neighbors, pad, squares_of

from .naive import count_by_slices, fill_by_queue, groups_by_queue


def random_masks(count=200):
    random = np.random.default_rng(1)
    for _ in range(count):
        yield random.random(random.integers(1, 25, 2)) < random.random() ** 2, random


def test_counts_equal_the_sum_of_eight_slices():
    for mask, _ in random_masks():
        assert (count_neighbors(mask) == count_by_slices(mask)).all()


def test_the_fill_opens_what_a_queue_opens_and_each_square_once():
    for mines, random in random_masks():
        zeros = count_by_slices(mines) == 0
        closed = random.random(mines.shape) < 0.9
        row, column = (int(random.integers(side)) for side in mines.shape)
        stride = mines.shape[1] + 2
        cells = flood_fill([(row + 1) * stride + column + 1], pad(zeros), pad(closed), stride)
        opened = [(cell // stride - 1, cell % stride - 1) for cell in cells.tolist()]
        assert sorted(opened) == sorted(fill_by_queue((row, column), zeros.tolist(), closed.tolist()))


def test_labels_equal_the_groups_that_a_queue_finds():
    for mask, _ in random_masks():
        labels, count = label_groups(mask)
        assert [set(squares_of(labels == label)) for label in range(1, count + 1)] == groups_by_queue(mask)
        assert not labels[~mask].any()


@pytest.mark.parametrize(("square", "count"), [((0, 0), 3), ((0, 1), 5), ((1, 1), 8), ((2, 2), 3)])
def test_neighbors_stop_at_the_edge(square, count):
    assert len(neighbors(square, (3, 3))) == count
