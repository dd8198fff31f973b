"""What Insights says: of each habit, of luck, and of the games behind both."""

import math
from typing import NamedTuple

from ...coach.wording import percent
from ...core.plural import fill
from ..course.wording import TOPIC_NAMES
from .advice import Scene
from .findings import FEWEST_GAMES, SURE, Finding, Insights, Luck
from .habits import Habit
from .reviewing import MOST_GAMES
from .situations import Situation

FEW_GAMES = 100  # a share of fewer is told as a count
PLAY = "Play"
TRY_IT = "Try it in a game"
NO_GAMES = "No finished games of yours are here yet. Play some, or import your replays."


class _HabitText(NamedTuple):
    title: str
    caption: str  # of its example
    sentence: str  # what it costs, and what to do about it


_HABITS = {
    Habit.PAUSES: _HabitText(
        "Pauses before easy moves",
        "Watch yourself lose {cost} s before this square",
        "Pauses cost you {size} s a game, so look for the next square while you click this one.",
    ),
    Habit.SEARCHING: _HabitText(
        "Looking for where to go on",
        "Watch yourself look {cost} s for this square",
        "Searching costs you {size} s a game, so follow the edge of the open area in one direction.",
    ),
    Habit.REASONING: _HabitText(
        "Slow patterns",
        "Watch how to prove this square",
        "Patterns cost you {size} s a game, so practice until you know them at a glance.",
    ),
    Habit.SLOW_GUESSES: _HabitText(
        "Hesitating before guesses",
        "Watch yourself wait {cost} s before this guess",
        "Hesitating costs you {size} s a game, so once you know that no square is safe, guess and go on.",
    ),
    Habit.TRIPS: _HabitText(
        "Leaving easy squares behind",
        "Watch yourself leave from here",
        "Long trips cost you {size} s a game, so finish the easy squares nearby before you move away.",
    ),
    Habit.UNUSED_FLAGS: _HabitText(
        "Flags that you never use",
        "Watch this mark go unused",
        "Flags help while you learn, but at your pace those that no chord uses cost {size} s a game.",
    ),
    Habit.EMPTY_CHORDS: _HabitText(
        "Chords that open nothing",
        "Watch this chord open nothing",
        "Empty chords cost you {size} s a game, so chord only when you can see which squares will open.",
    ),
    Habit.EMPTY_CLICKS: _HabitText(
        "Clicks that change nothing",
        "Watch this click change nothing",
        "Spare clicks cost you {size} s a game, so click each square once and see what opens.",
    ),
    Habit.COSTLY_CHORDS: _HabitText(
        "Chords that do not pay",
        "Watch this chord cost more than it saves",
        "These surplus clicks cost you {size} s a game, so chord only for more squares than you must flag.",
    ),
    Habit.OPENED_ANYWAY: _HabitText(
        "Squares that would open anyway",
        "Watch yourself click the edge of an opening",
        "These surplus clicks cost you {size} s a game, so begin with safe squares that touch no known mine.",
    ),
    Habit.MISSED_CHORDS: _HabitText(
        "Chords that you miss",
        "Watch yourself pass a better chord",
        "These surplus clicks cost you {size} s a game, so chord the number that opens the most squares.",
    ),
    Habit.BLUNDERS: _HabitText(
        "Opening mines that the numbers show",
        "Watch why this was a mine",
        "This loses {losses}, so check the numbers around a square before you open it.",
    ),
    Habit.WRONG_FLAGS: _HabitText(
        "Chording over wrong flags",
        "Watch why this chord was a risk",
        "This loses {losses}, so flag a square only once you have proved that it is a mine.",
    ),
    Habit.NEEDLESS_GUESSES: _HabitText(
        "Guessing while a square is safe",
        "Watch what was safer than this guess",
        "This loses {losses}, so look along the whole edge for a safe square before you guess.",
    ),
    Habit.POOR_GUESSES: _HabitText(
        "Guessing on risky squares",
        "Watch what was safer than this guess",
        "This loses {losses}, so when you must guess, pick the square with the best odds.",
    ),
}
TIPS = {
    "mines": _HabitText(
        "Tip: find the certain mines",
        "The outlined 1 shows that the crossed square is a mine",
        "A 1 that touches only one covered square shows you a mine, so flag it.",
    ),
    "safe": _HabitText(
        "Tip: find the safe squares",
        "The outlined 1 shows that the checked square is safe",
        "Once a number has all of its mines flagged, every other square around it is safe.",
    ),
    "pattern": _HabitText(
        "Tip: look again before you guess",
        "The outlined 1s show that the checked square is safe",
        "Two 1s that start at a wall share one mine, so the third square along is safe.",
    ),
    "1-2": _HabitText(
        "Tip: know the 1-2 at a glance",
        "The outlined numbers show that the crossed square is a mine",
        "Where a 1 and a 2 lie along a straight edge, the square past the 2 is a mine.",
    ),
    "1-2-1": _HabitText(
        "Tip: know the 1-2-1 at a glance",
        "The outlined numbers show that the checked square is safe",
        "Along a straight edge, a 1-2-1 has a mine beside each 1 and a safe square beside the 2.",
    ),
    "chord": _HabitText(
        "Tip: open more with one click",
        "A chord on the outlined 1 opens the checked square and one more",
        "Once a number has all of its mines flagged, chord it to open every other square around it.",
    ),
}
_CONTRASTS = {
    Situation.APART: "You pause before {within} of easy moves that are not next to your last one, "
    "but only {otherwise} of those that are.",
    Situation.HIGH_NUMBERS: "Where a square touches only 3s and higher, you pause {within} of the time, "
    "against {otherwise} elsewhere.",
    Situation.AFTER_OPENING: "After a large opening you pause {within} of the time, "
    "against {otherwise} at other times.",
}


