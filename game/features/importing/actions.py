"""Importing from the window, and undoing an import. Both go on while the player plays."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ...core.errors import GameError
from ...core.plural import fill
from ...core.printable import printable
from ...core.record import Record
from ...core.session import Session
from ...play.resuming import take_up_latest
from ...shell.background import Background
from ...shell.dialogs.confirm import ConfirmDialog
from ...shell.dialogs.files import FileDialog
from ...shell.services import Services
from ...shell.shell import Shell
from ...shell.switcher import Switcher
from ...ui.command import Command
from ...ui.widgets.message_area import Link
from ..my_games import actions as my_games
from . import tasks
from .batches import list_imports
from .dialogs import ImportProgressDialog, PastImportsDialog
from .sources import IMPORTED_EXTENSIONS, histories_among

SAVE_PATIENCE_S = 1.0
_MERGE = (
    "Merge {count:the history in {path}|these {count} histories} with yours? "
    "Games, course progress and settings that you have not chosen here come along. A merge cannot be undone."
)
_MERGED = "The merge brought {added:,} {added:game|games}."
_CANCELED = "The import was canceled."
_FAILED = "The import stopped: {failure}."
_NOTHING = "There are no replays there."
_ADDED = "Imported {added:,} {added:game|games}."
_DUPLICATES = "{duplicates:One was|{duplicates:,} were} already there."
_ONE_REFUSED = "Refused {name}: {cause}."
_MANY_REFUSED = "Refused {refused:,} files, among them {name}: {cause}."


class ImportCommands:
    def __init__(self, shell: Shell, services: Services, screens: Switcher) -> None:
        self._shell, self._services, self._screens = shell, services, screens
        self._database = services.database

    def items(self) -> list[Command]:
        return [
            Command("import", "&Import…", self.choose),
            Command("past_imports", "Pas&t Imports…", self.show_past),
        ]

    def choose(self) -> None:
        """While an import runs, this shows its progress again."""
        if (task := self._services.last_import) and task in self._services.tasks:
            self._shell.open(ImportProgressDialog("Importing", lambda: task.done, task.cancel))
            return
        settings, extensions = self._services.settings, IMPORTED_EXTENSIONS
        self._shell.open(
            FileDialog(
                settings,
                self._shell.open,
                "Import",
                extensions,
                lambda path: self.start([path]),
                folders=True,
            )
        )

    def start(self, paths: Sequence[Path]) -> None:
        self._require_idle()
        names = [str(path.absolute()) for path in paths]
        if histories := histories_among(names, self._database):
            question = printable(fill(_MERGE, count=len(histories), path=histories[0]))
            self._shell.open(ConfirmDialog(question, "Merge", partial(self._merge, names)))
        else:
            self._screens.play.save_if_changed()
            self._import(names, self._report)

    def _import(self, names: list[str], then: "Callable[[tasks.Task], None]") -> None:
        work = partial(tasks.run_import, self._database, tasks.new_batch(names), names)
        self._services.last_import = self._run(work, then)
        self.choose()

    def _merge(self, names: list[str]) -> None:
        """The game on the board is put away meanwhile, since the other history may have taken it further."""
        play, settings, writer = self._screens.play, self._services.settings, self._database.writer

        def clear_board() -> None:
            play.begin(Session(Record(settings.rules(settings.board))), abandon=False)

        def finish(task: "tasks.Task") -> None:
            self._close_progress()
            settings.take_merged()
            if play.session is cleared and not cleared.record.entries:
                clear_board()
                if was_playing or settings.resume:
                    take_up_latest(
                        Background(self._shell, self._services.worker), self._services, play.resume
                    )
            self._report(task, merged=True)

        was_playing = play.session.under_way
        clear_board()
        cleared = play.session
        writer.wait(SAVE_PATIENCE_S)
        play.save_if_due()  # which lets go of the game that was put away
        self._import(names, finish)

    def show_past(self) -> None:
        self._require_idle()
        refused = last.totals.refused if (last := self._services.last_import) else []
        self._shell.open(
            PastImportsDialog(list_imports(self._database), refused, self._shell.open, self.undo_import)
        )

    def undo_import(self, batch_id: int) -> None:
        def report(task: "tasks.Task") -> None:
            self._close_progress()
            if isinstance(task.failure, GameError):
                raise GameError(f"The import could not be undone: {task.failure}.")
            if task.failure:
                raise task.failure
            self._screens.current.tell("The import is undone.")

        self._require_idle()
        task = self._run(partial(tasks.run_undo, self._database, batch_id), report)
        self._shell.open(ImportProgressDialog("Undoing", lambda: task.done, None))

    def _run(
        self, work: "Callable[[tasks.Task], None]", then: "Callable[[tasks.Task], None]"
    ) -> "tasks.Task":
        task = tasks.Task(work, in_background=True)
        self._services.tasks[task] = partial(then, task)
        return task

    def _require_idle(self) -> None:
        if self._services.tasks:
            raise GameError("An import is still being made or undone. Try again when it has finished.")

    def _close_progress(self) -> None:
        for dialog in self._shell.dialogs:
            if isinstance(dialog, ImportProgressDialog):
                dialog.close()

    def _report(self, task: "tasks.Task", merged: bool = False) -> None:
        self._close_progress()
        if task.failure and not isinstance(task.failure, GameError):
            raise task.failure
        added, duplicates, refused = task.totals.added, task.totals.duplicates, task.totals.refused
        sentences = [_FAILED] if task.failure else [_CANCELED] if task.pool.canceled else []
        if merged and not (refused and not added):
            sentences += [_MERGED]
        else:
            sentences += [_ADDED] if sentences or added or duplicates or refused else [_NOTHING]
        sentences += [_DUPLICATES] * bool(duplicates)
        path, cause = refused[0] if refused else ("", "")
        sentences += [_ONE_REFUSED if len(refused) == 1 else _MANY_REFUSED] * bool(refused)
        counts = {"added": added, "duplicates": duplicates, "refused": len(refused)}
        text = printable(fill(*sentences, **counts, name=Path(path).name, cause=cause, failure=task.failure))
        links = [Link("Undo", "past_imports")] * bool(added and not merged)
        links += [Link("Refused files", "past_imports")] * (len(refused) > 1)
        if (task.failure or refused) and self._screens.play.session.under_way:
            self._shell.notice.add(text)  # since the next click clears a message
            text = fill(_ADDED, added=added)
        self._screens.play.say(text, links, warning=bool(task.failure or (refused and not added)))
        if added:
            my_games.ask_about_new_names(self._shell, self._services, self._screens)
        if self._screens.current is not self._screens.play:
            self._screens.current.tell(text)
