import time
from contextlib import closing

import pytest

from game.core.session import Session
from game.features.insights.digest import VERSION
from game.features.insights.habits import Habit
from game.features.insights.reviewing import read_reviews, save_reviews
from game.storage.database import Database
from game.storage.one_game.games import delete_game, save_game

from ...coach import players


def store(folder, habit, count=16):
    with closing(Database(folder)) as database:
        for game_id, record in enumerate(players.games(habit, count), 1):
            save_game(database, game_id, Session(record))


def settle(game):
    deadline = time.monotonic() + 60
    while game.send(after=0).screen.busy:
        assert time.monotonic() < deadline, "Insights never finished"
        time.sleep(0.005)
    return game


def said(game):
    return " ".join(widget.name for widget in game.screen.tab.leaves())


def reviews(game):
    game.services.database.writer.wait(30)
    return game.services.database.query("SELECT id, version, data FROM reviews ORDER BY id")


@pytest.fixture
def insights_of(launch, tmp_path):
    def insights_of(habit=None, count=0):
        store(tmp_path / "data", habit, count)
        return settle(settle(launch("--data-dir", tmp_path / "data").keys("F4")).press("Insights"))

    return insights_of


def test_no_game_is_reviewed_until_insights_is_wanted(launch, tmp_path):
    store(tmp_path / "data", None, 3)
    game = settle(launch("--data-dir", tmp_path / "data").keys("F4"))
    assert reviews(game) == []
    game.press("Insights")
    while game.send(after=0).screen.busy:
        assert not game.services.jobs.busy  # so no hint would wait
    assert len(reviews(game)) == 3 and "Too few" in said(game)


def test_with_no_games_it_says_so(insights_of):
    assert "No finished games" in said(insights_of())


def test_a_habit_of_the_hand_has_a_moment_to_watch_and_an_exercise(insights_of):
    game = insights_of(Habit.EMPTY_CHORDS, 16)
    assert "1. Chords that open nothing" in said(game) and " 2. " not in said(game)
    example = game.screen.tab.found.insights.findings[0].example
    game.press("Watch an example").think()
    assert game.screen.playback.time_ms == max(example.from_ms - 1500, 0) and not game.screen.playing
    assert game.highlights.noted == [game.screen.playback.record.entries[example.entry].move.square]
    settle(game.keys("Escape")).press("Start the exercise")
    assert game.screen is game.play and game.play.board.rules.size == players.RULES.size
    assert game.message.startswith("Chord only when")


def test_a_habit_of_reasoning_is_explained_and_leads_to_its_chapter_and_puzzles(insights_of):
    game = insights_of(Habit.REASONING, 16)
    finding = game.screen.tab.found.insights.findings[0]
    game.press("Watch an example").think()
    assert game.screen.playback.made == finding.example.entry and game.highlights.squares
    settle(game.keys("Escape")).press(finding.topic.link_text)
    assert game.screen.name == "Course"
    settle(game.keys("Escape")).press(finding.topic.link_text.replace("Learn", "Practice")).think()
    assert game.screen.name == "Practice" and game.screen.puzzle.kind == finding.topic.value


def test_reviews_are_kept_and_only_outdated_or_damaged_ones_are_made_again(insights_of, tmp_path):
    game = insights_of(Habit.PAUSES, 14)
    made, before = reviews(game), said(game)
    game.exit()
    with closing(Database(tmp_path / "data")) as database:
        database.read(lambda it: it).executescript("""
            UPDATE reviews SET version = 0, data = (SELECT data FROM reviews WHERE id = 9) WHERE id = 1;
            UPDATE reviews SET data = 'text' WHERE id = 2;
            UPDATE reviews SET data = x'0102' WHERE id = 3;
            UPDATE records SET entries = x'00' WHERE id > 3
        """)
    game = insights_of()
    assert reviews(game) == made and said(game) == before


def test_a_game_that_cannot_be_read_stops_no_other(insights_of, tmp_path):
    store(tmp_path / "data", Habit.PAUSES)
    with closing(Database(tmp_path / "data")) as database:
        database.rows("UPDATE records SET entries = x'00' WHERE id = 16")
    game = insights_of()
    assert "1. Pauses" in said(game) and game.screen.status.name == "One game could not be read."


def test_the_review_of_a_game_that_went_or_changed_meanwhile_is_not_stored(tmp_path):
    store(tmp_path, None, 3)
    with closing(Database(tmp_path)) as database:
        first, second, (third, clicks) = database.query("SELECT id, clicks FROM games ORDER BY id")
        delete_game(database, 2)
        save_reviews(database, {first: b"a", second: b"b", (third, clicks - 1): b"c"}, VERSION)
        database.writer.wait(30)
        assert database.read(lambda it: read_reviews(it, range(1200), VERSION)) == {1: b"a"}
