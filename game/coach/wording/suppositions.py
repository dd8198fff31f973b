"""A hard step in words: its supposition is walked through on the board, one number at a time.

What is only supposed is *circled*, so that nobody opens a square on the strength of it.
"""

from collections.abc import Iterable, Iterator

from ...core.highlights import Highlights
from ...core.text import sentences, tr, tr_n
from ...solver.proof.deductions import NO_CLUE, Clue, Facts, Inference
from ...solver.proof.groups import ClueGroup
from ...solver.proof.proofs import ClueMap
from ...solver.proof.suppositions import Cases, Clash, Refutation, Sum, unknown_squares
from . import Stage
from .clues import letter, remaining, squares

MOST_TERMS = 8  # of a sum that is written out

_SUPPOSE = {
    True: tr("Suppose the circled square were a mine."),
    False: tr("Suppose the circled square were safe."),
}
_CIRCLES = tr("Circles will mark what would follow: a cross for a mine, and a tick for a safe square.")
_CONCLUDE = {
    True: tr("So supposing a mine there was wrong: the ticked square is safe."),
    False: tr("So supposing it safe was wrong: the crossed square is a mine."),
}
_CASES = {  # by whether they lie within another case, and whether the square is a mine
    (False, True): tr(
        "Now there are two cases. First, suppose the square with the large circle were a mine."
    ),
    (False, False): tr(
        "The first case fails. In the second, the square with the large circle would be safe."
    ),
    (True, True): tr(
        "This case splits in two again. First, suppose the square with the large circle were a mine."
    ),
    (True, False): tr("That fails, so within this case the square with the large circle would be safe."),
}


def walk(
    refutation: Refutation, group: ClueGroup, facts: Facts, found: Facts, clue_map: ClueMap
) -> list[Stage]:
    """From supposing the opposite of the one fact that is `found`, to that fact."""
    ((cell, mine),) = found.items()
    walker, opposite = _Walker(group, facts, clue_map), {cell: not mine}
    proved = squares(found, clue_map)
    return [
        walker.stage(sentences(_SUPPOSE[not mine], _CIRCLES), group.clues, facts, opposite),
        *walker.follow(refutation, facts | opposite, within_case=False),
        Stage(_CONCLUDE[not mine], Highlights(mines=proved) if mine else Highlights(safe=proved)),
    ]


def allows(name: str, mines: int) -> str:
    return tr_n(
        "Number {name} allows only {n} mine on the dotted squares.",
        "Number {name} allows only {n} mines on the dotted squares.",
        mines,
        name=name,
    )


def allow_only(clues: list[Clue], facts: Facts) -> str:
    total, terms = _added_up(clues, facts)
    if len(clues) == 1:
        return tr_n(
            "The outlined number allows only {n} mine on the dotted squares.",
            "The outlined number allows only {n} mines on the dotted squares.",
            total,
        )
    # Translators: here and below, {terms} is "1 + 2 = ", or nothing if there are too many.
    return tr_n(
        "The outlined numbers allow only {terms}{n} mine on the dotted squares.",
        "The outlined numbers allow only {terms}{n} mines on the dotted squares.",
        total,
        terms=terms,
    )


def need_together(clues: list[Clue], facts: Facts) -> str:
    total, terms = _added_up(clues, facts)
    if len(clues) == 1:
        return tr_n(
            "The outlined number still needs {n} mine on the dotted squares.",
            "The outlined number still needs {n} mines on the dotted squares.",
            total,
        )
    return tr_n(
        "The outlined numbers share no dotted square, so they still need {terms}{n} mine there.",
        "The outlined numbers share no dotted square, so they still need {terms}{n} mines there.",
        total,
        terms=terms,
    )


def _added_up(clues: list[Clue], facts: Facts) -> tuple[int, str]:
    """The mines that the clues still need, and the terms of that sum in reading order."""
    terms = [clue.wants(facts) for clue in sorted(clues)]
    return sum(terms), " + ".join(map(str, terms)) + " = " if len(terms) <= MOST_TERMS else ""


