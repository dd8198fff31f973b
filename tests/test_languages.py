"""The game in another language: choosing one, and that all of it is translated and fits."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from functools import cache
from gettext import NullTranslations

import pygame
import pytest

from game.cli.main import main
from game.core.text import (
    ENGLISH,
    Language,
    current_language,
    figure,
    sentences,
    tr,
    translated,
    use_language,
)
from game.core.times import date_text
from game.features.course.topics import Topic
from game.features.course.wording import learn, with_task
from game.shell.dialogs.help import matching_titles
from game.ui import font_files, fonts, languages
from game.ui.command import Menu, letter, plain, shown
from game.ui.fonts import Font
from game.ui.languages import load_language, speak
from game.ui.widgets.message import Headline, Link

from . import catalogs, tour
from .features.course.test_reading import course
from .formats.builders import avf
from .made_up_language import LETTERS, made_up_language
from .needs import ROOT, need
from .proofreader import Proofreader, letter_faults

VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"
CLOSING_MARKS, OPENING_MARKS = "，。、；：？！）”", "（“"


def need_font(code):
    pygame.font.init()
    need(code != "zh_CN" or fonts.can_draw("雷"), "a Chinese font")


@pytest.fixture
def drawn(monkeypatch):
    """Gives all the text in a frame, without its white space, which wrapping changes."""
    lines, draw = [], Font.draw

    def watched(font, surface, text, color, **anchor):
        lines.append(translated(text))
        return draw(font, surface, text, color, **anchor)

    def drawn(game):
        lines.clear()
        game.app._on_surface = None  # so that the frame is drawn whole
        game.app.draw()
        return unspaced("".join(lines))

    monkeypatch.setattr(Font, "draw", watched)
    return drawn


def unspaced(text):
    return "".join(text.split())


def test_a_walk_through_the_whole_game(tmp_path):
    """One test, since one walk serves all three questions and is slow."""
    menus = []

    def note(menu):
        menus.append([entry.label for entry in menu.items if entry])
        for entry in menu.items:
            if isinstance(entry, Menu):
                note(entry)

    def note_menus(name, game):
        bar = game.app.menu_bar
        note(Menu("", *(title.menu for title in bar.titles)))
        if bar.popup:  # which may hang from a button
            note(Menu("", *(item.entry for item in bar.popup.children)))

    assert tour.walk(tour.MADE_UP, tmp_path, at_stop=note_menus) == []

    stored = stored_text(tmp_path / "data/minesweeper.db")
    assert tour.RIVAL in stored
    assert [text for text in stored if {*text} & {*map(chr, LETTERS.values())}] == []

    faults = set()
    for code in languages.codes():
        use_language(load_language(code))
        faults |= {f"{code}: {fault}" for labels in menus for fault in letter_faults(labels)}
    assert sorted(faults) == []


def stored_text(path):
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        rows = [row for (table,) in tables for row in database.execute(f"SELECT * FROM {table}")]
    return {value for row in rows for value in row if isinstance(value, str)}


@pytest.mark.walks
@pytest.mark.parametrize(
    ("code", "text_size"), [(tour.MADE_UP, 200), *((code, 100) for code in catalogs.codes())]
)
def test_nothing_is_clipped(tmp_path, code, text_size):
    need_font(code)
    assert tour.walk(code, tmp_path, text_size) == []


@pytest.mark.parametrize(
    ("values", "code"),
    [
        (("de", "ru_RU.UTF-8", "ru_RU.UTF-8", "ru_RU.UTF-8"), "de"),
        (("", "de_AT.UTF-8", "ru_RU.UTF-8", "ru_RU.UTF-8"), "de"),
        (("", "", "de_DE@euro", "ru_RU.UTF-8"), "de"),
        (("", "", "", "ru_RU.UTF-8"), "ru"),
        (("fr:ru:de", "", "", ""), "ru"),
        (("en_GB:de", "", "", ""), "en"),
        (("", "C.UTF-8", "", "de_DE.UTF-8"), "en"),
        (("", "fr_FR.UTF-8", "", "de_DE.UTF-8"), "en"),
        (("", "", "", "zh_SG.UTF-8"), "zh_CN"),
        (("", "", "", "zh_TW.UTF-8"), "en"),
        (("../de", "", "", ""), "en"),
    ],
)
def test_the_first_variable_that_is_set_decides(monkeypatch, values, code):
    need_font(code)
    for name, value in zip(VARIABLES, values, strict=True):
        monkeypatch.setenv(name, value)
    assert (speak(""), current_language().code) == ("", code)


@pytest.mark.parametrize(("chosen", "code"), [("ru", "ru"), ("en", "en"), ("one that was removed", "de")])
def test_the_players_choice_comes_before_the_systems(monkeypatch, chosen, code):
    monkeypatch.setenv("LANGUAGE", "de")
    speak(chosen)
    assert current_language().code == code


@pytest.mark.parametrize(("name", "code"), [("Deutsch", "de"), ("Русский", "ru"), ("简体中文", "zh_CN")])
def test_a_switch_shows_at_once_keeps_the_game_and_is_remembered(launch, drawn, name, code):
    need_font(code)
    game = launch("--level", "beginner").deal().click(0, 8).flag(0, 0).choose("Game", "Settings…")
    session, shown = game.play.session, game.play.board.tiles.tolist()
    english = game.dialog.name, game.app.menu_bar.titles[0].name, game.play.strip.status.name
    game.press("Language").press(name)
    for text in english:
        assert unspaced(text.say(load_language(code))) in drawn(game)
        assert unspaced(text) not in drawn(game)
    assert game.shell.window.native.title == languages.TITLE.say(load_language(code))
    assert game.keys("Escape").play.session is session
    assert game.play.board.tiles.tolist() == shown
    assert game.win().stored("outcome, ranked") == [("won", 1)]
    game.exit()
    use_language(ENGLISH)
    launch()
    assert current_language().code == code


def test_without_a_chinese_font_the_game_stays_english_and_says_what_to_install(launch, monkeypatch, drawn):
    def latin_only(script, pixels, bold):
        return font_files.open_face(script, pixels, bold) if script == "Latn" else None

    monkeypatch.setattr(fonts, "open_face", latin_only)
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    game = launch()
    assert current_language() is ENGLISH
    assert re.search("nofontfor.*Chinese.*InstallNoto", drawn(game))
    game.choose("Game", "Settings…").press("Language")
    assert "Chinese" in game.dialog.language.options["zh_CN"]
    assert not re.search("[\u2e80-\uffef]", drawn(game))


def test_chinese_wraps_between_characters_and_keeps_each_mark_with_its_phrase():
    need_font("zh_CN")
    font = Font(12)
    text = "这个数字周围有两颗雷，所以（打勾的）方格是安全的。真的吗？按“提示”：3BV、Ctrl都不会断开！"
    for width in range(60, 300, 3):
        lines = font.wrap(text, width)
        assert "".join(lines) == text
        assert all(font.width(line) <= width for line in lines)
        assert all(font.width(line) > width - 60 for line in lines[:-1])
        assert not [line for line in lines if line[0] in CLOSING_MARKS or line[-1] in OPENING_MARKS]
        assert all(any(word in line for line in lines) for word in ("3BV", "Ctrl"))


def test_latin_letters_beside_chinese_are_drawn_whole():
    need_font("zh_CN")
    font, inks = Font(12), []
    for text in "gy", "gy 雷":
        font.draw(surface := pygame.Surface((60, 40), pygame.SRCALPHA), text, "black", topleft=(0, 10))
        inks.append(surface.subsurface((0, 0, font.width("gy"), 40)).get_bounding_rect())
    assert inks[0] == inks[1]


@pytest.mark.parametrize("headline", [None, Headline("Lost", "lost")], ids=["link", "button"])
def test_the_link_to_each_chapter_fits_a_narrow_window(launch, headline):
    game = launch("--level", "beginner")
    use_language(made_up_language())
    game.send().resize((240, 600))
    with Proofreader(game, made_up=False) as reader:
        for topic in Topic:
            game.play.messages.say(
                "1", [Link("1", "new"), Link(learn(topic.value), "new")], headline=headline
            )
            game.keys("Shift+F12")
            reader.read(topic.name)
    assert [fault for fault in reader.report() if "Link" in fault] == []


@pytest.mark.parametrize(
    "words",
    [
        ["history"],
        ["history", "--json"],
        ["history", "--csv"],
        ["analyze", "game.avf"],
        ["analyze", "--json", "game.avf"],
        ["solve", "position.txt"],
        ["solve", "--json", "position.txt"],
        ["analyze", "missing.avf"],
    ],
    ids=" ".join,
)
def test_the_command_line_is_the_same_in_german(tmp_path, monkeypatch, capsys, words):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests/storage/fixtures/version-1.db", "minesweeper.db")
    (tmp_path / "game.avf").write_bytes(avf())
    (tmp_path / "position.txt").write_text("5x3x2\nHHHHH\n11211\n00000\n")
    english = main(["--data-dir", ".", *words]), capsys.readouterr()
    assert bool(english[0]) == ("missing.avf" in words) == (not english[1].out)
    monkeypatch.setenv("LANGUAGE", "de")
    speak("")  # which no sub-command does, and which must make no difference either
    assert current_language().code == "de"
    assert (main(["--data-dir", ".", *words]), capsys.readouterr()) == english


def test_a_sentence_from_the_worker_is_shown_translated(launch, monkeypatch, drawn):
    monkeypatch.setenv("LANGUAGE", "de")
    game = launch("--level", "beginner").deal().click(0, 8)
    game.services.jobs.on_worker(say_in_the_worker, game.play.say)
    sentence = game.think().play.messages.message.text
    assert sentence == "Write a real date, such as 2026-03-04."
    assert unspaced(sentence.say(load_language("de"))) in drawn(game.send())
    assert "04.03.2026" in drawn(game)
    assert "Write" not in drawn(game)


def say_in_the_worker(report):
    assert current_language() is ENGLISH
    return tr("Write a real date, such as {day}.", day=date_text(date(2026, 3, 4)))


@pytest.mark.parametrize(
    ("code", "day", "number", "first_weekday"),
    [
        ("en", "2026-03-04", "1,234.5", 7),
        ("de", "04.03.2026", "1.234,5", 1),
        ("ru", "04.03.2026", "1 234,5", 1),
        ("zh_CN", "2026-03-04", "1,234.5", 1),
    ],
)
def test_dates_numbers_and_the_week_follow_the_language(
    launch, monkeypatch, code, day, number, first_weekday
):
    need_font(code)
    monkeypatch.setenv("LANGUAGE", code)
    days = launch().keys("Ctrl+Shift+D").dialog.month.children
    assert translated(date_text(date(2026, 3, 4))) == day
    assert translated(figure(1234.5)).split() == number.split()
    assert min(days, key=lambda each: each.rect.left).day.isoweekday() == first_weekday


def test_a_chinese_menu_letter_shows_in_menus_only():
    assert (shown("开局(&N)"), plain("开局(&N)"), plain("&New")) == ("开局(N)", "开局", "New")


def test_a_closing_quotation_mark_begins_no_task(launch, drawn):
    game = launch("--level", "beginner")
    area, quote = game.play.messages, "Нажмите «Ещё» и читайте."
    for lines in 1, 30:  # so many that they run together
        area.say(with_task("\n".join([quote] * lines), "Ваш ход."))
        assert unspaced(quote * lines + "Ваш ход.") in drawn(game.keys("Shift+F12"))
        assert area.message.words.split("\n") == [quote] * lines + ["Ваш ход."]
        assert [line.text for line in area._lines if line.font is area.theme.bold] == ["Ваш ход."]


@pytest.fixture
def german_catalog(tmp_path, monkeypatch):
    """The compiled file, in a copy of the catalogs."""
    monkeypatch.setattr(languages, "CATALOGS", shutil.copytree(languages.CATALOGS, tmp_path / "locale"))
    monkeypatch.setattr(languages, "load_language", cache(load_language.__wrapped__))
    return languages.CATALOGS / "de/LC_MESSAGES/minesweeper.mo"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"<html>" + data,
        lambda data: data.replace("ü".encode(), b"\xff\xff"),
        lambda data: data.replace(b"charset=", b"charset=x", 1),
    ],
    ids=["empty", "cut short", "no catalog", "not UTF-8", "unknown encoding"],
)
def test_a_damaged_catalog_leaves_the_game_in_english(launch, monkeypatch, german_catalog, damage):
    german_catalog.write_bytes(damage(german_catalog.read_bytes()))
    monkeypatch.setenv("LANGUAGE", "de")
    game = launch()
    assert current_language() is ENGLISH
    assert str(german_catalog) in game.shell.notice.text
    offered = game.choose("Game", "Settings…").dialog.language.options
    assert ("de" in offered, offered["ru"]) == (False, "Русский")


@pytest.mark.parametrize("mistake", ["{Datei}", "{file", "{}", "{file:d}", "{file.day}", "{file[a]}"])
def test_a_translation_with_a_wrong_blank_is_shown_in_english(mistake):
    catalog = NullTranslations()
    catalog.gettext = {"Saved {file}.": mistake, "Done.": "Fertig."}.get
    use_language(Language("de", catalog))
    assert translated(sentences(tr("Saved {file}.", file="a"), tr("Done."))) == "Saved a. Fertig."


def test_a_keyboard_with_a_letter_missing_still_chooses_from_menus():
    catalog = NullTranslations()
    catalog.gettext = lambda message: {"&Game": "&Цель"}.get(message, "ЙЦУ")
    use_language(Language("ru", catalog))
    assert letter(tr("&Game")) == "W"


def test_the_enlarged_course_follows_the_language(launch):
    game = course(launch()).resize((1000, 750))
    assert game.screen.theme.font.height > game.shell.theme.font.height
    game.services.settings.change("language", "de")
    assert game.keys("Ctrl+Home").screen.theme.language.code == "de"


def test_chinese_does_not_break_at_a_no_break_space():
    need_font("zh_CN")
    for width in range(50, 120, 2):
        assert any("12\u00a0秒" in line for line in Font(12).wrap("你这一局用了12\u00a0秒多一点", width))


def test_a_chinese_question_finds_the_pages_that_hold_its_words():
    pages = {"规则": "翻开所有格子", "显示": "可以放大或缩小格子", "声音": "音量"}
    assert matching_titles(pages, ["放大格子"]) == ["显示", "规则"]
    assert matching_titles(pages, ["zoom"]) == []


def test_a_player_with_no_name_is_not_named_in_english(launch, monkeypatch, drawn):
    monkeypatch.setenv("LANGUAGE", "ru")
    game = launch().deal().click(0, 8).click(0, 0).keys("Ctrl+L").think()
    assert "Аноним" in drawn(game) and "Anonymous" not in drawn(game)
