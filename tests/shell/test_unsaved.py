"""What the player sees while games cannot be saved."""

import sqlite3
import threading
import time
from contextlib import closing, contextmanager

import pygame
import pytest

from game.storage.file import writer

from ..storage.test_faults import eventually

CLOSE = pygame.Event(pygame.WINDOWCLOSE), pygame.Event(pygame.QUIT)


@pytest.fixture
def game(launch, monkeypatch):
    monkeypatch.setattr(writer, "LOCK_PATIENCE_S", 0.01)
    monkeypatch.setattr(writer, "RETRY_S", 0.01)
    game = launch()
    game.stored()
    return game


@contextmanager
def locked(game):
    with closing(sqlite3.connect(game.services.database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield
    deadline = time.monotonic() + 30
    while not game.services.database.writer.idle:
        assert time.monotonic() < deadline
        time.sleep(0.005)


def lose(game):
    game.keys("F2").click(4, 4)
    game.click(*(int(places[0]) for places in game.play.session.record.layout.nonzero())).think().stored()
    return game.send()


def test_every_fault_is_told_and_marked_until_all_is_saved(game):
    bar = game.app.menu_bar
    clean = game.pixels(bar.rect)
    for _ in range(2):
        with locked(game):
            assert "locked" in lose(game).message
            game.keys("Tab").send(after=60_000).keys("Tab")
            assert ("locked" in game.message, game.pixels(bar.rect) == clean) == (False, False)
            assert "locked" in game.click_at(bar.alert.rect.center).message
        assert ("locked" in game.send().message, game.pixels(bar.rect)) == (False, clean)
    assert game.stored() == ["lost"] * 2


def test_it_asks_before_exiting_with_unsaved_games(game):
    with locked(game):
        lose(lose(game)).send(*CLOSE)
        assert "2 games are not saved" in [widget.name[:21] for widget in game.dialog.walk()]
        assert not game.press("Cancel").shell.quitting
    assert game.send(*CLOSE).shell.quitting


@pytest.mark.parametrize("insist", [lambda game: game.press("Exit"), lambda game: game.send(*CLOSE)])
def test_the_player_or_the_system_can_exit_all_the_same(game, insist):
    with locked(game):
        assert insist(lose(game).choose("Game", "Exit")).shell.quitting


def test_a_name_typed_for_a_best_time_is_kept_if_the_window_closes(launch):
    launch().deal().win().press("Enter Your Name…").type("Bob").send(*CLOSE).exit()
    assert launch().stored("name") == ["Bob"]


def test_the_game_exits_if_the_fault_clears_while_it_asks(game):
    with locked(game):
        assert not lose(game).send(*CLOSE).send().shell.quitting
    assert game.send().shell.quitting


@pytest.mark.parametrize("minimized", [False, True])
def test_the_window_goes_on_while_an_exit_waits_for_a_slow_write(game, minimized):
    go_on = threading.Event()
    game.services.database.writer.submit("slow", lambda _: go_on.wait(30))
    game.deal().click(0, 8).send(*[pygame.Event(pygame.WINDOWMINIMIZED)] * minimized, *CLOSE)
    assert ("Saving your game…" in [each.name for each in game.dialog.walk()], game.shell.quitting) == (
        True,
        False,
    )
    go_on.set()
    eventually(lambda: game.send().shell.quitting)


def test_the_last_game_is_watched_even_if_it_is_not_saved(game):
    lose(game)
    with locked(game):
        assert game.keys("F2").deal().win().keys("Enter", "F2", "Ctrl+L", "End").face == "sunglasses"
        assert game.screen.name == "Replay"
