import numpy as np
import pytest

from game.core.position import Draft, Picture, Tile
from game.features.study.editor import MOST_PICTURES, Editor

from ...driver import LEFT, RIGHT, motion, press, release
from .test_study import rows, studying

BLANK = "6x3x2\n" + "HHHHHH\n" * 3


def drag(game, *points, button=LEFT, touch=False):
    first, *others = (game.at(*each) for each in points)
    game.send(motion(first, touch), press(first, button, touch), after=500)
    for pixel in others:
        game.send(motion(pixel, touch))
    return game.send(release(others[-1], button, touch))


@pytest.mark.parametrize("touch", [False, True])
def test_a_fast_drag_paints_every_square_on_its_way_as_one_edit(launch, touch):
    game = drag(studying(launch, BLANK), (0, 0), (0, 5), (2, 3), touch=touch)
    assert rows(game) == ["111111", "HHHH1H", "HHH1HH"]
    assert rows(drag(game.press("2"), (2, 0), (0, 0), touch=touch)) == ["211111", "2HHH1H", "2HH1HH"]
    assert rows(game.keys("Ctrl+Z")) == ["111111", "HHHH1H", "HHH1HH"]
    assert rows(game.keys("Ctrl+Z")) == ["HHHHHH"] * 3
    assert rows(game.keys("Ctrl+Y"))[0] == "111111"


def test_a_right_drag_sets_flags_or_takes_them_off(launch):
    game = drag(studying(launch, BLANK).click(0, 0), (0, 0), (0, 3), button=RIGHT)
    assert rows(drag(game, (0, 1), (0, 2), button=RIGHT))[0] == "FHHFHH"
    assert rows(game.keys("Ctrl+Z"))[0] == "FFFFHH"
    assert rows(game.keys("Ctrl+Z"))[0] == "1HHHHH"


def test_a_stroke_that_leaves_the_board_paints_up_to_its_edge_and_not_along_it(launch):
    game = drag(studying(launch, BLANK), (1, 0), (-1, 0), (-1, 5), (0, 5))
    assert rows(game) == ["1HHHH1", "1HHHHH", "HHHHHH"]


def test_the_pointer_paints_nothing_once_the_stroke_is_over(launch):
    game = drag(studying(launch, BLANK), (0, 0), (0, 1))
    game.send(press(game.at(1, 0)), motion(game.at(1, 1))).keys("Ctrl+Z")
    game.send(motion(game.at(1, 4)), release(game.at(1, 4)), motion(game.at(2, 0)))
    assert rows(game) == ["11HHHH", "HHHHHH", "HHHHHH"]


def test_a_long_press_only_flags_though_a_tile_is_chosen(launch):
    game = studying(launch, BLANK)
    x, y = game.at(1, 1)
    game.send(press((x, y), touch=True), motion((x + 2, y), True)).wait(600).send(release((x, y), touch=True))
    assert (rows(game)[1], len(game.screen.editor.done)) == ("HFHHHH", 1)


def test_on_a_scrolled_board_a_finger_paints_with_a_tile_and_pans_without(launch):
    game = launch("--rows", 200, "--columns", 200, "--mines", 50).keys("Ctrl+Shift+E", "Ctrl+End")
    corner = game.screen.camera.corner
    drag(game, (195, 190), (195, 196), touch=True)
    assert (rows(game)[195][188:], game.screen.camera.corner) == ("HH1111111HHH", corner)
    drag(game.press("What if?"), (196, 190), (196, 196), touch=True)
    assert "1" not in rows(game)[196]
    assert game.screen.camera.corner != corner


def test_undo_keeps_only_the_last_few_screenshots():
    covered = np.full((2, 2), Tile.COVERED, np.uint8)
    drafts = [Draft(covered, 1, picture=Picture(bytes([number] * 3), (1, 1), (2, 2))) for number in range(20)]
    editor = Editor(drafts[0])
    for draft in drafts[1:]:
        editor.set([(0, 0)], Tile.FLAG)
        editor.replace(draft)
    while editor.done:
        editor.undo()
    assert editor.draft is drafts[-1 - MOST_PICTURES]
