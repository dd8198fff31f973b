"""Whichever slide first shows a kind of mark says what it means."""

import re

import numpy as np
import pygame
import pytest

from game.coach.questions import advise, explain_move
from game.core.grid import squares_of
from game.core.moves import Action, Move
from game.ui.widgets.message import Link

from ..solver.games import played_positions

WORDS = {
    "dotted": "dotted|the dots",
    "earlier_mines": "small cross",
    "earlier_safe": "small tick",
    "supposed": "a cross for a mine, and a tick for a safe square",
    "earlier_supposed": "small circles",
    "noted": "diamond",
    "best": "star",
    "figure": "small figure",
    "zero": "small 0",
}
LINKS = [Link("More (W)", "why"), Link("Next mark", "why")]


def kinds_of(marks):
    figures = {"figure" if left else "zero" for _, left in marks.remaining}
    return figures | {kind for kind in WORDS if getattr(marks, kind, None)}


def check_explained(slides):
    """Return the kinds that they show."""
    seen = set()
    for text, marks in slides:
        for kind in kinds_of(marks) - seen:
            assert re.search(WORDS[kind], text, re.IGNORECASE), (kind, text)
        seen |= kinds_of(marks)
    return seen


def explanations(size, games):
    random = np.random.default_rng(2)
    for position, layout in played_positions(size, games, seed=2):
        yield advise(position, (0, 0))
        covered = squares_of(position.covered & ~position.flagged)
        for square in (covered[index] for index in random.integers(len(covered), size=2)):
            yield explain_move(
                position, Move(Action.REVEAL, square), [square], [square] * int(layout[square])
            )


@pytest.mark.parametrize(("size", "games"), [((6, 6, 9), 60), ((9, 9, 18), 25)])
def test_every_mark_is_explained_where_it_first_shows_and_no_text_scrolls_on_beginner(launch, size, games):
    area, seen, texts = launch().play.messages, set(), set()
    for slides in explanations(size, games):
        seen |= check_explained((slide.text, slide.highlights) for slide in slides)
        texts |= {slide.text for slide in slides}
    assert seen == set(WORDS)
    for text in texts:
        area.say(text, LINKS)
        area.place(area.theme, pygame.Rect(area.rect))
        assert not area.scroller.scrolls, text
