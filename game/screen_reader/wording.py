"""What is said of squares, moves and marks. Rows and columns count from 1."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from ..core.grid import Square, squares_of
from ..core.highlights import LETTERS, Highlights
from ..core.position import SYMBOLS, Tile, Tiles
from ..core.rules import Rules
from ..core.text import Text, joined, listed, sentences, tr, tr_in, tr_n, translated

STATES = (
    tr_in("what a square shows", "empty"),
    *"12345678",
    tr_in("what a square shows", "covered"),
    tr_in("what a square shows", "flag"),
    tr_in("what a square shows", "question mark"),
    tr_in("what a square shows", "mine"),
    tr_in("what a square shows", "exploded mine"),
    tr_in("what a square shows", "wrong flag"),
)
MOST_LISTED = 8
MOST_OPENED_LISTED = 3
PAUSED = tr("Paused. P goes on.")
NOTHING_LISTED = tr("Nothing found.")
FACE, SUBMENU, LINKS = tr("Face: {command}"), tr("{item} submenu"), tr("Links: {links}.")
MARKED_ROW = tr_in("a row of a table", "marked")
SORTED = tr("{heading}, sorted upward"), tr("{heading}, sorted downward")
SWITCHED = tr("{command} off."), tr("{command} on.")
KEYS = tr("The arrow keys move, Enter opens and F flags. I reads the neighbors, and Shift+I the rest.")
_EDGE = tr_in("in place of a square beyond the board", "edge")
_MARKED = {
    Tile.FLAG.value: (tr("Flagged."), tr("Flagged row {row}, column {column}.")),
    Tile.QUESTION.value: (tr("Question mark set."), tr("Question mark set on row {row}, column {column}.")),
    Tile.COVERED.value: (tr("Mark removed."), tr("Mark removed from row {row}, column {column}.")),
}


def with_stops(texts: Iterable[str]) -> str:
    """Translated, each with a full stop, at which a voice pauses."""
    said = filter(None, map(translated, texts))
    return " ".join(text if text[-1] in ".?!…:。？！：" else f"{text}." for text in said)


def titled(title: str, text: str) -> str:
    return tr("{title}: {text}", title=title, text=text)


def _at(template: Text, square: Square, **blanks: object) -> str:
    return template.fill(row=square[0] + 1, column=square[1] + 1, **blanks)


def place(square: Square) -> str:
    return _at(tr("row {row}, column {column}"), square)


@lru_cache(maxsize=2048)  # every key names all the squares in view again
def square_name(square: Square, tile: int) -> str:
    return listed([STATES[tile], place(square)])


def chance_of_mine(percent: int) -> str:
    if percent in (0, 100):
        return tr("certainly a mine") if percent else tr_in("a square", "safe")
    return tr("{percent}% chance of a mine", percent=percent)


def board_name(rules: Rules) -> str:
    return tr("Board, rows: {rows}, columns: {columns}", rows=rules.rows, columns=rules.columns)


def new_board(rules: Rules) -> str:
    return tr_n(
        "New board: {rows} by {columns}, with {n} mine.",
        "New board: {rows} by {columns}, with {n} mines.",
        rules.mines,
        rows=rules.rows,
        columns=rules.columns,
    )


def mines_left(counter: str) -> str:
    """The counter shows dashes when it has no number."""
    if not counter.strip("-"):
        return tr("No count of mines.")
    return tr_n("{n} mine left.", "{n} mines left.", int(counter))


def clock(seconds: int) -> str:
    return tr_n("{n} second.", "{n} seconds.", seconds)


def drawn_rows(rows: Sequence[str]) -> str:
    """A board in Help, given in tile symbols."""
    states = (listed(STATES[SYMBOLS.index(symbol)] for symbol in row) for row in rows)
    return sentences(
        *(tr("Row {row}: {squares}.", row=row, squares=each) for row, each in enumerate(states, 1))
    )


def neighbors(tiles: Tiles, square: Square) -> str:
    """Their count, which is often all that is wanted, and then each of them from left to right."""
    (row, column), (rows, columns) = square, tiles.shape

    def states(down: int, *across: int) -> list[str]:
        if not 0 <= row + down < rows:
            return [_EDGE]
        return [
            STATES[tiles[row + down, column + by]] if 0 <= column + by < columns else _EDGE for by in across
        ]

    above, left, right, below = sides = states(-1, -1, 0, 1), states(0, -1), states(0, 1), states(1, -1, 0, 1)
    around = [state for side in sides for state in side]
    covered = around.count(STATES[Tile.COVERED]) + around.count(STATES[Tile.QUESTION])
    return sentences(
        tr_n("{n} covered.", "{n} covered.", covered),
        tr_n("{n} flag.", "{n} flags.", around.count(STATES[Tile.FLAG])),
        tr(
            "Above: {above}. Left: {left}. Right: {right}. Below: {below}.",
            above=listed(above),
            left=left[0],
            right=right[0],
            below=listed(below),
        ),
    )


def change(before: Tiles, after: Tiles, cursor: Square | None, counter: str) -> str:
    """What one move or many did. The cursor's square has just been named, so its place is left out."""
    differs = before != after
    if not differs.any():
        return ""
    if hit := squares_of(differs & (after == Tile.EXPLODED.value)):
        return sentences(*(_at(tr("A mine at row {row}, column {column}."), square) for square in hit))
    opened = differs & (after < Tile.COVERED.value)
    if (count := int(np.count_nonzero(opened))) > MOST_OPENED_LISTED:
        return tr_n("Opened {n} square.", "Opened {n} squares.", count)
    if squares := squares_of(opened):
        named = (
            [STATES[after[cursor]]] if squares == [cursor] else [_with_state(after, each) for each in squares]
        )
        return tr("Opened: {squares}.", squares=joined("; ", named))
    covered = differs & ((before < Tile.COVERED.value) | (before == Tile.EXPLODED.value))
    if (count := int(np.count_nonzero(covered))) > 1:
        return tr_n("Covered {n} square again.", "Covered {n} squares again.", count)
    if count:
        return _at(tr("Covered row {row}, column {column} again."), squares_of(covered)[0])
    if (count := int(np.count_nonzero(differs))) > 1:
        return sentences(tr_n("{n} mark changed.", "{n} marks changed.", count), mines_left(counter))
    [square] = squares_of(differs)
    if after[square] not in _MARKED:  # from one lost board to another
        return edit(before, after)
    return sentences(_at(_MARKED[int(after[square])][square != cursor], square), mines_left(counter))


