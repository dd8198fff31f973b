"""How near real wins come to par, and how much of the gap the kinds of surplus explain."""

import numpy as np

from game.core.board import Outcome
from game.core.rules import Level
from game.core.session import Session
from game.features.par.account import account
from game.formats import registry
from game.par.search import find_route

from ..needs import SAMPLES
from .report import Row


def expert_wins():
    """One for each board, since some games come in two formats."""
    wins = {}
    for path in sorted([*(SAMPLES / "replays").glob("*-*"), *(SAMPLES / "career").glob("*/expert-*")]):
        record = registry.load(path.name, path.read_bytes())
        if record.rules.level is Level.EXPERT and Session(record).result is Outcome.WON:
            wins[record.layout.tobytes()] = record
    return list(wins.values())


def measure():
    if not (wins := expert_wins()):
        raise SystemExit(f"it needs the sample replays in {SAMPLES}")
    found = [account(record, find_route(record.layout)) for record in wins]
    shares = [each.par / each.clicks for each in found]
    for name, rank in ("median", 50), ("best tenth", 90), ("best", 100):
        what = f"Par over clicks in {len(wins)} Expert wins, {name}"
        yield Row(what, f"{np.percentile(shares, rank):.1%}", "", "", "", None)
    lines = np.sum([[line.clicks for line in each.lines] for each in found], axis=0)
    for line, clicks in zip(found[0].lines, lines, strict=True):
        yield Row(
            f"Clicks above par: {line.kind or 'the rest'}", f"{clicks / lines.sum():.0%}", "", "", "", None
        )
