import pytest

from ...driver import motion, press, release
from ...needs import need_replays

BOARD = "*.*.*.\n......"


@pytest.fixture
def viewer(launch):
    """A paused replay with moves at 0, 2, 4 and 6 seconds, the last one fatal."""
    game = launch(board=BOARD).click(0, 1)
    for square in ((0, 3), (0, 5), (0, 0)):
        game.send(after=1498).click(*square)
    return game.think().keys("Ctrl+L", "Space", "Home")


def top_row(game):
    return str(game.screen.board.position()).split()[0]


def test_it_plays_in_time_and_stops_at_the_end(viewer):
    assert top_row(viewer.keys("Space").wait(2100)) == "H2H2HH"
    assert "3BV 2/9" in viewer.message
    assert (viewer.wait(4000).face, viewer.screen.playing) == ("dead", False)


@pytest.mark.parametrize(("keys", "played_ms"), [(["Down"] * 3, 160), (["Up"] * 4, 5120)])
def test_speeds_run_from_a_quarter_to_eight_times(viewer, keys, played_ms):
    assert viewer.keys(*keys, "Space").wait(640).screen.playback.time_ms == played_ms


def test_it_steps_by_one_move_either_way(viewer):
    rows = [top_row(viewer.keys(key)) for key in ("Right", "Right", "Left", "Left", "Left")]
    assert rows == ["H2HHHH", "H2H2HH", "H2HHHH", "HHHHHH", "HHHHHH"]


def test_the_seek_bar_follows_a_drag(viewer):
    bar = viewer.screen.seek_bar
    viewer.send(press(bar.rect.midleft), motion((bar.x_of(4500), 0)), release((bar.x_of(4500), 0)))
    assert top_row(viewer) == "H2H2H1"


def test_it_shows_the_pointer_and_the_pressed_square(viewer):
    viewer.screen.seek(1999)
    picture = viewer.send().screen.picture()
    assert (picture.pressed, picture.trail[-1]) == ([(0, 3)], pytest.approx([56, 8], abs=1))


def test_the_face_plays_and_pauses_it(viewer):
    face = viewer.screen.area.face.center
    assert [viewer.click_at(face).screen.playing for _ in range(2)] == [True, False]


def test_clicks_do_not_alter_a_replay(viewer):
    assert top_row(viewer.click(0, 0).flag(0, 1)) == "HHHHHH"


def test_play_from_here_starts_an_unranked_game_at_that_position(viewer):
    viewer.keys("Right", "Right").press("Play from here")
    assert (viewer.shown, viewer.play.strip.status.name) == ("H2H2HH HHHHHH", "Unranked")


def test_watching_disturbs_neither_the_game_nor_the_statistics(launch):
    game = launch().deal().click(0, 8)
    before = game.shown
    game.drop(need_replays() / "avf-01.avf").wait(6000)
    assert game.face == "sunglasses"
    assert (game.keys("Escape").shown, game.clock_ms, game.stored()) == (before, 1, ["unfinished"])


def test_a_replay_named_on_the_command_line_is_watched(launch):
    assert launch(need_replays() / "evf-02.evf").screen.playing


@pytest.mark.parametrize("current", [True, False])
def test_watching_an_unfinished_game_asks_first_and_makes_it_unranked(launch, current):
    game = launch().deal().click(0, 8)
    if not current:
        game.exit()
        game = launch("--level", "expert")
    assert game.keys("F3").press("Watch").press("Cancel").stored("ranked") == [True]
    assert game.press("Watch").press("Watch").stored("ranked") == [False]
    assert (game.dialog, game.keys("End").tile(3, 3)) == (None, "1")


def test_a_bad_file_dropped_on_a_running_replay_gives_its_cause(viewer, tmp_path):
    (tmp_path / "a.avf").write_bytes(b"")
    assert "a.avf: it is empty" in viewer.keys("Space").drop(tmp_path / "a.avf").wait(100).message
    assert "3BV" in viewer.keys("Space").message


def test_why_at_the_end_of_a_loss_gives_the_verdict_without_a_review(viewer):
    assert viewer.keys("End", "W").think().highlights.noted == [(0, 0)]


def test_a_name_in_another_script_does_not_spoil_the_rest_of_its_line(viewer):
    font = viewer.shell.theme.font
    assert font.runs("地雷: won\0")[-1][:2] == font.runs(": won ")[0][:2]
    assert font.width("地雷: won") == font.width("地雷") + font.width(": won")


def test_a_game_with_help_is_titled_so(launch):
    game = launch().deal().click(0, 8).keys("H").think().click(5, 8)
    assert ", with help" in game.keys("Ctrl+L").message
    game.keys("Escape", "F2").deal().click(0, 8).click(2, 2).think()
    assert "with help" not in game.keys("Ctrl+L").message