def edit(before: Tiles, after: Tiles) -> str:
    differs = before != after
    if (count := int(np.count_nonzero(differs))) != 1:
        return tr_n("{n} square changed.", "{n} squares changed.", count) if count else ""
    [square] = squares_of(differs)
    return _at(tr("Set to {state}: row {row}, column {column}."), square, state=STATES[after[square]])


def no_effect(tiles: Tiles, square: Square, flags: bool) -> str:
    """Why opening a square, or flagging it if `flags`, did nothing."""
    if tiles[square] == Tile.FLAG:
        return tr("A flag cannot be opened. F takes it off.")
    if tiles[square] >= Tile.COVERED:
        return ""
    return tr("That square is open.") if flags else sentences(tr("Nothing opened."), neighbors(tiles, square))


def marks(highlights: Highlights) -> Iterator[tuple[str, Sequence[Square]]]:
    """Each kind of mark, by the word that the coach uses for it, with its squares."""
    for letter, square in zip(LETTERS, highlights.lettered, strict=False):
        yield tr_in("a mark on the board", "number {letter}", letter=letter), [square]
    yield tr_in("a mark on the board", "outlined"), () if highlights.lettered else highlights.clues
    yield tr_in("a mark on the board", "ticked"), highlights.safe
    yield tr_in("a mark on the board", "crossed"), highlights.mines
    yield tr_in("a mark on the board", "dotted"), highlights.dotted
    yield tr_in("a mark on the board", "star"), highlights.best
    yield tr_in("a mark on the board", "diamond"), highlights.noted
    for word, mine in ((tr("circled as a mine"), True), (tr("circled as safe"), False)):
        yield word, [square for square, is_mine in highlights.supposed if is_mine is mine]


def earlier_marks(highlights: Highlights) -> Iterator[tuple[str, Sequence[Square]]]:
    """Those that were told at an earlier step, and are now named only on their squares."""
    yield tr("proved safe"), highlights.earlier_safe
    yield tr("proved a mine"), highlights.earlier_mines
    for square, mine in highlights.earlier_supposed:
        yield tr("supposed a mine") if mine else tr("supposed safe"), [square]
    for square, mines in highlights.remaining:
        yield tr_n("needs {n} more", "needs {n} more", mines), [square]


def marked_squares(highlights: Highlights, tiles: Tiles) -> str:
    lists = []
    for word, squares in marks(highlights):
        if named := [_with_state(tiles, square) for square in squares[:MOST_LISTED]]:
            more = len(squares) - len(named)
            named += [tr_n("and {n} more", "and {n} more", more)] * bool(more)
            line = translated(titled(word, joined("; ", named)))
            lists.append(line[0].upper() + line[1:])
    return with_stops(lists)


def _with_state(tiles: Tiles, square: Square) -> str:
    if tiles[square] == Tile.COVERED:
        return place(square)
    return _at(tr("{state} at row {row}, column {column}"), square, state=STATES[tiles[square]])
