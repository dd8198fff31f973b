"""An explanation as *slides*: each is what the message area says at one time, and the squares it marks."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.grid import Square
from ..core.highlights import Highlights
from .hint import Hint
from .review import MoveKind
from .verdict import Verdict
from .wording import LONGEST_TEXT, Step, percent


class Slide(NamedTuple):
    text: str
    highlights: Highlights
    onward: str = "More"  # the link to the next slide


def step_slides(steps: list[Step], move: Sequence[Square] = ()) -> list[Slide]:
    """What earlier steps proved stays on the board, small, and so does the `move` in question."""
    slides: list[Slide] = []
    mines: list[Square] = []
    safe: list[Square] = []
    for number, step in enumerate(steps, 1):
        count = f"Step {number} of {len(steps)}. " * (len(steps) > 1)
        marks = Highlights(
            step.clues, step.safe, step.mines, mines, move, earlier_safe=safe, dotted=step.dotted
        )
        if step.sequel and len(count + step.text) > LONGEST_TEXT:
            first = marks._replace(safe=(), mines=(), dotted=()) if step.uses_mine_count else marks
            slides += [Slide(count + step.reason, first._replace(safe=())), Slide(step.sequel, marks)]
        else:
            slides.append(Slide(count + step.text, marks))
        mines, safe = mines + step.mines, safe + step.safe
    return slides


def hint_slides(hint: Hint) -> list[Slide]:
    """Where to look, then why, then the square: each gives away a little more."""
    if not hint.steps:
        opening = (
            "No square is certainly safe."
            if hint.exact
            else "No safe square was found in this large position."
        )
        chance = f"{'' if hint.exact else 'an estimated '}{percent(hint.chance)}"
        text = f"{opening} The star marks the best guess; its chance of a mine is {chance}."
        return [Slide(text, Highlights(best=[hint.guess] if hint.guess else []))]
    safe = hint.steps[-1].safe
    square = next((square for square in safe if square not in hint.wrong_flags), safe[0])
    ticked, ending = [square], "The ticked square is safe. Open it."
    if square in hint.wrong_flags:
        ending = "Your flag on the ticked square is wrong: it is safe. Take the flag off and open it."
    elif hint.wrong_flags:
        ticked.append(hint.wrong_flags[0])
        ending = "Both ticked squares are safe, so your flag on one of them is wrong. Open the other."
    clues, evidence = _evidence(hint.steps)
    return [
        Slide(f"There is a safe square. Look at {evidence}.", Highlights(clues)),
        *step_slides(hint.steps),
        Slide(ending, Highlights(safe=ticked)),
    ]


def verdict_highlights(verdict: Verdict) -> Highlights:
    """What the verdict's own text speaks of. It leaves the final board's mines and wrong flags in view."""
    return Highlights([verdict.misled] if verdict.misled else [])


def verdict_slides(verdict: Verdict, squares: list[Square]) -> list[Slide]:
    """For the position before a move that opened `squares`."""
    text, marks = _overview(verdict, squares)
    move = "The diamond marks the move" if len(squares) == 1 else "The diamonds mark the move"
    slides = [Slide(f"{move}. {text}", marks._replace(noted=squares))]
    if verdict.misled:
        flags = {0: "One of its flags was", 1: "The ticked flag was"}
        text = (
            "The outlined number looked complete, so the move looked safe. "
            f"{flags.get(len(verdict.wrong_flags), 'The ticked flags were')} wrong: a flag proves nothing."
        )
        slides.append(Slide(text, Highlights([verdict.misled], verdict.wrong_flags, noted=squares)))
    return slides + step_slides(verdict.steps, squares)


def _overview(verdict: Verdict, squares: list[Square]) -> tuple[str, Highlights]:
    """What there was to see before the move. It also serves a review, where no verdict comes before it."""
    clues, evidence = _evidence(verdict.steps)
    risk = f"It was a guess, with a risk of {percent(verdict.chance)}"
    if verdict.kind is MoveKind.BLUNDER and verdict.steps:
        return f"It opened a provable mine. To see that coming, look at {evidence}.", Highlights(clues)
    if verdict.kind is MoveKind.NEEDLESS and verdict.best:
        text = f"{risk}. The ticked square had no risk at all. To see why, look at {evidence}."
        return text, Highlights(clues, [verdict.best])
    if verdict.kind is MoveKind.FORCED and verdict.best:
        text, lowest = f"{risk}. The numbers proved no square safe", percent(verdict.best_chance)
        if verdict.best in squares or lowest == percent(verdict.chance):
            return f"{text}, and none had a lower risk.", Highlights()
        safer = "far safer" if verdict.rash else "safer"
        return f"{text}, but the starred one was {safer}, at {lowest}.", Highlights(best=[verdict.best])
    return verdict.text, verdict_highlights(verdict)


def _evidence(steps: list[Step]) -> tuple[list[Square], str]:
    """The clues to look at first, and words for them. The easy mines before a count would hide the point."""
    counts = any(step.uses_mine_count for step in steps)
    clues = list(dict.fromkeys(clue for step in (steps[-1:] if counts else steps) for clue in step.clues))
    places = ["the outlined number" + "s" * (len(clues) > 1)] * bool(clues)
    return clues, " and ".join(places + ["how many mines are left"] * counts)
