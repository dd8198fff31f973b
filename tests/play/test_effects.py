"""Effects are a layer over a board that has already changed."""

import numpy as np
import pygame
import pytest

from ..driver import BEGINNER, MIDDLE

MOVES = {
    "opening": lambda game: game.click(0, 8),
    "flag": lambda game: settled(game.click(0, 8)).flag(2, 2),
    "chord that cannot fire": lambda game: settled(game.click(0, 8)).click(4, 6, MIDDLE),
    "loss": lambda game: settled(game.click(0, 8)).click(4, 7),
    "win": lambda game: settled(game.click(0, 8)).click(5, 8),
}


def settled(game):
    while game.app.moving:
        game.send(after=16)
    return game


def field(game):
    return pygame.surfarray.array3d(game.surface.subsurface(game.screen.camera.view)).astype(int)


def frames(game):
    shown = [field(game)]
    while game.app.moving:
        shown.append(field(game.send(after=16)))
    return shown


def differing(shown):
    return sum(not np.array_equal(frame, shown[0]) for frame in shown)


@pytest.fixture
def game(launch):
    game = launch(effects=True).deal()
    game.services.settings.name = "Ann"
    return game


@pytest.mark.parametrize("modern", [False, True])
@pytest.mark.parametrize("move", MOVES)
def test_the_first_frame_is_the_plain_board_and_so_is_the_last_in_time(game, move, modern):
    game.services.settings.modern = modern
    MOVES[move](game.keys("Escape"))
    assert "~" not in str(game.shown)
    shown = frames(game)
    assert np.array_equal(shown[0], shown[-1]) and differing(shown) >= 8
    assert 16 * len(shown) <= (3000 if game.play.board.over else 250)
    assert game.think().app.sleep_ms() > 16


@pytest.mark.parametrize("move", MOVES)
def test_what_is_drawn_in_part_is_what_would_be_drawn_whole_on_a_scrolled_board(launch, move):
    game = launch("--square-size", 48, effects=True).deal().resize((340, 560)).wheel(0, -1).wheel(1, 0)
    game.play.input.cursor = (0, 8)
    game.keys("Right", "Enter", "Enter")
    squares = {"flag": [(2, 2)], "chord that cannot fire": [(4, 6)], "loss": [(4, 7)], "win": [(5, 8)]}
    for game.play.input.cursor in squares.get(move, []):
        game.keys("Up", "Down", "F" if move == "flag" else "Enter")
    assert game.play.effects.running and game.screen.camera.view != game.screen.camera.board_rect
    for _ in range(20):
        in_part = field(game.send(after=16))
        assert np.array_equal(in_part, field(game.send(pygame.Event(pygame.WINDOWEXPOSED), after=0)))


@pytest.mark.parametrize("setting", [{"effects": False}, {"just_xp": True}])
@pytest.mark.parametrize("move", MOVES)
def test_one_setting_turns_all_motion_off(game, move, setting):
    vars(game.services.settings).update(setting)
    assert not MOVES[move](game.keys("Escape")).app.moving


def test_a_ripple_spreads_from_the_click(game):
    shown, near, far = frames(game.click(0, 8)), (280, 16), (144, 272)
    first = [
        next(n for n, frame in enumerate(shown) if (frame[at] != shown[0][at]).any()) for at in (near, far)
    ]
    assert first[0] + 3 < first[1]


def test_a_finished_number_is_not_nudged(game):
    assert not settled(settled(game.click(0, 8)).flag(2, 2)).click(3, 2, MIDDLE).app.moving


@pytest.mark.parametrize("move", ["loss", "win"])
def test_the_board_as_a_whole_never_flashes(game, move):
    brightness = [frame.mean() / 255 for frame in frames(MOVES[move](game))]
    assert max(brightness) - min(brightness) < 0.1  # a flash is a swing of a tenth or more


def test_a_record_gets_more_than_a_win(game):
    record = differing(frames(MOVES["win"](game)))
    assert differing(frames(game.keys("F2").deal().win(taking_ms=9000))) + 20 < record


@pytest.mark.parametrize(("key", "tile"), [("F2", "H"), ("Ctrl+Z", "H"), ("Escape", "X")])
def test_a_key_acts_at_once_and_ends_an_ending(game, key, tile):
    MOVES["loss"](game).wait(300).keys(key)
    assert (game.tile(4, 7), game.app.moving) == (tile, False)


def test_a_click_in_an_effect_counts_in_its_own_frame(game):
    assert game.click(0, 8).wait(50).click_at(game.at(5, 8)).face == "sunglasses"


def test_with_color_off_effects_are_gray(game):
    game.services.settings.color = False
    assert all((frame == frame[..., :1]).all() for frame in frames(MOVES["win"](game.keys("Escape")))[::10])
    assert all(
        (frame == frame[..., :1]).all() for frame in frames(MOVES["loss"](game.keys("F2").deal()))[::10]
    )


def test_replays_and_lessons_have_them_too(launch):
    game = settled(MOVES["loss"](launch(board=BEGINNER, effects=True))).keys("Ctrl+L")
    while not game.screen.playback.at_end:
        game.send(after=16)
    assert game.screen.effects.running
    game.keys("Escape").choose("Coach", "Learn…")
    while not game.screen.exercise.page.moves:
        game.keys("N")
    assert game.click(*game.screen.exercise.page.moves[0].square).screen.effects.running
