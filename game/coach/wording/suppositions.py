"""A hard step in words: its supposition is walked through on the board, one number at a time.

What is only supposed is *circled*, so that nobody opens a square on the strength of it.
"""

from collections.abc import Iterable, Iterator

from ...core.highlights import Highlights
from ...core.plural import fill
from ...solver.proof.deductions import NO_CLUE, Clue, Facts, Inference
from ...solver.proof.groups import ClueGroup
from ...solver.proof.proofs import ClueMap
from ...solver.proof.suppositions import Cases, Clash, Refutation, Sum, unknown_squares
from . import Stage
from .clues import names, remaining, squares

MOST_TERMS = 8  # of a sum that is written out

_SUPPOSE = {
    True: "Suppose the circled square were a mine.",
    False: "Suppose the circled square were safe.",
}
_CIRCLES = "Circles will mark what would follow: a cross for a mine, and a tick for a safe square."
_CONCLUDE = {
    True: "So supposing a mine there was wrong: the ticked square is safe.",
    False: "So supposing it safe was wrong: the crossed square is a mine.",
}
_CASES = {  # by whether they lie within another case, and whether the square is a mine
    (False, True): "Now there are two cases. First, suppose the square with the large circle were a mine.",
    (False, False): "The first case fails. In the second, the square with the large circle would be safe.",
    (
        True,
        True,
    ): "This case splits in two again. First, suppose the square with the large circle were a mine.",
    (True, False): "That fails, so within this case the square with the large circle would be safe.",
}


def walk(
    refutation: Refutation, group: ClueGroup, facts: Facts, found: Facts, clue_map: ClueMap
) -> list[Stage]:
    """From supposing the opposite of the one fact that is `found`, to that fact."""
    ((cell, mine),) = found.items()
    walker, opposite = _Walker(group, facts, clue_map), {cell: not mine}
    proved = squares(found, clue_map)
    return [
        walker.stage(fill(_SUPPOSE[not mine], _CIRCLES), group.clues, facts, opposite),
        *walker.follow(refutation, facts | opposite, within_case=False),
        Stage(_CONCLUDE[not mine], Highlights(mines=proved) if mine else Highlights(safe=proved)),
    ]


def added_up(clues: list[Clue], facts: Facts) -> str:
    """The mines that the clues still need, in reading order: "1 + 2 = 3"."""
    terms = [clue.wants(facts) for clue in sorted(clues)]
    text = "{terms} = {total}" if 1 < len(terms) <= MOST_TERMS else "{total:word}"
    return fill(text, terms=" + ".join(map(str, terms)), total=sum(terms))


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
            text = (
                "Then the outlined {number} would have {number:its mine|both its mines|all its mines}, "
                "so its {found:other square|{found:word} other squares} would be safe."
            )
        else:
            text = (
                "Then the outlined {number} would still need {found:word} {found:mine|mines}, "
                "with only {found:word} {found:square|squares} left. So {found:that would be a mine|"
                "both would be mines|they would all be mines}."
            )
        return self.stage(fill(text, number=clue.number, found=len(found)), [clue], facts, found)

    def _pair(self, inference: Inference, facts: Facts) -> Stage:
        high, low, found, _ = inference
        mines = sum(found.values())
        if not mines:
            text = (
                "Then {high} would need {wants:word} {wants:mine|mines} on the dotted squares. "
                "That would complete {low}, so its other {safe:square|squares} would be safe."
            )
        elif mines == len(found):
            text = (
                "Then {high} would need {wants:word} mines, but {low} allows only {held:word} on the dots. "
                "So its other {mines:square would be a mine|squares would be mines}."
            )
        else:
            text = (
                "Then {high} would need {wants:word} mines: {held:word} on the dots, which is all that {low} "
                "allows, and {mines:word} elsewhere. That would complete {low}."
            )
        return self._two_clues(text, high, low, facts, found, mines=mines, safe=len(found) - mines)

    def _two_clues(
        self, text: str, high: Clue, low: Clue, facts: Facts, found: Facts, **blanks: int
    ) -> Stage:
        text = fill(
            text,
            high=names(high, low, self._clue_map)[1],
            low=names(low, high, self._clue_map)[1],
            wants=high.wants(facts),
            held=low.wants(facts),
            **blanks,
        )
        return self.stage(text, [high, low], facts, found, high.unknown(facts) & low.covered)

    def _clash(self, clash: Clash, facts: Facts) -> Stage:
        high, low = clash
        if high is NO_CLUE:
            text = "But then the outlined {number} would touch {mines:word} mines, which is too many."
            return self.stage(
                fill(text, number=low.number, mines=low.number - low.wants(facts)), [low], facts, {}
            )
        wants, room = high.wants(facts), len(high.unknown(facts) - low.covered)
        if low is not NO_CLUE:
            text = (
                "But then {high} would need at least {least:word} {least:mine|mines} on the dotted squares, "
                "and {low} has room for only {held:word}."
            )
            return self._two_clues(text, high, low, facts, {}, least=wants - room)
        text = (
            "But then the outlined {number} would still need {wants:word} mines, "
            "with only {room:word} {room:square|squares} left to hold them."
            if room
            else "But then the outlined {number} would still need {wants:word} {wants:mine|mines}, "
            "with no square left to hold {wants:it|them}."
        )
        return self.stage(fill(text, number=high.number, wants=wants, room=room), [high], facts, {})

    def _sum(self, ending: Sum, facts: Facts) -> Stage:
        assert self._count
        clues, dotted = ending.clues, unknown_squares(ending.clues, facts)
        left, others = self._count.mines - sum(facts.values()), self._count.covered - len(facts) - len(dotted)
        if left < 0:
            text = "But that would make {over:word} {over:mine|mines} more than the board has."
            clues, dotted = [], set()
        elif ending.too_many and not left:
            text = (
                "But then no mine would be left, "
                "and the outlined {numbers:number|numbers} would need more on the dotted squares."
            )
        elif ending.too_many:
            text = (
                "But then only {left:word} {left:mine|mines} would be left, and the outlined "
                "{numbers:number|numbers, which share no dotted square,} would still need {sum}."
            )
        elif not clues:
            text = (
                "But then {left:word} {left:mine|mines} would be left, "
                "with too few squares to hold {left:it|them}."
            )
        elif others:
            text = (
                "But then {left:word} mines would be left: too many. The outlined "
                "{numbers:number allows|numbers allow} only {sum} on the dots, "
                "and there {others:is only one other square|are only {others:word} other squares}."
            )
        else:
            text = (
                "But then {left:word} mines would be left, all on the dotted squares, "
                "where the outlined {numbers:number allows|numbers allow} only {sum}."
            )
        text = fill(
            text, numbers=len(clues), sum=added_up(clues, facts), left=left, over=-left, others=others
        )
        return self.stage(text, clues, facts, {}, dotted)
