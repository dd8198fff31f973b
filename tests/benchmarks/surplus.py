"""How near real wins come to par, and how much of the gap the kinds of surplus explain."""

from itertools import product

import numpy as np

from game.core.board import Outcome
from game.core.rules import Level
from game.core.session import Session
from game.features.par.account import account
from game.features.par.wording import VERY_GOOD
from game.formats import registry
from game.par.search import find_route

from ..needs import SAMPLES
from .report import Row


def real_wins():
    """One for each board, since some games come in two formats."""
    wins = {}
    for path in sorted([*(SAMPLES / "replays").glob("*-*"), *(SAMPLES / "career").glob("*/*")]):
        record = registry.load(path.name, path.read_bytes())
        if record.rules.size in VERY_GOOD and Session(record).result is Outcome.WON:
            wins[record.layout.tobytes()] = record
    return list(wins.values())


def measure():
    if not (wins := real_wins()):
        raise SystemExit(f"it needs the sample replays in {SAMPLES}")
    found = [account(record, find_route(record.layout)) for record in wins]
    for size, no_flag in product(VERY_GOOD, (False, True)):
        alike = [each for each in found if each.size == size and bool(each.bbbv) == no_flag]
        usual, good = np.percentile([(each.bbbv or each.par) / each.clicks for each in alike], (50, 90))
        what = f"{'3BV' if no_flag else 'Par'} over clicks in {len(alike)} wins on {size}: median, best tenth"
        yield Row(what, f"{usual:.0%}, {good:.0%}", "", "", "", None)
    lines = [each.lines for each in found if each.size == Level.EXPERT.value and not each.bbbv]
    clicks = {line.kind: sum(each[place].clicks for each in lines) for place, line in enumerate(lines[0])}
    foreseen = {"missed_chords, only with foresight": sum(each[-1].foreseen for each in lines)}
    for kind, some in (clicks | foreseen).items():
        yield Row(
            f"Clicks above par on Expert: {kind}", f"{some / sum(clicks.values()):.0%}", "", "", "", None
        )
