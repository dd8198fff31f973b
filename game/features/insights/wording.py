"""What Insights says: of each habit, of luck, and of the games behind both."""

import math
from typing import NamedTuple

from ...coach.surplus import Kind
from ...coach.wording import percent
from ...core.text import Text, figure, sentences, tr, tr_in, tr_n
from .advice import Scene
from .findings import FEWEST_GAMES, SURE, Finding, Insights, Luck
from .goal import GAMES
from .habits import Habit
from .reviewing import MOST_GAMES
from .situations import Situation

FEW_GAMES = 100  # a share of fewer is told as a count
PLAY = tr_in("a replay", "Play")
TRY_IT = tr("Try it in a game")
NO_GAMES = tr("No finished games of yours are here yet. Play some, or import your replays.")


class _HabitText(NamedTuple):
    title: str
    caption: Text  # of its example
    sentence: Text  # what to do about it, and what it costs if that is time


_HABITS: dict[object, _HabitText] = {  # surplus clicks go by their largest kind
    Habit.PAUSES: _HabitText(
        tr("Pauses before easy moves"),
        # Translators: here and below, {cost} and {size} are numbers of seconds, such as 1.5.
        tr("Watch yourself lose {cost} s before this square"),
        tr("Pauses cost you {size} s a game, so look for the next square while you click this one."),
    ),
    Habit.SEARCHING: _HabitText(
        tr("Looking for where to go on"),
        tr("Watch yourself look {cost} s for this square"),
        tr("Searching costs you {size} s a game, so follow the edge of the open area in one direction."),
    ),
    Habit.REASONING: _HabitText(
        tr("Slow patterns"),
        tr("Watch how to prove this square"),
        tr("Patterns cost you {size} s a game, so practice until you know them at a glance."),
    ),
    Habit.SLOW_GUESSES: _HabitText(
        tr("Hesitating before guesses"),
        tr("Watch yourself wait {cost} s before this guess"),
        tr("Hesitating costs you {size} s a game, so once you know that no square is safe, guess and go on."),
    ),
    Habit.TRIPS: _HabitText(
        tr("Leaving easy squares behind"),
        tr("Watch yourself leave from here"),
        tr("Long trips cost you {size} s a game, so finish the easy squares nearby before you move away."),
    ),
    Kind.UNUSED_FLAGS: _HabitText(
        tr("Surplus clicks, above all unused flags"),
        tr("Watch this mark go unused"),
        tr("Surplus clicks cost you {size} s a game, so flag a mine only when a chord needs it."),
    ),
    Kind.EMPTY: _HabitText(
        tr("Surplus clicks, above all empty ones"),
        tr("Watch this click change nothing"),
        tr("Surplus clicks cost you {size} s a game, so click or chord only when you see what will open."),
    ),
    Kind.COSTLY_CHORDS: _HabitText(
        tr("Surplus clicks, above all costly chords"),
        tr("Watch this chord cost more than it saves"),
        tr("Surplus clicks cost you {size} s a game, so chord only for more squares than you must flag."),
    ),
    Kind.OPENED_ANYWAY: _HabitText(
        tr("Surplus clicks, above all beside openings"),
        tr("Watch yourself click the edge of an opening"),
        tr("Surplus clicks cost you {size} s a game, so begin with safe squares that touch no known mine."),
    ),
    Kind.MISSED_CHORDS: _HabitText(
        tr("Surplus clicks, above all missed chords"),
        tr("Watch yourself pass a better chord"),
        tr("Surplus clicks cost you {size} s a game, so chord the number that opens the most squares."),
    ),
    Habit.BLUNDERS: _HabitText(
        tr("Opening mines that the numbers show"),
        tr("Watch why this was a mine"),
        tr("Check the numbers around a square before you open it."),
    ),
    Habit.WRONG_FLAGS: _HabitText(
        tr("Chording over wrong flags"),
        tr("Watch why this chord was a risk"),
        tr("Flag a square only once you have proved that it is a mine."),
    ),
    Habit.NEEDLESS_GUESSES: _HabitText(
        tr("Guessing while a square is safe"),
        tr("Watch what was safer than this guess"),
        tr("Look along the whole edge for a safe square before you guess."),
    ),
    Habit.POOR_GUESSES: _HabitText(
        tr("Guessing on risky squares"),
        tr("Watch what was safer than this guess"),
        tr("When you must guess, pick the square with the best odds."),
    ),
}
TIPS = {
    "mines": _HabitText(
        tr("Tip: find the certain mines"),
        tr("The outlined 1 shows that the crossed square is a mine"),
        tr("A 1 that touches only one covered square shows you a mine, so flag it."),
    ),
    "safe": _HabitText(
        tr("Tip: find the safe squares"),
        tr("The outlined 1 shows that the ticked square is safe"),
        tr("Once a number has all of its mines flagged, every other square around it is safe."),
    ),
    "pattern": _HabitText(
        tr("Tip: look again before you guess"),
        tr("The outlined 1s show that the ticked square is safe"),
        tr("Two 1s that start at a wall share one mine, so the third square along is safe."),
    ),
    "1-2": _HabitText(
        tr("Tip: know the 1-2 at a glance"),
        tr("The outlined numbers show that the crossed square is a mine"),
        tr("Where a 1 and a 2 lie along a straight edge, the square past the 2 is a mine."),
    ),
    "1-2-1": _HabitText(
        tr("Tip: know the 1-2-1 at a glance"),
        tr("The outlined numbers show that the ticked square is safe"),
        tr("Along a straight edge, a 1-2-1 has a mine beside each 1 and a safe square beside the 2."),
    ),
    "chord": _HabitText(
        tr("Tip: open more with one click"),
        tr("A chord on the outlined 1 opens the ticked square and one more"),
        tr("Once a number has all of its mines flagged, chord it to open every other square around it."),
    ),
}
_CONTRASTS = {
    # Translators: here and below, both blanks are percentages.
    Situation.APART: tr(
        "You pause before {within} of easy moves that are not next to your last one, "
        "but only {otherwise} of those that are."
    ),
    Situation.HIGH_NUMBERS: tr(
        "Where a square touches only 3s and higher, you pause {within} of the time, "
        "against {otherwise} elsewhere."
    ),
    Situation.AFTER_OPENING: tr(
        "After a large opening you pause {within} of the time, against {otherwise} at other times."
    ),
}
_TRENDS = {  # by whether the habit loses games, and whether it has lessened
    (False, True): tr("You are improving: it took {before} s a game, and lately takes {after} s."),
    (False, False): tr("It is getting worse: it took {before} s a game, and lately takes {after} s."),
    # Translators: here and below, "it" is a habit, and both blanks are percentages.
    (True, True): tr("You are improving: it lost {before} of your games, and lately loses {after}."),
    (True, False): tr("It is getting worse: it lost {before} of your games, and lately loses {after}."),
}


