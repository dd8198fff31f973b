"""Proofs in words, one step at a time.

A step is read beside the board, with its clues outlined and what it proves marked. So it says "the left 1"
and "the marked squares", and gives no coordinates.
"""

from typing import NamedTuple

from ..core.grid import Square
from .deductions import NO_CLUE, Clue, Facts, Inference, infer
from .groups import Group, Prover
from .patterns import Pattern, find_pattern
from .proofs import BUDGET, Proof, Scene

LONGEST_TEXT = 170
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


class Step(NamedTuple):
    text: str
    clues: list[Square]
    uses_mine_count: bool
    safe: list[Square]
    mines: list[Square]
    pattern: Pattern | None = None


def percent(chance: float) -> str:
    """A chance in whole per cent, which is 0 or 100 only if it is certain."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def steps_of(proof: Proof, scene: Scene) -> list[Step]:
    facts, steps = dict(scene.given), []
    clues = {clue.cell: clue for clue in scene.clues}
    for inference in proof.chain:
        match = find_pattern(inference, facts, clues, scene.stride)
        text = _pair(inference, facts, scene) if len(inference.clues) == 2 else _single(inference, facts)
        text = _with_name(text, *match) if match else text
        step = make_step(scene, text, [clue.cell for clue in inference.clues], False, inference.found)
        steps.append(step._replace(pattern=match[0]) if match else step)
        facts.update(inference.found)
    if group := proof.group:
        text = _counting(group, facts, proof.found) if group.mine_count else _group(group, facts, proof.found)
        cells = [clue.cell for clue in group.clues]
        steps.append(make_step(scene, text, cells, group.mine_count is not None, proof.found))
    return steps


def make_step(scene: Scene, text: str, clues: list[int], uses_mine_count: bool, found: Facts) -> Step:
    safe = [scene.square(cell) for cell in sorted(found) if not found[cell]]
    mines = [scene.square(cell) for cell in sorted(found) if found[cell]]
    return Step(text, [scene.square(cell) for cell in sorted(clues)], uses_mine_count, safe, mines)


def _single(inference: Inference, facts: Facts) -> str:
    (clue,), found = inference.clues, len(inference.found)
    if inference.low is NO_CLUE:
        if inference.premises or found < clue.number:
            places = "only one place left for it" if found == 1 else f"only {_WORDS[found]} places left"
            needs = f"The {clue.number} needs {_needed(clue, facts)} and has {places}."
            return f"{needs} So {_are(found, 'the marked square', True)}."
        must = {1: "it must be a mine", 2: "both must be mines"}.get(found, "they must all be mines")
        return f"The {clue.number} touches only {_some(found, 'covered square')}, so {must}."
    if not clue.number:
        return "A blank square has no mine next to it, so every square around it is safe."
    has = {1: "its mine", 2: "both its mines"}.get(clue.number, f"all {_WORDS[clue.number]} of its mines")
    return f"The {clue.number} already touches {has}, so {_are(found, 'its other covered square', False)}."


def _pair(inference: Inference, facts: Facts, scene: Scene) -> str:
    high, low = _name(inference.high, inference.low, scene), _name(inference.low, inference.high, scene)
    mines = sum(inference.found.values())
    safe, shared = len(inference.found) - mines, inference.low.wants(facts)
    needs = f"{high.capitalize()} needs {_needed(inference.high, facts)}"
    rest = _are(safe, "its far square" if mines else "its other square", False)
    if not mines:
        place = f"every place for {'it' if shared == 1 else 'them'}"
        return f"{needs}, and {place} also touches {low}. That completes {low}, so {rest}."
    far = f"{needs} but can share only {_WORDS[shared]} with {low}, so {_are(mines, 'its far square', True)}."
    if not safe:
        return far
    return f"{far} The shared {'mine completes' if shared == 1 else 'mines complete'} {low}, so {rest}."


def _with_name(text: str, pattern: Pattern, line: list[Clue]) -> str:
    if [clue.number for clue in line] == pattern.numbers:
        return f"{pattern.value} pattern: {text[0].lower()}{text[1:]}"
    named = f"{text} It works like a {pattern.value} pattern."
    return named if len(named) <= LONGEST_TEXT else text


def _group(group: Group, facts: Facts, found: Facts) -> str:
    size = len(group.clues)
    numbers = f"these {_WORDS[size] if size < len(_WORDS) else size} numbers"
    clashes = {_clash(group.clues, facts | {cell: not mine}) for cell, mine in found.items()}
    if len(clashes) == 1 and (clash := clashes.pop()):
        return f"{_suppose(found)}, working through {numbers} would leave {clash}. {_so(found)}"
    return f"{_suppose(found)}, {numbers} could not all get the mines they ask for. {_so(found)}"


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


def _counting(group: Group, facts: Facts, found: Facts) -> str:
    assert group.mine_count
    left = group.mine_count.mines - sum(facts.values())
    (cell, mine), *_ = found.items()
    remain = f"Count the mines: {'only one is' if left == 1 else f'{left} are'} still to be found"
    if not left:
        return "Count the mines: all of them have been found. So every other covered square is safe."
    if not group.clues:
        return f"{remain}, with just as many squares left to hide in. {_so(found)}"
    numbers = "this number" if len(group.clues) == 1 else "these numbers"
    if not mine and not any(cell in clue.covered for clue in group.clues):
        need = f"{numbers} need{'s' * (len(group.clues) == 1)} {'it' if left == 1 else 'them all'}"
        return f"{remain}, and {need}. So {_are(len(found), 'the marked square', False)}."
    totals = Prover(BUDGET).totals(group, facts | {cell: not mine}) or 0
    if totals and not totals & (1 << group.mine_count.mines) - 1:
        trouble = f"{numbers} would need more than that"
    elif totals and not totals >> group.mine_count.mines:
        trouble = "there would be no room for them all"
    else:
        trouble = f"{numbers} could not come to that total"
    return f"{remain}. {_suppose(found)}, {trouble}. {_so(found)}"


def _suppose(found: Facts) -> str:
    square = "the marked square" if len(found) == 1 else "any marked square"
    return f"If {square} were {'safe' if any(found.values()) else 'a mine'}"


def _so(found: Facts) -> str:
    mine = any(found.values())
    if len(found) == 1:
        return f"So it is {'a mine' if mine else 'safe'}."
    return f"So each is {'a mine' if mine else 'safe'}."


def _name(clue: Clue, other: Clue, scene: Scene) -> str:
    """A clue's number, with its side if the other shows the same."""
    if clue.number != other.number:
        return f"the {clue.number}"
    (row, column), (other_row, other_column) = scene.square(clue.cell), scene.square(other.cell)
    if abs(column - other_column) >= abs(row - other_row):
        return f"the {'left' if column < other_column else 'right'} {clue.number}"
    return f"the {'upper' if row < other_row else 'lower'} {clue.number}"


def _needed(clue: Clue, facts: Facts) -> str:
    wants = clue.wants(facts)
    return _some(wants, "mine" if wants == clue.number else "more mine")


def _some(count: int, noun: str) -> str:
    return f"{_WORDS[count]} {noun}{'s' * (count != 1)}"


def _are(count: int, squares: str, mine: bool) -> str:
    if count == 1:
        return f"{squares} is {'a mine' if mine else 'safe'}"
    return f"{squares}s are {'mines' if mine else 'safe'}"
