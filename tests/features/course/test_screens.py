import numpy as np
import pytest

from game.core.grid import neighbors, squares_of
from game.core.moves import Action
from game.core.position import Tile
from game.features.course.chapters import PuzzlePage, ShowPage, chapters
from game.features.course.topics import Topic
from game.solver.odds import odds
from game.storage.settings import save_setting

from ...driver import press, release

ONE_TWO_ONE = "*....\n.*.*.\n.....\n..S.."


def by_mouse(game, action, square):
    game.click(*square, {Action.REVEAL: 1, Action.CHORD: 2}.get(action, 3))


def by_touch(game, action, square):
    game.send(press(game.at(*square), touch=True), after=500).wait(0 if action is Action.REVEAL else 600)
    game.send(release(game.at(*square), touch=True))


def by_keys(game, action, square):
    game.keys("Ctrl+Home", *["Down"] * square[0], *["Right"] * square[1])
    game.keys("Enter" if action in (Action.REVEAL, Action.CHORD) else "F")


def fits(game):
    return not game.screen.messages.scroller.scrolls


def best_move(game):
    board = game.screen.board
    position, known = board.position(), odds(board.position())
    if not isinstance(game.screen.page, PuzzlePage) and (
        mines := squares_of(known.mines & ~position.flagged)
    ):
        return Action.FLAG, mines[0]
    if game.screen.page.chords_only:
        for square in squares_of(~position.covered):
            around = [board.tile(near) for near in neighbors(square, board.rules.shape)]
            if around.count(Tile.FLAG) == board.tile(square) and Tile.COVERED in around:
                return Action.CHORD, square
    return Action.REVEAL, squares_of(known.probabilities == np.nanmin(known.probabilities))[0]


def do_page(game, move=by_mouse):
    page, exercise = game.screen.page, game.screen.exercise
    assert fits(game), game.message
    for each in page.moves if isinstance(page, ShowPage) else ():
        move(game, *each)
    while not exercise.finished:
        move(game, *best_move(game))
        assert fits(game.think()), game.message
    return game


def open_at(game, topic, page):
    game.shell.request("learn")
    game.keys("Shift+F12").screen.turn_to(topic, page % len(chapters()[topic]))
    return game.keys("Ctrl+Home")


@pytest.mark.parametrize(("move", "last"), [(by_mouse, 10), (by_touch, 3), (by_keys, 3)])
def test_the_course_can_be_played_through_and_every_text_fits(launch, move, last):
    game = launch().press("Learn to play")
    size = game.surface.size
    for topic in list(Topic)[:last]:
        for number, page in enumerate(chapters()[topic]):
            assert (game.screen.topic, game.screen.page_number, game.surface.size) == (topic, number, size)
            do_page(game, move)
            if not (isinstance(page, ShowPage) and page.moves):
                game.keys("Enter") if move is by_keys else game.press("Next")
        assert game.screen.progress.has(topic.value, "finished")
    assert game.stored() == []


def test_the_course_is_offered_and_goes_on_where_the_player_was(launch):
    game = do_page(do_page(launch().press("Learn to play")))
    shown = game.shown
    game.exit()
    game = launch()
    assert game.press("Chapter 1").shown == shown
    assert game.press("Back").screen.page_number == 1


def test_the_list_shows_progress_and_opens_any_chapter(launch):
    game = do_page(open_at(launch(), Topic.NUMBERS, -1)).keys("Escape").choose("Coach", "Learn…")
    assert game.screen.topic is Topic.COUNTER
    assert [state for _, state in game.keys("N").press("Chapters").dialog.rows[:3]] == [
        "Finished",
        "Page 2",
        "",
    ]
    assert game.keys("End", "Enter").screen.topic is Topic.GUESSING


@pytest.mark.parametrize("value", [-1, 99, "3", None, [1]])
def test_stored_progress_that_makes_no_sense_starts_the_course(launch, value):
    game = launch()
    for name in ("course.chapter", "course.numbers.page"):
        save_setting(game.services.database, name, value)
    assert game.choose("Coach", "Learn…").screen.page is chapters()[Topic.NUMBERS][0]


def test_a_task_tells_a_wrong_button_from_a_wrong_square_and_shows_its_answer(launch):
    game = open_at(launch(), Topic.NUMBERS, 2)
    assert game.click(5, 2).message.startswith("That is the right square.")
    assert "To flag" in game.message
    assert (game.click(5, 0).message.startswith("Not that one"), game.face) == (True, "smiling")
    assert game.press("Show me (H)").highlights.mines == [(5, 2)]


def test_a_mistake_in_a_game_is_explained_and_taken_back(launch):
    game = open_at(launch(), Topic.ONE_ONE, -1)
    assert ("taken back" in game.click(2, 1).message, game.face) == (True, "smiling")
    assert game.screen.board.tile((2, 1)) == Tile.COVERED
    assert game.keys("H").highlights.clues


def test_a_chord_over_a_wrong_flag_is_taken_back_and_the_flag_is_named(launch):
    game = open_at(launch(), Topic.CHORDS, -1)
    assert "only with chords" in game.click(0, 0).message
    assert game.flag(0, 5).click(1, 6, 2).highlights.safe == [(0, 5)]
    assert game.face == "smiling"


def test_the_best_guess_sometimes_loses_and_that_stands_and_leads_on_to_real_games(launch):
    game, faces = open_at(launch(), Topic.GUESSING, -1), set()
    while len(faces) < 2:
        game.screen.turn_to(Topic.GUESSING, game.screen.page_number)
        faces.add(do_page(game.send()).face)
        assert ("Bad luck" in game.message) == (game.face == "dead")
    assert game.press("Play Beginner").screen is game.play


def test_a_loss_links_to_the_chapter_that_was_missed(launch):
    game = launch(board=ONE_TWO_ONE).click(0, 0).think()
    assert game.press("Learn: 1-2-1 and 1-2-2-1").screen.topic is Topic.ONE_TWO_ONE


def test_the_hint_of_a_puzzle_in_chords_ends_with_a_chord_that_solves_it(launch):
    game = open_at(launch(), Topic.CHORDS, -2).keys("H").think().keys("H", "H")
    assert "chord it" in game.message
    by_mouse(game, Action.CHORD, game.highlights.clues[0])
    assert game.think().screen.exercise.finished


def test_going_back_into_the_end_of_a_chapter_does_not_count_as_being_taught_it(launch):
    game = open_at(launch(), Topic.COUNTING, 0).keys("B")
    assert (game.screen.topic, game.screen.progress.has("several", "taught")) == (Topic.SEVERAL, False)
