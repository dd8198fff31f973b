import pytest

from game import VERSION
from game.ui.widgets.controls import Label

from ..driver import BEGINNER


def fill_custom(game, *texts):
    game.choose("Game", "Custom…")
    for text in texts:
        game.type(text).keys("Tab")
    return game.keys("Enter")


def test_custom_tolerates_spaces_and_thousands_separators(launch):
    assert fill_custom(launch(), " 1,000 ", "20", "1 500").play.board.rules.size == (1000, 20, 1500)


@pytest.mark.parametrize(
    ("texts", "complaint"),
    [
        (("1", "9", "5"), "Height must be a whole number from 2 to 1,000."),
        (("9", "1,5", "5"), "Width must be a whole number from 2 to 1,000."),
        (("9", "²", "5"), "Width must be a whole number from 2 to 1,000."),
        (("9", "9", "81"), "Mines must be a whole number from 1 to 80."),
    ],
)
def test_custom_says_what_is_wrong_and_changes_nothing(launch, texts, complaint):
    game = fill_custom(launch().deal().click(0, 8), *texts)
    assert (game.dialog.complaint.name, tuple(field.text for field in game.dialog.fields)) == (
        complaint,
        texts,
    )
    assert game.press("Cancel").tile(0, 8) == "0"


def test_rules_apply_from_the_next_game(launch):
    game = launch().click(0, 0).choose("Game", "Settings…").press("No more flags than mines").press("Close")
    assert game.play.board.rules.flag_limit
    assert not game.keys("F2").play.board.rules.flag_limit


def test_a_plain_start_restores_the_settings_and_the_last_board(launch):
    fill_custom(launch().keys("Ctrl++").choose("Game", "Color").choose("Game", "Sound"), "5", "6", "7").exit()
    game = launch()
    assert (game.play.board.rules.size, game.screen.square_size) == ((5, 6, 7), 48)
    assert (game.shell.theme.look, game.services.settings.sound) == ("mono", True)


def test_the_name_is_asked_at_the_first_record_only_and_can_be_changed_in_best_times(launch):
    game = (
        launch().deal().win(taking_ms=5000).press("Enter Your Name…").type("Zoë").keys("Enter", "Alt+G", "T")
    )
    assert game.dialog.rows[0][:3] == ("Beginner", "5.502\u00a0s", "Zoë")
    assert "equals your best" in game.keys("F2").deal().win(taking_ms=5000).message
    assert game.keys("F2").deal().win(taking_ms=4999).dialog is None
    assert game.choose("Game", "Best Times…").dialog.rows[0][1:3] == ("5.501\u00a0s", "Zoë")
    assert game.press("Name…").type("Ann").keys("Enter").dialog.rows[0][2] == "Ann"


def test_a_player_who_gave_no_name_is_not_asked_again(launch):
    launch().deal().win(taking_ms=5000).exit()
    game = launch().deal().win(taking_ms=4000)
    assert "A new best" in game.message
    assert [each.name for each in game.screen.messages.children] == ["New Game", "Review", "Race…"]


def test_just_the_xp_game_asks_for_the_name_in_a_dialog(launch):
    assert launch().choose("Board", "View", "Just the XP Game").deal().win().dialog.name == "Best Time"


@pytest.mark.parametrize("how", [{"board": BEGINNER}, {}])
def test_a_game_from_a_file_or_a_seed_is_visibly_unranked(launch, how):
    game = launch(**how) if how else launch("--seed", 1).deal()
    assert (game.win().face, game.dialog, game.play.strip.status.name) == ("sunglasses", None, "Unranked")


def test_a_seed_deals_the_same_board(launch):
    first, second = (launch("--seed", 7).click(4, 4).play.session.record.layout for _ in range(2))
    assert (first == second).all()


def test_reset_asks_first_and_keeps_the_games(launch):
    game = launch().deal().win().keys("Alt+G", "T")
    assert game.press("Reset…").press("Cancel").dialog.rows[0][2] == "Anonymous"
    assert game.press("Reset…").press("Reset").dialog.rows[0][1:] == ("–", "", "")
    assert game.stored() == ["won"]


def test_help_filters_as_one_types(launch):
    game = launch().choose("Help", "Search for Help on…")
    assert game.type("UPLOAD").dialog.titles == ["Common questions"]
    assert game.type("zzz").dialog.titles == []


FIRST_PAGES = {
    "How to play": "bomb, bombs, rules, how do I win?, smiley, what do the numbers mean, tiles, difficulty",
    "When you are stuck": "stuck, I am stuck!, I’m stuck, 50/50, guess, impossible, no moves",
    "Results and best times": "high score, High Scores, highscore, leaderboard, record, 3BV",
    "Settings": "mute, dark mode, bigger, options, colorblind, full screen",
    "Mouse and touch": "right click, trackpad, chord, remove flag",
    "The coach": "cheat, hint, probability, solver",
    "My Games and statistics": "undo, stats, streak",
    "Patterns": "tips, strategy",
}


def test_help_opens_the_right_page_for_what_newcomers_type_and_hides_its_keywords(launch):
    game = launch().choose("Help", "Search for Help on…")
    for title, queries in FIRST_PAGES.items():
        for query in queries.split(", "):
            assert (query, game.keys("Ctrl+A").type(query).dialog.page.name) == (query, title)
    assert "Keywords" not in game.dialog.page.text


def test_every_help_page_shows(launch):
    game = launch("--level", "expert").keys("F1")
    keys = ["Home"] + ["Down"] * len(game.dialog.titles)
    pages = {game.keys(key).pixels(game.dialog.page.rect) for key in keys}
    assert len(pages) == len(game.dialog.titles)


def test_about_gives_the_version(launch):
    widgets = launch().choose("Help", "About Minesweeper").dialog.form.root.leaves()
    assert f"Version {VERSION}" in [widget.name for widget in widgets if isinstance(widget, Label)]


def test_exit_quits(launch):
    assert launch().choose("Game", "Exit").shell.quitting


def test_a_text_field_edits_selects_and_pastes(launch):
    game = (
        launch().choose("Help", "Search for Help on…").type("abcd\0").keys("Backspace", "Left", "Shift+Left")
    )
    assert game.keys("Ctrl+X", "Home", "Ctrl+V", "Delete").dialog.search.text == "cbd"


def test_a_name_typed_before_f2_is_kept(launch):
    game = launch().deal().win().press("Enter Your Name…").type("Bob").keys("F2")
    assert (game.stored("name"), game.play.session.started) == (["Bob"], False)
