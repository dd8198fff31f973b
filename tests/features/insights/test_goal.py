from game.features.insights.goal import Goal, open_goal, save_goal
from game.features.insights.habits import Habit


def test_each_win_is_counted_against_a_fixed_goal(launch):
    game = launch("--level", "beginner")
    database = game.services.database
    save_goal(database, Goal(1, Habit.EMPTY_CHORDS, [9, 9, 10], 3, [7]))
    game.stored()
    assert (
        "showed 0 times, and your goal is at most 3. That is game 2 of 5."
        in game.deal().win().think().message
    )
    assert open_goal(database, fresh=True).counts == [7, 0]