def _text(finding: Finding) -> _HabitText:
    return _HABITS[finding.topic if finding.habit is Habit.SURPLUS else finding.habit]


def title(finding: Finding) -> str:
    return _text(finding).title


def caption(finding: Finding) -> str:
    return _text(finding).caption.fill(cost=_figure(finding.example.cost))


def marks(scene: Scene) -> str:
    """What those on a board from the player's own game mean."""
    safe = tr("The ticked one was safe.") if scene.safe else ""
    return sentences(
        tr("You clicked the outlined square."), tr("The cross marks a mine.") if scene.mine else safe
    )


def sentence(finding: Finding) -> str:
    advice = _text(finding).sentence
    if not finding.habit.loses_games:
        return advice.fill(size=_figure(finding.size))
    if finding.games >= FEW_GAMES:
        return sentences(tr("This loses {share} of your games.", share=percent(finding.share)), advice)
    lost = max(round(finding.cost), 1)
    losses = tr_n(
        "This loses about {lost} of {n} game.",
        "This loses about {lost} of {n} games.",
        finding.games,
        lost=lost,
    )
    return sentences(losses, advice)


def evidence(finding: Finding) -> str:
    # Translators: the blank is an average, such as 2.5.
    lines = [tr("This happens {times} times a game.", times=_figure(finding.times))]
    for situation, within, otherwise in finding.contrasts[:1]:
        lines.append(_CONTRASTS[situation].fill(within=percent(within), otherwise=percent(otherwise)))
    if trend := finding.trend:
        before, after = map(percent if finding.habit.loses_games else _figure, trend)
        text = _TRENDS[finding.habit.loses_games, trend.after < trend.before]
        lines.append(text.fill(before=before, after=after))
    return sentences(*lines)


