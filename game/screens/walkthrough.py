"""An explanation, one slide at a time: a sentence in the message area and its squares on the board."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .. import solver
from ..core.grid import Square
from ..ui.board_view import Highlights
from ..ui.message_area import Link
from .screen import Screen


class Slide(NamedTuple):
    text: str
    highlights: Highlights


class Walkthrough:
    def __init__(self, screen: Screen, slides: list[Slide], key: str, links: Sequence[Link] = ()) -> None:
        """`key` is the shortcut that its owner binds to `advance`."""
        self._screen, self._slides, self._key, self._links = screen, slides, key, links
        self._shown = -1

    def advance(self) -> None:
        """Show the next slide, or after the last the first again."""
        self._shown = (self._shown + 1) % len(self._slides)
        more = [Link(f"More ({self._key})", self.advance)] if self._shown < len(self._slides) - 1 else []
        text, highlights = self._slides[self._shown]
        self._screen.say(text, [*more, *self._links], highlights)


def step_slides(steps: list[solver.explanations.Step]) -> list[Slide]:
    slides: list[Slide] = []
    proved: list[Square] = []
    for number, step in enumerate(steps, 1):
        text = f"Step {number} of {len(steps)}. {step.text}" if len(steps) > 1 else step.text
        slides.append(Slide(text, Highlights(step.clues, step.safe, step.mines, earlier_mines=proved)))
        proved = proved + step.mines
    return slides


def hint_slides(hint: solver.hint.Hint) -> list[Slide]:
    """Where to look, then why, then the square: each gives away a little more."""
    if not hint.steps:
        opening = (
            "No square is certainly safe."
            if hint.exact
            else "No safe square was found in this large position."
        )
        chance = f"{'' if hint.exact else 'an estimated '}{solver.explanations.percent(hint.chance)}"
        text = f"{opening} The best guess is the marked one; its chance of a mine is {chance}."
        return [Slide(text, Highlights(noted=[hint.guess] if hint.guess else []))]
    clues = list(dict.fromkeys(clue for step in hint.steps for clue in step.clues))
    places = ["the outlined number" + "s" * (len(clues) > 1)] * bool(clues)
    places += ["how many mines are left"] * any(step.uses_mine_count for step in hint.steps)
    safe = hint.steps[-1].safe
    square = next((square for square in safe if square not in hint.wrong_flags), safe[0])
    ending = "The ticked square is safe. Open it."
    if square in hint.wrong_flags:
        ending = "Your flag on the ticked square is wrong: it is safe. Take the flag off and open it."
    elif hint.wrong_flags:
        ending += " The flag under the diamond is wrong."
    wrong = [flag for flag in hint.wrong_flags[:1] if square not in hint.wrong_flags]
    return [
        Slide(f"There is a safe square. Look at {' and '.join(places)}.", Highlights(clues)),
        *step_slides(hint.steps),
        Slide(ending, Highlights(safe=[square], noted=wrong)),
    ]


def verdict_slides(verdict: solver.verdict.Verdict, squares: list[Square]) -> list[Slide]:
    """For the position before a move that opened `squares`."""
    slides = [
        Slide(
            f"This was the position, and the diamond marks the move. {verdict.text}",
            Highlights(noted=squares),
        )
    ]
    if verdict.wrong_flags:
        text = "The diamond marks the flag that was wrong. A flag is only your belief, and proves nothing."
        slides.append(Slide(text, Highlights(noted=verdict.wrong_flags)))
    slides += step_slides(verdict.steps)
    if not verdict.steps and verdict.best and verdict.best not in squares:
        text = "No square was certainly safe. The marked one had the lowest chance of a mine."
        slides.append(Slide(text, Highlights(noted=[verdict.best])))
    return slides
