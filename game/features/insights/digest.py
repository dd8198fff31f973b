"""A game's *digest*: the few hundred bytes of its review that Insights needs.

It covers the game as far as the player went alone: to its first ending, or to its first aid. The blind clicks
of a quick start are left out, and a game that has nothing else has an empty digest.
"""

import struct
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...coach.hint import explain
from ...coach.review import GUESSES, Judged, MoveKind, Review, review
from ...coach.surplus import Kind, surplus
from ...coach.time_split import LONG_TRIP, Part, time_split
from ...core.board import Outcome
from ...core.entries import ROW, TIME, Entries
from ...core.grid import Square
from ...core.moves import Action
from ...core.position import Position
from ...core.record import Origin, Record
from ...core.session import Session
from ...core.timeline import Timeline
from ...solver.grades import Reasoning, safe_by
from ...solver.odds import odds
from ..course.topics import Topic, topic_of
from .habits import Habit, Lapses
from .situations import COUNTS, count_pauses

VERSION = 5  # raise it whenever a game would get another digest, and the stored ones are made again
AWAY_MS = 30_000  # a longer stretch counts as this long, since the player was probably not looking
POOR_MARGIN = 0.05  # the best guess is often not quite the safest, so a smaller excess is no lapse
MOST_PROOFS = 12  # in one game, for its costliest lapses
LARGE_BOARD = 10_000  # squares; beyond this, looking at the position of every lapse would take minutes

_HEAD, _LAPSES = struct.Struct(f"<ff?IIff{COUNTS}I"), struct.Struct("<BBIffII")
_TOPICS = (None, *Topic, *Kind)
_HABITS = {
    Part.PAUSES: Habit.PAUSES,
    Part.REASONING: Habit.REASONING,
    Part.GUESSES: Habit.SLOW_GUESSES,
    Part.TRIPS: Habit.TRIPS,
    Part.UNUSED_FLAGS: Habit.SURPLUS,
    Part.EMPTY_CLICKS: Habit.SURPLUS,
}
_MISTAKES = {MoveKind.BLUNDER: Habit.BLUNDERS, MoveKind.NEEDLESS: Habit.NEEDLESS_GUESSES}
_KINDS = {Part.UNUSED_FLAGS: Kind.UNUSED_FLAGS, Part.EMPTY_CLICKS: Kind.EMPTY}  # steady play holds the others


class Digest(NamedTuple):
    seconds: float
    progress: float  # the share of the board's 3BV that was solved
    aided: bool  # an aid cut it short
    # The guesses whose odds are exact, which are those on one square:
    guesses: int
    struck: int
    risk: float  # the sum of their chances of a mine
    variance: float  # of the number that strike one
    pauses: tuple[int, ...] = (0,) * COUNTS  # see `count_pauses`
    lapses: tuple[Lapses, ...] = ()

    def to_bytes(self) -> bytes:
        rows = (_LAPSES.pack(habit, _TOPICS.index(topic), *rest) for habit, topic, *rest in self.lapses)
        return _HEAD.pack(*self[:-2], *self.pauses) + b"".join(rows)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Digest | None":
        """None if they are damaged."""
        try:
            rows = _LAPSES.iter_unpack(data[_HEAD.size :])
            lapses = tuple(Lapses(Habit(habit), _TOPICS[topic], *rest) for habit, topic, *rest in rows)
            head = _HEAD.unpack_from(data)
            return cls._make((*head[:-COUNTS], head[-COUNTS:], lapses))
        except (struct.error, ValueError, IndexError):
            return None


NOTHING = Digest(0.0, 0.0, False, 0, 0, 0.0, 0.0)


class _Lapse(NamedTuple):
    habit: Habit
    cost: float
    entry: int
    from_ms: int
    topic: Topic | Kind | None = None


def digest(whole: Record) -> Digest:
    if whole.layout is None or whole.origin is Origin.RETRY:  # whose player may remember the mines
        return NOTHING
    record, aided = _unaided_part(whole)
    session, every_move = Session(record), review(record)
    found = every_move._replace(moves=[move for move in every_move.moves if not move.blind])
    if not found.moves:
        return NOTHING
    slow, away_ms = _slow_lapses(record, every_move)
    lapses = _examined(record, found, [*slow, *_risky_lapses(record, found)])
    guesses = [move for move in found.moves if move.kind in GUESSES and len(move.squares) == 1]
    chances = np.array([move.chance for move in guesses], float)
    return Digest(
        (record.time_ms - away_ms) / 1000,
        session.performance().progress,
        aided and session.result is Outcome.UNFINISHED,
        len(guesses),
        sum(move.fatal for move in guesses),
        float(chances.sum()),
        float(chances @ (1 - chances)),
        count_pauses(record, found, {lapse.entry for lapse in slow if lapse.habit is Habit.PAUSES}),
        tuple(_totals(lapses)),
    )


def count_lapses(record: Record, habit: int) -> int:
    return sum(each.times for each in digest(record).lapses if each.habit == habit)


def _unaided_part(record: Record) -> tuple[Record, bool]:
    """Up to the last click before any aid, and whether there was one. Going on after a loss takes an aid."""
    first_aid = record.entries.first_aid()
    entries = Entries(record.entries.table()[:first_aid])
    time_ms = entries[-1].time_ms if entries else 0
    return replace(record, entries=entries, time_ms=time_ms), first_aid is not None


