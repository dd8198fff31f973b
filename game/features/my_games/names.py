"""Asking which of the names on imported replays are the player's own."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ...core.text import figure, tr
from ...play.screen import the_game
from ...shell.shell import Shell
from ...storage.database import Database
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.table import Field, Table
from .queries import read_summaries, save_answer
from .summaries import Player, Summaries
from .wording import player_name

MOST_LINES = 10
_QUESTION = tr("Which of these names are yours? Check each with a click in its box, or with Space.")
_EFFECT = tr(
    "Only your own replays count in your figures. The others stay in History, under its Player filter. "
    "My Names, in the My Games menu, changes your answers."
)


class NamesDialog(Dialog):
    def __init__(self, database: Database, players: Sequence[Player], *, only_new: bool) -> None:
        """The `players` come commonest first. The first new one is offered, unless a name is already mine."""
        self._database = database
        self._players = [each for each in players if each.is_me is None or not only_new]
        fields = [Field(tr("Name"), 3, names=True), Field(tr("Replays"), 1, numeric=True)]
        self.table = Table(
            tr("Names"), fields, self._cells, lines=min(max(len(self._players), 3), MOST_LINES)
        )
        self.table.empty_text = tr("No replays have been imported.")
        self.table.fill(len(self._players))
        self.table.marked = np.array([bool(each.is_me) for each in self._players], np.bool_)
        if only_new and not any(each.is_me for each in players):
            self.table.marked[0] = True
        buttons = [
            Button(tr("OK"), self._accept),
            Button(tr("Ask Later") if only_new else tr("Cancel"), self.close),
        ]
        super().__init__(
            tr("My Names"), [Label(_QUESTION), self.table, Label(_EFFECT, "faint")], buttons, 320
        )

    def _cells(self, index: int) -> tuple[str, str]:
        return player_name(self._players[index].name), figure(self._players[index].games)

    def _accept(self) -> None:
        assert self.table.marked is not None
        for player, is_me in zip(self._players, self.table.marked.tolist(), strict=True):
            if is_me != player.is_me:
                save_answer(self._database, player.name, is_me)
        self.close()


class NewNames:
    """Asks about each unanswered name once, for as long as My Games is open."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._players: Sequence[Player] = ()
        self._new, self._asked = set[str](), set[str]()

    def follow(self, players: Sequence[Player]) -> None:
        self._players = players
        self._new = {each.name for each in players if each.is_me is None} - self._asked

    def ask(self) -> bool:
        """Return whether it does. It waits until all of an import is in, to ask about its names at once."""
        shell = self._shell
        if not self._new or shell.dialogs or shell.services.jobs.pool_is_busy:
            return False
        self._asked, self._new = self._asked | self._new, set()
        shell.open(NamesDialog(shell.services.database, self._players, only_new=True))
        return True


def ask_about_new_names(shell: Shell) -> None:
    """After an import. It interrupts no game and no dialog, since My Games asks whatever is still open."""
    play, database = the_game(shell), shell.services.database

    def ask(summaries: Summaries) -> None:
        is_free = shell.screens.current is play and not (shell.dialogs or play.session.clock.running)
        if is_free and any(player.is_me is None for player in summaries.players):
            shell.open(NamesDialog(database, summaries.players, only_new=True))

    shell.services.jobs.on_thread(partial(read_summaries, database), ask)
