import json
import pickle
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from game.coach.review import review
from game.coach.time_split import Part, Stretch, time_split
from game.core.deal import deal
from game.core.moves import Action, Move
from game.core.record import Record
from game.core.rules import Rules
from game.core.track import Pointer
from game.formats.registry import load

from ..boards import Game, layout_of, start
from ..needs import need_samples

PACE = 200
# Once the bottom is open, single clues prove each mine and each gap of the middle row, from left to right.
COMB = """
    .*.*.*.*.*.*.*.*.*.*
    **.**.**.**.**.**.**
    ....................
    ....................
"""
GAPS = [(1, column) for column in range(2, 20, 3)]


class Player(Game):
    """Makes each move `after` the last, with a pointer unless `keys` is set."""

    keys = False

    def act(self, action, square=None, after=PACE):
        self.now += after
        if not self.keys:
            self.point(Pointer.LEFT_UP, 0, 0, self.now)
        self.play(Move(action, square), self.now)
        return self

    def open(self, *squares, after=PACE):
        for square in squares:
            self.act(Action.REVEAL, square, after)
        return self


def begun(text=COMB, first=(3, 2)):
    return Player(Record.of_layout(layout_of(text))).open(first)


def split_of(game):
    return time_split(game.record, review(game.record))


def losses(game):
    """The parts that took any time, but for steady play."""
    totals = split_of(game).totals()
    assert sum(totals.values()) == game.record.time_ms
    return {part.value: spent for part, spent in totals.items() if spent and part is not Part.STEADY}


def test_even_play_is_all_steady_however_slow():
    for pace in (PACE, 20 * PACE):
        game = begun().open(*GAPS[:4], after=pace).open(GAPS[4], after=2 * pace)
        assert (losses(game), split_of(game).pace_ms) == ({}, pace)


def test_a_pause_is_what_an_easy_move_took_beyond_the_pace():
    game = begun().open(*GAPS[:3]).open(GAPS[3], after=1000)
    assert losses(game) == {"pauses": 800}
    assert list(split_of(game).stretches(Part.PAUSES)) == [Stretch(600, 1400, Part.PAUSES, GAPS[3], 4)]


def test_a_guess_and_a_loss():
    game = begun().open(*GAPS[:3]).open((0, 7), after=900)
    assert game.board.over
    assert losses(game) == {"guesses": 700}


def test_harder_reasoning():
    game = begun("..... .*.*. ..... .....", (3, 2)).act(Action.AID, after=0)
    game.open((1, 2), after=900).open((1, 0), (0, 0), (0, 1))
    assert review(game.record).moves[0].reasoning == "pair"
    assert losses(game) == {"reasoning": 700}


def test_a_wasted_click_costs_a_pace_and_the_thought_before_it_belongs_to_the_next_move():
    game = begun().open(*GAPS[:3]).open(GAPS[2], after=1000).open(GAPS[3])
    assert losses(game) == {"empty_clicks": PACE, "pauses": 800}
    assert [each.entry for each in split_of(game).stretches() if each.part is not Part.STEADY] == [5, 4]


def test_a_flag_is_used_only_by_a_chord_that_opens_something():
    game = begun().act(Action.FLAG, (1, 1)).act(Action.FLAG, (1, 3))
    assert losses(game) == {"unused_flags": 2 * PACE}
    assert losses(game.act(Action.CHORD, (2, 2))) == {}
    game.act(Action.FLAG, (1, 4)).act(Action.CLEAR, (1, 4)).act(Action.CHORD, (2, 2))
    assert losses(game) == {"unused_flags": 2 * PACE, "empty_clicks": PACE}


@pytest.mark.parametrize(("keys", "trip"), [(False, 464), (True, 800)])
def test_a_far_click_is_allowed_its_trip_before_it_counts_as_a_pause(keys, trip):
    game = begun()
    game.keys = keys
    game.open(*GAPS[:3]).open(GAPS[5], after=3000)
    assert losses(game) == {"trips": trip, "pauses": 2800 - trip}


def test_undo_and_the_time_after_the_last_move():
    game = begun().open(*GAPS[:3]).act(Action.UNDO).open(GAPS[2])
    game.stamp(game.now + 5000)
    assert losses(game) == {"empty_clicks": PACE, "pauses": 4800}
    assert split_of(game).longest(Part.PAUSES, 3) == [Stretch(1000, 5800, Part.PAUSES, None, None)]


@pytest.mark.parametrize("record", [Record(Rules(9, 9, 10)), start("*.. ... ...").reveal(2, 2).record])
def test_a_game_of_no_time_has_no_stretches(record):
    split = time_split(record, review(record))
    assert (list(split.stretches()), split.totals()) == ([], dict.fromkeys(Part, 0))


@pytest.mark.parametrize("seed", range(10))
def test_the_stretches_of_any_game_cover_it_from_end_to_end(seed):
    random = np.random.default_rng(seed)
    game = Player(Record.of_layout(deal(Rules(9, 12, 20), (4, 4), random), (4, 4)))
    for _ in range(150):
        action = Action.UNDO if game.board.over else Action(random.integers(len(Action)))
        square = (int(random.integers(9)), int(random.integers(12))) if action < Action.UNDO else None
        game.keys = random.random() < 0.5
        game.act(action, square, int(random.exponential(300)))
    split = pickle.loads(pickle.dumps(split_of(game)))
    stretches = list(split.stretches())
    assert (stretches[0].start_ms, stretches[-1].end_ms) == (0, game.record.time_ms)
    assert all(one.start_ms < one.end_ms == other.start_ms for one, other in pairwise(stretches))
    for part in Part:
        on_board = sum(each.length_ms for each in split.stretches(part) if each.square)
        assert split.by_square(part, (9, 12)).sum() == on_board


def test_a_real_career_gets_its_reasoning_and_loses_most_to_pauses_trips_and_empty_clicks():
    folder, spent = need_samples("career"), Counter()
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        record = load(name, (folder / name).read_bytes())
        found = review(record)
        assert found.reasoning() == expected["reasoning"], name
        totals = time_split(record, found).totals()
        assert sum(totals.values()) == expected["time_ms"], name
        spent.update(totals)
    assert [part for part, _ in spent.most_common(3)] == [Part.STEADY, Part.PAUSES, Part.TRIPS]
    assert spent[Part.EMPTY_CLICKS] > spent[Part.GUESSES]
