"""My Games: its filter, its three tabs, and the window around it."""

import sqlite3
from contextlib import closing
from datetime import datetime

import numpy as np
import pygame
import pytest

from game.features.my_games import deletion
from game.features.my_games import queries as career
from game.features.my_games.game_chart import GameChart
from game.features.my_games.queries import save_answer
from game.ui.widgets.layout import Group, Spring

from ...driver import motion, press, release
from ...formats.builders import avf
from ...histories import DAY_MS, add_games, add_long_history
from ...storage.test_faults import eventually

EIGHT = {"rows": 8, "columns": 8, "level": "custom", "ranked": 0}
IMPORTED = {"imported": 1, "ranked": 0}
LOST = {"outcome": "lost", "defeat": 1, "solved_bbbv": 5}
RESTART = {"outcome": "abandoned", "time_ms": 1, "solved_bbbv": 1, "clicks": 1}


def noon(year, month, day):
    return int(datetime(year, month, day, 12).timestamp() * 1000)


def timed(*seconds):
    return [{"time_ms": 1000 * each} for each in seconds]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def launch(launch):
    """With the filters and speed figures. `test_plain.py` does without them."""

    def in_detail(*arguments):
        game = launch(*arguments)
        game.services.settings.my_games_details = True
        return game

    return in_detail


@pytest.fixture
def opened(launch, folder):
    def open_with(key, *games):
        add_games(folder, *games)
        game = launch()
        save_answer(game.services.database, "Anonymous", True)
        game.stored()
        return game.keys(key)

    return open_with


def times(game):
    return [float(text.removesuffix(" s")) for text in game.column("Time")]


def test_the_menu_has_one_item_and_both_keys_lead_to_it(launch):
    game = launch().choose("Game", "My Games")
    assert (game.screen.tab.name, game.message) == ("Overview", "Play a game, or import your replays.")
    assert [game.keys(key).screen.tab.name for key in ("F3", "F4", "Ctrl+Tab")] == [
        "History",
        "Overview",
        "Records",
    ]
    assert game.keys("Escape").screen is game.play


@pytest.mark.parametrize("resized", [False, True])
def test_the_game_gets_its_window_back(launch, resized):
    game = launch().resize((420, 500)) if resized else launch()
    window = game.shell.window
    before = window.surface.size, window.placement, game.play.square_size
    assert game.keys("F3").surface.width > before[0][0]
    assert game.resize((700, 450)).shell.window.placement == before[1]
    assert (game.keys("Escape").surface.size, window.placement, game.play.square_size) == before
    assert game.keys("F3").surface.size == (700, 450)


def test_a_replay_closes_back_to_the_list_as_it_was(launch):
    game = launch().deal().win(9000).keys("F2").deal().win(7000).keys("F2", "F3").press("Time").press("Time")
    game.keys("Shift+Tab", "Down", "Space")
    before = game.pixels(whole := game.surface.get_rect())
    assert game.keys("Enter").screen.playback.record.time_ms == 7502
    assert game.surface.get_rect() == whole
    assert game.keys("Escape").pixels(whole) == before
    assert game.keys("Enter", "F2").screen is game.play
    assert game.keys("Ctrl+L", "Escape").screen is game.play


@pytest.mark.parametrize(
    ("drop_down", "option", "shown"),
    [
        ("Board", "8x8x10", [2]),
        ("Grade", "Hard no-guess", [3]),
        ("Flags", "No flags", [4]),
        ("Flags", "With flags", [1, 2, 3, 5, 6]),
        ("Source", "Imported", [5]),
        ("Source", "Played here", [1, 2, 3, 4, 6, 7]),
        ("Dates", "2019", [6]),
        ("Outcome", "Lost", [1]),
    ],
)
def test_a_filter(opened, drop_down, option, shown):
    kinds = (
        LOST,
        EIGHT,
        {"no_guess": 3},
        {"no_flag": 1},
        IMPORTED,
        {"played_at": noon(2019, 12, 31)},
        {"no_flag": None},
    )
    game = opened("F3", *(kind | each for kind, each in zip(kinds, timed(*range(1, 8)), strict=True)))
    assert sorted(times(game.pick(drop_down, option))) == shown


def test_dates_can_be_typed_and_a_bad_one_is_refused(opened):
    game = opened("F3", *({"played_at": noon(2020, 3, day), "time_ms": 1000 * day} for day in range(1, 6)))
    game.pick("Dates", "Between…").type("2020-02-30").keys("Enter")
    assert "real date" in game.dialog.complaint.name
    assert times(game.type("2020-03-02").keys("Tab", "Ctrl+A").type("2020-3-4").keys("Enter")) == [4, 3, 2]
    game.pick("Dates", "Between…").type("0001-01-01").keys("Tab", "Ctrl+A").type("9999-12-31").keys("Enter")
    assert len(times(game)) == 5


