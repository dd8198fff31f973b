import pytest

from game.features.insights.goal import Goal, open_goal, save_goal
from game.features.insights.habits import Habit


def test_each_win_is_counted_against_a_fixed_goal(launch):
    game = launch("--level", "beginner")
    database = game.services.database
    save_goal(database, Goal(1, Habit.SURPLUS, [9, 9, 10], 3, [7]))
    game.stored()
    assert (
        "count was 0, and your goal is at most 3. Games played: 2 of 5." in game.deal().win().think().message
    )
    assert open_goal(database, fresh=True).counts == [7, 0]


def three_lapses(record, habit):
    return 3


@pytest.mark.parametrize(("safe_clicks", "counts"), [(1, []), (2, [6]), (3, [4])])
def test_a_loss_counts_as_a_whole_game_once_it_is_half_cleared(launch, monkeypatch, safe_clicks, counts):
    monkeypatch.setattr("game.features.insights.digest.count_lapses", three_lapses)
    game = launch("--rows", "2", "--columns", "3", "--mines", "2")
    save_goal(game.services.database, Goal(1, Habit.SURPLUS, [2, 3, 2], 3, []))
    game.stored()
    game.deal("...\n*.*")
    for column in range(safe_clicks):
        game.click(0, column)
    assert f"{len(counts)} of 5" in game.click(1, 0).think().message
    assert open_goal(game.services.database, fresh=True).counts == counts


def test_a_goal_for_a_habit_that_is_no_longer_named_is_dropped(launch):
    database = launch().services.database
    save_goal(database, Goal(1, 6, [9, 9, 10], 3, []))
    assert open_goal(database, fresh=True) is None
