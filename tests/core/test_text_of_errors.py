"""A cause stays translatable on its way from the worker to the window."""

import pickle

import pytest

from game.core.errors import GameError, blaming, reason
from game.core.printable import printable
from game.core.text import Language
from game.formats.registry import load


class Bracketed:
    def gettext(self, template):
        return f"<{template}>"

    def pgettext(self, context, template):
        return template


def test_a_cause_is_translated_at_every_depth():
    with pytest.raises(GameError) as caught, blaming("a\nb.txt"):
        load("b.txt", b"3x2x1\n*.\n...")
    shown = printable(reason(pickle.loads(pickle.dumps(caught.value))))
    expected = "<a b.txt: <line 2: <this row's length is 2, but the header says 3>>>"
    assert shown.say(Language("xx", Bracketed())) == expected
