import pickle
from datetime import date
from gettext import NullTranslations

import numpy as np
import pytest

from game.core.errors import GameError, blaming, reason
from game.core.text import Language, figure, listed, sentences, tr, tr_in, tr_n, translated, use_language


class Catalog(NullTranslations):
    """It shouts, and has a form for counts that end in 1."""

    words = {".": ",", ",": "\u00a0", "Stop.": "停。", "{day:%b}": "{day:%d.%m.}"}  # noqa: RUF012

    def gettext(self, message):
        return self.words.get(message) or message.upper().format_map(Blanks())

    def pgettext(self, context, message):
        return self.words.get(message) or f"{message} ({context})"

    def ngettext(self, one, many, n):
        return self.gettext(one if n % 10 == 1 else many)


class Blanks(dict):
    def __missing__(self, name):
        return f"{{{name.lower()}}}"


def shout():
    use_language(Language("xx", Catalog()))


def test_a_text_is_english_and_follows_the_language_only_where_it_is_translated():
    text = tr("Saved {file}.", file="a {b}.txt")
    shout()
    assert (text, translated(text)) == ("Saved a {b}.txt.", "SAVED a {b}.txt.")


def test_a_name_that_is_also_a_message_stays_as_it_is():
    shout()
    assert translated(tr("{a} and {b}", a="Expert", b=tr("Expert"))) == "Expert AND EXPERT"


@pytest.mark.parametrize(
    ("n", "english", "other"),
    [
        (1, "1 mine", "1 MINE"),
        (np.int64(21), "21 mines", "21 MINE"),
        (-1, "-1 mine", "-1 MINE"),
        (0, "0 mines", "0 MINES"),
    ],
)
def test_each_language_chooses_its_own_plural(n, english, other):
    shout()
    assert (text := tr_n("{n} mine", "{n} mines", n)) == english
    assert translated(text) == other


def test_numbers_and_dates_take_the_languages_form():
    shout()
    assert translated(figure(np.float32(1234.5), ",.2f")) == "1\u00a0234,50"
    assert translated(tr("{day:%b}", day=date(2026, 3, 4))) == "04.03."


def test_a_text_comes_whole_from_another_process():
    text = sentences(tr("Then {x}.").fill(x=listed([tr("one"), "", tr_in("key", "Up")])), "", tr("Go."))
    shout()
    assert (
        translated(pickle.loads(pickle.dumps(text)))
        == "THEN ONE,  (between the items of a list)Up (key). GO."
    )


def test_no_space_follows_a_chinese_full_stop():
    shout()
    assert translated(sentences(tr("Stop."), tr("Stop."))) == "停。停。"


def test_an_error_keeps_its_text_and_so_does_the_systems_cause():
    with pytest.raises(GameError) as caught, blaming("a.txt", as_sentence=True):
        raise GameError(reason(PermissionError(13, "Permission denied")))
    shout()
    assert (str(caught.value), translated(str(caught.value))) == (
        "a.txt: permission denied.",
        "a.txt: PERMISSION DENIED.",
    )
