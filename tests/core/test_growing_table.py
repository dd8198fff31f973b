import pickle

import numpy as np
import pytest

from game.core import growing_table
from game.core.growing_table import GrowingTable


@pytest.mark.parametrize("seed", range(8))
def test_a_table_holds_what_a_list_would_while_it_moves_in_parts(seed, monkeypatch):
    monkeypatch.setattr(growing_table, "_ROWS_MOVED_PER_APPEND", 3)
    random, table, rows, views = np.random.default_rng(seed), GrowingTable(np.empty(0, np.int32)), [], []
    for number in range(1, 3000):
        table.append(number)
        rows.append(number)
        if random.random() < 0.004:
            more = random.integers(1000, size=random.integers(3 * number))
            table.extend(more)
            rows += more.tolist()
            views.append(table.view())
        if random.random() < 0.003:
            table = pickle.loads(pickle.dumps(table, 5))
    assert table.view().tolist() == rows
    assert all(view.tolist() == rows[: len(view)] for view in views)
