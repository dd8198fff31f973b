"""Proofs in words, one step at a time."""

from ...core.grid import Square
from ...core.highlights import Highlights
from ...core.text import sentences, tr, tr_n
from ...solver.proof.deductions import NO_CLUE, Clue, Facts, Inference
from ...solver.proof.groups import ClueGroup, Prover
from ...solver.proof.patterns import Pattern, find_pattern
from ...solver.proof.proofs import ClueMap, Proof
from ...solver.proof.suppositions import Clash, Sum, unknown_squares
from . import LONGEST_TEXT, Stage, Step
from .clues import letter, remaining, squares
from .suppositions import allow_only, allows, need_together, walk

_LONG_PATTERNS = {  # by whether the numbers show the pattern as they stand
    (Pattern.ONE_TWO_ONE, True): sentences(
        tr("1-2-1 pattern: the mines are straight across from the two 1s."),
        tr("Any other mines for the 2 would be too many for a 1."),
    ),
    (Pattern.ONE_TWO_TWO_ONE, True): sentences(
        tr("1-2-2-1 pattern: the mines are straight across from the two 2s."),
        tr("Any other mines for the 2s would be too many for a 1."),
    ),
    (Pattern.ONE_TWO_ONE, False): tr(
        "In a 1-2-1 pattern, the mines are straight across from the outer numbers."
    ),
    (Pattern.ONE_TWO_TWO_ONE, False): tr(
        "In a 1-2-2-1 pattern, the mines are straight across from the middle numbers."
    ),
}
_NO_SHORT_REASON = {  # by whether the count is used, and whether the square is a mine
    (False, False): tr(
        "There is no short reason here, "
        "but every layout that fits all the numbers leaves the ticked square safe."
    ),
    (False, True): tr(
        "There is no short reason here, "
        "but every layout that fits all the numbers leaves a mine on the crossed square."
    ),
    (True, False): tr(
        "There is no short reason here, "
        "but every layout that fits all the numbers and the count of mines leaves the ticked square safe."
    ),
    (True, True): tr(
        "There is no short reason here, "
        "but every layout that fits all the numbers and the count of mines "
        "leaves a mine on the crossed square."
    ),
}


def steps_of(proof: Proof, clue_map: ClueMap) -> list[Step]:
    def add(words: Step, clues: list[Clue], found: Facts, counts: bool = False) -> None:
        step = _step(clue_map, words, [clue.cell for clue in clues], counts, found)
        steps.append(step._replace(remaining=remaining(clues, facts, clue_map)))
        facts.update(found)

    steps: list[Step] = []
    facts, chain = dict(clue_map.given), [*proof.plain, *proof.chain]
    if len(proof.plain) > 1:
        mines = {cell: True for inference in proof.plain for cell in inference.found}
        rule = tr("Each outlined number needs a mine on every covered square that it touches.")
        words = Step(sentences(tr("First the easy mines."), rule, _so(mines)))
        add(words, [inference.high for inference in proof.plain], mines)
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
    words = Step(_NO_SHORT_REASON[counts, mine])
    return _step(clue_map, words, clue_map.all_clues.tolist(), counts, {cell: mine})


def _step(clue_map: ClueMap, words: Step, clues: list[int], counts: bool, found: Facts) -> Step:
    """The `words` have what is said and its own marks. This adds the evidence and what it proves."""
    safe, mines = _safe_and_mines(found, clue_map)
    return words._replace(clues=squares(clues, clue_map), uses_mine_count=counts, safe=safe, mines=mines)


def _safe_and_mines(found: Facts, clue_map: ClueMap) -> list[list[Square]]:
    return [squares((cell for cell in found if found[cell] == mine), clue_map) for mine in (False, True)]


def _so(found: Facts) -> str:
    """The mines among the facts, if there are any."""
    if mines := sum(found.values()):
        return tr_n("So the crossed square is a mine.", "So the crossed squares are mines.", mines)
    return _so_safe(found)


def _so_safe(found: Facts) -> str:
    safe = len(found) - sum(found.values())
    return tr_n("So the ticked square is safe.", "So the ticked squares are safe.", safe)


