"""The daily board, its calendar, and what a win says."""

from datetime import date, timedelta
from gettext import NullTranslations

import numpy as np
import pygame
import pytest

from game.core.rules import Level
from game.core.text import Language
from game.features.daily.boards import daily_board
from game.features.daily.results import occasion
from game.features.daily.tries import first_tries
from game.shell.dialogs.common import ConfirmDialog

TODAY = date.today()


@pytest.fixture(autouse=True)
def days(monkeypatch):
    """The last of them is today, whatever the real clock does."""
    days = [TODAY]

    class Date(date):
        today = staticmethod(lambda: days[-1])

    for module in ("game.features.daily.actions", "game.features.daily.results"):
        monkeypatch.setattr(f"{module}.date", Date)
    return days


def clear(game):
    game.click(4, 4)
    for square in map(tuple, np.argwhere(~game.play.session.record.layout).tolist()):
        if game.play.board.position().covered[square]:
            game.click(*square)
    return game


def lose(game):
    return game.click(0, 0).click(*np.argwhere(game.play.session.record.layout)[0].tolist()).think()


def days_ago(game, days):
    return game.keys("Ctrl+Shift+D", "End", *["Left"] * days, "Enter")


def results(game):
    game.stored()
    tries = first_tries(game.services.database, Level.BEGINNER)
    return {(TODAY - day).days: tried.result for day, tried in tries.items()}


