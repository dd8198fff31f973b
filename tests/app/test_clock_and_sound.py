import pygame

from game.loop import MOST_STEPS

from .driver import motion, press

MINIMISED, RESTORED = pygame.Event(pygame.WINDOWMINIMIZED), pygame.Event(pygame.WINDOWRESTORED)


def playing(launch):
    return launch().deal().click(0, 8).send(after=2000)


def test_minimising_stops_the_clock_and_restoring_starts_it(launch):
    game = playing(launch).send(MINIMISED, after=0).send(after=60_000)
    assert game.send(RESTORED, RESTORED).send(after=500).clock_ms == 2500


def test_losing_focus_does_not_pause(launch):
    assert (
        playing(launch).send(pygame.Event(pygame.WINDOWFOCUSLOST), after=0).send(after=500).clock_ms == 2500
    )


def test_restoring_does_not_cancel_the_players_pause(launch):
    game = playing(launch).keys("P").send(MINIMISED).send(RESTORED).send(after=5000)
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
    assert game.sounds == ["reveal", "flag", "tick", "tick", "lose"]
    assert game.keys("F2").deal().win().sounds[-1] == "win"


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
