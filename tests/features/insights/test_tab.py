import time
from contextlib import closing

import pytest

from game.coach.surplus import Kind
from game.core.position import Tile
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


def click(game, widget):
    return game.click_at(widget.rect.center)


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
    assert len(reviews(game)) == 3 and "more games to learn" in said(game)


def test_it_counts_games_as_the_overview_does(insights_of, tmp_path):
    store(tmp_path / "data", None, 5)
    with closing(Database(tmp_path / "data")) as database:
        database.rows("UPDATE games SET outcome = 'abandoned', time_ms = 900 WHERE id = 1")
        database.rows("UPDATE records SET entries = x'00' WHERE id = 2")
    game = insights_of()
    assert "3 of your 4 games" in said(game) and "Games: 4" in said(settle(game.press("Overview")))


def test_with_no_games_it_says_so(insights_of):
    game = insights_of()
    assert "No finished games" in said(game) and said(game).count("Tip:") == 3
    assert game.press("Learn: Numbers and flags").screen.name == "Course"


@pytest.mark.parametrize(
    "habit",
    [Habit.TRIPS, Kind.UNUSED_FLAGS, Habit.BLUNDERS, Habit.NEEDLESS_GUESSES],
    ids=lambda habit: habit.name,
)
def test_a_card_has_a_board_from_the_players_game_and_one_button(insights_of, habit):
    loses_games = habit in (Habit.BLUNDERS, Habit.NEEDLESS_GUESSES)
    game = insights_of(habit, 36 if loses_games else 16)
    card = game.screen.tab.cards["surplus" if habit is Kind.UNUSED_FLAGS else habit.name.lower()]
    scene = card.view.scene
    assert scene.tiles.shape == (5, 7) and [each.role for each in card.leaves()].count("button") == 1
    assert "outlined" in card.view.marks and len(game.screen.tab.found.advice) == 3
    assert ("cross" in card.view.marks, "ticked" in card.view.marks) == (bool(scene.mine), bool(scene.safe))
    if loses_games:
        assert scene.tiles[scene.outlined[0]] == Tile.COVERED
    assert click(game, card.button).think().screen.name != "My Games"


def test_a_cards_button_keeps_the_focus_when_its_label_changes(insights_of, monkeypatch):
    game = insights_of(Kind.EMPTY, 16)
    game.screen.form.focus = button = game.screen.tab.cards["surplus"].button
    monkeypatch.setattr("game.features.insights.wording.TRY_IT", "Go")
    game.screen.tab.outdated = True
    assert settle(game).screen.form.focus is button is game.find(game.screen, "Go", "button")


def test_a_habit_of_the_hand_has_a_moment_to_watch_and_an_exercise(insights_of):
    game = insights_of(Kind.EMPTY, 16)
    assert "Surplus clicks, above all empty ones" in said(game)
    example = game.screen.tab.found.insights.findings[0].example
    click(game, game.screen.tab.cards["surplus"].view).think()
    assert game.screen.playback.time_ms == max(example.from_ms - 1500, 0) and not game.screen.playing
    assert game.highlights.noted == [game.screen.playback.record.entries[example.entry].move.square]
    settle(game.keys("Escape")).press("Try it in a game")
    assert game.screen is game.play and game.play.board.rules.size == players.RULES.size
    assert "chord only when" in game.message


def test_a_habit_of_reasoning_is_explained_and_leads_to_its_puzzles(insights_of):
    game = insights_of(Habit.REASONING, 16)
    finding = game.screen.tab.found.insights.findings[0]
    click(game, game.screen.tab.cards["reasoning"].view).think()
    assert game.screen.playback.made == finding.example.entry and game.highlights.squares
    settle(game.keys("Escape")).press(finding.topic.link_text.replace("Learn", "Drill")).think()
    assert game.screen.run.drill.topic is game.screen.task.topic is finding.topic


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
    assert "Pauses before" in said(game) and game.screen.status.name == "1 game could not be read."


def test_the_review_of_a_game_that_went_or_changed_meanwhile_is_not_stored(tmp_path):
    store(tmp_path, None, 3)
    with closing(Database(tmp_path)) as database:
        first, second, (third, clicks) = database.query("SELECT id, clicks FROM games ORDER BY id")
        delete_game(database, 2)
        save_reviews(database, {first: b"a", second: b"b", (third, clicks - 1): b"c"}, VERSION)
        database.writer.wait(30)
        assert database.read(lambda it: read_reviews(it, range(1200), VERSION)) == {1: b"a"}
