"""From what the reader saw to the study board. The readings are made up, to hold what is wanted."""

import json

import numpy as np
import pygame
import pytest

from game.cli.main import main
from game.core.position import SYMBOLS, Edge
from game.features import FEATURES
from game.features.screenshots import picture
from game.features.screenshots.reading import Reading
from game.features.study.actions import study

from ...driver import BEGINNER, motion
from ...listener import Listener
from ..study.test_study import rows, settled
from .render import encoded

SIDE = 10
WALL = "H1000 H2100 HH100"
ONES, TWO = ((0, 1), (1, 2), (2, 2)), ((1, 1),)


def color_of(row, column):
    return 20 + row * 7 % 200, 20 + column * 7 % 200, 99


def reading(text, *doubts, left=0):
    tiles = np.array([[SYMBOLS.index(symbol) for symbol in row] for row in text.split()], np.uint8)
    ys, xs = (range(0, SIDE * (squares + 1), SIDE) for squares in tiles.shape)
    return Reading(tiles, doubts, (), tuple(ys), tuple(x + SIDE * left for x in xs))


@pytest.fixture
def shot(monkeypatch, tmp_path):
    """A file in which the reader sees these boards. Each of its squares has a color of its own."""

    def shot(*readings):
        monkeypatch.setattr(picture, "read_boards", lambda pixels: list(readings))
        surface = pygame.Surface((max(each.column_edges[-1] for each in readings), readings[0].row_edges[-1]))
        for row, column in np.ndindex(surface.height // SIDE, surface.width // SIDE):
            surface.fill(color_of(row, column), (column * SIDE, row * SIDE, SIDE, SIDE))
        (path := tmp_path / "shot.png").write_bytes(encoded(surface))
        return path

    return shot


def shows(game, widget, square):
    """Whether that square of the picture is seen in it. Scaling may move a color by a little."""
    drawn = np.frombuffer(game.pixels(widget.rect), np.uint8).reshape(-1, 3)
    return bool((abs(drawn - np.array(color_of(*square))).max(axis=1) <= 3).any())


def test_one_answer_settles_a_whole_group_and_leads_to_the_next_question(launch, shot):
    game = launch(shot(reading("H7000 H2700 HH700", ONES, TWO)))
    assert game.dialog.name == "What Is This?"
    assert game.find(game.dialog, "Your answer also settles 2 squares that look the same.", "label")
    assert shows(game, game.find(game.dialog, "The square in the screenshot", "image"), (0, 1))
    assert rows(game.press("1")) == WALL.split()
    assert game.keys("Enter").dialog.name == "How Many Mines in All?"
    assert settled(game.type("2").keys("Enter")).message.startswith("One square is certainly safe.")
    assert game.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z").screen.editor.draft.doubtful == tuple(sorted(ONES + TWO))


def test_a_double_click_answers_only_one_question(launch, shot):
    game = launch(shot(reading(WALL, ONES, TWO))).press("1").press("1")
    assert (game.screen.editor.draft.doubtful, rows(game)) == (TWO, WALL.split())


@pytest.mark.parametrize(("keys", "symbol"), [(["3"], "3"), (["Shift+F"], "F"), (["Right", "Enter"], "3")])
def test_a_question_is_answered_by_keys(launch, shot, keys, symbol):
    game = launch(shot(reading(WALL, TWO)), "--mines", 2).keys(*keys)
    assert (rows(game)[1], game.dialog) == (f"H{symbol}100", None)


def test_a_question_is_heard_and_answered_through_a_screen_reader(launch, shot):
    listener = Listener(game := launch(shot(reading(WALL, TWO)), "--mines", 2))
    listener.take()
    assert "It is in row 2, column 2." in listener.root.children[0].properties["description"]
    assert listener.focus.name == "2"
    assert {"Open and blank", "8", "Covered", "Exploded mine", "Later"} <= set(listener.names("BUTTON"))
    listener.ask("Flag")
    assert rows(game)[1] == "HF100"
    settled(settled(game).keys("Ctrl+Z"))
    assert "row 2, column 2" in listener.take().rpartition("hard to read")[2].lower()
    assert listener.squares[1, 1].properties["description"]


def test_a_doubtful_square_proves_nothing_until_it_is_answered(launch, shot):
    game = settled(launch(shot(reading(WALL, ONES, TWO)), "--mines", 2).press("Later"))
    assert game.message.startswith("The 4 squares with a diamond were hard to read.")
    assert (game.screen.picture().odds, game.highlights.squares) == (None, [])
    assert "Say what the doubtful squares are first." in game.keys("P").message
    for key in "HWN":
        assert game.keys("Escape", key).dialog.name == "What Is This?"
    assert settled(game.keys("Escape", "A")).screen.picture().odds[2, 0] == 0


def test_a_square_that_is_set_by_hand_leaves_its_group_and_loses_its_diamond(launch, shot):
    game = launch(shot(reading(WALL, ONES)), "--mines", 2).keys("Escape")

    def marked():
        orange = np.array(pygame.Color(game.shell.theme.colors.guess)[:3])
        drawn = {each: game.pixels(game.screen.camera.rect_of(each)) for each in np.ndindex(3, 5)}
        off = {each: abs(np.frombuffer(drawn[each], np.uint8).reshape(-1, 3) - orange) for each in drawn}
        return tuple(each for each in off if off[each].max(axis=1).min() < 8)

    assert marked() == ONES
    game.keys("4")
    assert marked() == ONES[1:]
    assert (rows(game.keys("N", "5")), marked()) == (["H4000", "H2500", "HH500"], ())


@pytest.mark.parametrize(("answer", "lost"), [("Enter", True), ("F", False)])
def test_what_may_be_an_explosion_is_a_loss_only_if_the_player_says_so(launch, shot, answer, lost):
    game = launch(shot(reading("X1000 H2100 HH100", ((0, 0),))), "--mines", 2).keys("Escape")
    assert "lost" not in game.message
    assert ("lost at the diamond (risk 50%)" in settled(game.keys("N", answer)).message) == lost


def test_of_two_boards_the_player_picks_one(launch, shot):
    path = shot(reading(WALL), reading("1H 1H", left=6))
    game = launch(path, "--mines", 1)
    assert (game.dialog.name, game.screen) == ("Which Board?", game.play)
    assert shows(game, game.find(game.dialog, "Board 2: 2 × 2", "button"), (1, 7))
    assert rows(game.keys("Right", "Enter")) == ["1H", "1H"]
    assert shows(game, game.screen.panel(), (1, 7))
    study(game.shell, picture.read_picture(path.read_bytes(), 2))
    assert (rows(game.keys("Tab").press("Board 1: 3 × 5")), game.dialog) == (WALL.split(), None)


def test_picking_the_game_in_progress_counts_as_help(launch, shot):
    game = launch().deal(BEGINNER).click(0, 8)
    path = shot(reading(str(game.play.board.position()), left=6), reading(WALL))
    study(game.shell, picture.read_picture(path.read_bytes()))
    assert game.send().keys("Enter").dialog.name == "Study"


def test_the_screenshot_stands_beside_the_squares_in_view_until_it_is_hidden(launch, shot):
    game = launch(shot(reading(" ".join(["1" + "H" * 99] * 28))), "--mines", 50, "--square-size", 48)
    panel = game.keys("Ctrl+Home").screen.panel()
    assert not panel.rect.colliderect(game.screen.camera.view)
    assert [shows(game, panel, square) for square in ((1, 1), (26, 98))] == [True, False]
    game.keys("Ctrl+End")
    assert [shows(game, panel, square) for square in ((1, 1), (26, 98))] == [False, True]
    assert game.keys("V").screen.panel() is None
    assert game.keys("V", "Ctrl+Shift+E").screen.panel() is None
    assert game.keys("Ctrl+Z").screen.panel() is panel


def test_the_wheel_over_the_screenshot_scrolls_and_a_click_in_it_only_picks_the_square(launch, shot):
    game = launch(shot(reading(" ".join(["1" + "H" * 19] * 28))), "--mines", 50, "--square-size", 48)
    panel, before = game.keys("Ctrl+Home").screen.panel(), rows(game)
    game.send(motion(panel.rect.center), pygame.Event(pygame.MOUSEWHEEL, x=0, y=-3))
    assert not shows(game, panel, (0, 3))
    drawn = np.frombuffer(game.pixels(panel.rect), np.uint8).reshape(panel.rect.height, -1, 3)
    y, x = np.argwhere((abs(drawn - np.array(color_of(12, 3))) <= 3).all(axis=2)).mean(axis=0)
    game.click_at((panel.rect.x + int(x), panel.rect.y + int(y)))
    assert (game.screen.input.cursor, rows(game)) == ((12, 3), before)


@pytest.mark.parametrize(("corner", "said"), [("F", True), ("H", False)])
def test_with_flags_set_the_count_is_asked_for_with_the_flagged_mines(launch, shot, corner, said):
    game = launch(shot(reading(" ".join([corner + "1" + "H" * 7, *["H" * 9] * 8]))))
    assert any("flagged ones too" in widget.name for widget in game.dialog.walk()) == said


def test_a_lost_game_opens_at_the_square_that_was_hit(launch, shot):
    text = " ".join([*["H" * 100] * 27, "H" * 98 + "1X"])
    screen = launch(shot(reading(text)), "--mines", 50, "--square-size", 48).screen
    assert screen.input.cursor == (27, 99)
    assert screen.camera.view.contains(screen.camera.rect_of((27, 99)))


def test_a_board_that_is_resized_keeps_its_screenshot_and_the_doubts_that_are_left(launch, shot):
    game = launch(shot(reading(WALL, ONES)), "--mines", 2).keys("Escape", "S")
    game.type("2").keys("Tab").type("200").keys("Enter")
    assert game.screen.editor.draft.doubtful == ONES[:2]
    assert shows(game.keys("Ctrl+Home"), game.screen.panel(), (1, 4))
    assert not shows(game.keys("Ctrl+End"), game.screen.panel(), (1, 4))


@pytest.mark.parametrize(
    ("readings", "cause"),
    [
        (
            [reading(WALL, TWO)],
            "1 square of the picture cannot be read for certain: [1, 1]; "
            "open it in the window, which asks about it\n",
        ),
        ([reading(WALL), reading(WALL, left=6)], "the picture holds 2 boards; crop it to one"),
    ],
)
def test_the_command_line_refuses_what_the_window_would_ask(shot, capsys, readings, cause):
    assert main(["solve", str(shot(*readings)), "--mines", "2"]) == 1
    assert cause in capsys.readouterr().err


def test_solve_says_that_a_picture_is_of_a_lost_game(shot, capsys):
    assert main(["solve", str(shot(reading("X1000 !2100 H*100"))), "--mines", "2", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["lost"], found["last_click"]["squares"]) == (True, [[0, 0]])
    assert found["position"] == ["H1000", "F2100", "HH100"]


def test_study_offers_a_screenshot_by_name_and_lists_every_kind(launch, tmp_path):
    names = [f"shot.{kind}" for kind in ("bmp", "gif", "jpg", "png", "webp")]
    (folder := tmp_path / "shots").mkdir()
    for name in (*names, "the board.txt"):
        (folder / name).touch()
    game = launch()
    game.services.settings.change("last_folder", str(folder))
    assert game.keys("Ctrl+E").press("From a Screenshot…").dialog.name == "Open a Screenshot"
    table = next(each for each in game.think().dialog.walk() if each.role in ("table", "list"))
    assert [table.cells(row)[0] for row in range(table.count)][-len(names) :] == names
    assert game.keys("Escape").choose("Study", "From a Screenshot…").dialog.name == "Open a Screenshot"


def test_without_the_reader_study_does_not_speak_of_screenshots(launch):
    game = launch(features=[each for each in FEATURES if each.name != "screenshots"]).keys("Ctrl+Shift+E")
    assert (game.screen.name, game.screen.messages.children) == ("Study", [])
    assert "screenshot" not in game.message


def test_a_screenshot_of_a_loss_gets_the_verdict_that_the_game_gave(launch, tmp_path):
    game = launch(board=BEGINNER).click(0, 8)
    before = str(game.play.board.position()).split()
    assert "could have been avoided" in game.send(after=3000).click(2, 2).think().message
    (path := tmp_path / "lost.png").write_bytes(encoded(game.surface))
    assert rows(settled(game.drop(path).keys("Enter"))) == before
    assert game.message.startswith("This game was lost at the diamond (risk 100%).")
    assert "could have been avoided" in game.message


@pytest.mark.parametrize(("unseen", "safe"), [((), [(0, 2)]), ((Edge.LEFT,), [])])
def test_without_the_count_a_hint_rests_on_the_numbers_in_full_view(launch, shot, unseen, safe):
    game = launch(shot(reading("HHHHH 11H3H")._replace(unseen=unseen))).keys("Escape").press("Hint").think()
    game.keys("H").think().keys("H").think()
    assert not game.dialog and game.screen.picture().odds is None
    assert (list(game.highlights.safe), "no safe square" in game.message) == (safe, not safe)
