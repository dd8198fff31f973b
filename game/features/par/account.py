"""A won game's clicks above par, in kinds that add up to them, and the largest savings that were in view."""

from typing import NamedTuple

from ...coach.review import review
from ...coach.surplus import BetterWay, Kind, surplus
from ...core.grid import Square
from ...core.moves import Action, Move
from ...core.record import Record
from ...core.session import Session

MOST_SAVINGS = 5


class Line(NamedTuple):
    kind: Kind | None  # None for the rest, which no one click of the player's explains
    clicks: int  # the rest is negative if the game without its surplus beats par
    squares: list[Square]  # for the rest, the chords that only par makes


class Saving(NamedTuple):
    kind: Kind
    clicks: int
    way: BetterWay
    time_ms: int
    square: Square  # of the click that the player made


class Account(NamedTuple):
    clicks: int
    par: int
    lines: list[Line]
    savings: list[Saving]  # the largest first


def account(record: Record, route: list[Move]) -> Account:
    clicks, found = Session(record).clicks().total, surplus(record, review(record))
    moves = [entry.move for entry in record.entries]
    lines = []
    for kind in Kind:
        squares = [moves[entry].square for each in found if each.kind is kind for entry in each.entries]
        lines.append(Line(kind, len(squares), [*dict.fromkeys(filter(None, squares))]))
    rest, made = clicks - len(route) - sum(line.clicks for line in lines), set(moves)
    chords = [move.square for move in route if move.action is Action.CHORD and move not in made]
    lines.append(Line(None, rest, [*filter(None, chords)] if rest > 0 else []))
    savings = [
        Saving(kind, len(entries), way, record.entries[way.entry].time_ms, square)
        for kind, entries, way in found
        if way and (square := moves[way.entry].square)
    ]
    savings.sort(key=lambda saving: (-saving.clicks, saving.time_ms))
    return Account(clicks, len(route), lines, savings[:MOST_SAVINGS])