def title(finding: Finding) -> str:
    return _HABITS[finding.habit].title


def caption(finding: Finding) -> str:
    return fill(_HABITS[finding.habit].caption, cost=_figure(finding.example.cost))


def marks(scene: Scene) -> str:
    """What those on a board from the player's own game mean."""
    if scene.mine:
        return "You clicked the outlined square. The cross marks a mine."
    return "You clicked the outlined square." + " The checked one was safe." * bool(scene.safe)


def sentence(finding: Finding) -> str:
    losses = "about {lost} of {games} games" if finding.games < FEW_GAMES else "{share} of your games"
    losses = fill(losses, lost=max(round(finding.cost), 1), games=finding.games, share=percent(finding.share))
    return fill(_HABITS[finding.habit].sentence, size=_figure(finding.size), losses=losses)


def evidence(finding: Finding) -> str:
    lines = [fill("This happens {times} times a game.", times=_figure(finding.times))]
    for situation, within, otherwise in finding.contrasts[:1]:
        lines.append(fill(_CONTRASTS[situation], within=percent(within), otherwise=percent(otherwise)))
    if finding.trend:
        text = {
            (False, True): "You are improving: it took {before} s a game, and lately takes {after} s.",
            (False, False): "It is getting worse: it took {before} s a game, and lately takes {after} s.",
            (True, True): "You are improving: it lost {before} of your games, and lately loses {after}.",
            (True, False): "It is getting worse: it lost {before} of your games, and lately loses {after}.",
        }[finding.habit.loses_games, finding.trend.after < finding.trend.before]
        before, after = map(percent if finding.habit.loses_games else _figure, finding.trend)
        lines.append(fill(text, before=before, after=after))
    return " ".join(lines)


def exercise(finding: Finding, most: int) -> str:
    goal = "Try to let it happen at most {most:once|twice|{most} times} in each of five games."
    goal = goal if most else "Try not to let it happen in five games."
    return f"{sentence(finding)} {fill(goal, most=most)}"


def example(finding: Finding) -> str:
    text = "{title}: from {start:.1f} s, the click on the marked square costs {cost} s."
    start, cost = finding.example.from_ms / 1000, _figure(finding.example.cost)
    return fill(text, title=_HABITS[finding.habit].title, start=start, cost=cost)


def drill(topic: str) -> str:
    return fill("Drill: {name}", name=TOPIC_NAMES[topic])


def basis(found: Insights, board: str, ended: int) -> str:
    """What the advice rests on, and what the player must do to get more, of all the games that `ended`."""
    lines = ["This looks at your {ended:one game|{ended:,} games} on {board}."]
    if found.games < ended:
        lines = ["This looks at {used:,} of your {ended:,} {ended:game|games} on {board}."]
        lines.append("It leaves out any with help, a set board or only a few quick clicks.")
        lines += ["It goes back {most:,} games at most."] * (ended > MOST_GAMES)
    if not found.knows_losses and found.played_here < found.games:
        lines.append("Imported replays are mostly wins, so they cannot show what makes you lose.")
    elif not found.knows_losses:
        lines.append("Play {games:one more game|{games} more games} to learn what makes you lose.")
    elif not found.knows_time:
        lines.append("Win {wins:one more game|{wins} more games} to learn what slows you down.")
    elif not found.findings:
        lines.append("No habit stands out so far.")
    games, wins = FEWEST_GAMES - found.played_here, math.ceil(FEWEST_GAMES - found.whole_games)
    return fill(*lines, board=board, ended=ended, used=found.games, most=MOST_GAMES, games=games, wins=wins)


def luck(found: Luck) -> str:
    # The verdict goes by the figures as they are shown, in tenths, so that rounding cannot contradict it.
    predicted, margin = round(10 * found.predicted), round(10 * SURE * found.deviation)
    verdict = "That is within ordinary chance, which goes up to {margin:,.1f} either way."
    if 10 * found.struck < predicted - margin:
        verdict = "You have been lucky: chance seldom makes a difference of more than {margin:,.1f}."
    elif 10 * found.struck > predicted + margin:
        verdict = "You have been unlucky: chance seldom makes a difference of more than {margin:,.1f}."
    return fill(
        "The odds of your {guesses:,} guesses predicted {predicted:,.1f} mines.",
        "You hit {struck:,}.",
        verdict,
        guesses=found.guesses,
        predicted=predicted / 10,
        struck=found.struck,
        margin=margin / 10,
    )


def progress(done: int, games: int) -> str:
    return fill("Reviewing your games, newest first: {done:,} of {games:,}.", done=done, games=games)


def unreadable(games: int) -> str:
    return fill("{games:One game|{games:,} games} could not be read.", games=games)


def failure(cause: str) -> str:
    return fill("Your games could not be reviewed: {cause}.", cause=cause.rstrip("."))


def _figure(value: float) -> str:
    return format(value, ",.0f" if value >= 10 else ".1f" if value >= 0.1 else ".2f")
