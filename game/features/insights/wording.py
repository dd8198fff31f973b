"""What Insights says: of each habit, of luck, and of the games behind both."""

from typing import NamedTuple

from ...coach.wording import percent
from ...core.plural import fill
from ..course.wording import TOPIC_NAMES
from .findings import FEWEST_FOR_TREND, FEWEST_GAMES, LATEST, SURE, Finding, Insights, Luck
from .habits import Habit
from .situations import Situation

LUCK = "Luck"
PLAY = "Play"
WATCH = "Watch an example"
START_EXERCISE = "Start the exercise"
NO_GAMES = "No finished games of yours on fresh boards match the filter. Play some, or import your replays."
LUCK_NEEDS_ALL = (
    "Luck is shown only with and without flags together, since an early loss often has no flag yet."
)


class _HabitText(NamedTuple):
    title: str
    times: str  # how often it happens
    advice: str


_HABITS = {
    Habit.PAUSES: _HabitText(
        "Pauses before easy moves",
        "You stop {times} times a game while single numbers prove a square close to the pointer.",
        "Find the next square before you click this one, even if you must click more slowly.",
    ),
    Habit.SEARCHING: _HabitText(
        "Looking for where to go on",
        "You stop {times} times a game when the easy squares close by run out and others wait farther off.",
        "Follow the edge of the open area in one direction, and note the next place before you need it.",
    ),
    Habit.REASONING: _HabitText(
        "Slow patterns",
        "You stop {times} times a game before a move that takes two numbers or more.",
        "Practice until you see the answer without working it out.",
    ),
    Habit.SLOW_GUESSES: _HabitText(
        "Hesitating before guesses",
        "You stop {times} times a game before a move that the numbers do not prove.",
        "Learn to tell when no square is safe, and then guess at once.",
    ),
    Habit.TRIPS: _HabitText(
        "Leaving easy squares behind",
        "The pointer makes a long trip {times} times a game while an easy square waits close by.",
        "Finish every easy square near the pointer before you move away.",
    ),
    Habit.UNUSED_FLAGS: _HabitText(
        "Flags that you never use",
        "You place or remove a mark {times} times a game with no chord to show for it.",
        "Flag a mine only when you will chord beside it next.",
    ),
    Habit.EMPTY_CHORDS: _HabitText(
        "Chords that open nothing",
        "You chord {times} times a game on a number that lacks flags or has nothing left to open.",
        "Chord only when you can see which squares will open.",
    ),
    Habit.EMPTY_CLICKS: _HabitText(
        "Clicks that change nothing",
        "You click {times} times a game to no effect, such as on a square that is open already.",
        "Click each square once, and let an opening show before you click beside it.",
    ),
    Habit.BLUNDERS: _HabitText(
        "Opening mines that the numbers show",
        "These are squares that were certain to be mines, whether you misread them or slipped.",
        "Go through the reasoning again, and then practice it.",
    ),
    Habit.WRONG_FLAGS: _HabitText(
        "Chording over wrong flags",
        "You chord {times} times a game over a flag that the numbers do not prove.",
        "Flag only what you have proved, since a chord trusts every flag.",
    ),
    Habit.NEEDLESS_GUESSES: _HabitText(
        "Guessing while a square is safe",
        "You guess {times} times a game while another square is certainly safe.",
        "Look along the whole edge before you guess. The safe square often settles the doubtful one.",
    ),
    Habit.POOR_GUESSES: _HabitText(
        "Guessing on risky squares",
        "When you must guess, you pick a square clearly riskier than the safest {times} times a game.",
        "Learn where the odds are best.",
    ),
}
_LAPSES = {  # of the habits that have an exercise
    Habit.PAUSES: "{most:such pause|such pauses}",
    Habit.SEARCHING: "{most:such search|such searches}",
    Habit.TRIPS: "{most:such trip|such trips}",
    Habit.UNUSED_FLAGS: "{most:unused mark|unused marks}",
    Habit.EMPTY_CHORDS: "{most:empty chord|empty chords}",
    Habit.EMPTY_CLICKS: "{most:empty click|empty clicks}",
}
_CONTRASTS = {
    Situation.APART: "You pause before {within} of easy moves that are not next to your last one, "
    "but only {otherwise} of those that are.",
    Situation.HIGH_NUMBERS: "Where a square touches only 3s and higher, you pause {within} of the time, "
    "against {otherwise} elsewhere.",
    Situation.AFTER_OPENING: "After a large opening you pause {within} of the time, "
    "against {otherwise} at other times.",
}


def title(rank: int, finding: Finding) -> str:
    text = "{rank}. {title}: {size} s a game, {share} of your time"
    if finding.habit.loses_games:
        text = "{rank}. {title}: loses {share} of your games"
    size, share = _figure(finding.size), percent(finding.share)
    return fill(text, rank=rank, title=_HABITS[finding.habit].title, size=size, share=share)


