"""What each chapter's idea finds in a view (see the checker), with no code of the solver's or the coach's.

A flag in these views is a mine that has been found. A 1-2 within a 1-2-1 or a 1-2-2-1 counts as that longer
pattern, and as nothing else: otherwise no position could be said to need one.
"""

from itertools import combinations

from ...solver import checker

IDEAS = ("numbers", "counter", "1-1", "1-2", "subtracting", "1-2-1", "several", "counting")
MOST_CLUES = 3  # that the course asks anyone to hold in mind


def flags(view):
    return dict.fromkeys(checker.showing(view, "F"), True)


def rules_left(view):
    """For each clue, its unflagged squares and the mines that it still needs."""
    found, rules = flags(view), {clue: checker.rule_of(view, clue) for clue in checker.all_clues(view)}
    left = {clue: (s.difference(found), n - len(s.intersection(found))) for clue, (s, n) in rules.items()}
    return {clue: rule for clue, rule in left.items() if rule[0]}


def long_pattern(rules, one, two):
    """The 1-2-1 or 1-2-2-1 along a wall that starts with these two clues."""
    down, right = two[0] - one[0], two[1] - one[1]
    for numbers in ([1, 2, 1], [1, 2, 2, 1]):
        line = [(one[0] + down * place, one[1] + right * place) for place in range(len(numbers))]
        if [rules[clue][1] for clue in line if clue in rules] != numbers:
            continue
        if len({square[abs(down)] for clue in line for square in rules[clue][0]}) == 1:
            return line
    return None


def idea_of_pair(view, rules, pair):
    low, high = sorted(pair, key=lambda clue: rules[clue][1])
    needs = [rules[low][1], rules[high][1]]
    if abs(low[0] - high[0]) + abs(low[1] - high[1]) > 1 or needs not in ([1, 1], [1, 2]):
        return "several"
    if long_pattern(rules, low, high):
        return "1-2-1"
    return f"1-{needs[1]}" if [int(view[r][c]) for r, c in (low, high)] == needs else "subtracting"


def following(view, clues, count, squares):
    known = flags(view)
    claims = ((square, mine) for square in squares for mine in (False, True))
    return dict(claim for claim in claims if checker.follows(view, clues, count, known, *claim))


def finds(idea, view, mines):
    """Squares, and whether each is a mine."""
    rules, unknown, found = rules_left(view), checker.showing(view, "H"), {}
    if idea == "numbers":
        return {square: n > 0 for s, n in rules.values() if n in (0, len(s)) for square in s}
    if idea == "counter":
        return dict.fromkeys(unknown, False) if len(flags(view)) == mines else {}
    if idea == "counting":
        for clues in combinations(rules, min(MOST_CLUES, len(rules))):
            found |= following(view, clues, mines, unknown)
        return found
    linked = [pair for pair in combinations(rules, 2) if rules[pair[0]][0] & rules[pair[1]][0]]
    for pair in linked:
        if idea_of_pair(view, rules, pair) == idea:
            found |= checker.pair_facts([rules[clue] for clue in pair])
    if idea == "several":
        for trio in {frozenset(a + b) for a, b in combinations(linked, 2) if set(a) & set(b)}:
            found |= following(view, trio, None, set().union(*(rules[clue][0] for clue in trio)))
    return found


def after(view, layout, found):
    """The view with the mines flagged and the safe squares open, and the blank ones spread."""
    grid, found = [list(row) for row in view], dict(found)
    while found:
        (row, column), mine = found.popitem()
        assert layout[row][column] == mine
        near = checker.around(view, (row, column))
        grid[row][column] = "F" if mine else str(sum(bool(layout[r][c]) for r, c in near))
        if grid[row][column] == "0":
            found |= {(r, c): False for r, c in near if grid[r][c] == "H"}
    return ["".join(row) for row in grid]


def is_won(view, layout):
    return all(layout[row][column] for row, column in checker.covered(view))


def play(view, layout, ideas):
    """Play by the first of the ideas that finds anything. Return the last view, and each (idea, view)."""
    mines, used = int(sum(map(sum, layout))), []
    while not is_won(view, layout):
        tries = ((idea, found) for idea in ideas if (found := finds(idea, view, mines)))
        if not (first := next(tries, None)):
            break
        used.append((first[0], view))
        view = after(view, layout, first[1])
    return view, used
