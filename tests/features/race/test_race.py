"""Races, played through the whole app."""

import shutil

import numpy as np
import pygame
import pytest

from game.core.position import Tile
from game.core.timeline import start_square
from game.formats.boards import challenge
from game.formats.registry import dump

from ...formats.boards.test_challenge import line_of, won
from ...listener import Listener
from ..importing.computers import Computer

SIZE = 9, 9, 14


@pytest.fixture
def game(launch):
    return launch("--level", "beginner")


@pytest.fixture
def replay(tmp_path):
    (path := tmp_path / "ann.evf").write_bytes(dump("a.evf", won(size=SIZE)))
    return path


def paste(game, name="Ann"):
    pygame.scrap.put_text(f"beat this: {line_of(won(name, SIZE))} :)")
    return game.keys("Ctrl+V")


def covered(game, mines=False):
    board, layout = game.play.board, game.play.session.record.layout
    return np.argwhere((layout == mines) & (board.tiles == Tile.COVERED)).tolist()


def finish(game, pace=0, slow_square=None):
    while left := covered(game):
        game.send(after=pace + 5000 * (left[0] == slow_square)).click_at(game.at(*left[0]))
    return game


def test_the_board_is_hidden_until_the_countdown_starts_the_clock(game):
    paste(game).send(after=2500)
    assert (game.play.companion.cover, game.clock_ms, set(game.shown) - {"\n"}) == ("1", 0, {"~"})
    game.send(after=500).send(after=700)
    assert (game.tile(4, 5), game.clock_ms, game.play.strip.status.name) == ("0", 700, "Race, first try")


def test_a_dialog_makes_the_countdown_begin_again(game):
    paste(game).send(after=2000).keys("F1").send(after=9000).keys("Escape").send().send(after=2000)
    assert (game.play.hidden, game.clock_ms) == (True, 0)


def test_the_bar_follows_both_players_on_the_screen(game):
    bar = paste(game).send(after=3000).play.companion.bar
    before = game.send().pixels(bar.rect)
    game.send(after=1000)
    assert (bar.standing.share, bar.standing.gap) == (0, "1.0\u00a0s behind")
    assert 0 < bar.standing.rivals_share < 1
    assert game.pixels(bar.rect) != before
    assert finish(game).send().play.companion.bar.standing.share == 1
    assert game.keys("F2").play.bands.above.children == []


def test_a_pasted_name_stays_text_and_the_result_gives_a_line_to_send_back(game):
    finish(paste(game, "{name} %s &x").send(after=3000))
    assert "You beat {name} %s &x by" in game.message
    assert game.stored("outcome, ranked, aided, rival") == [("won", 0, 0, "{name} %s &x")]
    game.press("Copy Challenge").keys("Ctrl+A").type("Bob").keys("Enter")
    reply = challenge.find(pygame.scrap.get_text())
    assert (reply.rival.name, reply.rival.time_ms) == ("Bob", game.play.session.result_ms)
    assert ("You beat" in game.message, "is copied" in game.message) == (True, True)
    assert ("You beat" in game.keys("G").message, "You have 100%" in game.message) == (True, True)
    assert game.press("Copy Challenge").dialog is None
    assert (reply.layout == game.play.session.record.layout).all()


def test_an_own_win_is_raced_twice_and_the_history_links_the_runs(game):
    game.deal().win(taking_ms=9000).press("Race…").press("Race This Game")
    assert (game.play.strip.status.name, start_square(game.play.session.record)) == ("Race", (0, 8))
    assert "You beat your earlier game by" in finish(game.send(after=3000), pace=100).message
    game.press("Race Again").stored()
    assert "off the best on this board" in finish(game.send(after=3000), pace=400).message
    finish(paste(game).send(after=3000)).stored()
    game.keys("F3").think()
    assert (game.column("Outcome"), game.screen.history._same_board.enabled) == (
        ["Won, race"] * 3 + ["Won"],
        False,
    )
    assert "played 3 times" in game.keys("Down").message
    selected = game.keys("Down").screen.history.game
    assert len(game.press("Same board").think().column("Outcome")) == 3
    assert game.screen.history.game == selected
    assert game.press("Race").play.session.record.rival.time_ms == selected.performance.time_ms


def test_a_slower_retry_is_compared_with_the_best_and_offers_to_race_it(game):
    best = game.deal().win().play.session.result_ms
    game.stored()
    assert "That is 2.0 s off the best on this board." in game.keys("Ctrl+R").win(2000).message
    assert game.press("Race the Best").play.session.record.rival.time_ms == best


