"""What the page says of each kind of surplus, and of each better way."""

from ...coach.slides import Slide
from ...coach.surplus import Kind
from ...coach.wording import percent
from ...core.highlights import Highlights
from ...core.plural import fill
from .account import Account, Line, Saving
from .results import against_par

VERY_GOOD = 0.58  # par over clicks, for the best tenth of real wins: the benchmark `surplus` measures it
_KINDS = {
    Kind.EMPTY: ("Clicks that did nothing", "{n:,} {n:click|clicks} changed nothing."),
    Kind.UNUSED_FLAGS: (
        "Flags that no chord used",
        "{n:,} {n:click|clicks} went on marks that no chord used.",
    ),
    Kind.COSTLY_CHORDS: (
        "Chords that did not pay",
        "Some chords, with their flags, cost {n:,} {n:click|clicks} more than they saved.",
    ),
    Kind.OPENED_ANYWAY: (
        "Squares opened anyway",
        "{n:,} {n:click|clicks} went on numbers that an opening would have opened anyway.",
    ),
    Kind.MISSED_CHORDS: (
        "Chords missed",
        "Chords that single numbers proved safe would have saved {n:,} {n:click|clicks}.",
    ),
    None: (
        "The rest: par's foresight",
        "Par saves {n:,} more {n:click|clicks} by planning its chords with every mine known.",
    ),
}
_WAYS = {  # the name, the click that was made, and the better way
    Kind.COSTLY_CHORDS: (
        "No chord",
        "You chorded at the diamond.",
        "Opening each checked square by itself, with no flags for it, saves {n:,} {n:click|clicks}.",
    ),
    Kind.OPENED_ANYWAY: (
        "The opening first",
        "You clicked at the diamond, which the crossed mine showed to be a number.",
        "The checked square was safe too, and was blank. Opening it first saves {n:,} {n:click|clicks}.",
    ),
    Kind.MISSED_CHORDS: (
        "Chord here",
        "You missed a chord here.",
        "With the crossed mines flagged, a chord on the outlined number opens the checked squares. "
        "That saves {n:,} {n:click|clicks}.",
    ),
}


def summary(found: Account) -> str:
    lines = [against_par(found.clicks, found.par)]
    if found.clicks > found.par:
        share = "Par is {share} of those clicks. It knows the mines, so {good} is very good on Expert."
        lines.append(fill(share, share=percent(found.par / found.clicks), good=percent(VERY_GOOD)))
    return "\n".join(lines)


def line_cells(line: Line) -> tuple[str, str]:
    return _KINDS[line.kind][0], f"{line.clicks:,}"


def line_slide(line: Line) -> Slide:
    sentences = [_KINDS[line.kind][1]]
    if not line.clicks:
        sentences = ["No click was lost in this way."]
    elif line.clicks < 0:
        sentences = [
            "Without the clicks listed above, this game beats par by {n:,}. Par is only the best found."
        ]
    elif line.squares and line.kind:
        sentences.append("The outlined squares show where.")
    elif line.squares:
        sentences.append("It chords on the outlined numbers, and you did not.")
    return Slide(fill(*sentences, n=abs(line.clicks)), Highlights(line.squares))


def saving_cells(saving: Saving) -> tuple[str, str, str]:
    return fill("{time:.1f} s", time=saving.time_ms / 1000), _WAYS[saving.kind][0], f"{saving.clicks:,}"


def saving_slide(saving: Saving) -> Slide:
    (_, made, better), way = _WAYS[saving.kind], saving.way
    # A missed chord opens the square that was clicked, and a small square has no room for two marks.
    outlined, clicked = ([way.chord], []) if way.chord else ([], [saving.square])
    marks = Highlights(outlined, way.opens, way.mines, noted=clicked)
    return Slide(fill(made, better, n=saving.clicks), marks)