def test_a_drop_down_works_by_keys_and_a_dragging_finger_chooses_nothing(opened):
    game = opened("F4", *({"mines": mines} for mines in range(10, 60))).keys(*["Tab"] * 4)
    board = game.screen.filters.size
    assert game.keys("Down").screen.filters.chosen.size == (9, 9, 11)
    assert game.keys("Space", "End", "Escape").screen.filters.chosen.size == (9, 9, 11)
    x, y = game.keys("Space") and board.open_list.rect.center
    game.send(
        motion((x, y), True),
        press((x, y), touch=True),
        motion((x, y - 60), True),
        release((x, y - 60), touch=True),
    )
    assert (board.open_list.scroller.offset, board.value) == ([0, 60], (9, 9, 11))
    assert game.keys("End", "Enter").screen.filters.chosen.size == (9, 9, 59)


def test_imported_wins_count_in_times_but_not_in_win_rate_or_streaks(opened):
    game = opened(
        "F4", {}, IMPORTED | LOST, {}, LOST, IMPORTED | {"time_ms": 2000}, RESTART, {"aided": 1, "time_ms": 1}
    )
    assert game.figures == {
        "Games": "4 (+ 2 imported)",
        "Win rate": "67% (2 of 3)",
        "Current streak": "0",
        "Best streak": "2",
        "Best time": "2.000\u00a0s (Beginner)",
        "Median time": "9.000\u00a0s (Beginner)",
        "Median 3BV/s": "2.22 (Beginner)",
        "Avoidable losses": "–",
        "Games with help": "1",
        "Restarts": "1",
    }


def test_today_is_set_beside_the_games_before(launch, folder):
    add_games(folder, *timed(20, 30, 40))
    game = launch().deal().win(9000).keys("F2", "F4")
    today = {title: rest for title, _, *rest in game.screen.tab.found.today}
    assert today["Best time"] == ["9.502\u00a0s", "Your best yet"]
    assert (today["Games"][0], today["Median time"][1]) == ("1", "was 30.0\u00a0s")


def test_a_chart_runs_over_real_dates(opened):
    game = opened("F4", *({"played_at": noon(2020, 1, 1) + days * DAY_MS} for days in (0, 100, 1000)))
    plot = game.find(game.screen, "Time, Beginner", "list").plot
    first, second, last = plot.dots[0]
    assert (second - first) / (last - first) == pytest.approx(0.1)
    assert "Jan 2021" in [text for _, text in plot.ticks]


@pytest.mark.parametrize("gap_ms", [0, 1, 10**6, 10**8, 10**10, 10**12, 10**15])
def test_charts_take_any_span_of_dates(opened, gap_ms):
    game = opened("F4", {"played_at": 0, "time_ms": 0, "clicks": 0}, {"played_at": gap_ms})
    charts = [
        each
        for key in ("F4", "Ctrl+Tab")
        for each in game.keys(key).screen.walk()
        if isinstance(each, GameChart)
    ]
    assert [0 <= each.plot.line.min() <= each.plot.line.max() <= 1 for each in charts if each.plot] == [
        True
    ] * 8


def test_records_are_the_ten_best_wins_without_help_on_one_size(opened):
    barred = [RESTART, LOST | {"time_ms": 1}, {"aided": 1, "time_ms": 1}]
    wins = [*timed(*range(30, 10, -1)), IMPORTED | {"time_ms": 5000}, {"time_ms": 40_000, "clicks": 10}]
    game = opened("F4", *barred, *wins, EIGHT | {"time_ms": 900}).press("Records")
    by_time, by_speed, by_efficiency = (pane.table for pane in game.screen.tab.panes)
    assert game.column("Time", by_time) == [f"{each}.000 s" for each in (5, *range(11, 20))]
    assert (game.column("3BV/s", by_speed)[0], game.column("Eff.", by_efficiency)[0]) == ("4.00", "200%")
    assert game.pick("Board", "8x8x10").column("Time", by_time) == ["0.900 s"]


def test_a_record_opens_its_replay(launch):
    game = launch().deal().win(9000).keys("F2").deal().win(7000).keys("F2", "F4").press("Records")
    assert game.keys("Down", "Enter").screen.playback.record.time_ms == 9502
    assert game.keys("Escape").screen.tab.name == "Records"


def test_history_sorts_by_click_and_by_key_and_hides_restarts(opened):
    game = opened(
        "F3", {"time_ms": 8000, "name": "b"}, {"time_ms": 6000, "name": "C"}, RESTART, {"name": "a"}
    )
    assert (times(game), game.message) == ([9, 6, 8], "3 games. 1 restart is hidden.")
    assert times(game.keys("Tab", "Right", "Right", "Right", "Space")) == [6, 8, 9]
    assert times(game.keys("Space")) == [9, 8, 6]
    assert game.press("Name").column("Name") == ["a", "b", "C"]
    assert times(game.press("Restarts").press("Time")) == [0.001, 6, 8, 9]


def test_many_games_are_marked_and_deleted_after_asking(opened):
    game = opened("F3", *timed(*range(6, 12))).keys("Shift+Down")
    game.click_at(game.screen.history.table.mark_rect(4).center).press("Time").keys("Delete")
    assert game.find(game.dialog, "Delete these 3 games for good?", "label")
    assert len(game.keys("Enter").stored()) == 6
    assert times(game.keys("Delete", "Left", "Enter")) == [6, 8, 9]
    assert game.message == "3 games."


