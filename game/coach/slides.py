"""An explanation as *slides*: each is what the message area says at one time, and the squares it marks."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.grid import Square
from ..core.highlights import Highlights
from ..core.text import sentences
from .hint import Hint
from .review import MoveKind
from .verdict import Verdict
from .wording import LONGEST_TEXT, Stage, Step, hints, percent, verdicts
from .wording.marks import MEANINGS, SmallMark, small_marks

LONGEST_SLIDE = 175  # with its step's number and the meanings of its marks


class Slide(NamedTuple):
    text: str
    highlights: Highlights
    onward: str = hints.MORE  # the link to the next slide


def step_slides(steps: list[Step], move: Sequence[Square] = ()) -> list[Slide]:
    """What earlier steps proved stays on the board, small, and so does the `move` in question."""
    slides: list[Slide] = []
    mines: list[Square] = []
    safe: list[Square] = []
    explained: set[SmallMark] = set()
    for number, step in enumerate(steps, 1):
        if step.pattern and step.stages:  # a pattern in disguise, which begins by explaining its figures
            explained.add(SmallMark.FIGURE)
        for index, (text, marks) in enumerate(step.stages or _stages(step, number, len(steps))):
            text = text if index else hints.numbered(text, number, len(steps))
            shown = marks._replace(earlier_mines=mines, earlier_safe=safe, noted=move)
            new = [kind for kind in small_marks(shown) if kind not in explained]
            slides += _with_meanings(Slide(text, shown), new)
            explained.update(new)
        mines, safe = [*mines, *step.mines], [*safe, *step.safe]
    return slides


def _with_meanings(slide: Slide, new: list[SmallMark]) -> list[Slide]:
    """The meanings of the `new` marks follow the text or, if that is too long, have a slide before it."""
    meanings = [MEANINGS[kind] for kind in new]
    text = sentences(slide.text, *meanings)
    if not new or len(text) <= LONGEST_SLIDE:
        return [slide._replace(text=text)]
    unconcluded = slide.highlights._replace(safe=(), mines=(), dotted=(), supposed=())
    return [Slide(sentences(*meanings), unconcluded), slide]


def _stages(step: Step, number: int, steps: int) -> list[Stage]:
    """A step whole or, if that is too long, its reason and then its sequel."""
    marks = Highlights(step.clues, step.safe, step.mines, dotted=step.dotted, remaining=step.remaining)
    marks = marks._replace(lettered=step.lettered)
    if not step.sequel or len(hints.numbered(step.text, number, steps)) <= LONGEST_TEXT:
        return [Stage(step.text, marks)]
    first = marks._replace(mines=(), dotted=()) if step.uses_mine_count else marks
    return [Stage(step.reason, first._replace(safe=())), Stage(step.sequel, marks)]


def hint_slides(hint: Hint) -> list[Slide]:
    """Where to look, then why, then the square: each gives away a little more. A wrong flag comes first."""
    slides = []
    if hint.overflagged:
        square, number, flags = hint.overflagged
        slides.append(Slide(hints.too_many_flags(number, flags), Highlights([square])))
    if not hint.steps:
        text = hints.best_guess(hint.chance, hint.exact, hint.why)
        return [*slides, Slide(text, Highlights(best=[hint.guess] if hint.guess else []))]
    clues, counts = _evidence(hint.steps)
    if wrong := hint.wrong_flags:
        proved = next(square for step in reversed(hint.steps) for square in step.safe if square in wrong)
        ticked = [proved, *(square for square in wrong if square != proved)]
        first = Slide(hints.wrong_flags(len(wrong)), Highlights(safe=ticked), hints.SEE_WHY)
        last = Slide(hints.UNFLAG_IT, Highlights(safe=[proved]))
    else:
        first = Slide(hints.where_to_look(len(clues), counts), Highlights(clues))
        last = Slide(hints.OPEN_IT, Highlights(safe=hint.steps[-1].safe[:1]))
    return [*slides, first, *step_slides(hint.steps), last]


def verdict_highlights(verdict: Verdict) -> Highlights:
    """What the verdict's own text speaks of. It leaves the final board's mines and wrong flags in view."""
    return Highlights([verdict.misled] if verdict.misled else [])


def verdict_slides(verdict: Verdict, squares: list[Square]) -> list[Slide]:
    """For the position before a move that opened `squares`."""
    text, marks = _overview(verdict, squares)
    slides = [Slide(verdicts.marked_move(len(squares), text), marks._replace(noted=squares))]
    if verdict.misled:
        text = verdicts.why_misled(len(verdict.wrong_flags))
        slides.append(Slide(text, Highlights([verdict.misled], verdict.wrong_flags, noted=squares)))
    return slides + step_slides(verdict.steps, squares)


def _overview(verdict: Verdict, squares: list[Square]) -> tuple[str, Highlights]:
    """What there was to see before the move. It also serves a review, where no verdict comes before it."""
    clues, counts = _evidence(verdict.steps)
    chance, lowest = verdict.chance, verdict.best_chance
    if verdict.kind is MoveKind.BLUNDER and verdict.steps:
        return verdicts.before_blunder(len(clues), counts), Highlights(clues)
    if verdict.kind is MoveKind.NEEDLESS and verdict.best:
        return verdicts.before_needless_guess(chance, len(clues), counts), Highlights(clues, [verdict.best])
    if verdict.wins and verdict.best:
        better = [verdict.best] if verdict.wins.given_up else []
        return verdicts.before_searched_guess(chance, verdict.wins), Highlights(best=better)
    if verdict.kind is MoveKind.FORCED and verdict.best:
        if verdict.best in squares or percent(lowest) == percent(chance):
            return verdicts.before_best_guess(chance), Highlights()
        return verdicts.before_worse_guess(chance, lowest, verdict.rash), Highlights(best=[verdict.best])
    return verdict.text, verdict_highlights(verdict)


def _evidence(steps: list[Step]) -> tuple[list[Square], bool]:
    """The clues to look at first, and whether to count. With a count, only those of the last step matter."""
    counts = any(step.uses_mine_count for step in steps)
    clues = list(dict.fromkeys(clue for step in (steps[-1:] if counts else steps) for clue in step.clues))
    return clues, counts
