"""Proofs in words, one step at a time.

A step is read beside the board: its clues are outlined, the mines that it proves are *crossed*, the safe
squares are *ticked*, and the squares where a mine is known to lie, but not on which, are *dotted*. So it says
"the left 1" and "the ticked square", and gives no coordinates.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..core.grid import Square
from ..solver.proof.deductions import NO_CLUE, Clue, Facts, Inference, infer
from ..solver.proof.groups import ClueGroup, Prover
from ..solver.proof.patterns import Pattern, find_pattern
from ..solver.proof.proofs import BUDGET, ClueMap, Proof

LONGEST_TEXT = 156  # that is shown at one time
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


class Step(NamedTuple):
    reason: str
    clues: list[Square]
    uses_mine_count: bool
    safe: list[Square]
    mines: list[Square]
    sequel: str = ""  # a second thought, which a small window shows by itself
    dotted: Sequence[Square] = ()
    pattern: Pattern | None = None

    @property
    def text(self) -> str:
        return f"{self.reason} {self.sequel}".strip()


class _Words(NamedTuple):
    reason: str
    sequel: str = ""
    dotted: Iterable[int] = ()
    pattern: Pattern | None = None


def percent(chance: float) -> str:
    """A chance in whole per cent, which is 0 or 100 only if it is certain."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def steps_of(proof: Proof, clue_map: ClueMap) -> list[Step]:
    def add(words: _Words, clues: list[Clue], found: Facts, counts: bool = False) -> None:
        step = make_step(clue_map, words.reason, [clue.cell for clue in clues], counts, found)
        dotted = [clue_map.square(cell) for cell in sorted(words.dotted)]
        steps.append(step._replace(sequel=words.sequel, dotted=dotted, pattern=words.pattern))
        facts.update(found)

    steps: list[Step] = []
    facts, chain = dict(clue_map.given), [*proof.plain, *proof.chain]
    if len(proof.plain) > 1:
        mines = {cell: True for inference in proof.plain for cell in inference.found}
        add(_plain(len(mines)), [inference.high for inference in proof.plain], mines)
        chain = proof.chain
    for inference in chain:
        words = _pair(inference, facts, clue_map) if len(inference.clues) == 2 else _single(inference, facts)
        add(words, inference.clues, inference.found)
    if group := proof.group:
        if proof.pattern:
            words = _long_pattern(proof.pattern, group.clues, proof.found)
        else:
            words = (_counting if group.mine_count else _group)(group, facts, proof.found)
        add(words, group.clues, proof.found, group.mine_count is not None)
    return steps


def make_step(clue_map: ClueMap, text: str, clues: list[int], uses_mine_count: bool, found: Facts) -> Step:
    safe = [clue_map.square(cell) for cell in sorted(found) if not found[cell]]
    mines = [clue_map.square(cell) for cell in sorted(found) if found[cell]]
    return Step(text, [clue_map.square(cell) for cell in sorted(clues)], uses_mine_count, safe, mines)


def _plain(mines: int) -> _Words:
    return _Words(
        "First the easy mines. Each outlined number needs a mine on every covered square that it touches. "
        f"So the {_word(mines)} crossed squares are mines."
    )


def _single(inference: Inference, facts: Facts) -> _Words:
    (clue,), found = inference.clues, inference.found
    if inference.low is NO_CLUE:
        if inference.premises or len(found) < clue.number:
            room = f"only {_some(len(found), 'square')} can still hold {_them(len(found))}"
        else:
            room = f"touches only {_some(len(found), 'covered square')}"
        return _Words(f"The {clue.number} {_needs(clue, facts)}, and {room}. So {_crossed(found)}.")
    if not clue.number:
        return _Words(f"A blank square has no mine next to it, so {_ticked(found)}.")
    has = {1: "its mine", 2: "both its mines"}.get(clue.number, f"all {_word(clue.number)} of its mines")
    return _Words(f"The {clue.number} already touches {has}, so {_ticked(found)}.")


def _pair(inference: Inference, facts: Facts, clue_map: ClueMap) -> _Words:
    high, low = _name(inference.high, inference.low, clue_map), _name(inference.low, inference.high, clue_map)
    found, held = inference.found, inference.low.wants(facts)
    dotted = inference.high.unknown(facts) & inference.low.covered
    needs = f"{high.capitalize()} {_needs(inference.high, facts)}"
    left = f" ({_word(held)} left to find)" * (held < inference.low.number)
    there = "on a dotted square" if held == 1 else "on the dotted squares"
    if not any(found.values()):
        reason = f"{needs}, which must be {there}. That also completes {low}{left}, so {_ticked(found)}."
        sequel = ""
    else:
        limit = f"{low}{left} allows only {_word(held)} on the dotted squares"
        reason = f"{needs}, but {limit}. So {_crossed(found)}."
        rest = f"{high.capitalize()} still needs {_some(held, 'mine')}, {there}."
        sequel = "" if all(found.values()) else f"{rest} That completes {low}, so {_ticked(found)}."
    match = find_pattern(inference, facts, clue_map.by_cell, clue_map.stride)
    if not match:
        return _Words(reason, sequel, dotted)
    # Only two numbers are shown, so a longer pattern goes by the name of its start.
    pattern = match[0] if len(match[1]) == 2 else Pattern.ONE_TWO
    plainly = [inference.low.number, inference.high.number] == pattern.numbers
    named = f"{'' if plainly else 'Like a '}{pattern.value} pattern: {reason[0].lower()}{reason[1:]}"
    return _Words(named if len(named) <= LONGEST_TEXT else reason, sequel, dotted, pattern)


