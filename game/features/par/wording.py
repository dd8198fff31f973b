"""What the page says of each kind of surplus, and of each better way."""

from ...coach.slides import Slide
from ...coach.surplus import Kind
from ...coach.wording import percent
from ...core.highlights import Highlights
from ...core.text import figure, sentences, tr, tr_n
from ..replay.wording import duration
from .account import Account, Line, Saving
from .results import against_par

# What the best tenth of real wins reach, by the benchmark `surplus`: par over clicks with flags, and 3BV over
# clicks without. There are no real games of other sizes to go by.
VERY_GOOD = {(8, 8, 10): (0.68, 0.94), (16, 16, 40): (0.61, 0.74), (16, 30, 99): (0.60, 0.82)}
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
}
_WAYS = {  # the name, and what it means
    Kind.COSTLY_CHORDS: (
        tr("Plain clicks"),
        tr("You chorded at the diamond. Clicking each ticked square instead needs no flags."),
    ),
    Kind.OPENED_ANYWAY: (
        tr("The blank first"),
        tr(
            "The ticked square had to be blank, since it and all around it were proven safe. "
            "It opens the square at the diamond, which you clicked."
        ),
    ),
    Kind.MISSED_CHORDS: (
        tr("Chord here"),
        tr("With the crossed mines flagged, a chord on the outlined number opens the ticked squares."),
    ),
}


def summary(found: Account) -> str:
    lines, share = [against_par(found.clicks, found.par)], percent((found.bbbv or found.par) / found.clicks)
    if found.bbbv:
        # Translators: here and below, {share} is a percentage.
        fair = tr("Without flags the fewest is the 3BV, {bbbv:,}, which is {share} of your clicks.")
        lines.append(fair.fill(bbbv=found.bbbv, share=share))
    elif found.clicks > found.par:
        lines.append(tr("It knows the mines, and is {share} of your clicks.", share=share))
    if len(lines) > 1 and (good := VERY_GOOD.get(found.size)):
        lines.append(tr("On this level, {share} is very good.", share=percent(good[bool(found.bbbv)])))
    return sentences(*lines)


def line_cells(line: Line) -> tuple[str, str]:
    return _KINDS[line.kind][0], figure(line.clicks)


def line_slide(line: Line) -> Slide:
    if not line.clicks:
        return Slide(tr("No click was lost in this way."), Highlights())
    if line.clicks < 0:
        beaten = tr("Without the clicks listed above, this game beats par. Par is only the best found.")
        return Slide(beaten, Highlights())
    if not line.foreseen:
        cost = tr_n("That cost you {n:,} click.", "That cost you {n:,} clicks.", line.clicks)
        where = tr("The outlined squares show where.") if line.squares else ""
        return Slide(sentences(_KINDS[line.kind][1], where, cost), Highlights(line.squares))
    foreseen = tr_n(
        "Knowing the mines, par saves {n:,} click by its own chords. Diamonds mark those you did not make.",
        "Knowing the mines, par saves {n:,} clicks by its own chords. Diamonds mark those you did not make.",
        line.foreseen,
    )
    proven = tr_n(
        "Chords that you could have proven save {n:,} click, at the outlined squares.",
        "Chords that you could have proven save {n:,} clicks, at the outlined squares.",
        line.clicks - line.foreseen,
    )
    marks = Highlights(line.squares, noted=line.par_chords)
    return Slide(sentences(proven if line.squares else "", foreseen), marks)


def saving_cells(saving: Saving) -> tuple[str, str, str]:
    return duration(saving.time_ms), _WAYS[saving.kind][0], figure(saving.clicks)


def saving_slide(saving: Saving) -> Slide:
    way = saving.way
    saves = tr_n("That saves {n:,} click.", "That saves {n:,} clicks.", saving.clicks)
    if way.chord:
        saves = tr_n(
            "That takes {n} click in place of your {own}, besides flags that you used anyway.",
            "That takes {n} clicks in place of your {own}, besides flags that you used anyway.",
            way.clicks,
            own=way.clicks + saving.clicks,
        )
    # A missed chord opens the square that was clicked, and a small square has no room for two marks.
    outlined, clicked = ([way.chord], []) if way.chord else ([], [saving.square])
    marks = Highlights(outlined, way.opens, way.mines, noted=clicked)
    return Slide(sentences(_WAYS[saving.kind][1], saves), marks)