def _single(inference: Inference) -> Step:
    (clue,), found = inference.clues, inference.found
    if not clue.number:
        text = tr("A blank square has no mine next to it.")
    elif inference.high is NO_CLUE:
        text = tr_n(
            "The {n} already touches its mine.", "The {n} already touches its {n} mines.", clue.number
        )
    elif len(found) < clue.number:
        text = tr_n(
            "The {number} has {n} mine left to find, and only {n} square can still hold it.",
            "The {number} has {n} mines left to find, and only {n} squares can still hold them.",
            len(found),
            number=clue.number,
        )
    elif inference.premises:
        text = tr_n(
            "The {n} needs {n} mine, and only {n} square can still hold it.",
            "The {n} needs {n} mines, and only {n} squares can still hold them.",
            clue.number,
        )
    else:
        text = tr_n(
            "The {n} needs {n} mine, and touches only {n} covered square.",
            "The {n} needs {n} mines, and touches only {n} covered squares.",
            clue.number,
        )
    return Step(sentences(text, _so(found)))


def _pair(inference: Inference, facts: Facts, clue_map: ClueMap) -> Step:
    high, low, found, _ = inference
    wants, held, sequel = high.wants(facts), low.wants(facts), ""
    name, other = letter(high, low), letter(low, high)
    # Translators: here and below, {name} and {other} are the letters A and B, which are drawn on two numbers.
    completes = sentences(tr("That completes number {other}.", other=other), _so_safe(found))
    if not any(found.values()):
        reason = sentences(_needs_on_dots(name, wants, wants < high.number), completes)
    else:
        reason = sentences(_needs(name, wants, wants < high.number), allows(other, held), _so(found))
        if not all(found.values()):
            sequel = sentences(_needs_on_dots(name, held, begun=True), completes)
    pattern = None
    if match := find_pattern(inference, facts, clue_map.by_cell, clue_map.stride):
        # Only two numbers are shown, so a longer pattern goes by the name of its start.
        pattern = match[0] if len(match[1]) == 2 else Pattern.ONE_TWO
        plain = (wants, held) == (high.number, low.number)
        title = tr("{digits} pattern.") if plain else tr("Like a {digits} pattern.")
        named = sentences(title.fill(digits=pattern.value), reason)
        reason = named if len(named) <= LONGEST_TEXT else reason
    dotted = squares(high.unknown(facts) & low.covered, clue_map)
    lettered = squares((high.cell, low.cell), clue_map)
    return Step(reason, sequel, dotted=dotted, pattern=pattern, lettered=lettered)


def _needs(name: str, mines: int, begun: bool) -> str:
    if begun:
        return tr_n(
            "Number {name} still needs {n} mine.", "Number {name} still needs {n} mines.", mines, name=name
        )
    return tr_n("Number {name} needs {n} mine.", "Number {name} needs {n} mines.", mines, name=name)


def _needs_on_dots(name: str, mines: int, begun: bool) -> str:
    if begun:
        return tr_n(
            "Number {name} still needs {n} mine, which must be on a dotted square.",
            "Number {name} still needs {n} mines, which must be on the dotted squares.",
            mines,
            name=name,
        )
    return tr_n(
        "Number {name} needs {n} mine, which must be on a dotted square.",
        "Number {name} needs {n} mines, which must be on the dotted squares.",
        mines,
        name=name,
    )


def _long_pattern(pattern: Pattern, line: list[Clue], facts: Facts, found: Facts, clue_map: ClueMap) -> Step:
    plain = [clue.number for clue in line] == pattern.numbers
    reason = sentences(_LONG_PATTERNS[pattern, plain], _so(found))
    rest = sentences(tr("Those mines complete all the outlined numbers."), _so_safe(found))
    sequel = "" if all(found.values()) else rest
    if plain:
        return Step(reason, sequel, pattern=pattern)
    subtraction = sentences(
        tr("These numbers show {digits}.", digits="-".join(str(clue.number) for clue in sorted(line))),
        tr("Subtract the mines already found next to each."),
        tr("The small figures show what is left: {digits}.", digits=pattern.value),
    )
    # Even a number with nothing to subtract gets its figure, so that the figures read as the pattern.
    left = [(clue_map.square(clue.cell), clue.wants(facts)) for clue in sorted(line)]
    marks = Highlights([square for square, _ in left], remaining=left)
    safe, mines = _safe_and_mines(found, clue_map)
    stages = [Stage(subtraction, marks), Stage(reason, marks._replace(mines=mines))]
    if sequel:
        stages.append(Stage(sequel, Highlights(marks.clues, safe, mines)))
    return Step(sentences(subtraction, reason), sequel, pattern=pattern, stages=stages)