def test_a_change_of_filter_drops_the_marks(opened):
    game = opened("F3", {}, LOST, LOST).keys("Ctrl+A")
    assert (game.message, game.pick("Outcome", "Lost").message) == ("3 of 3 selected.", "2 games.")


def test_deleting_everything_goes_in_batches_and_spares_games_in_play(launch, folder, monkeypatch):
    monkeypatch.setattr(deletion, "BATCH", 7)
    add_games(folder, *[{}] * 30, *[{"outcome": "unfinished", "waiting_since": 1}] * 40)
    launch("--level", "expert").click(5, 5).stored()
    game = launch("--level", "intermediate").click(5, 5).keys("F3", "Ctrl+A", "Delete", "Left", "Enter")
    assert sorted(game.column("Board")) == ["Expert", "Intermediate"]
    assert ("another window" in game.message, game.dialog) == (True, None)
    assert not launch("--level", "beginner").services.locks.take(game.play.saved.id)


def test_a_deletion_that_a_locked_database_stops_says_so(launch, folder, monkeypatch):
    monkeypatch.setattr(deletion, "BATCH", 7)
    monkeypatch.setattr(deletion, "START_PATIENCE_S", 0.01)
    add_games(folder, *[{}] * 30)
    game = launch().keys("F3", "Ctrl+A", "Delete")
    with closing(sqlite3.connect(game.services.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        game.keys("Left", "Enter")
        eventually(lambda: "Not all of the games were deleted" in game.send().message)


def test_it_follows_another_window_and_keeps_its_place(opened, folder):
    game = opened("F3", *timed(6, 7, 8)).keys("Down", "Space")
    add_games(folder, *timed(9))
    eventually(lambda: len(times(game.send())) == 4)
    table = game.screen.history.table
    assert (times(game), table.selected, table.marked.tolist()) == (
        [9, 8, 7, 6],
        2,
        [False, False, True, False],
    )


def test_a_career_in_many_chunks_sorts_as_sqlite_does(launch, folder, monkeypatch):
    monkeypatch.setattr(
        career, "_READ_CHUNK", career._READ_CHUNK.replace(f"LIMIT {career.CHUNK}", "LIMIT 700")
    )
    add_long_history(folder, 3000)
    game = launch().keys("F3").press("Restarts").press("3BV/s")
    found = game.screen.history.found
    sql = "SELECT id FROM games ORDER BY solved_bbbv / (time_ms / 1000.0) DESC, played_at DESC"
    assert found.summaries.ids[found.rows].tolist() == [each for (each,) in game.services.database.query(sql)]


@pytest.mark.parametrize("size", [(212, 230), (500, 290), (1000, 700)])
def test_every_widget_is_named_and_the_keys_bring_each_into_view(launch, folder, size):
    add_long_history(folder, 3000)
    game = launch().keys("F4").resize(size)
    for _ in game.screen.tabs:
        screen = game.keys("Ctrl+Tab").screen
        assert all(
            each.name
            for each in screen.walk()
            if not isinstance(each, Group | Spring) and each not in (screen.status, screen.tip)
        )
        for _ in range(20):
            assert game.keys("Tab").surface.get_rect().colliderect(screen.form.focus.rect)


def test_with_color_off_its_charts_are_gray(launch, folder):
    add_long_history(folder, 3000)
    game = launch().choose("Game", "Color").keys("F4")
    for _ in game.screen.tabs:
        assert not np.ptp(pygame.surfarray.array3d(game.keys("Ctrl+Tab").surface), axis=2).any()


def test_an_import_made_from_here_is_listed_and_can_be_undone(launch, tmp_path):
    (tmp_path / "a.avf").write_bytes(avf())
    game = launch().keys("F3").press("Import…").type(str(tmp_path / "a.avf")).keys("Enter")
    eventually(lambda: game.send().dialog and game.dialog.name == "My Names")
    game.keys("Enter")
    eventually(lambda: game.send().column("Time") == ["2.340 s"] and not game.dialog)
    assert game.press("Past Imports…").dialog.table.count == 1


def test_a_narrow_window_cuts_no_date_or_figure_short(opened, monkeypatch):
    game = opened("F3", {"played_at": noon(2020, 10, 28), "time_ms": 123_456} | IMPORTED)
    font, drawn = type(game.shell.theme.font), []
    draw = font.draw
    monkeypatch.setattr(
        font, "draw", lambda *given, **anchor: (drawn.append(given[2]), draw(*given, **anchor))[1]
    )
    game.resize((700, 500))
    assert set(game.screen.history.table.cells(0)) <= set(drawn)


def test_flags_with_no_deal_are_no_game_and_are_kept_only_for_the_next_start(launch, tmp_path):
    launch("--level", "beginner").flag(0, 0).exit()
    game = launch()
    assert game.play.board.counts.flags == 1
    game.stored()
    assert game.keys("F3").screen.history.table.count == 0
    (tmp_path / "board.txt").write_text("*.\n..")
    game.keys("Escape").drop(tmp_path / "board.txt")
    assert 9 not in game.stored("rows")
