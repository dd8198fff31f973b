"""What the page says of each kind of surplus, and of each better way."""

from ...coach.slides import Slide
from ...coach.surplus import Kind
from ...coach.wording import percent
from ...core.highlights import Highlights
from ...core.text import figure, joined, sentences, tr, tr_n
from ...core.times import seconds_text
from .account import Account, Line, Saving
from .results import against_par

VERY_GOOD = 0.58  # par over clicks, for the best tenth of real wins: the benchmark `surplus` measures it
_KINDS = {  # the name, and what it means
    Kind.EMPTY: (tr("Clicks that did nothing"), tr("These clicks changed nothing.")),
    Kind.UNUSED_FLAGS: (tr("Flags that no chord used"), tr("These clicks went on marks that no chord used.")),
    Kind.COSTLY_CHORDS: (
        tr("Chords that did not pay"),
        tr("These chords, with their flags, cost more clicks than they saved."),
    ),
    Kind.OPENED_ANYWAY: (
        tr("Squares opened anyway"),
        tr("These clicks went on numbers that an opening would have opened anyway."),
    ),
    Kind.MISSED_CHORDS: (
        tr("Chords missed"),
        tr("Chords that single numbers proved safe would have saved these clicks."),
    ),
    None: (
        tr("The rest: par's foresight"),
        tr("Par saves the rest by planning its chords with every mine known."),
    ),
}
_WAYS = {  # the name, and what it means
    Kind.COSTLY_CHORDS: (
        tr("No chord"),
        tr("You chorded at the diamond. Open each ticked square by itself instead, with no flags for it."),
    ),
    Kind.OPENED_ANYWAY: (
        tr("The opening first"),
        tr(
            "You clicked at the diamond, which the crossed mine showed to be a number. "
            "The ticked square was safe too, and was blank, so open it first."
        ),
    ),
    Kind.MISSED_CHORDS: (
        tr("Chord here"),
        tr("With the crossed mines flagged, a chord on the outlined number opens the ticked squares."),
    ),
}


def summary(found: Account) -> str:
    lines = [against_par(found.clicks, found.par)]
    if found.clicks > found.par:
        # Translators: both blanks are percentages.
        share = tr("Par is {share} of those clicks. It knows the mines, so {good} is very good on Expert.")
        lines.append(share.fill(share=percent(found.par / found.clicks), good=percent(VERY_GOOD)))
    return joined("\n", lines)


def line_cells(line: Line) -> tuple[str, str]:
    return _KINDS[line.kind][0], figure(line.clicks)


def line_slide(line: Line) -> Slide:
    if not line.clicks:
        return Slide(tr("No click was lost in this way."), Highlights())
    if line.clicks < 0:
        beaten = tr("Without the clicks listed above, this game beats par. Par is only the best found.")
        return Slide(beaten, Highlights())
    where = (
        tr("The outlined squares show where.")
        if line.kind
        else tr("It chords on the outlined numbers, and you did not.")
    )
    cost = tr_n("That cost you {n:,} click.", "That cost you {n:,} clicks.", line.clicks)
    return Slide(
        sentences(_KINDS[line.kind][1], where if line.squares else "", cost), Highlights(line.squares)
    )


def saving_cells(saving: Saving) -> tuple[str, str, str]:
    return seconds_text(saving.time_ms / 1000), _WAYS[saving.kind][0], figure(saving.clicks)


def saving_slide(saving: Saving) -> Slide:
    way = saving.way
    saves = tr_n("That saves {n:,} click.", "That saves {n:,} clicks.", saving.clicks)
    # A missed chord opens the square that was clicked, and a small square has no room for two marks.
    outlined, clicked = ([way.chord], []) if way.chord else ([], [saving.square])
    marks = Highlights(outlined, way.opens, way.mines, noted=clicked)
    return Slide(sentences(_WAYS[saving.kind][1], saves), marks)
