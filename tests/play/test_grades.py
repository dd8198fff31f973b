from contextlib import closing

import pytest

from game.core.record import Record
from game.core.rules import Grade, Rules
from game.storage.database import Database
from game.storage.one_game import codec
from game.storage.settings import load_settings, save_setting

from ..solver.checker import has_grade


@pytest.mark.parametrize(("grade", "note"), list(zip(Grade, ["Gentle", "No Guessing", "Hard"], strict=True)))
def test_the_menu_deals_each_grade_and_the_strip_names_it(launch, grade, note):
    game = launch().choose("Game", "No Guessing", grade.label).click(4, 4)
    assert has_grade(game.play.session.record.layout.tolist(), (4, 4), grade)
    assert game.find(game.play.strip, note, "check box").checked


def test_a_game_under_way_keeps_its_grade(launch):
    game = launch("--grade", "hard").click(4, 4).choose("Game", "No Guessing", "Off")
    assert ("next game" in game.message, game.play.board.rules.grade) == (True, Grade.HARD)
    assert game.keys("F2").play.board.rules.grade is None


def test_each_grade_has_best_times_of_its_own(launch):
    game = launch("--grade", "gentle").deal().win().keys("Alt+G", "T")
    names = [game.press(deal).dialog.rows[0][2] for deal in ("Classic", "Gentle", "Standard", "Hard")]
    assert names == ["", "Anonymous", "", ""]


def test_a_grade_that_cannot_be_had_says_so_and_deals_nothing(launch):
    game = launch("--grade", "hard", "--rows", 2, "--columns", 2, "--mines", 1).click(0, 0).think()
    assert ("no hard 2 by 2 board" in game.message, game.play.session.record.layout) == (True, None)


@pytest.mark.parametrize(("stored", "grade"), [(Grade.HARD, Grade.HARD), ([1], None)])
def test_the_setting_is_a_grade(tmp_path, stored, grade):
    with closing(Database(tmp_path)) as database:
        save_setting(database, "no_guess", stored)
    with closing(Database(tmp_path)) as database:
        assert load_settings(database).no_guess is grade


def test_a_record_keeps_its_grade():
    packed = codec.pack(Record(Rules(9, 9, 10, grade=Grade.HARD)))
    assert codec.unpack(packed).rules.grade is Grade.HARD
