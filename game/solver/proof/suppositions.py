"""A group's proof, taken apart so that a person can follow it: suppose the opposite, and see it fail.

A *refutation* is a chain of one- and two-clue inferences from the supposition, and then its *ending*: numbers
that clash, a sum that misses the mine count, or two cases that each have a refutation of their own.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from .deductions import NO_CLUE, Clue, Facts, Inference, infer
from .groups import CLUE_WORK, ClueGroup

MOST_CLUES = 40  # nobody follows a supposition through more
LONGEST = 16  # inferences, cases and endings in all
DEEPEST_CASES = 2
BUDGET = 60_000  # clues and pairs looked at, and states of a sum


class Clash(NamedTuple):
    """`high` needs more mines than `low` leaves it room for. Either may be `NO_CLUE`, as in an inference."""

    high: Clue
    low: Clue


class Sum(NamedTuple):
    """Clues that share no square and need more mines than are left, or clues that leave too many over."""

    clues: list[Clue]
    too_many: bool


class Cases(NamedTuple):
    cell: int
    if_mine: Refutation
    if_safe: Refutation


class Refutation(NamedTuple):
    chain: list[Inference]
    ending: Clash | Sum | Cases

    @property
    def length(self) -> int:
        ending = self.ending
        rest = 2 + ending.if_mine.length + ending.if_safe.length if isinstance(ending, Cases) else 1
        return len(self.chain) + rest


def refute(group: ClueGroup, facts: Facts) -> Refutation | None:
    """A short way to see that the facts, which include the supposition, cannot all hold."""
    if len(group.clues) <= MOST_CLUES:
        refuter = _Refuter(group)
        for depth in range(DEEPEST_CASES + 1):
            if found := refuter.refute(facts, depth):
                return found if found.length <= LONGEST else None
    return None


def unknown_squares(clues: list[Clue], facts: Facts) -> set[int]:
    return {cell for clue in clues for cell in clue.unknown(facts)}


class _Refuter:
    def __init__(self, group: ClueGroup) -> None:
        self.clues, self.count, self.budget = _in_linked_order(group.clues), group.mine_count, BUDGET
        self.singles = [pair for clue in self.clues for pair in ((NO_CLUE, clue), (clue, NO_CLUE))]
        self.pairs = [
            (high, low)
            for high in self.clues
            for low in self.clues
            if high != low and high.covered & low.covered
        ]

    def refute(self, given: Facts, depth: int) -> Refutation | None:
        chain: list[Inference] = []
        facts = dict(given)
        while self.budget > 0:
            self.budget -= len(self.singles) + len(self.pairs) + len(facts) // CLUE_WORK + 1
            if ending := self._clash(self.singles, facts) or self._sum(facts):
                return self._pruned(Refutation(chain, ending), given)
            if wave := self._single_wave(facts):
                chain += wave
            elif ending := self._clash(self.pairs, facts):
                return self._pruned(Refutation(chain, ending), given)
            elif pair := next(filter(None, (infer(high, low, facts) for high, low in self.pairs)), None):
                chain.append(pair)
                facts.update(pair.found)
            else:
                cases = min(
                    self._cases(facts, depth), key=lambda each: Refutation([], each).length, default=None
                )
                return self._pruned(Refutation(chain, cases), given) if cases else None
        return None

    def _single_wave(self, facts: Facts) -> list[Inference]:
        """Learn what single clues give from the facts so far, and stop as soon as a number is broken."""
        wave = []
        for high, low in [pair for pair in self.singles if infer(*pair, facts)]:
            if inference := infer(high, low, facts):
                wave.append(inference)
                facts.update(inference.found)
                if self._clash(self.singles, facts):
                    break
        return wave

    def _clash(self, pairs: list[tuple[Clue, Clue]], facts: Facts) -> Clash | None:
        return next((Clash(high, low) for high, low in pairs if _clashes(high, low, facts)), None)

    def _cases(self, facts: Facts, depth: int) -> Iterator[Cases]:
        shared = Counter(cell for clue in self.clues for cell in sorted(clue.unknown(facts)))
        for cell, _ in shared.most_common() if depth else ():
            if_mine = self.refute(facts | {cell: True}, depth - 1)
            if if_mine and (if_safe := self.refute(facts | {cell: False}, depth - 1)):
                yield Cases(cell, if_mine, if_safe)

    def _sum(self, facts: Facts) -> Sum | None:
        for too_many in (True, False) if self.count else ():
            if self._misses_count(found := Sum(self._best_clues(facts, too_many), too_many), facts):
                return found
        return None

    def _best_clues(self, facts: Facts, too_many: bool) -> list[Clue]:
        """Those that need the most mines without sharing a square, or else that keep most squares safe.

        Choices that take the same squares from the clues still to come are alike, so only the best stays.
        """
        best: dict[frozenset[int], tuple[int, list[Clue]]] = {frozenset(): (0, [])}
        for index, clue in enumerate(self.clues):
            cells, wants = clue.unknown(facts), clue.wants(facts)
            ahead = unknown_squares(self.clues[index + 1 :], facts)
            choices = list(best.items())
            for taken, (score, chosen) in best.items():
                if wants and not (too_many and cells & taken):
                    gain = wants if too_many else len(cells - taken) - wants
                    choices.append((taken | cells, (score + gain, [*chosen, clue])))
            choices.sort(key=lambda choice: (choice[1][0], -len(choice[1][1])))
            best = {taken & ahead: choice for taken, choice in choices}
            self.budget -= len(choices)
            if self.budget < 0:
                return []
        return best[frozenset()][1]

    def _misses_count(self, ending: Sum, facts: Facts) -> bool:
        assert self.count
        left, wanted = self.count.mines - sum(facts.values()), sum(clue.wants(facts) for clue in ending.clues)
        squares = len(unknown_squares(ending.clues, facts))
        if ending.too_many:
            return wanted > left and squares == sum(len(clue.unknown(facts)) for clue in ending.clues)
        return wanted + self.count.covered - len(facts) - squares < left

    def _pruned(self, found: Refutation, given: Facts) -> Refutation:
        for inference in reversed(found.chain):
            chain = [other for other in found.chain if other[:2] != inference[:2]]
            found = self._replayed(Refutation(chain, found.ending), given) or found
        return found

    def _replayed(self, old: Refutation, given: Facts) -> Refutation | None:
        """The refutation made afresh from these facts, if it still holds and skips nothing easier."""
        chain, facts = [], dict(given)
        for high, low, *_ in old.chain:
            if inference := infer(high, low, facts):
                if self._clash(self.singles, facts) or _needless_pair(high, low, facts):
                    return None
                chain.append(inference)
                facts.update(inference.found)
        ending = old.ending
        if isinstance(ending, Clash):
            holds = _clashes(*ending, facts) and not _needless_pair(*ending, facts)
        elif isinstance(ending, Sum):
            holds = self._misses_count(ending, facts) and all(clue.wants(facts) for clue in ending.clues)
        else:
            if_mine = self._replayed(ending.if_mine, facts | {ending.cell: True})
            if_safe = self._replayed(ending.if_safe, facts | {ending.cell: False})
            if ending.cell in facts or not (if_mine and if_safe):
                return None
            ending, holds = Cases(ending.cell, if_mine, if_safe), True
        return Refutation(chain, ending) if holds else None


def _clashes(high: Clue, low: Clue, facts: Facts) -> bool:
    return high.wants(facts) - low.wants(facts) > len(high.unknown(facts) - low.covered)


def _needless_pair(high: Clue, low: Clue, facts: Facts) -> bool:
    """Whether these are two clues of which one says something by itself."""
    return NO_CLUE not in (high, low) and not all(
        0 < clue.wants(facts) < len(clue.unknown(facts)) for clue in (high, low)
    )


def _in_linked_order(clues: list[Clue]) -> list[Clue]:
    """Clues that share squares come together, which keeps the states of a sum few."""
    ordered: list[Clue] = []
    left = sorted(clues)
    while left:
        linked = (clue for last in reversed(ordered) for clue in left if clue.covered & last.covered)
        ordered.append(next(linked, left[0]))
        left.remove(ordered[-1])
    return ordered
