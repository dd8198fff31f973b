"""The height, width and mine count of the position that is being studied."""

from collections.abc import Callable

from ...core.plural import fill
from ...core.position import Draft
from ...core.rules import MAX_SIDE
from ...play.custom import CustomDialog
from . import wording


class SizeDialog(CustomDialog):
    def __init__(self, draft: Draft, resize: Callable[[tuple[int, int, int]], object]) -> None:
        rows, columns = draft.tiles.shape
        super().__init__((rows, columns, draft.mines or 0), resize, _reasons_to_ask(draft))
        self.name = "Size and Mines"
        if not draft.settled:
            self.name = "Is This the Whole Board?" if draft.unseen else "How Many Mines in All?"
            self.default.name = "Yes" if draft.unseen else "OK"
            self.form.focus = self.fields[-1]
            self.fields[-1].set("" if draft.likely_mines is None else str(draft.likely_mines))

    @staticmethod
    def ranges(rows: int, columns: int) -> tuple[range, range, range]:
        """All that a file may hold, which is a little more than can be dealt."""
        sides = range(1, MAX_SIDE + 1)
        return sides, sides, range(rows * columns)


def _reasons_to_ask(draft: Draft) -> list[str]:
    reasons = []
    if draft.unseen:
        reasons.append(fill(wording.UNSEEN_EDGES, sides=len(draft.unseen), names=", ".join(draft.unseen)))
    if draft.count_remark:
        reasons.append(fill(wording.COUNT_REMARK, remark=draft.count_remark))
    elif draft.mines is None:
        reasons.append(
            fill(wording.USUAL_COUNT, mines=draft.likely_mines) if draft.likely_mines else wording.NO_COUNT
        )
    return reasons
