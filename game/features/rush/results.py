"""What is said of a run that has ended: its card, and the panel of times beside the board."""

from statistics import fmean

import pygame

from ...coach.slides import Slide, step_slides
from ...coach.wording.marks import YOUR_SQUARE
from ...core.highlights import Highlights
from ...core.plural import fill
from ...ui.geometry import Size
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, Heading, Label, ProgressBar
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.layout import Column, Grid
from ...ui.widgets.message import Headline
from ...ui.widgets.widget import Widget
from ..course.judging import judge_all
from .answers import MISTAKE, Progress
from .history import History
from .kinds import PuzzleKind
from .run import PENALTY_MS, Miss, Run
from .strip import Score
from .tile import RANKS, rank

TITLES = {kind.value: kind.title for kind in PuzzleKind} | {MISTAKE: "My mistakes"}
DRILLS_SHOWN = 5
WIDTH, PADDING = 290, 10


def introduction(run: Run) -> str:
    if run.drill:
        return fill("This is a drill of twenty: {title}.", title=run.drill.title)
    if run.calm:
        return "You have three lives, and all the time that you want. A guess costs a life."
    return "You have three minutes from your first answer, and three lives. A guess costs a life."


def card(run: Run, history: History) -> tuple[Headline, str]:
    if run.mean_ms:
        best = run.mean_ms < min(history.means_ms, default=0)
        headline = Headline(fill("{mean} each", mean=_mean([run.mean_ms])), "record" if best else "won")
        text = (
            "You got {score} right. Each miss adds {penalty} s." if run.misses else "You got them all right."
        )
        return headline, fill(text, score=run.score, penalty=PENALTY_MS // 1000)
    if run.score > history.best:
        text = "That beats your best of {best}." if history.best else "That is the score to beat."
        return Headline(fill("New best: {score}", score=run.score), "record"), fill(text, best=history.best)
    title = "Time is up: {score}" if run.counts_down and run.lives else "You scored {score}"
    text = "That is your best today." if run.score > history.best_today else "Your best today is {today}."
    text = fill(text, today=history.best_today) if run.score or history.best_today else ""
    return Headline(fill(title, score=run.score), "won" if run.score else "lost"), text


def miss_slides(miss: Miss) -> list[Slide]:
    answer = judge_all(miss.task.position, miss.squares)
    first = Slide(f"{YOUR_SQUARE} {answer.text}", Highlights(noted=[answer.square]), "See why")
    return [first, *step_slides(answer.steps, [answer.square])]


class ResultsPanel(Column):
    name = "Results"

    def __init__(self, run: Run, history: History) -> None:
        parts = _drills(run, history) if run.mean_ms else _scores(run, history)
        if run.times and not run.drill:
            rows = [
                [title, _mean(run.times[kind]), _mean(history.times[kind])]
                for kind, title in TITLES.items()
                if kind in run.times
            ]
            parts += [Heading("Mean time"), _table(["Reasoning", "Now", "Before"], *rows)]
        super().__init__(*parts, gap=6)

    def measure(self, theme: Theme, width: int) -> Size:
        padding = 2 * theme.px(PADDING)
        return theme.px(WIDTH), super().measure(theme, theme.px(WIDTH) - padding)[1] + padding

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect.inflate(-2 * theme.px(PADDING), -2 * theme.px(PADDING)))


class ProgressDialog(Dialog):
    def __init__(self, progress: Progress) -> None:
        rows = [
            [title, *map(str, (progress.right[kind], progress.tried[kind], len(progress.waiting(kind))))]
            for kind, title in TITLES.items()
        ]
        table = _table(["Puzzles", "Right", "Tried", "Waiting"], *rows)
        note = Label("Waiting: your misses and the mistakes from your games. They come up without the clock.")
        super().__init__("Progress", [table, note], [Button("Close", self.close)], 300)


def _scores(run: Run, history: History) -> list[Widget]:
    best, today = max(run.score, history.best), max(run.score, history.best_today)
    scores = _table(["This run", "Best today", "Best ever"], [str(run.score), str(today), str(best)])
    if not run.counts_down:
        return [Score("Without the clock"), scores]
    promoted = rank(best) != rank(history.best)
    parts: list[Widget] = [Score(fill("New rank: {rank}" if promoted else "Rank: {rank}", rank=rank(best)))]
    if goal := next((least for least in RANKS if least > best), None):
        bar = ProgressBar(fill("Score {goal} to become a {rank}.", goal=goal, rank=RANKS[goal]))
        bar.done = best / goal
        parts += [bar, Label(bar.name)]
    return [*parts, Heading("Score"), scores]


def _drills(run: Run, history: History) -> list[Widget]:
    means = [*history.means_ms, run.mean_ms][-DRILLS_SHOWN:]
    text = "The mean of your last {drills:drill|{drills:word} drills} is {mean}."
    parts: list[Widget] = [Score(TITLES[run.drill.value] if run.drill else "")]
    parts += [Label(fill(text, drills=len(means), mean=_mean(means))), Heading("Oldest first")]
    for mean in means:
        bar = ProgressBar(_mean([mean]))
        bar.done = mean / max(means)
        parts.append(Column(Label(bar.name), bar, gap=1))
    return parts


def _table(titles: list[str], *rows: list[str]) -> Grid:
    cells: list[list[Widget]] = [[Label(text) for text in row] for row in rows]
    return Grid([Label(title, "bold") for title in titles], *cells)


def _mean(times_ms: list[int]) -> str:
    return fill("{seconds:.1f}\u00a0s", seconds=fmean(times_ms) / 1000) if times_ms else ""
