"""The strip, today's tiles, the result card and the offer of a hint."""

import pytest

from game.core.rules import Grade, Level
from game.ui.command import Menu

from ..listener import Listener


def buttons(game):
    return [each.name for each in game.screen.messages.children]


@pytest.mark.parametrize("text_size", [100, 200])
def test_the_strip_fits_beginners_window(launch, text_size):
    game = launch()
    game.services.settings.change("text_size", text_size)
    rects = [each.rect for each in game.keys("F2").play.strip.leaves() if each.name]
    assert all(game.surface.get_rect().contains(rect) for rect in rects)
    assert all(len(rect.collidelistall(rects)) == 1 for rect in rects)
    assert len({rect.centery for rect in rects}) == 2


def test_the_strip_chooses_the_level_by_either_name_and_no_guessing(launch):
    game = launch().press("Level: Beginner").choose("Intermediate (Normal)").press("No Guessing")
    assert (game.play.board.rules.level, game.play.board.rules.grade) == (Level.INTERMEDIATE, Grade.STANDARD)
    game.keys("Tab", "Tab", "Tab", "Enter", "Down", "Down", "Enter", *["Tab"] * 3, "Space")
    assert (game.play.board.rules.level, game.play.board.rules.grade) == (Level.EXPERT, None)


@pytest.mark.parametrize("aid", ["Hint", "Undo"])
def test_the_strip_says_beforehand_what_unranks(launch, aid):
    game, status = (game := launch().deal().click(0, 8)), game.play.strip.status
    assert aid in status.name
    assert game.press(aid).play.strip.status.name == "Unranked"


def test_a_screen_reader_works_the_strip_and_the_tiles(launch):
    reader = Listener(game := launch())
    reader.ask("Sound")
    assert game.services.settings.sound
    reader.ask("Daily board: New today")
    assert game.play.session.record.day


def test_learn_to_play_stays_until_it_is_taken_or_dismissed(launch):
    game = launch()
    assert (list(game.tiles), game.message[:14]) == (
        ["Learn to play", "Daily board", "Rush"],
        "Click a square",
    )
    assert game.deal().click(0, 8).tiles == {}
    game.click(0, 0).exit()
    game = launch()
    assert ("Learn to play" in game.tiles, game.message) == (True, "")
    assert game.press("Learn to play").keys("Escape").tiles["Chapter 1"] == "Numbers and flags"
    game.press("Dismiss: Chapter 1").exit()
    assert list(launch().tiles) == ["Daily board", "Rush"]


@pytest.mark.parametrize(("games_since", "takes_over"), [(2, True), (3, False)])
def test_a_game_left_many_games_ago_waits_on_a_tile(launch, games_since, takes_over):
    launch("--level", "expert").click(8, 8).exit()
    game = launch("--level", "beginner")
    for _ in range(games_since):
        game.keys("F2").deal().click(0, 8).click(0, 0)
    earlier = "UPDATE games SET waiting_since = waiting_since - 60000"  # since the test's clicks take no time
    game.services.database.writer.submit("earlier", lambda connection: connection.execute(earlier))
    assert game.keys("F2").tiles["Continue"].startswith("Expert")
    game.exit()
    game = launch()
    assert game.play.session.started == takes_over
    assert (game if takes_over else game.press("Continue")).play.board.rules.level is Level.EXPERT


def test_a_game_that_was_given_up_or_is_in_another_window_is_not_offered(launch):
    game = launch().deal().click(0, 8)
    game.stored()
    assert "Continue" not in launch("--level", "beginner").tiles
    assert "Continue" not in game.keys("F2").tiles


@pytest.mark.parametrize("level", ["beginner", "expert"])
def test_a_card_neither_covers_nor_moves_the_board_and_new_game_stays_where_it_is(launch, level):
    game = launch("--level", level).click(4, 4).send(after=5000)
    view, area = game.screen.camera.view.copy(), game.screen.messages
    game.click(*next(zip(*game.play.session.record.layout.nonzero(), strict=True)))
    before = area.children[0].rect.copy()
    assert game.think().message.startswith("Lost after 5.5")
    assert (buttons(game)[:3], area.children[0].rect) == (["New Game", "Why?", "Try Again"], before)
    assert game.screen.camera.view == view and not area.rect.colliderect(view)
    assert all(area.scroller.view.contains(each.rect) for each in area.children)
    assert not game.press("New Game").play.session.started


