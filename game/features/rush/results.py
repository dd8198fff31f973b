"""What is said of a run that has ended: its card, and the dialog with its figures."""

from collections.abc import Callable
from functools import partial
from statistics import fmean

from ...coach.slides import Slide, step_slides
from ...coach.wording.marks import YOUR_SQUARE
from ...core.highlights import Highlights
from ...core.plural import fill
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

TITLES = {kind.value: kind.title for kind in PuzzleKind} | {MISTAKE: "My mistakes"}
DRILLS_SHOWN = 5
WIDTH = 280  # so that Beginner's window holds it
_KEYS = {"N": "rush.again", "F2": "rush.again", "M": "rush.miss"}


def introduction(run: Run) -> str:
    if run.drill:
        return fill("This is a drill of 20 positions: {title}.", title=run.drill.title)
    if run.calm:
        return "You have three lives, and all the time that you want. A guess costs a life."
    return "You have three minutes from your first answer, and three lives. A guess costs a life."


def card(run: Run, history: History) -> tuple[Headline, str]:
    if run.mean_ms:
        best = run.mean_ms < min(history.means_ms, default=0)
        title = fill("New best: {mean} each" if best else "{mean} each", mean=_mean([run.mean_ms]))
        text = (
            "You got {score} right. Each miss adds {penalty} s." if run.misses else "You got them all right."
        )
        text = fill(text, score=run.score, penalty=PENALTY_MS // 1000)
        return Headline(title, "record" if best else "won"), text
    if run.drill:
        title = fill("{score} of {answers} right", score=run.score, answers=run.answers)
        return Headline(title, "won"), "" if run.calm else "Only a whole drill has a mean time."
    if run.score > history.best:
        text = "That beats your best of {best}." if history.best else "That is the score to beat."
        return Headline(fill("New best: {score}", score=run.score), "record"), fill(text, best=history.best)
    text = "Your best today is {today}, and your best ever is {best}." if history.best else ""
    text = fill(text, today=max(run.score, history.best_today), best=history.best)
    return Headline(fill("You scored {score}", score=run.score), "won" if run.score else "lost"), text


def miss_slides(miss: Miss) -> list[Slide]:
    answer = judge_all(miss.task.position, miss.squares)
    first = Slide(f"{YOUR_SQUARE} {answer.text}", Highlights(noted=[answer.square]), "See why")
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
        buttons = [Button("Again (N)", partial(self._choose, "rush.again"))]
        buttons += [Button("Misses (M)", partial(self._choose, "rush.miss"))] * bool(run.misses)
        super().__init__(headline.text, parts, [*buttons, Button("Close", self.close)], WIDTH)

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
        table = _Figures(["Puzzles", "Right", "Tried", "Waiting"], rows)
        note = Label("Waiting: your misses and the mistakes from your games. They come up without the clock.")
        super().__init__("Progress", [table, note], [Button("Close", self.close)], 380)


def _rank(best: int, before: int) -> list[Widget]:
    text = "New rank: {rank}" if rank(best) != rank(before) else "Rank: {rank}"
    parts: list[Widget] = [Label(fill(text, rank=rank(best)))]
    if goal := next((least for least in RANKS if least > best), None):
        parts.append(_bar(fill("Next rank at {goal}", goal=goal), best / goal))
    return parts


def _times(run: Run, history: History) -> Table:
    kinds = [kind for kind in TITLES if kind in run.times]
    columns = 3 if any(history.times[kind] for kind in kinds) else 2
    rows = [[TITLES[kind], _mean(run.times[kind]), _mean(history.times[kind])][:columns] for kind in kinds]
    return _Figures(["Mean time", "Now", "Before"][:columns], rows)


def _drills(means: list[int]) -> list[Widget]:
    if len(means) == 1:
        return [Label("That is the time to beat.")]
    text = "The mean of your last {drills} {drills:drill|drills} is {mean}.\nThe latest is at the bottom."
    bars = [_bar(_mean([mean]), mean / max(means)) for mean in means]
    return [Label(fill(text, drills=len(means), mean=_mean(means))), *bars]


def _bar(name: str, done: float) -> Row:
    bar = ProgressBar(name)
    bar.done = done
    return Row(bar, Label(name))


class _Figures(Table):
    """It is only read, so it keeps all its rows in view."""

    enabled = False

    def __init__(self, titles: list[str], rows: list[list[str]]) -> None:
        fields = [Field(titles[0], 3), *(Field(title, numeric=True) for title in titles[1:])]
        super().__init__(titles[0], fields, rows.__getitem__, lines=len(rows))
        self.count, self.shows_selection = len(rows), False

    def give_up_height(self, theme: Theme, pixels: int) -> None:
        pass


def _mean(times_ms: list[int]) -> str:
    return fill("{seconds:.1f}\u00a0s", seconds=fmean(times_ms) / 1000) if times_ms else ""
