"""Reasoning from one or two clues at a time, keeping the evidence for everything that it finds.

A *clue* is an open square with covered neighbors, and a *fact* says whether a cell (see `core.grid`) is a
mine. An *inference* finds new facts from its clues and from earlier facts, its *premises*. A *chain* is a
list of inferences in which every premise is given or comes from an inference before it.
"""

import heapq
from collections.abc import Iterable
from typing import NamedTuple

Facts = dict[int, bool]


class Clue(NamedTuple):
    cell: int
    number: int
    covered: frozenset[int]

    def wants(self, facts: Facts) -> int:
        """How many of its mines are not yet known."""
        return self.number - sum([facts.get(cell, False) for cell in self.covered])

    def unknown(self, facts: Facts) -> frozenset[int]:
        return self.covered.difference(facts)


NO_CLUE = Clue(-1, 0, frozenset())


class Inference(NamedTuple):
    """`high` exceeds `low` by all the room it has to itself. So that is full, and `low`'s own is empty.

    With `NO_CLUE` on one side this is the rule for a single number: it needs all its squares, or none.
    """

    high: Clue
    low: Clue
    found: Facts
    premises: frozenset[int]

    @property
    def clues(self) -> list[Clue]:
        return [clue for clue in (self.high, self.low) if clue is not NO_CLUE]


def infer(high: Clue, low: Clue, facts: Facts) -> Inference | None:
    """What the rule finds for these clues, if anything. The squares that they share cancel out."""
    high_own, low_own = high.covered - low.covered, low.covered - high.covered
    premises = [cell for cell in high_own if facts.get(cell) is False]
    premises += [cell for cell in low_own if facts.get(cell)]
    if high.number - low.number != len(high_own) - len(premises):
        return None
    found = {cell: cell in high_own for cell in high_own | low_own if cell not in facts}
    return Inference(high, low, found, frozenset(premises)) if found else None


class Reasoner:
    """Finds facts in *waves*. Each inference rests on earlier waves only, so chains come out short."""

    def __init__(self, clues: list[Clue], given: Facts) -> None:
        self.clues, self.given, self.facts = clues, given, dict(given)
        self.touching: dict[int, list[Clue]] = {}
        for clue in clues:
            for cell in clue.covered:
                self.touching.setdefault(cell, []).append(clue)
        self._waves = 0
        self._proofs: dict[int, tuple[int, list[Inference]]] = {}  # the wave that found a fact, and every way
        # Only a clue with a new fact beside it can give anything new.
        self._try_alone = dict.fromkeys(clues)
        self._try_in_pairs = dict.fromkeys(clues)

    def wave(self) -> list[Inference]:
        """The next wave, by the simplest rule that finds anything. It is empty when the rules are spent."""
        return self.single_wave() or self.pair_wave()

    def single_wave(self) -> list[Inference]:
        clues, self._try_alone = self._try_alone, {}
        return self._learn(pair for clue in clues for pair in ((clue, NO_CLUE), (NO_CLUE, clue)))

    def pair_wave(self) -> list[Inference]:
        clues, self._try_in_pairs = self._try_in_pairs, {}
        pairs = [(clue, other) for clue in clues for other in self.overlapping(clue)]
        return self._learn(dict.fromkeys(pairs + [(other, clue) for clue, other in pairs]))

    def overlapping(self, clue: Clue) -> list[Clue]:
        """The other clues that share an unknown square with this one."""
        others = {other for cell in clue.unknown(self.facts) for other in self.touching[cell]}
        return sorted(others - {clue})

    def chain(self, premises: Iterable[int]) -> list[Inference]:
        """A short chain that proves the premises: from the latest back, take the proof that serves most."""
        wanted = {cell for cell in premises if cell in self._proofs}
        latest_first = sorted((-self._proofs[cell][0], cell) for cell in wanted)
        backward = []
        while latest_first:
            _, cell = heapq.heappop(latest_first)
            if cell in wanted:
                best = max(
                    self._proofs[cell][1],
                    key=lambda way: (len(wanted.intersection(way.found)), -len(way.premises)),
                )
                backward.append(best)
                wanted.difference_update(best.found)
                for premise in (best.premises - wanted).difference(self.given):
                    wanted.add(premise)
                    heapq.heappush(latest_first, (-self._proofs[premise][0], premise))
        return backward[::-1]

    def _learn(self, pairs: Iterable[tuple[Clue, Clue]]) -> list[Inference]:
        wave = [inference for high, low in pairs if (inference := infer(high, low, self.facts))]
        self._waves += 1
        for inference in wave:
            self.facts.update(inference.found)
            for cell in inference.found:
                self._proofs.setdefault(cell, (self._waves, []))[1].append(inference)
                for clue in self.touching[cell]:
                    self._try_alone[clue] = self._try_in_pairs[clue] = None
        return wave


def replay(chain: list[Inference], given: Facts) -> tuple[list[Inference], Facts]:
    """Make the inferences afresh, each knowing only what comes before it. Those that fail drop out."""
    facts, held = dict(given), []
    for old in chain:
        if inference := infer(old.high, old.low, facts):
            held.append(inference)
            facts.update(inference.found)
    return held, facts