def exercise(finding: Finding, most: int) -> str:
    goal = tr_n(
        "Try to let it happen at most {n} time a game.",
        "Try to let it happen at most {n} times a game.",
        most,
    )
    games = tr_n("Keep that up for {n} game.", "Keep that up for {n} games.", GAMES)
    return sentences(sentence(finding), goal if most else tr("Try not to let it happen."), games)


def example(finding: Finding) -> str:
    # Translators: {title} is a habit's name, and {start} a moment of the game.
    text = tr("{title}: from {start:.1f} s, the click on the marked square costs {cost} s.")
    start, cost = finding.example.from_ms / 1000, _figure(finding.example.cost)
    return text.fill(title=title(finding), start=start, cost=cost)


def drill(name: str) -> str:
    return tr("Drill: {name}", name=name)


def basis(found: Insights, board: str, ended: int) -> str:
    """What the advice rests on, and what the player must do to get more, of all the games that `ended`."""
    # Translators: {board} is a level's name or a size, such as 20x20x60.
    lines = [
        tr_n(
            "{board}: this looks at your {n:,} game.",
            "{board}: this looks at your {n:,} games.",
            ended,
            board=board,
        )
    ]
    if found.games < ended:
        lines = [
            tr_n(
                "{board}: this looks at {used:,} of your {n:,} game.",
                "{board}: this looks at {used:,} of your {n:,} games.",
                ended,
                board=board,
                used=found.games,
            ),
            tr("It leaves out any with help, a set board or only a few quick clicks."),
        ]
    if ended > MOST_GAMES:
        lines.append(
            tr_n("It goes back {n:,} game at most.", "It goes back {n:,} games at most.", MOST_GAMES)
        )
    if not found.knows_losses and found.played_here < found.games:
        lines.append(tr("Imported replays are mostly wins, so they cannot show what makes you lose."))
    elif not found.knows_losses:
        lines.append(
            tr_n(
                "Play {n} more game to learn what makes you lose.",
                "Play {n} more games to learn what makes you lose.",
                FEWEST_GAMES - found.played_here,
            )
        )
    elif not found.knows_time:
        lines.append(
            tr_n(
                "Win {n} more game to learn what slows you down.",
                "Win {n} more games to learn what slows you down.",
                math.ceil(FEWEST_GAMES - found.whole_games),
            )
        )
    elif not found.findings:
        lines.append(tr("No habit stands out so far."))
    return sentences(*lines)


def luck(found: Luck) -> str:
    # The verdict goes by the figures as they are shown, in tenths, so that rounding cannot contradict it.
    predicted, margin = round(10 * found.predicted), round(10 * SURE * found.deviation)
    verdict = tr("That is within ordinary chance, which goes up to {margin:,.1f} either way.")
    if 10 * found.struck < predicted - margin:
        verdict = tr("You have been lucky: chance seldom makes a difference of more than {margin:,.1f}.")
    elif 10 * found.struck > predicted + margin:
        verdict = tr("You have been unlucky: chance seldom makes a difference of more than {margin:,.1f}.")
    odds = tr_n(
        "The odds of your {n:,} guess predicted {predicted:,.1f} mines.",
        "The odds of your {n:,} guesses predicted {predicted:,.1f} mines.",
        found.guesses,
        predicted=predicted / 10,
    )
    # Translators: the blank is a number of mines.
    struck = tr("You hit {struck:,}.", struck=found.struck)
    return sentences(odds, struck, verdict.fill(margin=margin / 10))


def progress(done: int, games: int) -> str:
    return tr("Reviewing your games, newest first: {done:,} of {games:,}.", done=done, games=games)


def unreadable(games: int) -> str:
    return tr_n("{n:,} game could not be read.", "{n:,} games could not be read.", games)


def failure(cause: str) -> str:
    return tr("Your games could not be reviewed: {cause}.", cause=cause)


def _figure(value: float) -> str:
    return figure(value, ",.0f" if value >= 10 else ".1f" if value >= 0.1 else ".2f")
