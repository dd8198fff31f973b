import multiprocessing
import time

import numpy as np
import pytest

from game.coach.surplus import Kind
from game.core.board import Outcome
from game.core.deal import deal
from game.core.moves import Action, Move
from game.core.record import Record
from game.core.rules import Level, Rules
from game.core.session import Session
from game.core.zini import zini_chords
from game.features.par import wording
from game.features.par.account import Account, Line, account
from game.features.par.results import against_par
from game.features.par.routes import search_for
from game.features.par.watching import record_of
from game.formats import registry
from game.par import search
from game.par.cost import CostModel
from game.par.route import route_of
from game.ui.widgets.table import Table

from ...boards import layout_of
from ...coach.test_surplus import WALL, check, random_win
from ...driver import BEGINNER
from ...listener import Listener
from ...needs import need_replays

PAR = len(search.find_route(layout_of(BEGINNER)))


def quick_route(layout):
    """The kinds add up whatever the route, so the tests of many boards need no search."""
    model = CostModel(layout)
    return route_of(layout, model, zini_chords(layout, model.terrain))


def wait_for_pool(game):
    deadline = time.monotonic() + 60
    while game.think().services.jobs.pool_is_busy:
        assert time.monotonic() < deadline
        time.sleep(0.005)
        game.send(after=0)
    return game


def sloppy_win(game):
    return game.deal().click(0, 8).click(0, 8).flag(0, 0).win().think()


def clicks_page(game):
    return game.keys("R").think().press("Clicks").think().screen.review_panel.pages[0]


def large_board(side):
    return "\n".join(["*" + "." * (side - 1), *["." * side] * (side - 1)])


def test_the_kinds_add_up_in_random_games_and_none_is_negative():
    for seed in range(25):
        record = random_win(seed)
        found = account(record, search.find_route(record.layout))
        assert sum(line.clicks for line in found.lines) == len(record.entries) - (found.bbbv or found.par)
        assert min(line.clicks for line in found.lines) >= 0, seed


def test_the_kinds_add_up_in_every_real_win_and_each_better_way_was_provable():
    wins = 0
    for path in sorted(need_replays().glob("*-*")):
        record = None if path.suffix == ".mbf" else registry.load(path.name, path.read_bytes())
        if record and (session := Session(record)).result is Outcome.WON:
            found, wins = account(record, quick_route(record.layout)), wins + 1
            assert found.clicks == session.performance().clicks
            assert sum(line.clicks for line in found.lines) == found.clicks - (found.bbbv or found.par)
            assert min(line.clicks for line in found.lines) >= 0, path.name
            check(record)
    assert wins > 30


def test_a_win_gains_one_line_and_no_button(launch):
    game = sloppy_win(launch())
    clicks = game.play.session.performance().clicks
    assert clicks > PAR and f"{clicks} clicks, par {PAR}." in game.message
    assert not [link for link in game.play.messages.message.links if "Par" in link.text]


def test_a_late_line_does_not_replace_something_newer(launch):
    game = launch().deal().win()
    game.play.tell("Copied.")
    assert game.think().message.endswith("Copied.")


def test_a_start_square_counts_as_a_click_on_both_sides(launch):
    assert "2 clicks, par 2." in launch(board="S.*.").click(0, 3).think().message


def test_a_loss_a_helped_win_and_a_board_past_the_limit_are_told_nothing(launch):
    game = launch()
    assert "par" not in game.deal().click(0, 8).click(2, 2).think().message
    assert "par" not in game.keys("F2").deal().click(0, 8).keys("H").think().win().think().message
    assert not game.keys("R").think().screen.review_panel.pages
    game.exit()
    game = wait_for_pool(launch(board=large_board(101)).click(1, 2))
    assert game.play.board.outcome is Outcome.WON and "par" not in game.message
    assert "up to 10,000 squares" in game.keys("Ctrl+L").think().keys("Shift+P").think().message


def test_to_beat_par_is_possible():
    assert against_par(1, 2) == "1\u00a0click,\u00a0par\u00a02. You beat par, which is only the best found."
    assert "this game beats par" in wording.line_slide(Line(Kind.MISSED_CHORDS, -2, [])).text


def test_a_long_search_leaves_the_worker_free_and_ends_with_its_card(launch):
    game = launch(board=large_board(17)).click(5, 5).send().send().send()
    assert game.services.jobs.pool_is_busy
    assert "1 click, par 1." in wait_for_pool(game).message
    game.exit()
    game = launch(board=large_board(17)).click(5, 5).send().send().send()
    assert game.services.jobs.pool_is_busy and not game.keys("F2").services.jobs.pool_is_busy


