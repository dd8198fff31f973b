"""Deleting games from My Games: the question, the progress, and word of what was left."""

from collections.abc import Callable
from functools import partial

from ...core.plural import fill
from ...shell.dialogs.confirm import ConfirmDialog
from ...shell.dialogs.progress import ProgressDialog
from ...shell.shell import Shell
from ...storage.file.writer import Writer
from .deletion import Deletion
from .summaries import Integers, Rows, Summaries, Trait
from .wording import board_name

# Takes the ids of ended games and of waiting ones. Also gives whether the game in play was spared.
StartDeletion = Callable[[Integers, Integers], tuple[Deletion, bool]]
_ELSEWHERE = "{count:A game|{count:,} games} being played in another window {count:was|were} not deleted."


class Deleter:
    def __init__(self, shell: Shell, writer: Writer, start: StartDeletion) -> None:
        self._shell, self._writer, self._start = shell, writer, start
        self._running: tuple[Deletion, ProgressDialog] | None = None
        self._warning = ""

    @property
    def busy(self) -> bool:
        return self._running is not None

    def ask(self, summaries: Summaries, rows: Rows) -> None:
        ids, waiting = summaries.ids[rows], summaries.has(Trait.WAITING, rows)
        game, holds_daily = summaries.game(rows[0]), bool(summaries.has(Trait.DAILY, rows[waiting]).any())
        question = fill(
            "Delete {count:the {board} game of {day}|these {count:,} games} for good?",
            *["That gives up a first try at a daily board."] * holds_daily,
            count=len(rows),
            board=board_name(game),
            day=game.played_at.strftime("%Y-%m-%d %H:%M"),
        )
        self._shell.open(ConfirmDialog(question, "Delete", partial(self._begin, ids[~waiting], ids[waiting])))

    def update(self) -> bool:
        """Go on deleting. Return whether that has just ended."""
        if not self._running:
            return False
        deletion, dialog = self._running
        if not deletion.finished and not self._writer.failure:
            if self._writer.idle:
                deletion.go_on()
            return False
        self._running = None
        self._note_what_is_left(deletion)  # first, since closing the dialog cancels the rest
        if dialog in self._shell.dialogs:
            dialog.close()
        return True

    def take_warning(self) -> str:
        warning, self._warning = self._warning, ""
        return warning

    def _begin(self, ended: Integers, waiting: Integers) -> None:
        deletion, spared = self._start(ended, waiting)
        if spared:
            self._warning = "The game that you are playing was not deleted."
        deletion.go_on()
        if deletion.finished:
            self._note_what_is_left(deletion)
        else:
            self._running = deletion, ProgressDialog("Deleting", lambda: deletion.done, deletion.cancel)
            self._shell.open(self._running[1])

    def _note_what_is_left(self, deletion: Deletion) -> None:
        if not deletion.finished:
            self._warning = "Not all of the games were deleted."
        elif count := deletion.in_play_elsewhere:
            self._warning = fill(_ELSEWHERE, count=count)