def test_a_win_is_set_against_the_best_and_gets_a_verdict(launch):
    game = launch().deal().win(taking_ms=3000).keys("F2").deal().win(taking_ms=5000).think()
    assert game.message.startswith("Won in 5.502 s. That is 2.0 s off your best.")
    assert "Every move was proven: no luck was needed." in game.message
    assert "only when you had to" in launch(board="*.\n..\nS.").click(0, 1).think().message
    assert "got away with a guess" in launch(board="*...\n..*.\n....\nS...").click(0, 3).win().think().message


def test_a_stuck_newcomer_is_offered_a_hint_once_a_game_and_a_winner_never(launch):
    game = launch().deal().click(0, 8).send(after=15_000)
    assert (game.message, game.send(after=6000).message[:6], game.play.session.ranked) == ("", "Stuck?", True)
    assert game.keys("Escape").send(after=60_000).message == ""
    game.keys("F2").deal().click(0, 8).send(after=21_000).press("Hint (H)")
    assert "guess here" in game.think().message
    game.win().stored()
    assert game.keys("F2").deal().click(0, 8).send(after=60_000).message == ""


def test_just_the_xp_game_has_no_strip_tiles_card_or_offer(launch):
    game = launch().choose("Board", "View", "Just the XP Game")
    game.services.settings.modern = True
    assert (game.tiles, game.play.strip.level.visible, game.shell.theme.look) == ({}, False, "classic")
    assert game.deal().click(0, 8).send(after=60_000).message == ""
    assert game.click(0, 0).screen.messages.children[0].rect.height == game.shell.theme.font.height


def test_the_menus_are_short_and_keep_every_released_shortcut(launch):
    def count(menu):
        return sum(1 + count(each) if isinstance(each, Menu) else 1 for each in filter(None, menu.items))

    bar = launch().app.menu_bar
    assert sum(count(title.menu) for title in bar.titles) <= 47
    released = "F1 F2 F3 F4 F5 F6 F7 F11 H M P Pause R T W Shift+O Ctrl++ Ctrl+- Ctrl+0".split()  # noqa: SIM905
    released += [f"Ctrl+{key}" for key in (*"CDEGLOPRSVYZ", "Shift+C", "Shift+D", "Shift+E", "Shift+Z")]
    assert [key for key in released if not bar.command_of_key(key)] == []


def test_no_guessing_comes_back_at_its_grade_and_leaves_the_tiles(launch):
    game = launch("--grade", "hard").press("Hard").press("No Guessing")
    assert (game.play.board.rules.grade, "Learn to play" in game.tiles) == (Grade.HARD, True)


def test_a_late_verdict_leaves_the_keys_on_their_button(launch):
    game = launch(board="*.\n..\nS.").click(0, 1).keys("Tab", "Shift+Tab", "Right")
    assert game.think().screen.messages.current.name == "Review"


def test_a_new_game_takes_the_keys_and_opens_at_the_first_click(launch):
    game = launch().deal().click(0, 8).press("Flag").keys("Tab", "Tab", "F2", "Enter")
    assert game.play.session.started
    assert not game.press("Flag").choose("Board", "View", "Just the XP Game").play.input.gestures.flag_mode


def test_the_card_outlasts_a_copy(launch):
    game = launch().deal().win().keys("Ctrl+C")
    assert (game.message[:6], game.message[-7:], buttons(game)[0]) == ("Won in", "copied.", "New Game")


def test_in_a_narrow_window_the_review_goes_under_the_board(launch):
    screen = launch().resize((380, 700)).deal().click(0, 8).click(4, 7).keys("R").think().screen
    assert screen.panel().rect.top >= screen.camera.view.bottom and screen.panel().rect.width == 380


def test_the_tiles_make_room_for_a_hint_on_a_board_that_begins_open(launch):
    game = launch(board="*.\n..\nS.")
    assert game.tiles
    assert game.keys("H").think().keys("H").think().highlights.best and game.tiles == {}
