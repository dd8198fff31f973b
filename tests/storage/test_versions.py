"""A database of every version that there has been opens whole."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from game.core.moves import Action, Move
from game.core.rules import Grade, Level
from game.core.session import Session
from game.features.course.progress import CourseProgress
from game.features.course.topics import Topic
from game.features.daily.tries import first_tries
from game.features.importing.batches import list_imports
from game.features.rush.answers import Progress
from game.storage.database import FILE_NAME, Database
from game.storage.file.schema import MIGRATIONS
from game.storage.one_game.games import delete_game, load_game, save_game, waiting_games
from game.storage.one_game.identity import board_of
from game.storage.settings import Settings, load_settings

from ..histories import statistics
from .reading import played_games


@pytest.fixture(params=range(1, len(MIGRATIONS) + 1))
def version(request):
    return request.param


@pytest.fixture
def database(tmp_path, version):
    shutil.copy(Path(__file__).parent / "fixtures" / f"version-{version}.db", tmp_path / FILE_NAME)
    with closing(Database(tmp_path)) as database:
        yield database
        assert database.take_notices() == []


def test_its_settings(database):
    assert load_settings(database) == Settings((20, 24, 60), 48, sound=True, color=False, name="Zoë 地雷")


def test_its_history(database):
    assert [
        (game.outcome, game.time_ms, game.bbbv, game.ranked, game.name) for game in played_games(database)
    ] == [
        ("won", 2000, 2, True, "Zoë 地雷"),
        ("lost", 2000, 2, True, "=1+1"),
        ("abandoned", 1000, 2, True, "Anonymous"),
        ("lost", 2000, 2, False, "Anonymous"),
    ]


def test_its_records(database):
    games = [load_game(database, game_id) for game_id in range(1, 6)]
    sessions = [Session(game.record) for game in games]
    assert [each.board.outcome.value for each in sessions] == ["won", "lost", *["unfinished"] * 3]
    assert games[0].record.track.table().tolist() == [[500, 1, 40, -3], [1000, 4, 8, 8]]
    assert (str(sessions[4].board.position()), games[4].scroll) == ("H100\nH111\nHHH?", (8, 24))
    assert waiting_games(database) == [5, 4]


def test_its_undone_loss_is_still_a_defeat(database):
    found = statistics(database, size=(9, 9, 10), grade=0)
    assert (found.wins.tolist(), found.helped, found.restarts) == ([True, False, False], 0, 1)


def test_its_waiting_game_can_be_played_on_and_saved(database):
    session = Session(load_game(database, 5).record)
    for column in (0, 3):
        session.play(Move(Action.FLAG, (2, column)), 0)
        save_game(database, 5, session)
        database.writer.wait(30)
        assert load_game(database, 5).record.entries == session.record.entries


def test_the_first_tries_at_daily_boards_of_earlier_versions_reach_the_calendar(tmp_path):
    shutil.copy(Path(__file__).parent / "fixtures" / "version-2.db", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old, old:
        old.execute("UPDATE records SET details = replace(details, 'dealt', 'daily') WHERE id IN (1, 2)")
        old.execute(
            "UPDATE games SET no_guess = 1, ranked = 0, played_at = 1798000000000 + id WHERE id IN (1, 2)"
        )
    with closing(Database(tmp_path)) as database:
        assert first_tries(database, Level.BEGINNER) == {
            date.fromtimestamp(1798000000): (1, "solved", 2000, 100)
        }


def test_its_games_have_every_figure_and_their_boards_are_known(database):
    assert database.query(
        "SELECT count(effective), count(no_flag), count(identity), count(defeat) FROM games"
    ) == [(5,) * 4]
    assert database.query("SELECT game FROM seen ORDER BY game") == [(0,), (5,)]
    assert database.query("SELECT origin FROM games ORDER BY id") == [("dealt",)] * 4 + [("file",)]


def upgraded(tmp_path, version, script):
    shutil.copy(Path(__file__).parent / "fixtures" / f"version-{version}.db", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old:
        old.executescript(script)
    return closing(Database(tmp_path).start())


@pytest.mark.parametrize(("stored", "grade"), [("true", Grade.STANDARD), ("false", None)])
def test_settings_of_earlier_forms_are_renewed(tmp_path, stored, grade):
    script = f"""
        INSERT INTO settings VALUES ('no_guess', '{stored}'), ('course.chapter', '"1-2"'),
                                    ('colour_blind', 'true');
        UPDATE records SET details = replace(details, '"no_guess": false', '"no_guess": {stored}')
    """
    with upgraded(tmp_path, 2, script) as database:
        assert (load_settings(database).no_guess, load_game(database, 1).record.rules.grade) == (grade, grade)
        assert load_settings(database).color_blind
        assert CourseProgress(database).is_current(Topic.ONE_TWO.number)


@pytest.mark.parametrize("judged", [False, True])
def test_a_board_that_came_back_becomes_a_retry_unless_it_was_a_fresh_deal(tmp_path, judged):
    script = "UPDATE records SET details = replace(details, 'dealt', 'file') WHERE id < 3;"
    script += "INSERT INTO settings VALUES ('old_repeats_judged', 'true')" * judged
    with upgraded(tmp_path, 2, script) as database:
        assert [Session(load_game(database, n).record).aided for n in (1, 2, 3)] == [False, not judged, False]
        assert database.query("SELECT aided FROM games WHERE id < 4") == [(0,), (not judged,), (0,)]


def test_a_daily_board_that_was_given_up_is_called_so(tmp_path):
    script = """
        INSERT INTO dailies VALUES ('2026-12-23', 'beginner', 3, 'lost', 1000, 1);
        UPDATE games SET ranked = 0
    """
    with upgraded(tmp_path, 5, script) as database:
        assert first_tries(database, Level.BEGINNER) == {date(2026, 12, 23): (3, "given up", 1000, 98)}


@pytest.mark.parametrize(("time_ms", "verdicts"), [(900, 0), (6000, 1)])
def test_the_verdict_on_a_blind_start_is_dropped(tmp_path, time_ms, verdicts):
    with upgraded(tmp_path, 5, f"UPDATE games SET no_flag = 1, time_ms = {time_ms} WHERE id = 2") as database:
        assert statistics(database).avoidable.size == verdicts


def test_an_earlier_import_can_still_be_undone(tmp_path):
    with upgraded(tmp_path, 5, "UPDATE games SET imported = 1 WHERE id = 3") as database:
        assert list_imports(database) == [((9, "replays", 1798000000000), 1, 1)]


def test_an_earlier_import_shares_its_games_with_a_later_one_of_the_folder_around_it(tmp_path):
    script = """
        UPDATE games SET imported = 1 WHERE id = 3; UPDATE imports SET source = 'all/2019';
        INSERT INTO imports VALUES (10, 'all', 1798000000001), (11, 'al', 1798000000002)
    """
    with upgraded(tmp_path, 5, script) as database:
        assert [(past.batch.id, past.only_its_own) for past in list_imports(database)] == [(10, 0), (9, 0)]


def test_a_spoiled_row_keeps_no_other_from_being_upgraded(tmp_path):
    script = """
        UPDATE records SET details = '[' WHERE id = 1; UPDATE records SET entries = 'x' WHERE id = 2;
        UPDATE games SET played_at = 'soon', rows = -1 WHERE id = 3
    """
    with upgraded(tmp_path, 1, script) as database:
        assert (len(played_games(database)), load_game(database, 5).scroll) == (4, (8, 24))


def test_its_daily_boards(database, version):
    tries = {date(2026, 12, 24): (77, "lost", 9000, 40)} if version >= 4 else {}
    assert first_tries(database, Level.EXPERT) == tries


def test_its_imports_and_reviews(database, version):
    assert database.query("SELECT * FROM imports") == [(9, "replays", 1798000000000)] * (version >= 5)
    assert database.query("SELECT * FROM reviews") == [(1, 0, b"old")] * (version >= 5)
    delete_game(database, 1)
    assert database.query("SELECT * FROM reviews") == []


def test_its_verdicts_and_practice(database, version):
    coached = version >= 2
    assert statistics(database, size=(9, 9, 10), grade=0).avoidable.tolist() == [True] * coached
    assert [puzzle.kind for puzzle in Progress(database).waiting()] == ["mistake", "1-2-1"] * coached


def test_its_runs(database, version):
    assert database.query("SELECT * FROM runs") == [(3, "rush", 1798000000000, 12, "{}")] * (version >= 7)


def test_its_games_are_linked_by_board_as_new_ones_are(database):
    for game_id, board in database.query("SELECT id, board FROM games"):
        assert board == board_of(load_game(database, game_id).record) is not None
