"""How practice is going, for each kind of puzzle."""

from ...storage.practice import Progress
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.layout import Grid
from ...ui.widgets.widget import Widget


class ScoresDialog(Dialog):
    def __init__(self, progress: Progress, titles: dict[str, str]) -> None:
        rows: list[list[Widget]] = [
            [Label(title, "bold") for title in ("Puzzles", "Right", "Tried", "Waiting")]
        ]
        for kind, title in titles.items():
            counts = (progress.right[kind], progress.tried[kind], len(progress.waiting(kind)))
            rows.append([Label(title), *(Label(str(count)) for count in counts)])
        note = Label(
            "Waiting: puzzles that you missed, and mistakes from your games that you have yet to solve."
        )
        super().__init__("Progress", [Grid(*rows), note], [Button("Close", self.close)], 300)