class _Walker:
    def __init__(self, group: ClueGroup, known: Facts, clue_map: ClueMap) -> None:
        self._count, self._known, self._clue_map = group.mine_count, known, clue_map

    def stage(
        self, text: str, clues: list[Clue], facts: Facts, new: Facts, dotted: Iterable[int] = ()
    ) -> Stage:
        clue_map = self._clue_map
        marks = Highlights(
            squares((clue.cell for clue in clues), clue_map),
            dotted=squares(dotted, clue_map),
            remaining=remaining(clues, facts, clue_map),
            supposed=[(clue_map.square(cell), new[cell]) for cell in sorted(new)],
            earlier_supposed=[
                (clue_map.square(cell), facts[cell]) for cell in facts if cell not in self._known
            ],
        )
        return Stage(text, marks)

    def follow(self, refutation: Refutation, facts: Facts, within_case: bool) -> Iterator[Stage]:
        for inference in refutation.chain:
            yield (
                self._pair(inference, facts) if len(inference.clues) == 2 else self._single(inference, facts)
            )
            facts = facts | inference.found
        ending = refutation.ending
        if isinstance(ending, Cases):
            for mine, case in ((True, ending.if_mine), (False, ending.if_safe)):
                yield self.stage(_CASES[within_case, mine], [], facts, {ending.cell: mine})
                yield from self.follow(case, facts | {ending.cell: mine}, within_case=True)
        else:
            yield self._clash(ending, facts) if isinstance(ending, Clash) else self._sum(ending, facts)

    def _single(self, inference: Inference, facts: Facts) -> Stage:
        (clue,), found = inference.clues, inference.found
        if inference.high is NO_CLUE:
            text = tr_n(
                "Then the outlined {number} would be complete, so its other square would be safe.",
                "Then the outlined {number} would be complete, so its {n} other squares would be safe.",
                len(found),
                number=clue.number,
            )
        else:
            text = tr_n(
                "Then the outlined {number} would still need {n} mine, with only {n} square left, "
                "so that would be a mine.",
                "Then the outlined {number} would still need {n} mines, with only {n} squares left, "
                "so all of those would be mines.",
                len(found),
                number=clue.number,
            )
        return self.stage(text, [clue], facts, found)

    def _pair(self, inference: Inference, facts: Facts) -> Stage:
        high, low, found, _ = inference
        name, other, mines = letter(high, low), letter(low, high), sum(found.values())
        if not mines:
            rest = tr_n(
                "That would complete number {other}, so its other square would be safe.",
                "That would complete number {other}, so its other squares would be safe.",
                len(found),
                other=other,
            )
            return self._two_clues(
                sentences(_on_dots(name, high.wants(facts)), rest), high, low, facts, found
            )
        needs = tr_n(
            "Then number {name} would need {n} mine.",
            "Then number {name} would need {n} mines.",
            high.wants(facts),
            name=name,
        )
        rest = tr_n(
            "So {name}'s other square would be a mine.",
            "So {name}'s other squares would be mines.",
            mines,
            name=name,
        )
        completes = tr("That would complete {other}.", other=other) if mines < len(found) else ""
        text = sentences(needs, allows(other, low.wants(facts)), rest, completes)
        return self._two_clues(text, high, low, facts, found)

    def _two_clues(self, text: str, high: Clue, low: Clue, facts: Facts, found: Facts) -> Stage:
        _, marks = self.stage(text, [high, low], facts, found, high.unknown(facts) & low.covered)
        return Stage(text, marks._replace(lettered=marks.clues))

    def _clash(self, clash: Clash, facts: Facts) -> Stage:
        high, low = clash
        if high is NO_CLUE:
            text = tr_n(
                "But then the outlined {number} would touch {n} mine, which is too many.",
                "But then the outlined {number} would touch {n} mines, which is too many.",
                low.number - low.wants(facts),
                number=low.number,
            )
            return self.stage(text, [low], facts, {})
        wants, room = high.wants(facts), len(high.unknown(facts) - low.covered)
        if low is not NO_CLUE:
            text = tr_n(
                "But then number {name} would need at least {n} mine on the dotted squares.",
                "But then number {name} would need at least {n} mines on the dotted squares.",
                wants - room,
                name=letter(high, low),
            )
            return self._two_clues(
                sentences(text, allows(letter(low, high), low.wants(facts))), high, low, facts, {}
            )
        text = tr_n(
            "But then the outlined {number} would still need {n} mine.",
            "But then the outlined {number} would still need {n} mines.",
            wants,
            number=high.number,
        )
        left = tr_n("Only {n} square would be left for it.", "Only {n} squares would be left for it.", room)
        return self.stage(
            sentences(text, left if room else tr("No square would be left for it.")), [high], facts, {}
        )

    def _sum(self, ending: Sum, facts: Facts) -> Stage:
        assert self._count
        clues, dotted = ending.clues, unknown_squares(ending.clues, facts)
        left, others = self._count.mines - sum(facts.values()), self._count.covered - len(facts) - len(dotted)
        if left < 0:
            text = tr_n(
                "But that would make {n} mine more than the board has.",
                "But that would make {n} mines more than the board has.",
                -left,
            )
            return self.stage(text, [], facts, {})
        if ending.too_many:
            text = tr_n(
                "But then only {n} mine would be left.", "But then only {n} mines would be left.", left
            )
            text = sentences(
                text if left else tr("But then no mine would be left."), need_together(clues, facts)
            )
        else:
            room = tr_n("There is only {n} other square.", "There are only {n} other squares.", others)
            text = sentences(
                tr_n(
                    "But then {n} mine would be left: too many.",
                    "But then {n} mines would be left: too many.",
                    left,
                ),
                allow_only(clues, facts) if clues else "",
                room if others else tr("There is no other square."),
            )
        return self.stage(text, clues, facts, {}, dotted)


def _on_dots(name: str, mines: int) -> str:
    return tr_n(
        "Then number {name} would need {n} mine on the dotted squares.",
        "Then number {name} would need {n} mines on the dotted squares.",
        mines,
        name=name,
    )