def _long_pattern(pattern: Pattern, line: list[Clue], found: Facts) -> _Words:
    ends = pattern is Pattern.ONE_TWO_ONE
    if [clue.number for clue in line] == pattern.numbers:
        rule = (
            f"{pattern.value} pattern: the mines always lie directly beside the two {1 if ends else 2}s. "
            f"Any other way to fill the {'2' if ends else '2s'} would overfill a 1."
        )
    else:
        rule = (
            f"Without the mines already found, these numbers read {pattern.value}. Its mines always lie "
            f"directly beside the {'outer' if ends else 'middle'} two."
        )
    sequel = f"Those mines complete all {_word(len(line))} numbers, so {_ticked(found)}."
    return _Words(f"{rule} So {_crossed(found)}.", "" if all(found.values()) else sequel, pattern=pattern)


def _group(group: ClueGroup, facts: Facts, found: Facts) -> _Words:
    numbers = f"the {_word(len(group.clues))} outlined numbers"
    clashes = {_clash(group.clues, facts | {cell: not mine}) for cell, mine in found.items()}
    if len(clashes) == 1 and (clash := clashes.pop()):
        return _Words(f"{_suppose(found)}, working through {numbers} would leave {clash}. {_so(found)}")
    return _Words(f"{_suppose(found)}, {numbers} could not all get the mines they need. {_so(found)}")


def _clash(clues: list[Clue], facts: Facts) -> str | None:
    """What goes wrong if the player follows a supposition from one number to the next, if that shows it."""
    while len(clues) < len(_WORDS):
        for clue in clues:
            if not 0 <= clue.wants(facts) <= len(clue.unknown(facts)):
                alone = [other.number for other in clues].count(clue.number) == 1
                name = f"the {clue.number}" if alone else f"one of the {clue.number}s"
                return f"{name} with too {'many' if clue.wants(facts) < 0 else 'few'} mines"
        singles = (infer(clue, NO_CLUE, facts) or infer(NO_CLUE, clue, facts) for clue in clues)
        if not (inference := next(filter(None, singles), None)):
            break
        facts = facts | inference.found
    return None


def _counting(group: ClueGroup, facts: Facts, found: Facts) -> _Words:
    assert group.mine_count
    total, known = group.mine_count.mines, sum(facts.values())
    left, (cell, mine) = total - known, next(iter(found.items()))
    if not left:
        return _Words(f"Count the mines: none is left to find. So {_ticked(found)}.")
    count = f"Count the mines: the board has {'only ' * (total == 1)}{total}"
    if known:
        count = (
            f"Count the mines: {known} of the {total} {_is(known)} found, so {_word(left)} {_is(left)} left"
        )
    if not group.clues:
        return _Words(f"{count}.", f"There are only that many squares left, so {_crossed(found)}.")
    one = len(group.clues) == 1
    numbers = "the outlined number" + "s" * (not one)
    touched = {near for clue in group.clues for near in clue.unknown(facts)}
    if not mine and cell not in touched:
        need = {1: "the last mine", 2: "both remaining mines"}.get(left, f"all {_word(left)} remaining mines")
        there = "on a dotted square" if left == 1 else "on the dotted squares"
        sequel = f"{numbers.capitalize()} need{'s' * one} {need}, {there}. So {_ticked(found)}."
        return _Words(f"{count}.", sequel, touched.difference(found))
    totals = Prover(BUDGET).totals(group, facts | {cell: not mine}) or 0
    if totals and not totals & (1 << total) - 1:
        trouble = f"it would take more than {_some(left, 'mine')} to complete {numbers}"
    elif totals and not totals >> total:
        trouble = f"{numbers} would leave no room for {_some(left, 'mine')}"
    else:
        trouble = f"{numbers} could not be completed with just {_some(left, 'mine')}"
    return _Words(f"{count}.", f"{_suppose(found)}, {trouble}. {_so(found)}")


def _suppose(found: Facts) -> str:
    which = "the" if len(found) == 1 else "any"
    if any(found.values()):
        return f"If {which} crossed square were safe"
    return f"If {which} ticked square were a mine"


def _so(found: Facts) -> str:
    return f"So {'it' if len(found) == 1 else 'each'} is {'a mine' if any(found.values()) else 'safe'}."


def _name(clue: Clue, other: Clue, clue_map: ClueMap) -> str:
    """A clue's number, with its side if the other shows the same."""
    if clue.number != other.number:
        return f"the {clue.number}"
    (row, column), (other_row, other_column) = clue_map.square(clue.cell), clue_map.square(other.cell)
    if abs(column - other_column) >= abs(row - other_row):
        return f"the {'left' if column < other_column else 'right'} {clue.number}"
    return f"the {'upper' if row < other_row else 'lower'} {clue.number}"


def _needs(clue: Clue, facts: Facts) -> str:
    mines = _some(clue.wants(facts), "mine")
    return f"needs {mines}" if clue.wants(facts) == clue.number else f"has {mines} left to find"


def _crossed(found: Facts) -> str:
    return "the crossed square is a mine" if sum(found.values()) == 1 else "the crossed squares are mines"


def _ticked(found: Facts) -> str:
    safe = len(found) - sum(found.values())
    return "the ticked square is safe" if safe == 1 else "the ticked squares are safe"


def _is(count: int) -> str:
    return "is" if count == 1 else "are"


def _them(count: int) -> str:
    return "it" if count == 1 else "them"


def _some(count: int, noun: str) -> str:
    return f"{_word(count)} {noun}{'s' * (count != 1)}"


def _word(count: int) -> str:
    return _WORDS[count] if count < len(_WORDS) else str(count)