def _group(proof: Proof, group: ClueGroup, facts: Facts, clue_map: ClueMap) -> Step:
    if not (refutation := proof.refutation):
        return Step(
            _suppose(proof.found, tr("Then the outlined numbers could not all get the mines they need."))
        )
    if not isinstance(refutation.ending, Clash):
        trouble = tr("Then each case would leave an outlined number with too many mines or too few.")
    elif refutation.ending.low is NO_CLUE:
        trouble = tr("Then one of the outlined numbers would end up with too few mines.")
    else:
        trouble = tr("Then one of the outlined numbers would end up with too many mines.")
    return Step(_suppose(proof.found, trouble), stages=walk(refutation, group, facts, proof.found, clue_map))


def _counting(proof: Proof, group: ClueGroup, facts: Facts, clue_map: ClueMap) -> Step:
    assert group.mine_count
    total, known, found = group.mine_count.mines, sum(facts.values()), proof.found
    left, (cell, mine) = total - known, next(iter(found.items()))
    if not left:
        return Step(sentences(tr("Count the mines: none is left to find."), _so(found)))
    count = tr_n("Count the mines: the board has only {n}.", "Count the mines: the board has {n}.", total)
    if known:
        difference = f"{total} - {known}"
        # Translators: {sum} is all the mines less those that are found, as in "10 - 7".
        count = tr_n(
            "Count the mines: {sum} = {n} is left to find.",
            "Count the mines: {sum} = {n} are left to find.",
            left,
            sum=difference,
        )
    if not group.clues:
        return Step(count, sentences(tr("There are just as many squares left as mines."), _so(found)))
    if proof.refutation and proof.by_sum:
        assert isinstance(proof.refutation.ending, Sum)
        return _by_sum(count, proof.refutation.ending.clues, left, facts, found, clue_map)
    if not (proof.refutation or mine or cell in (touched := unknown_squares(group.clues, facts))):
        text = tr_n(
            "In every case, the outlined numbers take the last mine, on a dotted square.",
            "In every case, the outlined numbers take the last {n} mines, on the dotted squares.",
            left,
        )
        return Step(count, sentences(text, _so(found)), dotted=squares(touched.difference(found), clue_map))
    words = Step(
        count, _suppose(found, _miscount(Prover().totals(group, facts | {cell: not mine}), total, left))
    )
    if not proof.refutation:
        return words
    stages = walk(proof.refutation, group, facts, found, clue_map)
    return words._replace(stages=[Stage(count, Highlights()), *stages])


def _miscount(totals: int | None, total: int, left: int) -> str:
    """`totals` has a bit for each count of mines that would be possible."""
    if totals and not totals & (1 << total) - 1:
        return tr_n(
            "Then it would take more than {n} mine to complete every outlined number.",
            "Then it would take more than {n} mines to complete every outlined number.",
            left,
        )
    if totals and not totals >> total:
        return tr_n(
            "Then no way to complete every outlined number would leave room for {n} mine.",
            "Then no way to complete every outlined number would leave room for {n} mines.",
            left,
        )
    return tr_n(
        "Then no way to complete every outlined number would use just {n} mine.",
        "Then no way to complete every outlined number would use just {n} mines.",
        left,
    )


def _by_sum(count: str, clues: list[Clue], left: int, facts: Facts, found: Facts, clue_map: ClueMap) -> Step:
    dotted = squares(unknown_squares(clues, facts), clue_map)
    if mines := sum(found.values()):
        adding = allow_only(clues, facts)
        rest = tr_n(
            "That leaves {n} mine for the other square.",
            "That leaves {n} mines for the other squares.",
            mines,
        )
    else:
        adding = need_together(clues, facts)
        rest = tr_n("That uses up the last mine.", "That uses up the last {n} mines.", left)
    outcome = sentences(rest, _so(found))
    left_of = [(clue_map.square(clue.cell), clue.wants(facts)) for clue in sorted(clues)]
    marks = Highlights([square for square, _ in left_of], dotted=dotted)
    if remaining(clues, facts, clue_map):
        marks = marks._replace(remaining=left_of)
    proved = squares(found, clue_map)
    last = marks._replace(mines=proved) if mines else marks._replace(safe=proved)
    stages = [Stage(count, Highlights()), Stage(adding, marks), Stage(outcome, last)]
    return Step(count, sentences(adding, outcome), dotted=dotted, stages=stages)


def _suppose(found: Facts, trouble: str) -> str:
    if any(found.values()):
        opposite = tr_n(
            "Suppose the crossed square were safe.", "Suppose any crossed square were safe.", len(found)
        )
    else:
        opposite = tr_n(
            "Suppose the ticked square were a mine.", "Suppose any ticked square were a mine.", len(found)
        )
    return sentences(opposite, trouble, _so(found))
