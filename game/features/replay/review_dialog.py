"""A review's summary, and the moves worth a second look."""

from collections.abc import Callable

import pygame

from ...coach.review import Judged, MoveKind
from ...coach.wording import percent
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.table import Field, Table
from .wording import biggest_loss
from .work import ViewerReview

FIELDS = (Field("At", 2, numeric=True), Field("Move", 6), Field("Risk", 2, numeric=True))
CORNERS = ("topright", "topleft", "bottomright", "bottomleft")
_KINDS = {
    MoveKind.BLUNDER: "Opened a certain mine",
    MoveKind.NEEDLESS: "Needless guess",
    MoveKind.FORCED: "Forced guess",
    MoveKind.SAFE: "Thought for {:.1f} s",
    MoveKind.UNKNOWN: "Thought for {:.1f} s",
}


class ReviewDialog(Dialog):
    yields_to_new_game = True

    def __init__(
        self,
        review: ViewerReview,
        entry: int | None,
        show: Callable[[int], None],
        subject: Callable[[], pygame.Rect | None],
        show_time: Callable[[], None],
    ) -> None:
        """It shows the move of this `entry` if that is listed, or else the one that mattered most.

        `subject` is where the move that is shown lies in the window.
        """

        def show_selected() -> None:
            show(moves[self.table.selected].entry)

        def go_to_time() -> None:
            self.close()
            show_time()

        self._subject, self._corner = subject, CORNERS[0]
        moves = sorted({move.entry: move for move in review.notable + review.slowest}.values())
        self.summary = Label("\n".join(filter(None, [*review.totals, biggest_loss(review.spent)])))
        self.table = Table("Moves", FIELDS, lambda index: _cells(moves[index]), lines=min(len(moves), 4))
        self.table.on_select, self.table.on_open = show_selected, self.close
        if key_move := review.key_move:
            entries = [move.entry for move in moves]
            self.table.fill(len(moves), entries.index(entry if entry in entries else key_move.entry))
            show_selected()
        body = [self.summary, self.table] if moves else [self.summary]
        buttons = [Button("Close", self.close), Button("Where the Time Went", go_to_time)]
        super().__init__("Review", body, buttons[: 1 + any(review.spent.values())], 330)

    def arrange(self, theme: Theme, window: pygame.Rect) -> None:
        """Stand in a corner that leaves the move in view, and stay there for as long as it does."""
        if subject := self._subject():
            room = pygame.Rect((0, 0), self.needed_size(theme, window.size))
            places = {corner: room.move_to(**{corner: getattr(window, corner)}) for corner in CORNERS}
            around = subject.inflate(2 * subject.width, 2 * subject.height)
            self._corner = min(
                (self._corner, *CORNERS),
                key=lambda corner: (places[corner].colliderect(subject), places[corner].colliderect(around)),
            )
            whole, window = window, places[self._corner]
            if window.colliderect(subject):  # a small window: take the room above or below, and scroll
                above = window.move_to(top=whole.top, height=subject.top - whole.top)
                below = window.move_to(top=subject.bottom, height=whole.bottom - subject.bottom)
                window = max(above, below, key=lambda room: room.height)
        super().arrange(theme, window)


def _cells(move: Judged) -> tuple[str, str, str]:
    risk = percent(move.chance) if move.chance else ""
    what = "Hit a mine" if move.fatal and move.kind is MoveKind.UNKNOWN else _KINDS[move.kind]
    if move.wins and move.wins.given_up:
        what = f"Forced guess, cost {percent(move.wins.given_up)}"
    return f"{move.time_ms / 1000:.1f} s", what.format(move.thought_ms / 1000), risk
