"""The small dialogs that any part of the game may need."""

from collections.abc import Callable, Sequence
from functools import partial

from ...core.text import tr
from ...jobs.jobs import Job
from ...storage.database import Database
from ...ui.command import Command, plain
from ...ui.widgets.controls import Button, Label, ProgressBar
from ...ui.widgets.dialog import Dialog


class ConfirmDialog(Dialog):
    def __init__(self, question: str, verb: str, action: Callable[[], object]) -> None:
        self.question, cancel = Label(question), Button(tr("Cancel"), self.close)
        super().__init__(verb, [self.question], [Button(verb, partial(self.close_and, action)), cancel], 220)
        self.default = self.form.focus = cancel  # so that one Enter too many does no harm


class CommandsDialog(Dialog):
    """A button for each of a few commands that are alike, with words on how they differ."""

    def __init__(self, title: str, words: str, commands: Sequence[Command]) -> None:
        buttons = [Button(plain(each.label), partial(self.close_and, each.action)) for each in commands]
        for button, command in zip(buttons, commands, strict=True):
            button.enabled, button.stretches = bool(command.enabled()), True
        super().__init__(title, [Label(words), *buttons], [Button(tr("Cancel"), self.close)], 250)


class ProgressDialog(Dialog):
    """It goes when its job ends. To close it stops the job, unless that can run `during_play`."""

    yields_to_new_game = True

    def __init__(self, title: str, job: Job, *, during_play: bool = False) -> None:
        self.bar, self._job, self._during_play = ProgressBar(title), job, during_play
        buttons = [Button(tr("Play On"), self.close), Button(tr("Cancel"), job.stop)] if during_play else []
        super().__init__(title, [self.bar], buttons or [Button(tr("Cancel"), self.close)], 220)

    @property
    def is_open(self) -> bool:
        return super().is_open and self._job.pending

    def refresh(self) -> bool:
        before, self.bar.done = self.bar.done, self._job.progress
        return self.bar.done != before

    def close(self) -> None:
        super().close()
        if not self._during_play:
            self._job.drop_answer()


class StoredGamesDialog(Dialog):
    """It shows stored games, and reads them again after a change of file."""

    def follow(self, database: Database) -> None:
        """Call it before the first read."""
        self._database, self._read_from = database, database.generation

    def reload(self) -> None:
        raise NotImplementedError

    def refresh(self) -> bool:
        before = self._read_from
        self.follow(self._database)
        if self._read_from != before:
            self.reload()
        return self._read_from != before
