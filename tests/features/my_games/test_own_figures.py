"""My Games counts only the player's own games, on boards that they could not know."""

from dataclasses import replace

import pytest

from game.features.insights.habits import Habit
from game.features.my_games.names import ask_about_new_names
from game.features.rush.answers import Progress
from game.formats import registry

from ...coach import players
from ...histories import add_games
from ...storage.test_faults import eventually
from ..insights.test_tab import said, settle


@pytest.fixture
def launch(launch):
    def in_detail(**how):
        game = launch(**how)
        game.services.settings.my_games_details = True
        return game

    return in_detail


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


def replay(name, seconds=9):
    return {"imported": 1, "ranked": 0, "origin": "replay", "name": name, "time_ms": 1000 * seconds}


def offered(game):
    return dict(zip(game.column("Name", game.dialog.table), game.dialog.table.marked.tolist(), strict=True))


def best(game):
    game.services.database.writer.wait(30)
    eventually(lambda: not game.send().screen.busy)
    return float(game.keys("F4").figures["Best time"].split()[0])


def answers(game):
    return dict(game.services.database.query("SELECT name, value FROM settings WHERE name LIKE 'player.%'"))


def test_new_names_are_asked_about_once_and_only_mine_count(launch, folder):
    add_games(folder, {}, replay("Ann", 2), replay("Jörg", 7), replay("Jörg", 8), replay("", 5))
    game = launch().keys("F4")
    assert list(offered(game).items()) == [("Jörg", True), ("(no name)", False), ("Ann", False)]
    assert best(game.keys("Enter")) == 7
    assert answers(game) == {"player.Jörg": "true", "player.": "false", "player.Ann": "false"}
    assert (game.figures["Median time"][:5], game.figures["Games"]) == ("8.000", "1 (+ 2 imported)")
    assert game.press("Records").column("Time", game.screen.tab.panes[0].table)[0] == "7.000 s"
    game.exit()
    game = launch().keys("F4")
    assert game.dialog is None
    add_games(folder, replay("Bob", 1), replay("Jörg", 6))
    eventually(lambda: game.send().dialog)
    assert (offered(game), best(game.keys("Enter"))) == ({"Bob": False}, 6)


def test_an_answer_can_be_put_off_and_changed(launch, folder):
    add_games(folder, {}, replay("Ann", 2), replay("", 5))
    game = launch().keys("F4", "Escape")
    assert (best(game), game.dialog, answers(game)) == (9, None, {})
    assert best(game.keys("Escape", "F4", "Enter")) == 5
    assert offered(game.choose("My Games", "My Names…")) == {"(no name)": True, "Ann": False}
    assert best(game.keys("Space", "Down", "Space", "Enter")) == 2


def test_five_hundred_names_are_one_dialog(launch, folder):
    add_games(folder, *(replay(f"Player {number:03}", 1000 - number) for number in range(500)))
    game = launch().keys("F4")
    assert game.surface.get_rect().contains(game.dialog.rect)
    assert (best(game.keys("End", "Space", "Enter")), game.dialog, len(answers(game))) == (501, None, 500)


def test_other_players_games_are_listed_and_watched_but_give_no_insight(launch, tmp_path):
    (tmp_path / "replays").mkdir()
    for number, record in enumerate(players.games(Habit.PAUSES, 3)):
        by_keys = [entry._replace(pointer_events=0) for entry in record.entries]
        (tmp_path / "replays" / f"{number}.evf").write_bytes(
            registry.dump("a.evf", replace(record, entries=by_keys, player="Ann"))
        )
    game = launch().keys("F3").drop(tmp_path / "replays")
    eventually(lambda: game.send().dialog and game.dialog.name == "My Names")
    game.keys("Space", "Enter", "Escape", "F3")
    assert game.message == "0 games. The Player filter has 3 more by other players."
    assert game.pick("Player", "Ann").column("Name") == ["Ann"] * 3
    assert game.press("Watch").screen.playback.record.player == "Ann"
    assert "No finished games of yours" in said(settle(game.keys("Escape").press("Insights")))


def test_an_import_asks_about_its_names_unless_a_game_is_running(launch, folder):
    def ask():
        ask_about_new_names(game.shell)
        return game.think().dialog

    add_games(folder, replay("Ann"))
    game = launch().deal().click(0, 8)
    assert ask() is None
    assert game.keys("F2") and ask().name == "My Names"
    assert answers(game.keys("Enter")) == {"player.Ann": "true"} and ask() is None


def test_a_hand_made_board_moves_no_figure(launch):
    launch().deal().win(20_000).keys("Escape").exit()
    game = launch(board="\n".join(["*" * 9, "*........", *["." * 9] * 7])).click(8, 8).keys("F4")
    assert (game.stored(), best(game)) == (["won", "won"], 20.502)
    names = ("Games", "Win rate", "Best streak", "Set boards")
    assert [game.figures[name] for name in names] == ["2", "100% (1 of 1)", "1", "1"]
    assert game.keys("F3").column("Outcome") == ["Won, set board", "Won"]


@pytest.mark.parametrize("origin", ["seeded", "file", "dealt"], ids=["seeded", "file", "cut short"])
def test_a_win_that_was_not_fair_sets_no_record(launch, folder, origin):
    add_games(folder, {}, {"origin": origin, "ranked": 0, "time_ms": 1000, "interrupted": origin == "dealt"})
    assert best(launch().keys("F4")) == 9


@pytest.mark.parametrize(
    ("fastest", "why"),
    [
        (replay("Ann"), "is imported, so it is not in Best Times"),
        ({"origin": "daily", "ranked": 0, "no_guess": 1}, "is a daily board, so it is not in Best Times"),
        ({"cleared": 1}, "before you reset Best Times"),
        ({"no_guess": 3}, "under Hard"),
        ({"rows": 8, "columns": 8, "level": "custom", "ranked": 0}, "only the three levels"),
    ],
)
def test_a_record_that_best_times_lacks_says_why(launch, folder, fastest, why):
    add_games(folder, fastest | {"time_ms": 2000})
    game = launch().keys("F4", "Enter")
    assert best(game) == 2 and why in game.message and why in game.press("Records").message


@pytest.mark.parametrize(("thought_ms", "share", "puzzles"), [(0, "–", 0), (2000, "100% (1 of 1)", 1)])
def test_a_blind_click_on_a_mine_is_no_avoidable_loss_and_no_puzzle(launch, thought_ms, share, puzzles):
    game = launch().deal().click(0, 8).send(after=thought_ms).click(2, 2).think()
    assert len(Progress(game.services.database).waiting()) == puzzles
    assert game.keys("F4").figures["Avoidable losses"] == share
