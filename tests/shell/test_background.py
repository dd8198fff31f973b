"""Long work shows its progress, can be canceled, and comes out as short work does."""

import pytest

from game.formats.registry import dump
from game.shell import background

from ..boards import start
from ..driver import BEGINNER


@pytest.fixture
def impatient(launch, monkeypatch):
    """Launches for which all work is long."""
    monkeypatch.setattr(background, "SHORT_S", -1)
    monkeypatch.setattr("tests.driver.Driver.patient", False)
    return launch


@pytest.fixture
def replay(tmp_path):
    (tmp_path / "a.evf").write_bytes(
        dump("a.evf", start(BEGINNER).reveal(0, 8).flag(0, 0).reveal(2, 2).record)
    )
    return tmp_path / "a.evf"


def test_a_file_opens_behind_a_progress_bar_and_is_played_on_from(impatient, replay):
    game = impatient().drop(replay)
    assert (game.find(game.dialog, "Opening", "progress bar").done, game.screen) == (0, game.play)
    assert game.think().keys("End").face == "dead"
    assert game.keys("T").dialog.name == "Opening"
    assert (game.think().tile(0, 0), game.tile(2, 2), game.screen) == ("F", "H", game.play)
    assert game.click(2, 2).face == "dead"


def test_cancel_leaves_the_game_as_it_was_and_a_second_try_works(impatient, replay):
    game = impatient().deal().click(0, 8)
    before = game.shown
    assert game.drop(replay).press("Cancel").think().shown == before
    assert game.drop(replay).think().screen.name == "Replay"


def test_a_game_is_resumed_and_watched_in_the_background(impatient):
    impatient().deal().click(0, 8).flag(0, 0).exit()
    game = impatient()
    assert game.dialog.name == "Resuming"
    assert (game.think().keys("P").tile(0, 0), game.play.session.ranked) == ("F", True)
    game.click(2, 2).keys("F2", "Ctrl+L").think()
    assert (game.screen.name, game.keys("End").face) == ("Replay", "dead")


def test_a_game_whose_resuming_is_canceled_goes_on_waiting(impatient):
    impatient().deal().click(0, 8).exit()
    impatient().keys("Escape").exit()
    assert impatient().think().keys("P").tile(0, 8) == "0"


def test_a_large_bad_file_gives_its_cause(impatient, tmp_path):
    (tmp_path / "a.txt").write_text(("." * 1000 + "\n") * 400 + "...")
    game = impatient().drop(tmp_path / "a.txt")
    assert game.dialog.name == "Opening"
    assert ("line 401" in game.think().message, game.dialog) == (True, None)


def test_a_canceled_resuming_says_where_the_game_is(impatient):
    impatient().deal().click(0, 8).exit()
    game = impatient().press("Cancel")
    assert game.press("Continue").think().play.session.started
