import time
from types import SimpleNamespace

import pygame
import pytest

from game.shell import loop
from game.shell.loop import MOST_STEPS

from ..driver import motion, press

MINIMIZED, RESTORED = pygame.Event(pygame.WINDOWMINIMIZED), pygame.Event(pygame.WINDOWRESTORED)


def playing(launch):
    return launch().deal().click(0, 8).send(after=2000)


def test_minimizing_stops_the_clock_and_restoring_starts_it(launch):
    game = playing(launch).send(MINIMIZED, after=0).send(after=60_000)
    assert game.send(RESTORED, RESTORED).send(after=500).clock_ms == 2500


def test_losing_focus_does_not_pause(launch):
    assert (
        playing(launch).send(pygame.Event(pygame.WINDOWFOCUSLOST), after=0).send(after=500).clock_ms == 2500
    )


def test_restoring_does_not_cancel_the_players_pause(launch):
    game = playing(launch).keys("P").send(MINIMIZED).send(RESTORED).send(after=5000)
    assert (game.clock_ms, game.tile(0, 8)) == (2001, "~")


def test_the_click_that_ends_a_pause_opens_nothing(launch):
    game = playing(launch).keys("Pause").click(0, 0)
    assert (game.tile(0, 0), game.play.session.clock.running) == ("H", True)


def test_a_dialog_pauses_and_hides_the_board_and_closing_it_disturbs_nothing(launch):
    game = playing(launch)
    before = game.shown
    game.keys("F1").send(after=5000)
    assert game.play.hidden
    assert (game.keys("Escape").shown, game.clock_ms) == (before, 2001)


def test_a_stall_counts_in_full_but_is_not_stepped_through(launch):
    game, steps = playing(launch), []
    game.app.step = lambda: steps.append(1)
    game.send(press(game.at(0, 0), touch=True), after=0).send(after=30_000)
    assert (game.clock_ms, len(steps)) == (32_000, MOST_STEPS)


def run_through(game, monkeypatch, gap, clocks):
    """Run the real loop on these clocks across the `gap`, and return the time that counted."""
    waits, before = iter([gap, game.shell.quit]), game.clock_ms
    monkeypatch.setattr(loop, "time", clocks)
    monkeypatch.setattr(loop, "wait_for_event", lambda ms: next(waits)())
    readings, frame = [], game.loop.frame
    game.loop.frame = lambda events, now: (frame([], game.now + now), readings.append(game.now + now))
    game.loop.run()
    return game.play.session.clock.read(readings[-1]) - before


@pytest.mark.parametrize("counter_runs_on", [True, False], ids=["as on Windows", "as on Linux"])
def test_time_asleep_is_not_play_time_and_the_game_wakes_paused(launch, monkeypatch, counter_runs_on):
    game, slept = playing(launch), []
    clocks = SimpleNamespace(perf_counter=lambda: sum(slept) * counter_runs_on, time=lambda: sum(slept))
    assert run_through(game, monkeypatch, lambda: slept.append(8 * 3600), clocks) == 0
    assert (game.tile(0, 8), game.play.paused, game.play.session.ranked) == ("~", True, True)


def test_a_loop_that_is_held_up_as_by_a_drag_gives_no_free_time(launch, monkeypatch):
    monkeypatch.setattr(loop, "BEAT_S", 0.01)
    monkeypatch.setattr(loop, "ASLEEP_S", 1.0)
    game = playing(launch)
    assert run_through(game, monkeypatch, lambda: time.sleep(1.5), time) >= 1500
    assert not game.play.paused


def test_the_clock_stays_at_999_and_keeps_the_true_time(launch):
    game = playing(launch).send(after=997_000)
    at_999 = game.pixels(game.screen.area.rect)
    assert game.send(after=50_000).pixels(game.screen.area.rect) == at_999
    assert game.click(0, 0).stored("time_ms") == [1_049_502]


def test_an_idle_game_draws_nothing_and_a_running_one_once_a_second(launch):
    game, frames = launch().deal(), []
    game.shell.window.flip = lambda parts: frames.append(game.now)
    game.wait(3000).send(motion(game.at(3, 3)))
    assert frames == []
    game.click(0, 8).send(motion(game.at(4, 4)))
    frames.clear()
    game.wait(3000)
    assert len(frames) == 3


def test_one_sound_per_move_and_a_tick_each_second(launch):
    game = launch().deal().click(0, 8)
    assert game.sounds == []
    game.keys("F2").choose("Game", "Sound").deal().sounds.clear()
    game.click(0, 8).flag(0, 0).wait(1000).click(2, 2)
    assert game.sounds == ["sweep", "flag", "tick", "tick", "chain"]
    assert game.keys("F2").deal().win().sounds[-2:] == ["sweep", "record"]
    assert game.keys("F2").deal().win(taking_ms=9000).sounds[-1] == "win"


def test_the_pitch_follows_the_number_except_in_just_the_xp_game(launch):
    game = launch().press("Sound").deal()
    assert game.click(0, 1).click(4, 6).click(5, 8).sounds[-4:] == [
        "number-1",
        "number-2",
        "tick",
        "number-5",
    ]
    assert game.choose("Board", "View", "Just the XP Game").click(4, 7).sounds[-1] == "lose"
    assert game.keys("F2").deal().click(0, 1).sounds[-1] == "reveal"


def test_without_an_audio_device_it_says_so_and_plays_on(launch, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-at-all")
    game = launch().choose("Game", "Sound")
    assert game.message.count("no audio device") == 1
    assert game.deal().click(0, 8).tile(0, 8) == "0"


def test_a_double_click_that_ends_a_pause_opens_nothing(launch):
    game = playing(launch).keys("P").click(0, 0)
    assert game.click_at(game.at(0, 0)).tile(0, 0) == "H"
    assert game.click(0, 0).tile(0, 0) == "X"
