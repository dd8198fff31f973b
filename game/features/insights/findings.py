"""The habits that cost a player most, over many games, and only as far as those games prove it.

A habit's *size* is the seconds that it takes in a whole game, or else the share of games that it loses.
A game that ended half way counts as half of a whole one. Habits are ranked by their *share*, of the time or
of the games: to be rid of a tenth of either gives about a tenth more wins in an hour.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...coach.surplus import Kind
from ..course.topics import Topic
from .digest import Digest
from .habits import Habit, Lapses
from .situations import Contrast, contrasts

FEWEST_GAMES = 10  # whole ones for time, and any for losses
FEWEST_FOR_TREND = 20
FEWEST_SHOWING = 3  # games in which a habit shows
LEAST_SHARE = 0.02  # what a habit must cost beyond doubt to be worth a word
SURE = 2.0  # standard errors
SURE_OF_TREND = 3.0  # more, because a dozen habits are tried at every opening
HALF_LIFE = (5, 50)  # games; within these bounds, a quarter of those that there are
LATEST = 5  # whole games, for following an exercise
RECENT_EXAMPLES = 15
TARGET = 0.8  # of the lapses in those, at most

Floats = NDArray[np.float64]


class DigestedGame(NamedTuple):
    id: int
    imported: bool
    no_guess: bool
    digest: Digest
    restart: bool = False  # it counts only for luck


class Trend(NamedTuple):
    """Sizes in the older and the newer half of the games."""

    before: float
    after: float


class Example(NamedTuple):
    game_id: int
    entry: int
    from_ms: int
    cost: float


class Finding(NamedTuple):
    habit: Habit
    size: float
    share: float
    cost: float  # in all of the games, which here weigh alike
    games: int
    times: float  # lapses in a game
    trend: Trend | None  # only if it is beyond chance
    example: Example
    topic: Topic | Kind | None  # the one that costs most; a topic only if a few games show it
    target_times: int  # what the best quarter of recent games keep to, and clearly below the latest
    contrasts: list[Contrast]  # for pauses


class Luck(NamedTuple):
    games: int
    guesses: int
    struck: int  # the guesses that hit a mine
    predicted: float  # by their odds
    deviation: float  # the standard one, of the difference between the two


class Insights(NamedTuple):
    games: int
    whole_games: float
    played_here: int
    seconds: float  # of a whole game
    findings: list[Finding]  # the costliest first
    luck: Luck | None

    @property
    def knows_time(self) -> bool:
        return self.whole_games >= FEWEST_GAMES

    @property
    def knows_losses(self) -> bool:
        return self.played_here >= FEWEST_GAMES


def insights(games: Sequence[DigestedGame]) -> Insights:
    """From games of one size, newest first."""
    unaided = [game for game in games if game.digest.progress and not (game.digest.aided or game.restart)]
    # An archive keeps the wins, so it shows only the risks that came off.
    played = [game for game in unaided if not game.imported]
    timed = _Sample(unaided, [game.digest.progress for game in unaided], [g.digest.seconds for g in unaided])
    risked = _Sample(played, [1.0] * len(played), [1.0] * len(played))
    found = ((risked if habit.loses_games else timed).finding(habit) for habit in Habit)
    findings = sorted(filter(None, found), key=lambda finding: -finding.share)
    return Insights(len(unaided), timed.total, len(played), timed.usual_whole, findings, luck(games))


def luck(games: Sequence[DigestedGame]) -> Luck | None:
    """The mines that guesses struck, beside those to be expected.

    Each guess that was made strikes as often as its odds say, whatever went before. So the mines struck and
    the sum of the odds agree on average, wherever games stop, if none is left out for how it went. That is
    why games that were given up or aided count, up to that point. No such sum can predict wins, since a game
    that ended early never shows the guesses still to come.
    """
    # The odds take every layout to be as likely as any other, which is untrue of no-guess boards.
    played = [game.digest for game in games if game.digest.progress and not (game.imported or game.no_guess)]
    guesses, struck = sum(each.guesses for each in played), sum(each.struck for each in played)
    if min(len(played), guesses) < FEWEST_GAMES:
        return None
    predicted, variance = sum(each.risk for each in played), sum(each.variance for each in played)
    return Luck(len(played), guesses, struck, predicted, math.sqrt(variance))


class _Sample:
    """Games, newest first. Each is some `amount` of a game, and a habit's share is taken of its `whole`."""

    def __init__(self, games: list[DigestedGame], amounts: list[float], wholes: list[float]) -> None:
        self.games, self.amounts, self.wholes = games, np.array(amounts), np.array(wholes)
        self.total = float(self.amounts.sum())
        self.age = self.amounts.cumsum() - self.amounts
        self.weights = 0.5 ** (self.age / np.clip(self.total / 4, *HALF_LIFE))
        self.usual_whole = _ratio(self.wholes, self.amounts, self.weights)[0] if games else 0.0

    def finding(self, habit: Habit) -> Finding | None:
        if self.total < FEWEST_GAMES:
            return None
        by_game = [[each for each in game.digest.lapses if each.habit is habit] for game in self.games]
        costs = np.array([sum(each.cost for each in lapses) for lapses in by_game], float)
        times = np.array([sum(each.times for each in lapses) for lapses in by_game], float)
        if np.count_nonzero(costs) < FEWEST_SHOWING or not self.usual_whole:
            return None
        share, error = _ratio(costs, self.wholes, self.weights)
        # On the scale of square roots, the error of a rare event's rate is about even on both sides.
        if math.sqrt(share) - SURE * error / (2 * math.sqrt(share)) < math.sqrt(LEAST_SHARE):
            return None
        topic = self._costliest_topic(by_game, 1 if habit is Habit.SURPLUS else FEWEST_SHOWING)
        latest = self.age < LATEST
        latest_times = float(times[latest].sum() / self.amounts[latest].sum())
        pauses = self.weights @ np.array([game.digest.pauses for game in self.games], float)
        return Finding(
            habit,
            share * self.usual_whole,
            share,
            float(costs.sum()),
            len(self.games),
            _ratio(times, self.amounts, self.weights)[0],
            self._trend(costs),
            self._example(by_game, topic),
            topic,
            int(min(self._best_quarter(times), TARGET * latest_times)),
            contrasts(pauses) if habit is Habit.PAUSES else [],
        )

    def _trend(self, costs: Floats) -> Trend | None:
        if self.total < FEWEST_FOR_TREND:
            return None
        newer = self.age < self.total / 2
        before, before_error = _ratio(costs, self.amounts, 1.0 * ~newer)
        after, after_error = _ratio(costs, self.amounts, 1.0 * newer)
        chance = SURE_OF_TREND * math.hypot(before_error, after_error)
        return Trend(before, after) if abs(after - before) > max(chance, before / 10) else None

    def _costliest_topic(self, by_game: list[list[Lapses]], fewest: int) -> Topic | Kind | None:
        costs = defaultdict(list)
        for weight, lapses in zip(self.weights.tolist(), by_game, strict=True):
            for each in lapses:
                if each.topic:
                    costs[each.topic].append(weight * each.cost)
        shown = {topic: sum(each) for topic, each in costs.items() if len(each) >= fewest}
        return max(shown, key=lambda topic: shown[topic], default=None)

    def _example(self, by_game: list[list[Lapses]], topic: Topic | Kind | None) -> Example:
        """The median of the latest games' typical lapses."""
        examples = [
            Example(game.id, each.typical_entry, each.typical_from_ms, each.typical_cost)
            for game, lapses in zip(self.games, by_game, strict=True)
            for each in lapses
            if topic in (None, each.topic)
        ][:RECENT_EXAMPLES]
        return sorted(examples, key=lambda example: example.cost)[len(examples) // 2]

    def _best_quarter(self, times: Floats) -> float:
        order = np.argsort(rates := times / self.amounts)
        weights = (self.weights * self.amounts)[order].cumsum()
        return float(rates[order[np.searchsorted(weights, weights[-1] / 4)]])


def _ratio(tops: Floats, bottoms: Floats, weights: Floats) -> tuple[float, float]:
    """The ratio of two weighted sums over games, and its standard error."""
    bottom = float(bottoms @ weights)
    ratio = float(tops @ weights) / bottom
    games = bottom**2 / float(np.square(bottoms * weights).sum())  # as many equal ones would tell as much
    spread = float(np.square(weights * (tops - ratio * bottoms)).sum())
    return ratio, math.sqrt(spread * games / max(games - 1, 1)) / bottom