@pytest.mark.parametrize("against", ["replay", "challenge"])
def test_the_comparison_finds_where_the_time_went(game, replay, against):
    if against == "replay":
        game.drop(replay).keys("Ctrl+Shift+R").press("Race This Game")
    else:
        paste(game)
    game.send(after=3000)
    slow, session = covered(game)[0], game.play.session
    found = finish(game, 315, slow).press("Compare").screen._found
    assert found.lost_ms.sum() == pytest.approx(session.result_ms - session.record.rival.time_ms)
    assert (found.rival is not None) == (against == "replay")
    assert game.tile(*slow) == "~"
    assert "You lost" in game.keys("1").message
    assert game.highlights.noted == [tuple(slow)]


def test_a_lost_race_can_be_compared_too(game):
    paste(game).send(after=3000).click(*covered(game, mines=True)[0])
    assert "The race goes to Ann." in game.message
    assert game.press("Compare").screen._found.largest == []
    assert game.message.startswith("The race goes to Ann. You got 0% of the way.")


def test_a_race_left_in_its_countdown_is_not_kept_and_the_own_level_comes_back(game):
    paste(game).send(after=2000).stored()
    assert (game.keys("F2").play.board.rules.size, game.stored()) == ((9, 9, 10), [])
    assert paste(game).send(after=3000).play.strip.status.name == "Race, first try"
    game.send(after=50).keys("F2").stored()
    assert paste(game).play.strip.status.name == "Race"


def test_a_helped_win_is_called_so_and_is_never_the_best_on_its_board(game):
    game.deal().win(taking_ms=9000).press("Race…").press("Race This Game").send(after=3000)
    assert "best on this board" not in finish(game.keys("H").think()).message
    game.stored()
    assert "the best on this board, by 9.5 s" in game.keys("Ctrl+R").win().message
    game.stored()
    assert game.keys("F3").think().column("Outcome") == ["Won, with help", "Won, with help", "Won"]
    wins = game.keys("F4").think().app.shell.screens.current.tab.found.overall[1]
    assert (wins.value, wins.note) == ("3", "2 with help")


def test_both_are_watched_until_the_slower_has_finished(game, replay):
    game.drop(replay).keys("Ctrl+Shift+R").press("Race This Game").send(after=3000)
    playback = finish(game).press("Compare").screen.playback
    assert playback.at_end
    game.press("Watch Both").wait(playback.record.time_ms + 200)
    assert (game.screen.playing, playback.clock_ms) == (True, playback.record.time_ms)
    assert game.keys("End").screen.playback.time_ms == playback.record.rival.time_ms


@pytest.mark.parametrize(("is_me", "label"), [("false", "Race, first try"), ("true", "Race")])
def test_another_players_imported_game_is_an_unseen_board(launch, tmp_path, replay, is_me, label):
    computer = Computer(tmp_path / "data")
    computer.bring(replay)
    with computer.opened() as (database, _):
        sql = f"INSERT INTO settings VALUES ('player.Ann', '{is_me}')"
        database.writer.submit("answer", lambda connection: connection.execute(sql))
    game = launch()
    game.shell.request(f"race_stored:{game.stored('id')[0]}")
    assert finish(game.keys("Escape").send(after=3000)).play.strip.status.name == label


def test_a_race_survives_a_kill_and_a_merge_with_its_rival(game, launch, tmp_path, replay):
    game.drop(replay).keys("Ctrl+Shift+R").press("Race This Game").send(after=3000)
    game.click(*covered(game)[0]).wait(1000).stored()
    shutil.copy(game.services.database.path, killed := tmp_path / "killed.db")
    rival = game.play.session.record.rival
    game.exit()
    assert Computer(tmp_path / "other").bring(killed) == (1, 0, 0)
    game = launch("--data-dir", tmp_path / "other")
    assert (game.message, game.play.session.record.rival) == ("Your race against Ann is back.", rival)
    assert finish(game.keys("P")).press("Compare").screen._found.rival.record.time_ms == rival.time_ms


def test_of_two_versions_of_a_run_the_later_stands(tmp_path):
    first, second = Computer(tmp_path / "a"), Computer(tmp_path / "b")
    for computer, rows in (
        (first, "(1, 'rush', 5, 9, '')"),
        (second, "(1, 'rush', 6, 2, ''), (2, 'rush', 1, 3, '')"),
    ):
        with computer.opened() as (database, _):
            database.writer.submit("runs", lambda c, rows=rows: c.execute(f"INSERT INTO runs VALUES {rows}"))
    second.bring(first)
    first.bring(second)
    assert [each.query("SELECT score FROM runs ORDER BY id") for each in (first, second)] == [
        [(2,), (3,)]
    ] * 2


def test_a_screen_reader_hears_the_start_and_the_gap(game):
    listener = Listener(game)
    paste(game)
    assert "Get ready to race Ann" in listener.take()
    game.send(after=3000)
    assert "Go!" in listener.take()
    game.send(after=1000).keys("G")
    assert "1.0 s behind" in listener.take()


def test_playing_from_the_very_start_of_a_replay_opens_its_start(game, replay):
    assert game.drop(replay).keys("Home", "T").tile(4, 5) == "0"
