from game.core.grid import squares_of

from ...driver import press, release


def rush(game):
    return game.choose("Coach", "Rush").think().send().think()


def answer(game, right=True, after=500):
    """A wrong answer is a lucky guess where there is one."""
    task = game.think().screen.task
    wrong = task.position.covered & ~task.position.flagged & ~task.safe
    squares = squares_of(task.safe) if right else squares_of(wrong & ~task.layout) + squares_of(wrong)
    place = game.at(*squares[0])
    return game.send(press(place), after=after).send(release(place), after=0).send(after=0)


def test_the_next_position_follows_at_once_and_five_in_a_row_add_time(launch):
    game = rush(launch()).send(after=9000)
    for _ in range(5):
        before = game.screen.task
        assert answer(game).screen.task is not None and game.screen.task is not before
    assert (game.screen.run.score, game.screen.seconds()) == (5, 180 - 2 + 5)


def test_three_misses_end_it_and_each_is_explained_and_one_key_starts_again(launch):
    game = answer(rush(launch()))
    for _ in range(3):
        answer(game, right=False).send(after=1000)
    assert "New best: 1" in game.message
    assert game.keys("M").think().highlights.noted == game.screen.run.misses[0].squares
    assert game.screen.messages.message.links[-3].command == "chapter:numbers"
    assert game.keys("N").think().screen.run.lives == 3


def test_a_pause_hides_the_position_and_stops_the_time_which_then_runs_out(launch):
    game = answer(rush(launch())).keys("P").send(after=200_000)
    assert set(game.shown) <= set("~\n ") and not game.screen.results
    assert game.keys("P").send(after=180_000).screen.results


def test_a_score_is_stored_before_the_run_ends_and_shows_on_the_tile(launch):
    game = answer(answer(rush(launch())))
    assert game.services.database.query("SELECT kind, score FROM runs") == [("rush", 2)]
    assert "best 2" in str(game.keys("Escape", "Escape").send().play.messages.caption.links)


def test_without_the_clock_a_mistake_from_a_game_comes_up_and_a_hint_is_not_counted(launch):
    game = launch(board="*....\n.*.*.\n.....\n..S..").click(1, 1).think()
    game = rush(game).keys("K").think().keys("H").think()
    assert answer(game, after=500_000).screen.task.kind == "mistake"
    assert (answer(game).screen.run.score, game.screen.progress.waiting()) == (1, [])


def test_a_drill_takes_twenty_and_keeps_its_means(launch):
    game = rush(launch()).choose("Rush", "Drill", "Single Number")
    for after in (2000, 1000):
        for _ in range(20):
            answer(game, after=after)
        said = [each.name for each in game.screen.results.walk()]
        game.keys("N")
    assert "The mean of your last two drills is 1.5\u00a0s." in said


def test_a_drill_is_cut_from_where_the_player_went_wrong(launch):
    game = launch(board="*....\n.*.*.\n.....\n..S..").click(1, 1).think()
    game.stored()
    assert rush(game).choose("Rush", "Drill", "1-1 Pattern").think().screen.task.own


def test_the_last_miss_is_shown_as_one(launch):
    game = rush(launch())
    while not game.screen.results:
        answer(game.wait(1000).think(), right=False)
    assert ("That was a" in game.message, len(game.highlights.noted)) == (True, 1)


def test_escape_gives_the_results_before_it_closes(launch):
    game = answer(rush(launch())).keys("Escape")
    assert game.message.startswith("New best: 1")
    assert game.keys("Escape").screen is game.play
