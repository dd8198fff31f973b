import pytest

from game.core.plural import fill


@pytest.mark.parametrize(
    ("mines", "text"),
    [(1, "its mine"), (2, "both mines"), (8, "all eight mines"), (9, "all 9 mines")],
)
def test_a_template_has_a_form_for_each_number(mines, text):
    assert fill("{mines:its mine|both mines|all {mines:word} mines}", mines=mines) == text


def test_none_takes_the_plural_and_a_filled_blank_is_not_read_again():
    assert fill("{n:word} {n:mine|mines}.", "{name}", n=0, name="{a|b}") == "no mines. {a|b}"
