"""A review's summary, and the moves worth a second look."""

from collections.abc import Callable

from ...coach.review import Judged, MoveKind, Review
from ...coach.wording import percent
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.table import Field, Table

FIELDS = (Field("At", 2, numeric=True), Field("Move", 6), Field("Risk", 2, numeric=True))
_KINDS = {
    MoveKind.BLUNDER: "Opened a provable mine",
    MoveKind.NEEDLESS: "Needless guess",
    MoveKind.FORCED: "Forced guess",
    MoveKind.SAFE: "Thought for {:.1f} s",
    MoveKind.UNKNOWN: "Thought for {:.1f} s",
}


class ReviewDialog(Dialog):
    yields_to_new_game = True

    def __init__(self, review: Review, notable: list[Judged], show: Callable[[int], None]) -> None:
        def show_selected() -> None:
            self.close()
            show(moves[self.table.selected].entry)

        moves = sorted({move.entry: move for move in notable + review.slowest()}.values())
        self.summary = Label("\n".join(review.totals()))
        self.table = Table("Moves", FIELDS, lambda index: _cells(moves[index]), lines=min(len(moves), 6))
        self.table.fill(len(moves))
        self.table.on_open = show_selected
        body, buttons = (
            [self.summary, self.table],
            [Button("Show", show_selected), Button("Close", self.close)],
        )
        super().__init__("Review", body if moves else body[:1], buttons if moves else buttons[1:], 330)


def _cells(move: Judged) -> tuple[str, str, str]:
    risk = percent(move.chance) if move.chance else ""
    return f"{move.time_ms / 1000:.1f} s", _KINDS[move.kind].format(move.thought_ms / 1000), risk
