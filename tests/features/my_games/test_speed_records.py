"""The best time for each 3BV, the trends that make up speed, and dots that lead to their games."""

import numpy as np
import pygame
import pytest

from game.features.my_games import best_by_bbbv
from game.features.my_games.game_chart import GameChart
from game.ui.widgets.chart import pixels_of
from game.ui.widgets.plot import make_plot

from ...driver import motion, press, release
from ...histories import add_games, add_long_history
from ...listener import Listener

LOST = {"outcome": "lost", "defeat": 1, "solved_bbbv": 5}


def win(bbbv, seconds, **others):
    return {"bbbv": bbbv, "solved_bbbv": bbbv, "time_ms": int(1000 * seconds)} | others


@pytest.fixture
def watched(monkeypatch):
    """The ids of the games that were opened. Made-up games have no moves to play back."""
    ids = []
    monkeypatch.setattr(
        "game.features.my_games.screen.watch_stored", lambda shell, game_id: ids.append(game_id)
    )
    return ids


@pytest.fixture
def opened(launch, tmp_path):
    def open_with(*games, tab="Records"):
        add_games(tmp_path / "data", *games)
        return launch().keys("F4").in_detail().press(tab)

    return open_with


def grid_of(game):
    return game.screen.tab.grid


def best_times(game):
    found = grid_of(game).found
    return {
        found.starts[each.line] + each.column * found.span: each.game.performance.time_ms / 1000
        for each in found.cells
    }


def chart_of(game, title):
    return next(
        each for each in game.screen.walk() if isinstance(each, GameChart) and each.name.startswith(title)
    )


def dots_of(chart):
    return [tuple(each) for each in pixels_of(chart.plot.dots, chart._area(chart.plot)).astype(int).tolist()]


def tip(game):
    return game.screen.tip.name.replace("\u00a0", " ")


def tap(game, pos):
    nearby = pos[0] + 1, pos[1]
    return game.send(
        motion(pos, True), press(pos, touch=True), motion(nearby, True), release(nearby, touch=True)
    )


def test_each_3bv_has_its_fastest_fair_win_and_the_first_of_equals(opened, watched):
    unfair = [win(20, 1, aided=1), win(20, 1) | LOST, win(20, 1, origin="file"), win(20, 1, mines=11)]
    game = opened(win(20, 9), win(20, 7), win(20, 7), win(9, 4), win(41, 12), *unfair)
    assert (best_times(game), grid_of(game).found.starts) == ({9: 4, 20: 7, 41: 12}, [0, 20, 40])
    game.click_at(grid_of(game).children[1].rect.center)
    assert watched == [2]


def test_a_cell_is_ranked_for_its_3bv_and_not_by_time_or_speed(opened):
    game = opened(
        win(100, 50), win(160, 60), win(250, 90)
    )  # the fastest is first, and the last has most 3BV/s
    cells, rects = grid_of(game).found.cells, [each.rect for each in grid_of(game).children]
    assert [each.rank for each in cells] == [2, 1, 3]
    assert tip(game.send(motion(rects[1].center))).endswith("it is number 1 of your 3 best times.")
    game.send(motion((0, 0)))
    ink = pygame.Color(game.shell.theme.colors.link)
    bars = [
        sum(game.surface.get_at((x, each.bottom - 2)) == ink for x in range(each.x, each.right))
        for each in rects
    ]
    reds = [game.surface.get_at(each.move(3, 3).topleft).r for each in rects]
    assert bars[1] > bars[0] > bars[2] > 0 and reds[1] < reds[0] < reds[2]


def test_the_keys_go_from_win_to_win_and_open_one(opened, watched):
    game = opened(win(11, 5), win(18, 6), win(30, 7), win(37, 8), win(52, 9)).keys("Shift+Tab")
    keys = ("Left", "Right", "Down", "Down", "Down", "Up", "Home", "End")
    assert [int(tip(game.keys(key))[4:6]) for key in keys] == [11, 18, 37, 52, 52, 30, 11, 52]
    game.keys("Enter", "Left", "Space").press("Watch")
    assert watched == [5, 4, 4]


def test_a_finger_reads_a_cell_then_opens_it_and_a_drag_opens_nothing(opened, watched):
    game = opened(win(11, 5), win(18, 6))
    x, y = grid_of(game).children[1].rect.center
    assert (tip(tap(game, (x, y)))[:15], watched) == ("3BV 18: 6.000 s", [])
    game.send(press((x, y), touch=True), motion((x + 30, y), True), release((x + 30, y), touch=True))
    assert watched == []
    tap(tap(game, (x, y)), (x, y))
    assert watched == [2]


def test_a_screen_reader_opens_a_cell_that_is_out_of_view_and_hears_nothing_twice(opened, watched):
    game = opened(*(win(bbbv, bbbv / 2) for bbbv in range(100, 300, 10))).resize((500, 290))
    reader = Listener(game)
    reader.ask("3BV 290")
    assert (watched, reader.focus.name[:18]) == ([20], "3BV 290: 145.000 s")
    assert game.screen.scroller.view.contains(grid_of(game).current.rect)
    reader.take()
    game.keys("Up")
    assert (reader.take(), reader.focus.name[:7]) == ("", "3BV 280")


