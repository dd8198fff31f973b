"""Proofs in words, one step at a time."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from ...core.highlights import Highlights
from ...core.plural import fill
from ...solver.proof.deductions import NO_CLUE, Clue, Facts, Inference
from ...solver.proof.groups import ClueGroup, Prover
from ...solver.proof.patterns import Pattern, find_pattern
from ...solver.proof.proofs import ClueMap, Proof
from ...solver.proof.suppositions import Cases, Clash, Refutation, Sum, unknown_squares
from . import LONGEST_TEXT, Stage, Step
from .clues import names, remaining, squares
from .suppositions import added_up, walk

_SO_MINES = "So the crossed {mines:square is a mine|squares are mines}."
_SO_SAFE = "So the ticked {safe:square is|squares are} safe."

# How a pair of numbers opens: by its pattern, and by which of the two has some of its mines already.
_PATTERN_PAIRS = {
    Pattern.ONE_ONE: {
        "neither": "1-1 pattern: {high} needs one mine, which must be on a dotted square.",
        "low": "Like a 1-1 pattern: {high} needs one mine, which must be on a dotted square.",
        "high": "Like a 1-1 pattern: {high} has one mine left to find, which must be on a dotted square.",
    },
    Pattern.ONE_TWO: {
        "neither": "1-2 pattern: {high} needs two mines, but {low} allows only one on the dotted squares.",
        "low": "Like a 1-2 pattern: {high} needs two mines, but {low} allows only one on the dotted squares.",
        "high": "Like a 1-2 pattern: {high} has two mines left to find, "
        "but {low} allows only one on the dotted squares.",
    },
}
# Any pair: by whether it finds a mine, and whether the higher number has some of its mines already.
_PAIRS = {
    (False, False): "{High} needs {wants:word} {wants:mine|mines}, "
    "which must be on {wants:a dotted square|the dotted squares}.",
    (False, True): "{High} has {wants:word} {wants:mine|mines} left to find, "
    "which must be on {wants:a dotted square|the dotted squares}.",
    (True, False): "{High} needs {wants:word} {wants:mine|mines}, "
    "but {low} allows only {held:word} on the dotted squares.",
    (True, True): "{High} has {wants:word} {wants:mine|mines} left to find, "
    "but {low} allows only {held:word} on the dotted squares.",
}
_LONG_PATTERNS = {  # by whether the numbers show the pattern as they stand
    (Pattern.ONE_TWO_ONE, True): "1-2-1 pattern: the mines are directly {side} the two 1s. "
    "Any other two mines for the 2 would be too many for a 1.",
    (Pattern.ONE_TWO_TWO_ONE, True): "1-2-2-1 pattern: the mines are directly {side} the two 2s. "
    "Any other mines for the 2s would be too many for a 1.",
    (Pattern.ONE_TWO_ONE, False): "In a 1-2-1 pattern, the mines are directly {side} the two outer numbers.",
    (
        Pattern.ONE_TWO_TWO_ONE,
        False,
    ): "In a 1-2-2-1 pattern, the mines are directly {side} the two middle numbers.",
}
_SUBTRACTION = (
    "These numbers show {shown}. Subtract the mines already found next to each. "
    "The small figures show what is left: {left}."
)
_SIDES = {(-1, 0): "above", (1, 0): "below", (0, -1): "left of", (0, 1): "right of"}
# What would go wrong if the opposite were true: first to prove squares safe, then to prove them mines.
_SUPPOSITIONS = {
    "too many": (
        "If {safe:the|any} ticked square were a mine, "
        "working through the {numbers:word} outlined numbers would leave {name} with too many mines.",
        "If {mines:the|any} crossed square were safe, "
        "working through the {numbers:word} outlined numbers would leave {name} with too many mines.",
    ),
    "too few": (
        "If {safe:the|any} ticked square were a mine, "
        "working through the {numbers:word} outlined numbers would leave {name} with too few mines.",
        "If {mines:the|any} crossed square were safe, "
        "working through the {numbers:word} outlined numbers would leave {name} with too few mines.",
    ),
    "cases": (
        "If the ticked square were a mine, "
        "each case would leave an outlined number with too many mines or too few.",
        "If the crossed square were safe, "
        "each case would leave an outlined number with too many mines or too few.",
    ),
    "no layout": (
        "If {safe:the|any} ticked square were a mine, "
        "the {numbers:word} outlined numbers could not all get the mines they need.",
        "If {mines:the|any} crossed square were safe, "
        "the {numbers:word} outlined numbers could not all get the mines they need.",
    ),
    "count too low": (
        "If {safe:the|any} ticked square were a mine, it would take "
        "more than {left:word} {left:mine|mines} to complete the outlined {numbers:number|numbers}.",
        "If {mines:the|any} crossed square were safe, it would take "
        "more than {left:word} {left:mine|mines} to complete the outlined {numbers:number|numbers}.",
    ),
    "count too high": (
        "If {safe:the|any} ticked square were a mine, "
        "the outlined {numbers:number|numbers} would leave no room for {left:word} {left:mine|mines}.",
        "If {mines:the|any} crossed square were safe, "
        "the outlined {numbers:number|numbers} would leave no room for {left:word} {left:mine|mines}.",
    ),
    "count missed": (
        "If {safe:the|any} ticked square were a mine, the outlined {numbers:number|numbers} "
        "could not be completed with just {left:word} {left:mine|mines}.",
        "If {mines:the|any} crossed square were safe, the outlined {numbers:number|numbers} "
        "could not be completed with just {left:word} {left:mine|mines}.",
    ),
}
_NO_SHORT_REASON = {  # by whether the count is used, and whether the square is a mine
    (False, False): "There is no short reason here, "
    "but every layout that fits all the numbers leaves the ticked square safe.",
    (False, True): "There is no short reason here, "
    "but every layout that fits all the numbers leaves a mine on the crossed square.",
    (True, False): "There is no short reason here, "
    "but every layout that fits all the numbers and the count of mines leaves the ticked square safe.",
    (True, True): "There is no short reason here, "
    "but every layout that fits all the numbers and the count of mines leaves a mine on the crossed square.",
}


class _Words(NamedTuple):
    reason: str
    sequel: str = ""
    dotted: Iterable[int] = ()
    pattern: Pattern | None = None
    stages: Sequence[Stage] = ()


def steps_of(proof: Proof, clue_map: ClueMap) -> list[Step]:
    def add(words: _Words, clues: list[Clue], found: Facts, counts: bool = False) -> None:
        step = _step(clue_map, words, [clue.cell for clue in clues], counts, found)
        steps.append(step._replace(remaining=remaining(clues, facts, clue_map)))
        facts.update(found)

    steps: list[Step] = []
    facts, chain = dict(clue_map.given), [*proof.plain, *proof.chain]
    if len(proof.plain) > 1:
        mines = {cell: True for inference in proof.plain for cell in inference.found}
        add(_plain(mines), [inference.high for inference in proof.plain], mines)
        chain = proof.chain
    for inference in chain:
        words = _pair(inference, facts, clue_map) if len(inference.clues) == 2 else _single(inference)
        add(words, inference.clues, inference.found)
    if group := proof.group:
        if proof.pattern:
            words = _long_pattern(proof.pattern, group.clues, facts, proof.found, clue_map)
        elif group.mine_count:
            words = _counting(proof, group, facts, clue_map)
        else:
            words = _group(proof, group, facts, clue_map)
        add(words, group.clues, proof.found, group.mine_count is not None)
    return steps


def step_from_all_clues(clue_map: ClueMap, cell: int, mine: bool, counts: bool) -> Step:
    words = _Words(_NO_SHORT_REASON[counts, mine])
    return _step(clue_map, words, clue_map.all_clues.tolist(), counts, {cell: mine})


def _step(clue_map: ClueMap, words: _Words, clues: list[int], counts: bool, found: Facts) -> Step:
    safe, mines = (
        squares((cell for cell in found if found[cell] == mine), clue_map) for mine in (False, True)
    )
    step = Step(words.reason, squares(clues, clue_map), counts, safe, mines, words.sequel)
    return step._replace(dotted=squares(words.dotted, clue_map), pattern=words.pattern, stages=words.stages)


def _say(found: Facts, *sentences: str, **blanks: object) -> str:
    """Any sentence may speak of how many `mines` and `safe` squares its step has found."""
    mines = sum(found.values())
    return fill(*sentences, mines=mines, safe=len(found) - mines, **blanks)


def _plain(found: Facts) -> _Words:
    rule = "First the easy mines. Each outlined number needs a mine on every covered square that it touches."
    return _Words(_say(found, rule, "So the {mines:word} crossed squares are mines."))


def _single(inference: Inference) -> _Words:
    (clue,), found = inference.clues, inference.found
    if not clue.number:
        text = "A blank square has no mine next to it, so the ticked {safe:square is|squares are} safe."
    elif inference.high is NO_CLUE:
        text = (
            "The {number} already touches {number:its mine|both its mines|all {number:word} of its mines}, "
            "so the ticked {safe:square is|squares are} safe."
        )
    elif len(found) < clue.number:
        text = (
            "The {number} has {mines:word} {mines:mine|mines} left to find, "
            "and only {mines:word} {mines:square|squares} can still hold {mines:it|them}."
        )
    elif inference.premises:
        text = (
            "The {number} needs {mines:word} {mines:mine|mines}, "
            "and only {mines:word} {mines:square|squares} can still hold {mines:it|them}."
        )
    else:
        text = (
            "The {number} needs {mines:word} {mines:mine|mines}, "
            "and touches only {mines:word} covered {mines:square|squares}."
        )
    sentences = [text, _SO_MINES] if inference.low is NO_CLUE else [text]
    return _Words(_say(found, *sentences, number=clue.number))


def _pair(inference: Inference, facts: Facts, clue_map: ClueMap) -> _Words:
    high, low, found, _ = inference
    wants, held, finds_mine = high.wants(facts), low.wants(facts), any(found.values())
    (opening_name, high_name), (_, low_name) = names(high, low, clue_map), names(low, high, clue_map)
    low_in_full = "{name} ({held:word} left to find)" if held < low.number else "{name}"
    say = partial(_say, found, High=opening_name, high=high_name, wants=wants, held=held)
    in_full, sequel = say(low_in_full, name=low_name), ""
    outcome = "That also completes {low}, so the ticked {safe:square is|squares are} safe."
    if finds_mine:
        outcome = _SO_MINES
        if not all(found.values()):
            sequel = say(
                "{High} still needs {held:word} {held:mine|mines}, "
                "on {held:a dotted square|the dotted squares}.",
                "That completes {low}, so the ticked {safe:square is|squares are} safe.",
                low=low_name,
            )
    reason, pattern = say(_PAIRS[finds_mine, wants < high.number], outcome, low=in_full), None
    if match := find_pattern(inference, facts, clue_map.by_cell, clue_map.stride):
        # Only two numbers are shown, so a longer pattern goes by the name of its start.
        pattern = match[0] if len(match[1]) == 2 else Pattern.ONE_TWO
        begun = "high" if wants < high.number else "low" if held < low.number else "neither"
        named = say(_PATTERN_PAIRS[pattern][begun], outcome, low=in_full)
        reason = named if len(named) <= LONGEST_TEXT else reason
    return _Words(reason, sequel, high.unknown(facts) & low.covered, pattern)


def _long_pattern(
    pattern: Pattern, line: list[Clue], facts: Facts, found: Facts, clue_map: ClueMap
) -> _Words:
    (row, column), (next_row, _) = clue_map.square(line[0].cell), clue_map.square(line[1].cell)
    wall_row, wall_column = clue_map.square(min(line[1].unknown(facts)))
    side = _SIDES[(wall_row - row, 0) if row == next_row else (0, wall_column - column)]
    plain = [clue.number for clue in line] == pattern.numbers
    reason = _say(found, _LONG_PATTERNS[pattern, plain], _SO_MINES, side=side)
    rest = "Those mines complete all {numbers:word} numbers, so the ticked {safe:square is|squares are} safe."
    sequel = "" if all(found.values()) else _say(found, rest, numbers=len(line))
    if plain:
        return _Words(reason, sequel, pattern=pattern)
    shown = "-".join(str(clue.number) for clue in sorted(line))
    subtraction = fill(_SUBTRACTION, shown=shown, left=pattern.value)
    # Even a number with nothing to subtract gets its figure, so that the figures read as the pattern.
    left = [(clue_map.square(clue.cell), clue.wants(facts)) for clue in sorted(line)]
    marks = Highlights([square for square, _ in left], remaining=left)
    safe, mines = (
        squares((cell for cell in found if found[cell] == mine), clue_map) for mine in (False, True)
    )
    stages = [Stage(subtraction, marks), Stage(reason, marks._replace(mines=mines))]
    if sequel:
        stages.append(Stage(sequel, Highlights(marks.clues, safe, mines)))
    return _Words(fill("{first}", "{then}", first=subtraction, then=reason), sequel, (), pattern, stages)


def _group(proof: Proof, group: ClueGroup, facts: Facts, clue_map: ClueMap) -> _Words:
    if not (refutation := proof.refutation):
        return _Words(_suppose("no layout", group, proof.found))
    stages = walk(refutation, group, facts, proof.found, clue_map)
    return _Words(_summary(refutation, group, proof.found), stages=stages)


def _summary(refutation: Refutation, group: ClueGroup, found: Facts) -> str:
    if isinstance(refutation.ending, Cases):
        return _suppose("cases", group, found)
    assert isinstance(refutation.ending, Clash)
    high, low = refutation.ending
    number, trouble = (high.number, "too few") if low is NO_CLUE else (low.number, "too many")
    alone = [clue.number for clue in group.clues].count(number) == 1
    name = fill("the {number}" if alone else "one of the {number}s", number=number)
    return _suppose(trouble, group, found, name=name)


def _counting(proof: Proof, group: ClueGroup, facts: Facts, clue_map: ClueMap) -> _Words:
    assert group.mine_count
    total, known, found = group.mine_count.mines, sum(facts.values()), proof.found
    left, (cell, mine) = total - known, next(iter(found.items()))
    say = partial(_say, found, total=total, known=known, left=left, numbers=len(group.clues))
    if not left:
        return _Words(say("Count the mines: none is left to find.", _SO_SAFE))
    count = say(
        "Count the mines: {known} of the {total} {known:is|are} found, so {left:word} {left:is|are} left."
        if known
        else "Count the mines: the board has {total:only 1|{total}}."
    )
    if not group.clues:
        text = (
            "There are only that many squares left, "
            "so the crossed {mines:square is a mine|squares are mines}."
        )
        return _Words(count, say(text))
    if proof.refutation and proof.by_sum:
        assert isinstance(proof.refutation.ending, Sum)
        return _by_sum(count, proof.refutation.ending.clues, left, facts, found, clue_map)
    if not (proof.refutation or mine or cell in (touched := unknown_squares(group.clues, facts))):
        text = (
            "However they are completed, the outlined numbers take "
            "{left:the last mine|both remaining mines|all {left:word} remaining mines}, "
            "on {left:a dotted square|the dotted squares}."
        )
        return _Words(count, say(text, _SO_SAFE), touched.difference(found))
    totals, trouble = Prover().totals(group, facts | {cell: not mine}), "count missed"
    if totals and not totals & (1 << total) - 1:
        trouble = "count too low"
    elif totals and not totals >> total:
        trouble = "count too high"
    words = _Words(count, _suppose(trouble, group, found, left=left))
    if not proof.refutation:
        return words
    stages = walk(proof.refutation, group, facts, found, clue_map)
    return words._replace(stages=[Stage(count, Highlights()), *stages])


def _by_sum(
    count: str, clues: list[Clue], left: int, facts: Facts, found: Facts, clue_map: ClueMap
) -> _Words:
    dotted = unknown_squares(clues, facts)
    say = partial(_say, found, left=left, numbers=len(clues), sum=added_up(clues, facts))
    if any(found.values()):
        adding = say(
            "The outlined {numbers:number allows|numbers allow} only {sum} of them on the dotted squares."
        )
        outcome = say(
            "That leaves {mines:word} {mines:mine|mines} for the {mines:one other square|other squares}.",
            _SO_MINES,
        )
    else:
        adding = say(
            "No dotted square touches two outlined numbers, so add up what they still need: "
            "{sum} mines on the dotted squares."
            if len(clues) > 1
            else "The outlined number still needs {sum} {left:mine|mines} on the dotted squares."
        )
        outcome = say("That uses up {left:the last mine|both mines|all {left:word} mines}.", _SO_SAFE)
    left_of = [(clue_map.square(clue.cell), clue.wants(facts)) for clue in sorted(clues)]
    marks = Highlights([square for square, _ in left_of], dotted=squares(dotted, clue_map))
    if remaining(clues, facts, clue_map):
        marks = marks._replace(remaining=left_of)
    proved = squares(found, clue_map)
    last = marks._replace(mines=proved) if any(found.values()) else marks._replace(safe=proved)
    stages = [Stage(count, Highlights()), Stage(adding, marks), Stage(outcome, last)]
    return _Words(count, fill("{first}", "{then}", first=adding, then=outcome), dotted, stages=stages)


def _suppose(trouble: str, group: ClueGroup, found: Facts, **blanks: object) -> str:
    mine = any(found.values())
    outcome = "So {mines:it|each} is a mine." if mine else "So {safe:it|each} is safe."
    return _say(found, _SUPPOSITIONS[trouble][mine], outcome, numbers=len(group.clues), **blanks)