def evidence(finding: Finding) -> str:
    lines = [fill(_HABITS[finding.habit].times, times=_figure(finding.times))]
    for situation, within, otherwise in finding.contrasts[:2]:
        lines.append(fill(_CONTRASTS[situation], within=percent(within), otherwise=percent(otherwise)))
    if finding.topic:
        text = "The costliest kind, at {share} of it, is “{chapter}”."
        lines.append(fill(text, share=percent(finding.topic_share), chapter=finding.topic.title))
    return " ".join(lines)


def trend(finding: Finding) -> str:
    if not finding.trend:
        return "Too few games for a trend." if finding.games < FEWEST_FOR_TREND else "No trend beyond chance."
    before, after = finding.trend
    text = {
        (False, True): "Improving: {before} s in the older half of these games, {after} s in the newer.",
        (False, False): "Getting worse: {before} s in the older half of these games, {after} s in the newer.",
        (True, True): "Improving: {before} of the older half of these games, {after} of the newer.",
        (True, False): "Getting worse: {before} of the older half of these games, {after} of the newer.",
    }[finding.habit.loses_games, after < before]
    shown = percent if finding.habit.loses_games else _figure
    return fill(text, before=shown(before), after=shown(after))


def advice(finding: Finding) -> str:
    return fill("Drill: {advice}", advice=_HABITS[finding.habit].advice)


def exercise(finding: Finding) -> str:
    """The advice, with a figure to reach."""
    text = "Drill: {advice} {goal} Your latest {games:word} averaged {latest}."
    advice, latest = _HABITS[finding.habit].advice, _figure(finding.latest_times)
    return fill(text, advice=advice, goal=_goal(finding), games=LATEST, latest=latest)


def exercise_begun(finding: Finding) -> str:
    return fill("{advice} {goal}", advice=_HABITS[finding.habit].advice, goal=_goal(finding))


def _goal(finding: Finding) -> str:
    text = "Play {games:word} games with at most {most} {lapses} each."
    if not finding.target_times:
        text = "Play {games:word} games with no {lapses} at all."
    lapses = fill(_LAPSES[finding.habit], most=finding.target_times)
    return fill(text, games=LATEST, most=finding.target_times, lapses=lapses)


def example(finding: Finding) -> str:
    text = "{title}: from {start:.1f} s, the click on the marked square costs {cost} s."
    start, cost = finding.example.from_ms / 1000, _figure(finding.example.cost)
    return fill(text, title=_HABITS[finding.habit].title, start=start, cost=cost)


def practice(topic: str) -> str:
    return fill("Practice: {name}", name=TOPIC_NAMES[topic][1])


def lesser(findings: list[Finding]) -> str:
    def item(finding: Finding) -> str:
        text = "{title} ({share} of games)" if finding.habit.loses_games else "{title} ({size} s)"
        name = _HABITS[finding.habit].title
        return fill(text, title=name, share=percent(finding.share), size=_figure(finding.size))

    return fill("Smaller: {habits}.", habits="; ".join(map(item, findings)))


def basis(found: Insights, board: str) -> str:
    """What the findings rest on, and what the games are too few to tell."""
    lines = ["{board}, from {games:one unaided game|{games:,} unaided games, the latest counting most}."]
    if found.knows_time:
        lines.append("A whole game takes you about {seconds} s.")
    else:
        lines.append(
            "Too few to judge your time: that takes {fewest} whole games. "
            "A lost game counts only in part, so you have {whole}."
        )
    if not found.knows_losses and found.played_here < found.games:
        lines.append(
            "To judge losses and luck takes {fewest} games played here, since archives keep mostly wins."
        )
    elif not found.knows_losses:
        lines.append("Too few to judge your losses: that takes {fewest} games.")
    if not found.knows_losses:
        lines.append("The quick blind clicks that begin a game do not count.")
    if not found.findings and (found.knows_time or found.knows_losses):
        lines.append("No habit stands out so far.")
    seconds, whole = _figure(found.seconds), int(found.whole_games)
    return fill(*lines, board=board, games=found.games, seconds=seconds, fewest=FEWEST_GAMES, whole=whole)


def luck(found: Luck | None) -> str:
    if found is None:
        text = (
            "Too few to tell: luck takes {fewest} games and {fewest} guesses on ordinary boards played here."
        )
        return fill(text, fewest=FEWEST_GAMES)
    # The verdict goes by the figures as they are shown, in tenths, so that rounding cannot contradict it.
    predicted, margin = round(10 * found.predicted), round(10 * SURE * found.deviation)
    verdict = "That is within ordinary chance, which goes up to {margin:,.1f} either way."
    if 10 * found.struck < predicted - margin:
        verdict = "You have been lucky: chance seldom makes a difference of more than {margin:,.1f}."
    elif 10 * found.struck > predicted + margin:
        verdict = "You have been unlucky: chance seldom makes a difference of more than {margin:,.1f}."
    return fill(
        "In {games:,} games, the odds of your {guesses:,} guesses predicted {predicted:,.1f} mines.",
        "You hit {struck:,}.",
        verdict,
        games=found.games,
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
