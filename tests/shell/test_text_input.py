"""Input methods, and text that runs from right to left."""

import pygame
import pytest

from game.ui.system import sdl
from game.ui.text_direction import stretches

from ..driver import key_events

DAVID, COHEN, SALAM = "דוד", "כהן", "سلام"


@pytest.fixture
def game(launch):
    return launch()


def compose(game, text, start=0):
    return game.send(pygame.Event(pygame.TEXTEDITING, text=text, start=start, length=len(text)))


def takes_text():
    return sdl._library().SDL_IsTextInputActive()


def test_text_input_runs_only_for_a_field_and_is_told_where_that_is(game, monkeypatch):
    areas = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", areas.append)
    for _ in range(2):
        assert not takes_text()
        first = game.keys("Alt+G", "C").dialog.form.focus
        assert takes_text()
        second = game.keys("Tab").dialog.form.focus
        assert areas[-2:] == [first.rect, second.rect]
        game.keys("Escape")


def test_keys_typed_ahead_of_a_field_are_not_lost(game):
    digits = [pygame.Event(pygame.KEYDOWN, key=ord(digit), mod=0, unicode=digit) for digit in "25"]
    game.keys("Alt+G").send(*key_events("C"), *digits)
    assert game.dialog.form.focus.text == "25"


def test_a_composition_goes_to_the_search_from_anywhere_in_help_and_is_underlined(game):
    field = game.keys("F1").dialog.search
    assert takes_text()
    underlined = compose(compose(game, "n"), "ni").pixels(field.rect)
    assert (field.text, game.dialog.form.focus) == ("ni", field)
    assert game.type("ni").pixels(field.rect) != underlined
    assert field.text == "ni"


def test_the_input_method_has_the_keys_while_it_composes(game):
    field = game.keys("F1").type("a").dialog.search
    compose(game, "한").keys("Backspace", "Left", "Enter", "Escape")
    assert (field.text, game.dialog.search) == ("a한", field)
    assert compose(game, "").keys("Escape").dialog is None
    assert field.text == "a"


def test_a_space_follows_the_syllable_that_it_ends_whichever_comes_first(game):
    field = game.keys("F1").dialog.search
    compose(game, "한").keys("Space").type("한")
    down, space, up = key_events("Space")
    compose(game, "글").send(down).type("글").send(space, up)
    assert field.text == "한 글 "


def test_a_long_composition_comes_in_pieces(game):
    field = game.keys("F1").dialog.search
    for _ in range(2):
        compose(compose(game, "あ" * 10), "いう", start=10)
        assert field.text == "あ" * 10 + "いう"


def test_an_idle_input_method_leaves_the_selection_alone(game):
    assert compose(game.keys("Alt+G", "C"), "").dialog.form.focus.text == "9"


def test_a_click_keeps_what_was_being_composed(game):
    field = game.deal().win().press("Enter Your Name…").send(after=1000).dialog.field
    compose(game.type("한"), "글").click_at(field.rect.move(-9, 0).midright)
    compose(game, "이").press("OK")
    assert game.services.settings.name == "한글이"
    assert game.keys("Escape").dialog is None


@pytest.mark.parametrize(
    ("line", "pieces"),
    [
        (f"{DAVID}: won, 12.345 s", [f"<{DAVID}", ": won, 12.345 s"]),
        (f"by {DAVID} {COHEN} 12.345 s", ["by ", f"<{DAVID} {COHEN}", " 12.345 s"]),
        (f"{DAVID} 42: won", ["42", f"<{DAVID} ", ": won"]),
        (f"a {DAVID} 1.5 {COHEN}.", ["a ", f"<{COHEN}", "< ", "1.5", f"<{DAVID} ", "."]),
        (f"{DAVID} ({COHEN}): won", [f"<{DAVID} ({COHEN})", ": won"]),
        (f"{DAVID} {SALAM}…", [f"<{SALAM}…", f"<{DAVID} "]),
        (f"{SALAM}\u064c.txt", [f"<{SALAM}\u064c", ".txt"]),
        ("Zoë 地雷", ["Zoë 地雷"]),
    ],
)
def test_the_order_of_a_line(line, pieces):
    assert ["<" * bool(script) + line[begin:end] for begin, end, script in stretches(line)] == pieces


def test_hebrew_is_drawn_from_the_right_and_arabic_is_joined(game):
    font = game.shell.theme.font

    def drawn(text):
        surface = pygame.Surface((font.width(text), font.height))
        font.draw(surface, text, "white", topleft=(0, 0))
        return pygame.surfarray.array_red(surface)

    wide, narrow = "\u05e9", "\u05d5"
    assert (drawn(wide + narrow)[: font.width(narrow)] == drawn(narrow)).all()
    assert font.width("\u0633" * 5) < 0.85 * 5 * font.width("\u0633")


@pytest.mark.parametrize("name", [f"{DAVID} {COHEN}", SALAM])
def test_the_caret_follows_a_name_leftwards(game, name):
    field, font = game.keys("F1").type(name).dialog.search, game.shell.theme.font
    carets = [font.caret_x(name, place) for place in range(len(name) + 1)]
    assert carets == sorted(carets, reverse=True)
    assert (carets[0], carets[-1]) == (font.width(name), 0)
    assert [font.caret_x(name, font.place_at(name, x)) for x in carets] == carets
    game.keys("Backspace", "Home", "Left", "Delete")
    assert field.text == name[0] + name[2:-1]
