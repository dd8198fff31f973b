"""What is said of a run that has ended: its card, and the dialog with its figures."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean

from ...coach.slides import Slide, step_slides
from ...coach.wording.marks import YOUR_SQUARE
from ...core.highlights import Highlights
from ...core.text import joined, sentences, tr, tr_in, tr_n
from ...core.times import seconds_text
from ...ui.system.input import Input
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, Label, ProgressBar
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.layout import Row
from ...ui.widgets.message import Headline
from ...ui.widgets.table import Field, Table
from ...ui.widgets.widget import Widget
from ..course.judging import judge_all
from .answers import MISTAKE, Progress
from .history import History
from .kinds import PuzzleKind
from .run import PENALTY_MS, Miss, Run
from .tile import RANKS, rank

TITLES = {kind.value: kind.title for kind in PuzzleKind} | {MISTAKE: tr("My mistakes")}
DRILLS_SHOWN = 5
WIDTH = 280  # so that Beginner's window holds it
_KEYS = {"N": "rush.again", "F2": "rush.again", "M": "rush.miss"}


def introduction(run: Run) -> str:
    if run.drill:
        return tr("This is a drill of 20 positions: {title}.", title=run.drill.title)
    if run.calm:
        return tr("You have three lives, and all the time that you want. A guess costs a life.")
    return tr("You have three minutes from your first answer, and three lives. A guess costs a life.")


def card(run: Run, history: History) -> tuple[Headline, str]:
    if run.mean_ms:
        best = run.mean_ms < min(history.means_ms, default=0)
        # Translators: the mean time for each position of a drill.
        title = tr("New best: {mean} each") if best else tr("{mean} each")
        text = tr("You got them all right.")
        if run.misses:
            right = tr_n("You got {n} right.", "You got {n} right.", run.score)
            text = sentences(right, tr("Each miss adds {penalty} s.", penalty=PENALTY_MS // 1000))
        return Headline(title.fill(mean=_mean([run.mean_ms])), "record" if best else "won"), text
    if run.drill:
        title = tr("{score} of {answers} right", score=run.score, answers=run.answers)
        return Headline(title, "won"), "" if run.calm else tr("Only a whole drill has a mean time.")
    if run.score > history.best:
        text = tr("That beats your best of {best}.") if history.best else tr("That is the score to beat.")
        return Headline(tr("New best: {score}", score=run.score), "record"), text.fill(best=history.best)
    headline = Headline(tr("You scored {score}", score=run.score), "won" if run.score else "lost")
    text = tr("Your best today is {today}, and your best ever is {best}.")
    today = max(run.score, history.best_today)
    return headline, text.fill(today=today, best=history.best) if history.best else ""


def miss_slides(miss: Miss) -> list[Slide]:
    answer = judge_all(miss.task.position, miss.squares)
    first = Slide(sentences(YOUR_SQUARE, answer.text), Highlights(noted=[answer.square]), tr("See why"))
    return [first, *step_slides(answer.steps, [answer.square])]


class ResultsDialog(Dialog):
    def __init__(self, run: Run, history: History, request: Callable[[str], None]) -> None:
        self._request = request
        headline, text = card(run, history)
        parts: list[Widget] = [Label(text, "bold")]
        if run.mean_ms:
            parts += _drills([*history.means_ms, run.mean_ms][-DRILLS_SHOWN:])
        elif run.counts_down:
            parts += _rank(max(run.score, history.best), history.best)
        if run.times and not run.drill:
            parts.append(_times(run, history))
        buttons = [Button(tr("Again (N)"), partial(self._choose, "rush.again"))]
        buttons += [Button(tr("Misses (M)"), partial(self._choose, "rush.miss"))] * bool(run.misses)
        super().__init__(headline.text, parts, [*buttons, Button(tr("Close"), self.close)], WIDTH)

    def handle_key(self, event: Input) -> bool:
        if event.key not in _KEYS:
            return super().handle_key(event)
        self._choose(_KEYS[event.key])
        return True

    def _choose(self, command: str) -> None:
        self.close()
        self._request(command)


class ProgressDialog(Dialog):
    def __init__(self, progress: Progress) -> None:
        rows = [
            [title, *map(str, (progress.right[kind], progress.tried[kind], len(progress.waiting(kind))))]
            for kind, title in TITLES.items()
        ]
        counts = (
            tr_in("how many puzzles", "Right"),
            tr_in("how many puzzles", "Tried"),
            tr_in("how many puzzles", "Waiting"),
        )
        table = _Figures([tr("Puzzles"), *counts], rows)
        note = Label(
            tr("Waiting: your misses and the mistakes from your games. They come up without the clock.")
        )
        super().__init__(tr("Progress"), [table, note], [Button(tr("Close"), self.close)], 380)


def _rank(best: int, before: int) -> list[Widget]:
    text = tr("New rank: {rank}") if rank(best) != rank(before) else tr("Rank: {rank}")
    parts: list[Widget] = [Label(text.fill(rank=rank(best)))]
    if goal := next((least for least in RANKS if least > best), None):
        # Translators: the goal is a score.
        parts.append(_bar(tr("Next rank at {goal}", goal=goal), best / goal))
    return parts


def _times(run: Run, history: History) -> Table:
    kinds = [kind for kind in TITLES if kind in run.times]
    columns = 3 if any(history.times[kind] for kind in kinds) else 2
    rows = [[TITLES[kind], _mean(run.times[kind]), _mean(history.times[kind])][:columns] for kind in kinds]
    titles = [tr("Mean time"), tr_in("in this run", "Now"), tr_in("in earlier runs", "Before")]
    return _Figures(titles[:columns], rows)


def _drills(means: list[int]) -> list[Widget]:
    if len(means) == 1:
        return [Label(tr("That is the time to beat."))]
    text = tr_n(
        "The mean of your last {n} drill is {mean}.",
        "The mean of your last {n} drills is {mean}.",
        len(means),
        mean=_mean(means),
    )
    bars = [_bar(_mean([mean]), mean / max(means)) for mean in means]
    return [Label(joined("\n", [text, tr("The latest is at the bottom.")])), *bars]


def _bar(name: str, done: float) -> Row:
    bar = ProgressBar(name)
    bar.done = done
    return Row(bar, Label(name))


class _Figures(Table):
    """It is only read, so it keeps all its rows in view."""

    enabled = False

    def __init__(self, titles: Sequence[str], rows: list[list[str]]) -> None:
        fields = [Field(titles[0], 3), *(Field(title, numeric=True) for title in titles[1:])]
        super().__init__(titles[0], fields, rows.__getitem__, lines=len(rows))
        self.count, self.shows_selection = len(rows), False

    def give_up_height(self, theme: Theme, pixels: int) -> None:
        pass


def _mean(times_ms: list[int]) -> str:
    return seconds_text(fmean(times_ms) / 1000) if times_ms else ""
