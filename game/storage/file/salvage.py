"""Copies every readable row of a damaged database into a new one.

The tables come from the migrations, so a new one needs nothing here. A *stray* page is one that is in use but
that no tree leads to any more. Its rows are known by their *shape*: the number and the types of their values.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from types import UnionType
from typing import NamedTuple

from ...core.progress import Report, reporting
from ..one_game.records import drop_parts_after_a_gap
from ..one_game.summaries import rebuild_summary
from .pages import PageFile, RawRow
from .schema import MIGRATIONS, connect, statements

DATES = "games_by_date"  # a game's date is not in its record, but this index has a second copy
_TYPES: dict[str, type | UnionType] = {"INTEGER": int, "TEXT": str, "BLOB": bytes, "REAL": float | int}


class Salvaged(NamedTuple):
    games: int
    without_moves: int  # of those games
    settings: int
    puzzles: int


class StoredColumn(NamedTuple):
    name: str
    type: str
    required: bool
    has_default: bool


class Shape(NamedTuple):
    """What the rows of a table or an index look like on its pages."""

    columns: list[StoredColumn]
    has_rowid: bool
    id_column: int | None  # the column that is another name for the row id, and is stored as NULL
    is_table: bool

    def fits(self, row: RawRow) -> bool:
        """A row that was written before a column was added lacks that column."""
        if (row.rowid is not None) != self.has_rowid or len(row.values) > len(self.columns):
            return False
        return all(
            value is None
            if index == self.id_column
            else isinstance(value, _TYPES.get(column.type, object)) or (value is None and not column.required)
            for index, (column, value) in enumerate(zip(self.columns, row.values, strict=False))
        ) and all(column.has_default or not column.required for column in self.columns[len(row.values) :])


def salvage(damaged: Path, target: Path, report: Report) -> Salvaged:
    with closing(sqlite3.connect(":memory:")) as latest:
        latest.executescript(";".join(MIGRATIONS))
        shapes, dates = _shapes(latest), {}
    with damaged.open("rb") as file, closing(sqlite3.connect(target, isolation_level=None)) as new, new:
        pages = PageFile(file)
        widths = Counter((name, len(row.values)) for name, row in _rows(pages, shapes))
        new.execute("BEGIN")
        created = _create_tables(new, set(widths))
        for name, row in reporting(_rows(pages, shapes), widths.total(), report):
            if name == DATES:
                dates[row.values[1]] = row.values[0]
            else:
                _insert(new, name, created[name], row)
    last_written = damaged.stat().st_mtime_ns // 1_000_000
    with closing(connect(target, 0, report)) as new, new:
        new.execute("BEGIN")
        for (game_id,) in new.execute("SELECT DISTINCT id FROM parts").fetchall():
            with suppress(ValueError):
                drop_parts_after_a_gap(new, game_id)
        for (game_id,) in new.execute("SELECT id FROM records EXCEPT SELECT id FROM games").fetchall():
            date = dates.get(game_id)
            with suppress(ValueError):
                rebuild_summary(new, game_id, date if isinstance(date, int) else last_written)
        sources = ("games", "games WHERE id NOT IN (SELECT id FROM records)", "settings", "puzzles")
        return Salvaged(*(new.execute(f"SELECT count(*) FROM {rows}").fetchone()[0] for rows in sources))


def _create_tables(new: sqlite3.Connection, widths: set[tuple[str, int]]) -> dict[str, Shape]:
    """Those of the first version with room for rows of these widths, so that later migrations see the rows.

    The header has the version too, but may be what is damaged.
    """
    for number, migration in enumerate(MIGRATIONS, 1):
        for statement in statements(migration):
            new.execute(statement)
        new.execute(f"PRAGMA user_version = {number}")
        shapes = _shapes(new)
        if all(name in shapes and width <= len(shapes[name].columns) for name, width in widths):
            break
    return shapes


def _shapes(new: sqlite3.Connection) -> dict[str, Shape]:
    shapes = {}
    for name, table in new.execute("SELECT name, tbl_name FROM sqlite_master WHERE rootpage").fetchall():
        fields = new.execute("SELECT * FROM pragma_table_info(?)", (table,)).fetchall()
        columns = {
            index: StoredColumn(column, kind, bool(required), default is not None)
            for index, column, kind, required, default, _ in fields
        }
        # This lists the stored order for an index or a table without row ids, and nothing for other tables.
        if order := new.execute("SELECT cid FROM pragma_index_xinfo(?)", (name,)).fetchall():
            rowid = StoredColumn("rowid", "INTEGER", True, False)
            shapes[name] = Shape(
                [columns.get(index, rowid) for (index,) in order], False, None, name == table
            )
        else:
            keys = [index for index, *_, in_key in fields if in_key]
            is_id = len(keys) == 1 and columns[keys[0]].type == "INTEGER"
            shapes[name] = Shape(list(columns.values()), True, keys[0] if is_id else None, True)
    return shapes


def _rows(pages: PageFile, shapes: dict[str, Shape]) -> Iterator[tuple[str, RawRow]]:
    """Each row with the name of its table, the most trustworthy first."""
    visited: set[int] = set()
    schema = [row.values for page in pages.tree(1, visited) for row in page.rows if len(row.values) == 5]
    roots = {str(name): root for _, name, _, root, _ in schema if isinstance(root, int)}
    wanted = {name for name, shape in shapes.items() if shape.is_table or name == DATES}
    broken = set(shapes) - set(roots)
    for name in sorted(set(shapes) & set(roots), key=lambda name: name not in wanted):
        for page in pages.tree(roots[name], visited):
            rows = [row for row in page.rows if shapes[name].fits(row)]
            if not page.whole or len(rows) < len(page.rows):
                broken.add(name)
            if name in wanted:
                yield from ((name, row) for row in rows)
    if not broken & wanted:
        return
    strays = sorted(set(range(2, pages.count + 1)) - visited - pages.free_pages())
    # Without the header, free pages pass for strays. One that a branch points to is likelier to be in use.
    linked = {child for number in strays for child in pages.page(number).children}
    for number in sorted(strays, key=lambda number: number not in linked):
        rows = pages.page(number).rows
        fitting = {name: [row for row in rows if shapes[name].fits(row)] for name in broken}
        owners = [name for name in broken if 2 * len(fitting[name]) > len(rows)]
        if len(owners) == 1 and owners[0] in wanted:
            yield from ((owners[0], row) for row in fitting[owners[0]])


def _insert(new: sqlite3.Connection, table: str, shape: Shape, row: RawRow) -> None:
    values = {column.name: value for column, value in zip(shape.columns, row.values, strict=False)}
    if shape.has_rowid:
        values["rowid" if shape.id_column is None else shape.columns[shape.id_column].name] = row.rowid
    blanks = ", ".join("?" * len(values))
    new.execute(f"INSERT OR IGNORE INTO {table} ({', '.join(values)}) VALUES ({blanks})", [*values.values()])