@pytest.mark.parametrize("button", [1, 3])
def test_it_is_covered_until_a_click_anywhere_opens_its_start_and_starts_the_clock(launch, button):
    game = launch().keys("Ctrl+D", "H", "Shift+O").press("Show Odds").think().keys("Shift+O").send(after=9000)
    assert (game.play.board.position().covered.all(), game.clock_ms) == (True, 0)
    layout, start = daily_board(TODAY, Level.BEGINNER)
    game.click(*np.argwhere(layout)[0].tolist(), button).send(after=700)
    assert (game.tile(*start), game.clock_ms // 100, game.play.session.ranked) == ("0", 7, False)
    assert (game.play.session.record.layout == layout).all()


def test_only_the_first_try_counts_even_if_its_game_is_deleted(launch):
    game = lose(launch().keys("Ctrl+D")).keys("F3", "Delete", "Left", "Enter", "Escape", "Ctrl+D")
    assert "Your first try stands: Lost with" in game.message
    assert "Only the first try counts" in clear(game).message
    assert results(game) == {0: "lost"}


def test_a_first_try_that_waits_goes_on_and_one_given_up_is_called_so(launch):
    game = launch().keys("Ctrl+D").click(0, 0)
    days_ago(game, 1).click(0, 0)
    opened = 100 * np.count_nonzero(~game.play.board.position().covered) // 71
    assert results(game.keys("F2").press("Give Up")) == {0: "unfinished", 1: "given up"}
    assert game.keys("Ctrl+Shift+D", "Left").dialog.status.name.endswith(f"Given up with {opened}% open.")
    game.keys("Escape")
    assert (clear(game.keys("Ctrl+D", "P")).face, results(game)[0]) == ("sunglasses", "solved")


def test_past_days_make_a_run_which_help_or_a_gap_ends(launch):
    game = launch()
    clear(days_ago(game, 3).click(0, 0).keys("H").press("Hint").think())
    for days in (1, 2, 5):
        clear(days_ago(game, days))
    assert game.keys("Ctrl+Shift+D").dialog.run.name == "2 days in a row."
    assert "That is 3 days in a row." in clear(game.keys("End", "Enter")).message
    assert results(game) == {0: "solved", 1: "solved", 2: "solved", 3: "helped", 5: "solved"}
    assert game.keys("Ctrl+Shift+D").press("Expert").dialog.month.tries == {}


def test_a_result_is_one_line_with_no_square_in_it(launch):
    game = launch().choose("Coach", "Daily Board…")
    assert not game.find(game.dialog, "Copy Result", "button").enabled
    game.keys("Escape")
    clear(game.keys("Ctrl+D")).press("Copy Result")
    expected = f"Minesweeper daily {TODAY}, Beginner: Solved in {game.clock_ms / 1000:.3f} s."
    assert pygame.scrap.get_text() == expected


def test_the_calendar_turns_months_and_never_goes_past_today(launch):
    game = launch().keys("Ctrl+Shift+D", "Right", "Down", "PageDown")
    month = game.dialog.month
    assert month.selected == TODAY
    last_month = TODAY.replace(day=1) - timedelta(1)
    assert game.keys("Home").press("Earlier month").dialog.month.selected == last_month.replace(day=1)
    assert [day.day.day for day in month.children] == list(range(1, last_month.day + 1))
    sundays = {day.rect.left for day in month.children if day.day.isoweekday() == 7}
    assert sundays == {min(day.rect.left for day in month.children)}
    game.click_at(month.children[-1].rect.center).press("Play")
    assert game.play.session.record.day == last_month


@pytest.mark.parametrize(("setting", "first"), [("1", 1), ("6", 6), (" 7 ", 7), ("0", 1), ("Montag", 1)])
def test_the_week_begins_on_the_languages_first_day(launch, monkeypatch, setting, first):
    class Catalog(NullTranslations):
        def pgettext(self, context, message):
            return setting if context.startswith("the first day of the week") else message

    game = launch()
    monkeypatch.setattr("game.core.text._current", Language("xx", Catalog()))
    days = game.keys("Ctrl+Shift+D").dialog.month.children
    left = min(day.rect.left for day in days)
    assert {day.day.isoweekday() for day in days if day.rect.left == left} == {first}


def test_a_win_says_how_it_compares_and_offers_the_next_step(launch):
    game, said = launch(), []
    for taking_ms in (5000, 7100, 4000):
        said.append(game.keys("F2").deal().win(taking_ms).keys("Escape").message)
        game.stored()
    assert said == [
        "Won in 5.502 s. That is your first best time here.",
        "Won in 7.602 s. That is 2.1 s off your best. 2 wins in a row.",
        "Won in 4.502 s. A new best, by 1.0 s! 3 wins in a row.",
    ]
    assert game.press("Try Intermediate").play.board.rules.mines == 40


def test_a_loss_ends_the_wins_in_a_row_but_a_restart_or_a_game_with_help_does_not(launch):
    game = launch().deal().win().keys("F2").deal().click(0, 8).keys("F2")
    game.deal().click(0, 8).keys("H").think().click(0, 0).keys("F2").stored()
    assert "2 wins in a row" in game.deal().win(1000).message
    game.keys("F2").deal().click(0, 8).click(0, 0).keys("F2").stored()
    assert "in a row" not in game.deal().win(1000).message


def test_a_past_day_is_said_to_make_a_run_only_if_it_adds_to_it(launch):
    game, said = launch(), []
    for days in (0, 1, 3, 2):
        said.append(clear(days_ago(game, days)).message.partition("solved.")[2].strip())
    assert said == [
        "Solve tomorrow's to make it a run.",
        "That is 2 days in a row.",
        "",
        "That is 4 days in a row.",
    ]


def test_a_try_that_comes_back_names_its_day_and_what_a_new_game_would_cost(launch):
    days_ago(launch(), 1).click(0, 0).exit()
    day = TODAY - timedelta(1)
    assert launch().message == f"Your daily board of {day} is back. Starting a new game gives it up."


def test_a_try_that_runs_past_midnight_counts_for_the_day_of_its_board(launch, days):
    game = launch().keys("Ctrl+D").click(0, 0)
    days.append(TODAY + timedelta(1))
    assert "The daily board is solved." in clear(game).message
    assert results(game) == {0: "solved"}
    assert "That is 2 days in a row." in clear(game.keys("Ctrl+D")).message


def test_a_calendar_left_open_over_midnight_offers_the_new_day(launch, days):
    game = launch().keys("Ctrl+Shift+D")
    days.append(TODAY + timedelta(1))
    game.send().keys("End", "Enter")
    assert game.play.session.record.day == days[-1]


def test_no_command_spoils_the_counted_try_without_asking(launch):
    game, asking = launch().keys("Ctrl+D").click(0, 0), set()
    game.flag(*np.argwhere(game.play.session.record.layout)[0].tolist())
    session = game.play.session
    for command in game.app.menu_bar.commands():
        if command.id not in (
            "exit",
            "chapter",
            "resume",
            "race_stored",
            "study_last",
            "levels",
        ):  # or they need more
            game.shell.request(command.id)
            game.keys("Shift+F12").think()  # a key that does nothing, after which requests are run
            if command.id == "custom":
                game.keys("Enter")
            asking |= {command.id} if isinstance(game.dialog, ConfirmDialog) else set()
            game.app.screens.home.come_forward()
            if game.keys("Shift+F12").play.session is not session:  # it waits, as for a pasted board
                session = game.keys("Ctrl+D").play.session
            assert (command.id, bool(occasion(session).before_aid), results(game)) == (
                command.id,
                True,
                {0: "unfinished"},
            )
    assert asking >= {"new", "expert", "custom", "retry", "undo", "copy_board", "save_position", "study"}


def test_the_face_asks_too_and_only_a_yes_gives_the_try_up(launch):
    game = launch().keys("Ctrl+D").click(0, 0)
    assert results(game.click_at(game.screen.area.face.center).keys("Enter", "F7", "Escape")) == {
        0: "unfinished"
    }
    assert game.services.settings.board == Level.BEGINNER.value
    assert game.keys("F7", "Left", "Enter").play.board.rules.level is Level.EXPERT
    assert results(game) == {0: "given up"}


def test_nothing_asks_before_the_first_click_or_at_a_second_try(launch):
    game = launch().keys("Ctrl+D", "H", "Ctrl+Shift+C", "F2")
    assert (game.dialog, results(game)) == (None, {})
    assert lose(game.keys("Ctrl+D")).keys("Ctrl+D", "Shift+O").click(0, 0).keys("F2").dialog is None


def test_an_exit_keeps_the_counted_try_even_if_games_are_not_resumed(launch):
    game = launch().keys("Ctrl+D").click(0, 0)
    game.services.settings.change("resume", False)
    game.exit()
    assert results(clear(launch().keys("Ctrl+D", "P"))) == {0: "solved"}


def test_the_strip_says_that_it_is_the_daily_and_whether_it_counts(launch):
    game = launch().keys("Ctrl+D")
    assert game.play.strip.status.name == "Daily, first try"
    assert game.click(0, 0).keys("Ctrl+C").press("Copy").play.strip.status.name == "Daily, with help"
    assert lose(game).keys("Ctrl+D").play.strip.status.name == "Daily, not counted"


@pytest.mark.parametrize("keys", [["F3"], ["F4", "F3"], ["F4", "Ctrl+Tab", "Ctrl+Tab"]])
def test_a_won_daily_is_in_history_as_it_first_opens(launch, keys):
    game = clear(launch().deal().win().keys("F2", "Ctrl+D")).keys("F2")
    game.stored()
    assert game.keys(*keys).column("Board") == ["Beginner, daily", "Beginner"]
    assert game.keys("F4").figures["Games"] == "1"


def test_wins_in_a_row_are_on_fresh_boards_of_one_size(launch):
    def win(*arguments):
        game = clear(launch(*arguments))
        game.exit()
        return "in a row" in game.message

    assert [
        win("--rows", 8, "--columns", 8, "--mines", 3),
        win("--rows", 8, "--columns", 9, "--mines", 3),
    ] == [False, False]
    assert [win("--level", "beginner", "--seed", 1), win("--level", "beginner", "--seed", 2)] == [
        False,
        False,
    ]
    assert [win("--level", "beginner"), win("--rows", 8, "--columns", 8, "--mines", 3)] == [False, True]


def test_a_day_is_centered_under_its_weekday(launch):
    game = launch()
    day = game.keys("Ctrl+Shift+D").dialog.month.children[19 if TODAY.day != 20 else 21]
    pixels = pygame.surfarray.array3d(game.surface.subsurface(day.rect))
    inked = np.flatnonzero((pixels != pixels[0, 0]).any(axis=(1, 2)))
    assert abs(inked[0] + inked[-1] + 1 - day.rect.width) <= 3