def _slow_lapses(record: Record, found: Review) -> tuple[list[_Lapse], int]:
    """One for each click and habit, and the time that the player was away."""
    lapses: dict[tuple[Habit, int, Kind | None], _Lapse] = {}
    away_ms, last_blind = 0, max((move.entry for move in found.moves if move.blind), default=-1)
    avoidable = _avoidable_clicks(record, found)
    for stretch in time_split(record, found).stretches():
        away_ms += max(stretch.length_ms - AWAY_MS, 0)
        habit, entry, kind = _HABITS.get(stretch.part), stretch.entry, _KINDS.get(stretch.part)
        if stretch.part is Part.STEADY and entry in avoidable:
            habit, (kind, entry) = Habit.SURPLUS, avoidable[entry]
        if habit is not None and entry is not None and entry > last_blind:
            began_ms = min(stretch.start_ms, record.entries[entry].time_ms)
            lapse = lapses.get(key := (habit, entry, kind), _Lapse(habit, 0, entry, began_ms, kind))
            lapses[key] = lapse._replace(cost=lapse.cost + min(stretch.length_ms, AWAY_MS) / 1000)
    return [*lapses.values()], away_ms


def _avoidable_clicks(record: Record, found: Review) -> dict[int | None, tuple[Kind, int]]:
    """For each surplus click that the player could have seen to be poor, its kind and the entry to show."""
    if record.rules.squares > LARGE_BOARD:
        return {}
    return {
        entry: (kind, way.entry if way else entry)
        for kind, entries, way, long_shot in surplus(record, found)
        if way or long_shot
        for entry in entries
    }


def _risky_lapses(record: Record, found: Review) -> Iterator[_Lapse]:
    """Each costs the risk that it added, whether or not it struck, so that luck plays no part."""
    for move in found.moves:
        added = (move.chance or 0) - (move.best_chance or 0)
        if move.kind is MoveKind.FORCED:
            added = move.wins.given_up if move.wins else added
            habit = Habit.POOR_GUESSES if added > POOR_MARGIN else None
        elif added and record.entries[move.entry].move.action is Action.CHORD:
            habit = Habit.WRONG_FLAGS
        else:
            habit = _MISTAKES.get(move.kind)
        if habit is not None:
            cost = 1.0 if move.kind is MoveKind.BLUNDER else added
            yield _Lapse(habit, cost, move.entry, move.time_ms - move.thought_ms)


def _examined(record: Record, found: Review, lapses: list[_Lapse]) -> Iterator[_Lapse]:
    """The lapses, with what only the position before each can tell."""
    if record.rules.squares > LARGE_BOARD:
        yield from (lapse for lapse in lapses if lapse.habit is not Habit.TRIPS)
        return
    provable = [lapse for lapse in lapses if lapse.habit in (Habit.REASONING, Habit.BLUNDERS)]
    to_prove = sorted(provable, key=lambda lapse: (not lapse.habit.loses_games, -lapse.cost))[:MOST_PROOFS]
    moves, table = {move.entry: move for move in found.moves}, record.entries.table()
    placed = np.flatnonzero(table[:, ROW] >= 0)
    timeline, made = Timeline(record), 0

    def seen_at(lapse: _Lapse) -> int:
        """The entry to come. A pause begins before any flags that are placed on the way to its move."""
        if lapse.habit is not Habit.PAUSES:
            return lapse.entry
        return min(lapse.entry, int(np.searchsorted(table[:, TIME], lapse.from_ms, "right")))

    for entry, lapse in sorted((seen_at(lapse), lapse) for lapse in lapses):
        for passed in record.entries[made:entry]:
            timeline.apply(passed.move)
        made, position = entry, timeline.board.position()
        if lapse in to_prove:
            lapse = lapse._replace(topic=_topic(position, moves[entry], lapse.habit))
        elif lapse.habit in (Habit.PAUSES, Habit.TRIPS) and (earlier := np.searchsorted(placed, entry)):
            pointer = record.entries[placed.item(earlier - 1)].move.square
            if pointer and not _easy_move_near(position, pointer):
                if lapse.habit is Habit.TRIPS:
                    continue
                lapse = lapse._replace(habit=Habit.SEARCHING)
        yield lapse


def _easy_move_near(position: Position, square: Square) -> bool:
    rows, columns = safe_by(position, Reasoning.SINGLE).nonzero()
    return bool((np.hypot(rows - square[0], columns - square[1]) < LONG_TRIP).any())


def _topic(position: Position, move: Judged, habit: Habit) -> Topic | None:
    if habit is Habit.REASONING and move.kind is not MoveKind.SAFE:
        return None
    known = odds(position)
    steps = [step for square in move.squares for step in explain(position, square, known)]
    return topic_of(position, steps) if steps else None


def _totals(lapses: Iterator[_Lapse]) -> Iterator[Lapses]:
    groups = defaultdict(list)
    for lapse in lapses:
        groups[lapse.habit, lapse.topic].append(lapse)
    for (habit, topic), group in groups.items():
        typical = sorted(group, key=lambda lapse: lapse.cost)[len(group) // 2]
        cost = sum(lapse.cost for lapse in group)
        yield Lapses(habit, topic, len(group), cost, typical.cost, typical.entry, typical.from_ms)
