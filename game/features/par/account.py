"""A won game's clicks above par, in kinds that add up to them, and the largest savings that were in view.

Par flags and chords, so a game without flags is set against its 3BV instead.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...coach.review import review
from ...coach.surplus import BetterWay, Kind, surplus
from ...core.grid import Square
from ...core.moves import Action, Move
from ...core.progress import Report, unreported
from ...core.record import Record
from ...core.session import Session

MOST_SAVINGS = 5


class Line(NamedTuple):
    kind: Kind
    clicks: int  # missed chords are negative if the game without its other surplus beats par
    squares: list[Square]
    foreseen: int = 0  # of those clicks, what only par's own chords save
    par_chords: Sequence[Square] = ()  # those of them that the player did not make


class Saving(NamedTuple):
    kind: Kind
    clicks: int
    way: BetterWay
    time_ms: int
    square: Square  # of the click that the player made


class Account(NamedTuple):
    clicks: int
    par: int
    bbbv: int | None  # only for a game without flags
    size: tuple[int, int, int]
    lines: list[Line]
    savings: list[Saving]  # the largest first


def account(record: Record, route: list[Move], report: Report = unreported) -> Account:
    session, found = Session(record), surplus(record, review(record, report))
    clicks, moves, lines = session.clicks(), [entry.move for entry in record.entries], []
    for kind in Kind:
        squares = [moves[entry].square for each in found if each.kind is kind for entry in each.entries]
        lines.append(Line(kind, len(squares), [*dict.fromkeys(filter(None, squares))]))
    bbbv = session.terrain.bbbv if clicks.no_flag else None
    rest = clicks.total - (bbbv or len(route)) - sum(line.clicks for line in lines)
    if bbbv:  # then only a start square on the edge of an opening is left over
        lines = [line for line in lines if line.clicks or line.kind in (Kind.EMPTY, Kind.OPENED_ANYWAY)]
    else:  # only the choice and the order of the chords now differ from par's
        made = set(moves)
        chords = [move.square for move in route if move.action is Action.CHORD and move not in made]
        lines[-1] = lines[-1]._replace(foreseen=max(rest, 0), par_chords=[*filter(None, chords)])
    lines[-1] = lines[-1]._replace(clicks=lines[-1].clicks + rest)
    savings = [
        Saving(kind, len(entries), way, record.entries[way.entry].time_ms, square)
        for kind, entries, way, _ in found
        if way and (square := moves[way.entry].square)
    ]
    savings.sort(key=lambda saving: (-saving.clicks, saving.time_ms))
    return Account(clicks.total, len(route), bbbv, record.rules.size, lines, savings[:MOST_SAVINGS])
