import pickle

from game.core.moves import Action, Move
from game.core.playback import Playback
from game.core.record import Record
from game.core.rules import Rules
from game.core.session import Session

from ..boards import layout_of, start

BOARD = "*..*\n....\n*..*"


def test_only_openings_and_first_flags_on_mines_are_effective():
    game = start(BOARD).reveal(0, 1).reveal(0, 1).flag(1, 1).do(Action.CLEAR, 1, 1)
    assert game.clicks() == (2, 2, 0, 1, False)
    game.flag(0, 0).do(Action.CLEAR, 0, 0).flag(0, 0).chord(0, 1).chord(0, 1).reveal(0, 3)
    assert game.clicks() == (3, 5, 2, 3, False)


def test_a_flag_from_before_the_deal_counts_once_the_mines_are_laid():
    game = Session(Record(Rules(3, 4, 4)))
    for square in ((0, 0), (1, 1)):
        game.play(Move(Action.FLAG, square), 0)
    game.lay(layout_of(BOARD))
    game.play(Move(Action.REVEAL, (0, 1)), 0)
    assert game.clicks() == Session(game.record).clicks() == (1, 2, 0, 2, False)


def test_a_replay_has_at_each_moment_the_count_that_play_had():
    game, counts = start(BOARD), []
    for action, *square in [(Action.REVEAL, 0, 1), (Action.FLAG, 0, 0), (Action.UNDO,), (Action.CHORD, 0, 1)]:
        counts.append(game.do(action, *square).clicks())
    playback = pickle.loads(pickle.dumps(Playback(game.record)))
    for index in (3, 0, 2, 1):
        playback.seek_entry(index, made=True)
        assert playback.clicks() == counts[index]
    assert [count.no_flag for count in counts] == [True, False, False, False]