def test_canceling_a_search_that_is_under_way_ends_its_process(launch):
    layout = deal(Rules(100, 100, 2000), (8, 8), np.random.default_rng(3))
    game, heard = launch(), []
    others = set(multiprocessing.active_children())
    begun = search_for(game.services, Record.of_layout(layout))
    begun.when_found(heard.append, heard.append)
    job = begun.job
    deadline = time.monotonic() + 60
    while not job.progress:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    job.cancel()
    assert job.ended.wait(60) and job.progress < 0.5
    game.send(after=0)
    assert not heard and set(multiprocessing.active_children()) <= others


def test_a_screen_reader_hears_the_card_once_and_then_par_alone(launch):
    game = launch().deal()
    listener = Listener(game)
    game.win()
    heard = listener.take()
    assert [heard.count(words) for words in ("Won in", "New Game", f"par {PAR}.")] == [1, 1, 1], heard


def test_each_kind_shows_on_the_board(launch):
    game = sloppy_win(launch())
    page = clicks_page(game)
    kinds, clicks = page.tables[0], game.screen.playback.clicks
    assert "knows the mines" in page.summary.name
    game.click_at(kinds.row_rect(0).center)
    assert game.highlights.clues == [(0, 8)]
    assert "changed nothing" in game.message and "cost you 2 clicks." in game.message
    assert sum(map(int, game.column("Clicks", kinds))) == clicks().total - PAR
    assert game.click_at(kinds.row_rect(1).center).highlights.clues == [(0, 0)]
    game.keys("Shift+R")
    assert game.screen.form.focus in game.screen.review_panel.children and kinds not in [*game.screen.walk()]


def test_a_better_way_is_shown_in_the_position_before_it(launch):
    game = launch(board=WALL)
    for square in (0, 0), (3, 0), (3, 1), (3, 2), (3, 4), (4, 0), (4, 2), (4, 3), (4, 4):
        game.click(*square)
    game.flag(4, 1).click(4, 5)
    savings = clicks_page(game.think()).tables[1]
    marks = game.click_at(savings.row_rect(0).center).highlights
    assert (marks.clues, marks.mines, marks.safe) == ([(2, 1)], [(2, 0)], [(3, 0), (3, 1), (3, 2)])
    rest = game.screen.review_panel.pages[0].tables[0].row_rect(4)
    assert (
        game.screen.playback.made == 1
        and "2 clicks in place of your 3," in game.message
        and savings.shows_selection
    )
    assert game.click_at(rest.center).screen.playback.at_end and not savings.shows_selection


@pytest.mark.parametrize("text_size", [100, 200])
def test_the_page_fits_its_panel(launch, text_size):
    game = sloppy_win(launch())
    game.services.settings.change("text_size", text_size)
    clicks_page(game)
    panel = game.screen.review_panel
    for widget in panel.children:
        assert widget.rect in panel.rect
        assert not isinstance(widget, Table) or widget.scroller.view.height >= game.shell.theme.font.height


def test_a_page_that_was_closed_before_its_answer_asks_again(launch):
    game = sloppy_win(launch()).keys("R").think().press("Clicks").keys("R", "R").think()
    assert len(game.screen.review_panel.pages[0].tables) == 2


def test_watch_par_plays_a_win_in_par_clicks(launch):
    game = sloppy_win(launch())
    clicks_page(game)
    playback = game.press("Watch Par").think().screen.playback
    assert game.screen.playing and game.message.startswith("Par: click ")
    game.keys("End")
    assert (playback.board.outcome, playback.clicks().total) == (Outcome.WON, PAR)
    assert f"click {PAR} of {PAR}." in game.message and "3BV" not in game.message


def test_pars_replay_has_no_time_and_cannot_be_reviewed_raced_or_saved(launch):
    game = sloppy_win(launch()).keys("R").think()
    game.services.settings.change("figures", True)
    game.keys("Shift+P").think().keys("End", "R", "Shift+R", "Ctrl+S", "Ctrl+Shift+R").think()
    assert not game.shell.dialogs and game.screen.panel() is None and game.screen.seconds() == 0


