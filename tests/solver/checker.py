"""A second opinion that shares no code with the solver: it tries layouts by plain backtracking.

A *view* is a position as rows of text. A *rule* is a set of squares with the number of mines among them.
"""

from itertools import combinations


def view_of(position):
    return str(position).split()


def around(view, square):
    row, column = square
    return [
        (r, c)
        for r in (row - 1, row, row + 1)
        for c in (column - 1, column, column + 1)
        if (r, c) != (row, column) and 0 <= r < len(view) and 0 <= c < len(view[0])
    ]


def showing(view, symbols):
    return [(r, c) for r, row in enumerate(view) for c, symbol in enumerate(row) if symbol in symbols]


def covered(view):
    return showing(view, "HF?")


def rule_of(view, clue):
    squares = frozenset((r, c) for r, c in around(view, clue) if view[r][c] in "HF?")
    return squares, int(view[clue[0]][clue[1]])


def all_clues(view):
    return [clue for clue in showing(view, "012345678") if rule_of(view, clue)[0]]


def reduced(rules, known):
    """The rules less what is known, with what single rules then force. None if one of them is broken."""
    known = dict(known)
    while True:
        rules = {(s.difference(known), n - sum(known.get(square, 0) for square in s)) for s, n in rules}
        if any(not 0 <= n <= len(s) for s, n in rules):
            return None
        rules = {(s, n) for s, n in rules if s}
        forced = {square: n > 0 for s, n in rules if n in (0, len(s)) for square in s}
        if not forced:
            return rules, known
        known |= forced


def totals(rules, known):
    """Every number of mines that the known squares and those under the rules can hold together."""
    if (state := reduced(rules, known)) is None:
        return set()
    rules, known = state
    sums = {sum(known.values())}
    while rules and sums:
        squares, part = set(min(rules, key=lambda rule: min(rule[0]))[0]), set()
        while linked := {rule for rule in rules - part if rule[0] & squares}:
            part |= linked
            squares.update(*(s for s, _ in linked))
        rules -= part
        pivot = max(sorted(squares), key=lambda square: sum(square in s for s, _ in part))
        amounts = totals(part, {pivot: False}) | totals(part, {pivot: True})
        sums = {a + b for a in sums for b in amounts}
    return sums


def follows(view, clues, count, known, square, mine):
    """Whether the clues, the known squares and the mine `count` (or None) leave a square no other choice."""
    rules = [rule_of(view, clue) for clue in clues]
    supposed = known | {square: not mine}
    sums = totals(rules, supposed)
    if count is None:
        return not sums
    free = set(covered(view)).difference(supposed, *(squares for squares, _ in rules))
    return not any(total <= count <= total + len(free) for total in sums)


def certain(view, count, squares, mine):
    """Those of the squares that everything on the board proves to be mines, or to be safe."""
    clues = all_clues(view)
    easy = simple_facts(view, 1)
    return [
        square
        for square in squares
        if (easy[square] == mine if square in easy else follows(view, clues, count, easy, square, mine))
    ]


def simple_facts(view, most_clues, known=()):
    """All that follows from one clue at a time, or from up to two, again and again."""
    rules, known = reduced([rule_of(view, clue) for clue in all_clues(view)], dict(known))
    while most_clues == 2 and (found := pair_facts(rules)):
        rules, known = reduced(rules, found)[0], known | reduced(rules, found)[1]
    return known


def pair_facts(rules):
    found = {}
    for (first, first_mines), (second, second_mines) in combinations(rules, 2):
        if shared := first & second:
            lots = (first - shared, second - shared)
            fits = [
                (first_mines - held, second_mines - held)
                for held in range(len(shared) + 1)
                if 0 <= first_mines - held <= len(lots[0]) and 0 <= second_mines - held <= len(lots[1])
            ]
            for lot, amounts in zip(lots, zip(*fits, strict=True), strict=True):
                if set(amounts) in ({0}, {len(lot)}):
                    found |= dict.fromkeys(lot, amounts[0] > 0)
    return found


def steps_hold(view, mines, steps, known):
    known = dict(known)
    for step in steps:
        claims = dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)
        count = mines if step.uses_mine_count else None
        if not claims or not all(follows(view, step.clues, count, known, *claim) for claim in claims.items()):
            return False
        known |= claims
    return True


def check_steps(position, steps, target=None):
    """Each step follows from its own evidence, none can be left out, and the count is cited only in need."""
    view = view_of(position)
    flags = [flag for flag in showing(view, "F") if flag != target]
    known = dict.fromkeys(certain(view, position.mines, flags, True), True)
    assert steps_hold(view, position.mines, steps, known), "a step does not follow"
    assert target in steps[-1].safe + steps[-1].mines if target else steps[-1].safe
    for index, step in enumerate(steps):
        before, after = steps[:index], steps[index + 1 :]
        assert not after or not steps_hold(view, position.mines, before + after, known), (
            "a step is not needed"
        )
        if step.uses_mine_count:
            uncounted = step._replace(uses_mine_count=False)
            assert not steps_hold(view, position.mines, [*before, uncounted], known), (
                "the count is not needed"
            )


def solves_without_guessing(layout, first):
    return reasoning_needed(layout, first, deeper=False) is not None


def has_grade(layout, first, grade):
    needs = {"gentle": ["single"], "standard": ["single", "pair"], "hard": ["deeper"]}
    return reasoning_needed(layout, first, deeper=grade == "hard") in needs[grade]


def reasoning_needed(layout, first, deeper=True):
    """Play a layout (rows of booleans) from the numbers shown, always by the lowest reasoning that helps.

    Return the highest that it took: "single", "pair" or "deeper", or None if it came to a guess.
    """
    hidden = {(row, column) for row in range(len(layout)) for column in range(len(layout[0]))}
    count, needed = sum(map(sum, layout)), "single"
    rules, known, found = set(), {}, {first: False}
    while True:
        rules, facts = reduced(rules, found)
        known |= facts
        opening = [square for square, mine in facts.items() if not mine]
        for row, column in opening:
            assert not layout[row][column]
            near = around(layout, (row, column))
            unknown = frozenset(square for square in near if square not in known)
            rules.add((unknown, sum(layout[r][c] for r, c in unknown)))
        hidden.difference_update(opening)
        if len(hidden) == count:
            return needed
        if opening:
            found = {}
        elif found := pair_facts(rules):
            needed = "deeper" if needed == "deeper" else "pair"
        elif deeper and (found := deeper_fact(rules, hidden.difference(known), count - sum(known.values()))):
            needed = "deeper"
        else:
            return None


def deeper_fact(rules, unknown, count):
    """A square that is safe in every layout of `count` mines among the unknown squares, if there is one."""
    ruled = {square for squares, _ in rules for square in squares}
    free = unknown - ruled
    for square in sorted(ruled) + sorted(free)[:1]:
        room = len(free - {square})
        if not any(total <= count <= total + room for total in totals(rules, {square: True})):
            return {square: False}
    return {}
