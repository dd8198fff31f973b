from dataclasses import replace

import pytest

from game.core.entries import Entries, Entry
from game.core.moves import Action, Move
from game.core.record import Record
from game.core.rules import Rules
from game.core.track import Pointer

LIST = [Entry(n, Move(Action(n % 10), (n % 7, n % 5) if n % 3 else None), 2 * n) for n in range(3000)]


def test_entries_read_like_the_list_that_was_put_in():
    entries = Entries(LIST[:5])
    for entry in LIST[5:]:
        entries.append(entry)
    assert entries == LIST == list(Entries(entries.table()))
    assert list(reversed(entries)) == LIST[::-1]
    for index in (0, 17, -1, slice(9), slice(-4, None), slice(None, None, -3), slice(5, 5)):
        assert entries[index] == LIST[index]
    assert entries != entries[1:]
    assert entries[-1].move.action is Action.INTERRUPTED
    assert entries.table(2997)[:2].tolist() == [[2997, 7, -1, -1, 5994], [2998, 8, 2, 3, 5996]]
    with pytest.raises(IndexError):
        entries[3000]
    with pytest.raises(ValueError, match="read-only"):
        entries.table()[0] = 0


def test_a_record_and_its_snapshot_grow_apart():
    record = replace(Record(Rules(7, 5, 3)), entries=LIST[:2])
    record.entries.append(LIST[2])
    record.track.append(0, Pointer.MOVE, 1, 1)
    snapshot = record.snapshot()
    for each, n in ((record, 8), (snapshot, 9)):
        each.entries.append(LIST[n])
        each.track.append(n, Pointer.MOVE, n, n)
    assert (record.entries, snapshot.entries) == ([*LIST[:3], LIST[8]], [*LIST[:3], LIST[9]])
    assert (record.track.table(1).tolist(), snapshot.track.table(1).tolist()) == (
        [[8, 1, 8, 8]],
        [[9, 1, 9, 9]],
    )