def test_a_route_begins_at_the_start_square_and_an_opening_costs_nothing_more():
    layout = deal(Rules(9, 9, 14), (4, 4), np.random.default_rng(1))
    model, par = CostModel(layout), len(search.find_route(layout))
    for start in map(tuple, np.argwhere(~layout)[::3].tolist()):
        route = search.find_route(layout, start=start)
        assert (
            route[0] == Move(Action.REVEAL, start) and Session(record_of(layout, route)).result is Outcome.WON
        )
        assert len(route) <= par + (not model.terrain.zeros[start])


def test_watch_par_begins_at_the_games_start_square(launch):
    game = launch(board=".*.S").click(0, 0).think().keys("R").think().keys("Shift+P").think()
    assert [entry.move.square for entry in game.screen.playback.record.entries] == [(0, 3), (0, 0)]


def test_a_given_flag_is_no_start_square(launch):
    record = Record.of_layout(layout_of(".*..")).restarted([Move(Action.FLAG, (0, 1))])
    assert search_for(launch().services, record).start is None


def test_the_result_the_page_and_watch_par_share_one_search_whose_progress_shows(launch):
    game = launch(board=large_board(17)).click(5, 5).send().send().send()
    begun = game.services.kept["par"]
    page = game.keys("R", "Tab", "Right").screen.review_panel.pages[0]
    begun.job.progress = 0.5
    assert page.update() and page.bar.done > 0.3 and page.bar in [*game.screen.walk()]
    assert wait_for_pool(game.keys("Shift+P")).think().message.startswith("Par: click")
    assert game.services.kept["par"] is begun


def test_a_search_that_only_the_page_waits_for_ends_with_the_viewer(launch):
    game = launch(board=large_board(17)).click(5, 5).keys("F2", "R")
    game.think().keys("Tab", "Right")
    assert game.services.jobs.pool_is_busy
    assert game.keys("Escape").screen is game.play and not game.services.jobs.pool_is_busy


def test_closing_the_page_leaves_the_search_to_the_result(launch):
    game = launch(board=large_board(17)).click(5, 5).send().send().send()
    assert game.keys("R", "Tab", "Right", "Escape").screen is game.play
    assert "1 click, par 1." in wait_for_pool(game).message


def test_playing_on_from_pars_replay_takes_none_of_its_time(launch):
    game = launch(board=WALL).win().think().keys("R").think().keys("Shift+P").think().keys("End", "Left")
    assert game.screen.playback.made > 1 and game.screen.playback.time_ms > 0
    assert game.keys("T").think().clock_ms == 0
    assert not any(entry.time_ms for entry in game.play.session.record.entries)


def test_a_game_without_flags_is_set_against_its_3bv(launch):
    game = launch().deal().click(0, 8).click(0, 8).win().think()
    done, page = game.play.session.performance(), clicks_page(game)
    assert f"the 3BV, {done.bbbv}," in page.summary.name
    assert sum(map(int, game.column("Clicks", page.tables[0]))) == done.clicks - done.bbbv
    assert "Chords missed" not in game.column("Above 3BV", page.tables[0])


@pytest.mark.parametrize(
    "size, bbbv, good",
    [
        ((16, 30, 99), None, "60%"),
        ((16, 30, 99), 80, "82%"),
        ((16, 16, 40), None, "61%"),
        ((9, 9, 30), None, ""),
    ],
)
def test_very_good_goes_by_the_level_and_the_style(size, bbbv, good):
    said = wording.summary(Account(100, 50, bbbv, size, [], []))
    assert f"{good} is very good" in said if good else "very good" not in said


def test_three_keys_reach_the_kinds(launch):
    game = sloppy_win(launch()).keys("R").think().keys("Tab", "Right").think().keys("Down", "Down")
    assert game.highlights.clues == [(0, 0)] and game.screen.speed.value == 1


def test_closing_watch_par_leads_back_to_the_review(launch):
    game = sloppy_win(launch())
    page, viewer = clicks_page(game), game.screen
    assert game.keys("Shift+P").think().screen is not viewer
    assert game.keys("Escape").think().screen is viewer and page.tables[0] in [*viewer.walk()]
    assert game.keys("Escape").screen is game.play


def test_the_pointer_of_the_replay_makes_its_moves():
    layout = deal(Rules(*Level.EXPERT.value), (8, 8), np.random.default_rng(3))
    record = record_of(layout, route := quick_route(layout))
    again = registry.load("par.evf", registry.dump("par.evf", record))
    assert [entry.move for entry in again.entries] == route and again.time_ms == record.time_ms
