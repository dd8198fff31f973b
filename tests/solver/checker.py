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
    """Play a layout (rows of booleans), opening only what one or two clues prove from the numbers shown."""
    view = [["H"] * len(layout[0]) for _ in layout]
    rules, known, opening = set(), {first: False}, [first]
    left = sum(not mine for row in layout for mine in row)
    while opening:
        for row, column in opening:
            assert not layout[row][column]
            near = around(view, (row, column))
            view[row][column] = "open"
            rules.add((frozenset(near), sum(layout[r][c] for r, c in near)))
        left -= len(opening)
        found = {}
        while True:
            rules, known = reduced(rules, known | found)
            opening = [(r, c) for (r, c), mine in known.items() if not mine and view[r][c] == "H"]
            if opening or not (found := pair_facts(rules)):
                break
    return left == 0
