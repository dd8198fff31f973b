"""My Games as a newcomer meets it."""

import pytest

from game.features.my_games import terms
from game.features.my_games.game_chart import GameChart

from ...driver import motion, press, release
from ...histories import add_games, add_long_history
from ...listener import Listener

LOST = {"outcome": "lost", "defeat": 1, "solved_bbbv": 5}
DETAILS = "Filters and speed figures"


@pytest.fixture
def opened(launch, tmp_path):
    def open_with(*games):
        add_games(tmp_path / "data", *games)
        return launch().keys("F4")

    return open_with


def names(game, role):
    return [each.name.replace("\u00a0", " ") for each in game.screen.walk() if each.role == role]


def test_it_opens_on_games_wins_best_time_and_one_chart(opened):
    game = opened({}, LOST, {"time_ms": 7000}, {}, {"aided": 1, "time_ms": 1}, {"outcome": "unfinished"})
    assert names(game, "label") == ["Games: 5", "Wins: 4 1 with help", "Best time: 7.000 s Beginner"]
    assert names(game, "list") == ["The time of each win"]


def test_progress_shows_before_the_first_win(opened):
    [chart] = (each for each in opened(LOST, LOST).screen.walk() if isinstance(each, GameChart))
    assert "cleared" in chart.name and chart.plot.dots[1].tolist() == [0.25, 0.25]


@pytest.mark.parametrize("played, unit", [({}, "Win"), (LOST, "Game")])
def test_one_sitting_is_spread_over_the_chart_by_number(opened, played, unit):
    [chart] = (each for each in opened(*[played] * 3).screen.walk() if isinstance(each, GameChart))
    places, texts = zip(*chart.plot.ticks, strict=True)
    assert texts == (f"{unit} 1", f"{unit} 2", f"{unit} 3")
    assert chart.plot.dots[0].tolist() == list(places) == [0.1, 0.5, 0.9]


def test_no_tab_has_a_filter_or_a_speed_figure_until_it_is_asked_for(opened):
    game = opened({}, {}, {})
    for _ in game.screen.tabs:
        shown = " ".join(each.name for each in game.keys("Ctrl+Tab").screen.walk())
        assert "3BV" not in shown and "Eff" not in shown and not names(game, "drop-down")


def test_the_choice_is_remembered_and_a_hidden_filter_hides_no_game(opened, launch):
    opened({}, LOST).press(DETAILS).exit()
    game = launch().keys("F3")
    assert "3BV/s" in names(game, "column heading")
    assert game.pick("Outcome", "Lost").pick("Flags", "No flags").column("Outcome") == []
    assert game.press(DETAILS).column("Outcome") == ["Lost", "Won"]


def test_a_term_explains_itself_to_the_pointer_a_finger_and_a_screen_reader(opened):
    game = opened({})
    games, wins, _ = (tile.rect.center for tile in game.screen.tab.meanings)
    assert game.send(motion(wins)).screen.tip.name == terms.WINS
    assert game.send(motion(game.screen.status.rect.center)).screen.tip.name == ""
    assert game.send(press(games, touch=True), release(games, touch=True)).screen.tip.name == terms.GAMES
    reader = Listener(game)
    game.keys("Tab", "Tab")
    assert terms.BEST_TIME in reader.take()


def test_a_column_explains_itself_without_covering_its_rows(opened):
    screen = opened({}).press(DETAILS).keys("F3", "Tab", *["Right"] * 5).screen
    assert screen.tip.name == terms.SPEED and screen.tip.rect.bottom < screen.history.table.rect.top


def test_menu_items_with_nothing_to_act_on_are_disabled(opened):
    commands = opened().keys("F3").screen.menu().commands()
    assert [each.id.removeprefix("my_games.") for each in commands if not each.enabled()] == [
        "watch", "continue", "select_all", "delete", "names", "past_imports", "race_listed",
    ]  # fmt: skip


@pytest.mark.parametrize("size", [(212, 200), (500, 290)])
def test_a_small_window_shows_the_focus_and_its_tip(launch, tmp_path, size):
    add_long_history(tmp_path / "data", 300)
    game = launch().keys("F4").resize(size)
    for _ in range(4 * 8):
        screen, window = game.keys("Tab").screen, game.surface.get_rect()
        assert window.colliderect(screen.form.focus.rect)
        assert not screen.tip.name or window.contains(screen.tip.rect)
        if screen.form.focus is screen.tab_bar:
            game.keys("Right")