def test_a_huge_range_of_3bv_shares_cells_but_a_stray_board_does_not_cause_that(opened, tmp_path):
    game = opened(win(20, 5), win(21, 6), win(400_000, 90_000))
    assert list(best_times(game)) == [20, 21, 400_000]
    add_games(tmp_path / "data", *(win(bbbv, bbbv) for bbbv in range(5000, 9000, 7)))
    grid = grid_of(game.keys("Escape", "F4").press("Records"))
    assert (grid.lines <= best_by_bbbv.MOST_LINES, grid.headings[:3]) == (True, ["3BV", "+0", "+20"])
    assert (best_times(game)[20], best_times(game)[5020]) == (5, 5021)


def test_a_long_history_agrees_with_sqlite(launch, tmp_path):
    add_long_history(tmp_path / "data", 5000)
    game = launch().keys("F4").in_detail().press("Records")
    sql = "SELECT bbbv, min(time_ms) / 1000.0 FROM games WHERE outcome = 'won' GROUP BY bbbv"
    assert best_times(game) == dict(game.services.database.query(sql))


def test_without_wins_the_grid_is_empty_and_a_newcomer_has_none(opened):
    game = opened(LOST)
    grid = grid_of(game)
    game.click_at(grid.rect.center)
    assert (grid.focusable, game.screen.name, tip(game)) == (False, "My Games", "")
    assert grid_of(game.press("Filters and speed figures")) not in game.screen.walk()


def test_clicks_per_second_and_efficiency_have_trends(opened):
    game = opened(win(20, 10, clicks=40), win(30, 10, clicks=0), win(30, 8, clicks=40), tab="Overview")

    def values(title):
        plot = chart_of(game, title).plot
        low, high = (float(plot.levels[end][1].rstrip("%")) for end in (0, -1))
        return (low + plot.dots[1] * (high - low)).tolist()

    assert (values("Clicks per second"), values("Efficiency")) == (
        pytest.approx([4, 5]),
        pytest.approx([50, 75]),
    )
    game.send(motion(dots_of(chart_of(game, "Efficiency"))[1]))
    assert tip(game).endswith("won in 8.000 s. 3BV 30, 3.75 3BV/s, 5.00 clicks per second, efficiency 75%.")


@pytest.mark.parametrize(
    ("tab", "title"),
    [("Overview", each) for each in ("Time", "3BV/s", "Clicks", "Efficiency")]
    + [("Records", each) for each in ("Best time so", "Best 3BV/s", "Best efficiency")],
)
def test_a_dot_on_any_chart_names_its_game_and_opens_it(opened, watched, tab, title):
    game = opened(LOST, win(20, 9, clicks=40), LOST, win(20, 7, clicks=30), win(20, 5, clicks=25), tab=tab)
    chart = chart_of(game, title)
    x, y = dots_of(chart)[1]
    assert "won in 7.000 s" in tip(game.send(motion((x + 3, y - 3))))
    assert tip(game.click_at((x - 20, y))) == ""
    game.click_at((x, y))
    assert watched == [4]


def test_a_newcomers_dot_plays_its_game_and_the_keys_go_on_from_there(launch):
    game = launch()
    for taking_ms in (9000, 7000, 8000):
        game.deal().win(taking_ms).keys("F2")
    game.keys("F4", *["Tab"] * 7)
    assert tip(game).endswith(": won in 8.502 s.")
    assert game.keys("Left", "Enter").screen.playback.record.time_ms == 7502
    assert tip(game.keys("Escape").think().keys("Left")).endswith(": won in 9.502 s.")
    assert game.click_at(dots_of(chart_of(game, "The time"))[2]).screen.playback.record.time_ms == 8502


def test_a_loss_is_named_by_what_it_cleared(launch, tmp_path):
    add_games(tmp_path / "data", LOST)
    game = launch().keys("F4")
    assert tip(game.send(motion(dots_of(chart_of(game, "How much"))[0]))).endswith("25% cleared in 9.000 s.")


def test_tabbing_past_a_chart_leaves_watch_with_the_selected_record(opened, watched):
    opened(win(20, 9), win(20, 7)).press("Filters and speed figures").press("Records").keys(
        "Down", "Tab", "Tab", "Enter"
    )
    assert watched == [1]


def test_a_thinned_dot_stands_where_its_game_does():
    dates, values = np.arange(50_000.0) * 60_000, np.random.default_rng(1).uniform(0, 1, 50_000)
    plot = make_plot((dates, values), (dates[:1], values[:1]), str, (0, 1))
    assert len(plot.sources) < plot.weights.sum() == 50_000
    assert plot.dots[1] == pytest.approx(values[plot.sources]) and (np.diff(plot.dots[0]) > 0).all()


def test_only_a_dot_above_the_scale_is_marked_as_beyond_it():
    dates, values = np.arange(20) * 1000, np.array([*range(40, 59), 900.0])
    plot = make_plot((dates, values), (dates[:1], values[:1]), str)
    assert plot.beyond.tolist() == plot.dots[:, -1:].tolist()
    assert not make_plot((dates[:-1], values[:-1]), (dates[:1], values[:1]), str).beyond.size
