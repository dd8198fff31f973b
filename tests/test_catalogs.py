"""The catalogs are current, whole and sound. `python -m tests.catalogs` brings them up to date."""

import ast
import gettext
import io
import re
from string import Formatter

import pytest

from game.ui import languages

from . import catalogs

every_language = pytest.mark.parametrize("code", catalogs.codes())


def blanks(template):
    """Each with its format. A date's is the translator's own."""
    found = [(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None]
    return {
        name.partition(".")[0] + ("" if "%" in spec[:-1] or not spec else f":{spec}") for name, spec in found
    }


def forms(message):
    return message.string if message.pluralizable else [message.string]


def faults_of(message):
    english = message.id[-1] if message.pluralizable else message.id
    count = {"n", "n:,"} if message.pluralizable else set()
    for form in forms(message):
        if blanks(form) - count != blanks(english) - count:
            yield "has the wrong blanks"
        if re.search(r"%[aAbB]", form):
            yield "has an English name in a date"
        for mark in ("&", " | ", "\n"):
            if form.count(mark) != english.count(mark):
                yield f"has too many or too few of {mark!r}"
    if blanks(english) & count and not blanks(forms(message)[-1]) & count:
        yield "has lost its count"


def test_the_three_languages_are_shipped():
    assert {"de", "ru", "zh_CN"} <= set(catalogs.codes()) == set(languages.codes()) - {"en"}


@every_language
def test_a_catalog_has_just_the_games_messages(code):
    wanted, found = (
        {*map(catalogs.key_of, catalogs.messages(each))}
        for each in (catalogs.template(), catalogs.read(code))
    )
    assert (wanted - found, found - wanted) == (set(), set())


@every_language
def test_every_message_is_translated_and_keeps_its_blanks(code):
    messages = catalogs.messages(catalogs.read(code))
    assert [each.id for each in messages if each.fuzzy or not all(forms(each))] == []
    assert [(each.id, fault) for each in messages for fault in faults_of(each)] == []


@every_language
def test_the_compiled_catalog_says_what_its_source_does(code):
    """Not byte for byte, since Poedit compiles it too."""
    fresh = gettext.GNUTranslations(io.BytesIO(catalogs.compiled(catalogs.read(code))))
    shipped = languages.load_language(code).catalog
    assert shipped._catalog | {"": ""} == fresh._catalog | {"": ""}
    assert [*map(shipped.plural, range(200))] == [*map(fresh.plural, range(200))]


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("{a} of {b}", "{a} von {c}", "has the wrong blanks"),
        ("{a:.2f} s", "{a} s", "has the wrong blanks"),
        ("{day:%b} {day.day}", "{day.day}. {day:%b}", "has an English name in a date"),
        ("&Game", "Spiel", "has too many or too few of '&'"),
        (("a mine", "{n} mines"), ("eine Mine", "Minen"), "has lost its count"),
    ],
)
def test_a_faulty_translation_is_found(english, translation, fault):
    assert [*faults_of(catalogs.new_catalog("de").add(english, translation))] == [fault]


def test_every_template_is_a_literal_that_babel_can_find():
    """But for the course's and Help's, which are read from their files."""
    unfound = {
        file.name
        for file in catalogs.GAME.rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call) and (name := getattr(call.func, "id", "")) in catalogs.KEYWORDS
        if not all(isinstance(each, ast.Constant) for each in call.args[: 1 + (name != "tr")])
    }
    assert unfound == {"chapters.py", "help.py"}
