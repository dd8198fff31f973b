import pytest

from game.core.grid import squares_of
from game.features.rush.kinds import PuzzleKind
from game.features.rush.supply import Supply
from game.storage.settings import save_setting

from ...driver import press, release
from ...listener import Listener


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
    assert game.dialog.name == "New best: 1"
    assert game.keys("M").think().highlights.noted == game.screen.run.misses[0].squares
    screen, chapter = game.screen, game.screen.messages.message.links[-3].command
    screen.shell.request(chapter)
    assert chapter == "chapter:numbers" and game.keys("Tab").screen is not screen
    assert game.keys("Escape", "M").think().highlights.noted == screen.run.misses[1].squares
    assert game.keys("N").think().screen.run.lives == 3


def test_a_pause_hides_the_position_and_stops_the_time_which_then_runs_out(launch):
    game = answer(rush(launch())).keys("P").send(after=200_000)
    assert set(game.shown) <= set("~\n ") and not game.screen.ended
    assert game.keys("P").send(after=180_000).screen.ended


def test_a_score_is_stored_before_the_run_ends_and_shows_on_the_tile(launch):
    game = answer(answer(rush(launch())))
    assert game.services.database.query("SELECT kind, score FROM runs") == [("rush", 2)]
    assert "best 2" in str(game.keys(*["Escape"] * 4).send().play.messages.caption.links)


def test_without_the_clock_a_mistake_from_a_game_comes_up_and_a_hint_is_not_counted(launch):
    game = launch(board="*....\n.*.*.\n.....\n..S..").click(1, 1).think()
    game = rush(game).keys("K").think().keys("H").think()
    assert answer(game, after=500_000).screen.task.kind == "mistake"
    assert (answer(game).screen.run.score, game.screen.progress.waiting()) == (1, [])


def test_a_drill_takes_twenty_and_keeps_its_means(launch):
    game = rush(launch()).choose("Rush", "Drill", "Single Number")
    said = []
    for after in (2000, 1000):
        for _ in range(20):
            answer(game, after=after)
        said.append(" ".join(each.name for each in game.send(after=1000).dialog.walk()))
        game.keys("N")
    assert said[0].startswith("2.0\u00a0s each") and "That is the time to beat." in said[0]
    assert said[1].startswith("New best: 1.0\u00a0s each") and "last 2 drills is 1.5\u00a0s." in said[1]


def test_a_drill_is_cut_from_where_the_player_went_wrong(launch):
    game = launch(board="*....\n.*.*.\n.....\n..S..").click(1, 1).think()
    game.stored()
    assert rush(game).choose("Rush", "Drill", "1-1 Pattern").think().screen.task.own


def test_saving_goes_on_after_a_drill_has_read_the_games_in_the_windows_own_process(launch):
    game = launch(board="*....\n.*.*.\n.....\n..S..").click(1, 1).think()
    game.stored()
    assert Supply(game.services, PuzzleKind.ONE_ONE, [])._work(None)().own
    save_setting(game.services.database, "name", "Ann")
    game.services.database.writer.wait(10)
    assert game.services.database.writer.idle


@pytest.mark.parametrize("is_me", [False, True])
def test_a_drill_takes_an_imported_game_only_if_it_is_the_players(launch, is_me):
    game = launch(board="*....\n.*.*.\n.....\n..S..").click(1, 1).think()
    game.stored()
    database, sql = game.services.database, "UPDATE games SET imported = 1, name = 'Ann'"
    database.writer.submit(sql, lambda connection: connection.execute(sql))
    save_setting(database, "player.Ann", is_me)
    assert rush(game).choose("Rush", "Drill", "1-1 Pattern").think().screen.task.own is is_me


def test_the_last_miss_is_shown_as_one(launch):
    game = rush(launch())
    while not game.screen.ended:
        answer(game.wait(1000).think(), right=False)
    assert ("That was a" in game.message, len(game.highlights.noted)) == (True, 1)


@pytest.mark.parametrize("key", ["Escape", "F2", "F7", "K"])
def test_a_key_that_would_leave_a_run_first_pauses_it_and_then_gives_its_results(launch, key):
    game = answer(rush(launch()))
    task, message = game.screen.task, game.message
    assert game.keys(key).screen.paused
    assert (game.keys("P").screen.task, game.message) == (task, message)
    assert game.keys(key, key).dialog.name == "New best: 1"
    assert game.keys("Escape", "Escape").screen is game.play


def test_the_results_fit_the_window_and_are_heard_row_by_row(launch):
    game = rush(launch("--level", "beginner"))
    size, listener = game.surface.get_size(), Listener(game)
    for row in ("Mean time A single number, Now 0.5 s", "Mean time A single number, Now 0.5 s, Before 0.5 s"):
        answer(answer(game)).keys("Escape", "Escape").send()
        assert game.surface.get_size() == size
        assert row in [" ".join(name.split()) for name in listener.names("PARAGRAPH")]
        game.keys("N")
