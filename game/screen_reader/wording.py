"""What is said of squares, moves and marks. Rows and columns count from 1."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ..core.grid import Square, squares_of
from ..core.highlights import Highlights
from ..core.plural import fill
from ..core.position import SYMBOLS, Tile, Tiles
from ..core.rules import Rules

STATES = ("empty", *"12345678", "covered", "flag", "question mark", "mine", "exploded mine", "wrong flag")
MOST_LISTED = 8
MOST_OPENED_LISTED = 3
PAUSED = "Paused. P goes on."
NOTHING_LISTED = "Nothing found."
FACE, SUBMENU, MARKED_ROW, LINKS = "Face: {command}", "{item} submenu", "marked", "Links: {links}."
SORTED = "{heading}, sorted upward", "{heading}, sorted downward"
SWITCHED = "{command} off.", "{command} on."
KEYS = "The arrow keys move, Enter opens and F flags. I reads the neighbors, and Shift+I the rest."
_MARKED = {
    Tile.FLAG.value: ("Flagged.", "Flagged {place}."),
    Tile.QUESTION.value: ("Question mark set.", "Question mark set on {place}."),
    Tile.COVERED.value: ("Mark removed.", "Mark removed from {place}."),
}


def sentences(texts: Iterable[str]) -> str:
    """Each with a full stop, at which a voice pauses."""
    return " ".join(text if text[-1] in ".?!…:" else f"{text}." for text in texts if text)


def place(square: Square) -> str:
    return f"row {square[0] + 1}, column {square[1] + 1}"


def square_name(square: Square, tile: int) -> str:
    return f"{STATES[tile]}, {place(square)}"


def chance_of_mine(percent: int) -> str:
    return {0: "safe", 100: "certainly a mine"}.get(percent, f"{percent}% chance of a mine")


def board_name(rules: Rules) -> str:
    text = "Board of {rows} {rows:row|rows} and {columns} {columns:column|columns}"
    return fill(text, rows=rules.rows, columns=rules.columns)


def new_board(rules: Rules) -> str:
    text = "New board: {rows} by {columns}, with {mines} {mines:mine|mines}."
    return fill(text, rows=rules.rows, columns=rules.columns, mines=rules.mines)


def mines_left(counter: str) -> str:
    """The counter shows dashes when it has no number."""
    if not counter.strip("-"):
        return "No count of mines."
    return fill("{mines} {mines:mine|mines} left.", mines=int(counter))


def clock(seconds: int) -> str:
    return fill("{seconds} {seconds:second|seconds}.", seconds=seconds)


def drawn_rows(rows: Sequence[str]) -> str:
    """A board in Help, given in tile symbols."""
    return " ".join(
        f"Row {number}: {', '.join(STATES[SYMBOLS.index(symbol)] for symbol in row)}."
        for number, row in enumerate(rows, 1)
    )


def neighbors(tiles: Tiles, square: Square) -> str:
    """Their count, which is often all that is wanted, and then each of them from left to right."""
    (row, column), (rows, columns) = square, tiles.shape

    def states(down: int, *across: int) -> list[str]:
        if not 0 <= row + down < rows:
            return ["edge"]
        return [
            STATES[tiles[row + down, column + by]] if 0 <= column + by < columns else "edge" for by in across
        ]

    above, left, right, below = sides = states(-1, -1, 0, 1), states(0, -1), states(0, 1), states(1, -1, 0, 1)
    around = [state for side in sides for state in side]
    return fill(
        "{covered} covered, {flags} {flags:flag|flags}.",
        "Above: {above}. Left: {left}. Right: {right}. Below: {below}.",
        covered=around.count("covered") + around.count("question mark"),
        flags=around.count("flag"),
        above=", ".join(above),
        left=left[0],
        right=right[0],
        below=", ".join(below),
    )


def change(before: Tiles, after: Tiles, cursor: Square | None, counter: str) -> str:
    """What one move or many did. The cursor's square has just been named, so its place is left out."""
    changed = before != after
    if not changed.any():
        return ""
    if hit := squares_of(changed & (after == Tile.EXPLODED.value)):
        return fill("{mines:A mine|Mines} at {places}.", mines=len(hit), places="; ".join(map(place, hit)))
    opened = changed & (after < Tile.COVERED.value)
    if (count := int(np.count_nonzero(opened))) > MOST_OPENED_LISTED:
        return f"Opened {count} squares."
    if count:
        squares = squares_of(opened)
        if squares == [cursor]:
            return f"Opened: {STATES[after[squares[0]]]}."
        return f"Opened: {'; '.join(_with_state(after, square) for square in squares)}."
    covered = changed & ((before < Tile.COVERED.value) | (before == Tile.EXPLODED.value))
    if count := int(np.count_nonzero(covered)):
        return (
            f"Covered {count} squares again."
            if count > 1
            else f"Covered {place(squares_of(covered)[0])} again."
        )
    if (count := int(np.count_nonzero(changed))) > 1:
        return f"{count} marks changed. {mines_left(counter)}"
    [square] = squares_of(changed)
    if after[square] not in _MARKED:  # from one lost board to another
        return edit(before, after)
    return f"{fill(_MARKED[int(after[square])][square != cursor], place=place(square))} {mines_left(counter)}"


def edit(before: Tiles, after: Tiles) -> str:
    changed = before != after
    if (count := int(np.count_nonzero(changed))) != 1:
        return f"{count} squares changed." * bool(count)
    [square] = squares_of(changed)
    return f"Set to {STATES[after[square]]}: {place(square)}."


def no_effect(tiles: Tiles, square: Square, flags: bool) -> str:
    """Why opening a square, or flagging it if `flags`, did nothing."""
    if tiles[square] == Tile.FLAG:
        return "A flag cannot be opened. F takes it off."
    if tiles[square] >= Tile.COVERED:
        return ""
    return "That square is open." if flags else f"Nothing opened. {neighbors(tiles, square)}"


def marks(highlights: Highlights) -> Iterator[tuple[str, Sequence[Square]]]:
    """Each kind of mark, by the word that the coach uses for it, with its squares."""
    yield "outlined", highlights.clues
    yield "ticked", highlights.safe
    yield "crossed", highlights.mines
    yield "dotted", highlights.dotted
    yield "star", highlights.best
    yield "diamond", highlights.noted
    for word, mine in (("circled as a mine", True), ("circled as safe", False)):
        yield word, [square for square, is_mine in highlights.supposed if is_mine is mine]


def earlier_marks(highlights: Highlights) -> Iterator[tuple[str, Sequence[Square]]]:
    """Those that were told at an earlier step, and are now named only on their squares."""
    yield "proved safe", highlights.earlier_safe
    yield "proved a mine", highlights.earlier_mines
    for square, mine in highlights.earlier_supposed:
        yield "supposed a mine" if mine else "supposed safe", [square]
    for square, mines in highlights.remaining:
        yield fill("needs {mines} more", mines=mines), [square]


def marked_squares(highlights: Highlights, tiles: Tiles) -> str:
    lists = []
    for word, squares in marks(highlights):
        if named := [_with_state(tiles, square) for square in squares[:MOST_LISTED]]:
            more = [f"and {len(squares) - len(named)} more"] * (len(squares) > len(named))
            lists.append(f"{word.capitalize()}: {'; '.join(named + more)}")
    return sentences(lists)


def _with_state(tiles: Tiles, square: Square) -> str:
    return place(square) if tiles[square] == Tile.COVERED else f"{STATES[tiles[square]]} at {place(square)}"
