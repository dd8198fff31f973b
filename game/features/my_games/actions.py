"""Opening My Games, and what it does with the games that it lists."""

from functools import partial

from ...shell.services import Services
from ...shell.shell import Shell
from ...shell.switcher import Switcher
from ..insights.actions import insight_actions
from ..replay.actions import StoredGameCommands
from .deletion import Deletion
from .names import NamesDialog, read_players
from .players import Player
from .screen import GameActions, MyGamesScreen
from .summaries import Integers, Trait


class MyGamesCommands:
    def __init__(self, shell: Shell, services: Services, screens: Switcher) -> None:
        self._shell, self._services, self._screens = shell, services, screens

    def open(self, tab: str) -> None:
        screens = self._screens
        if isinstance(screen := screens.beneath or screens.current, MyGamesScreen):
            screen.show_tab(tab)
        else:
            screens.play.save_if_changed()
            stored = StoredGameCommands(self._shell, self._services, screens)
            actions = GameActions(
                lambda game: stored.watch(
                    game.id, unfinished=game.outcome == "unfinished", daily=Trait.DAILY in game.traits
                ),
                lambda game: stored.go_on(game.id),
                self._delete,
                insight_actions(self._shell, self._services, screens),
            )
            screen = MyGamesScreen(self._shell, self._services, actions, tab, screens.play.board.rules)
        screens.show(screen)

    def _delete(self, ended: Integers, waiting: Integers) -> tuple[Deletion, bool]:
        """The game on the board is deleted by its `SavedGame`, which would otherwise save it again."""
        play = self._screens.play
        others = ended[ended != play.saved.id], waiting[waiting != play.saved.id]
        among_them = sum(map(len, others)) < len(ended) + len(waiting)
        if among_them and play.board.over:
            play.saved.delete()
        deletion = Deletion(self._services.database, self._services.locks, *others, play.saved.id)
        return deletion, among_them and not play.board.over


def ask_about_new_names(shell: Shell, services: Services, screens: Switcher) -> None:
    """After an import. It interrupts no game and no dialog, since My Games asks whatever is still open."""

    def ask(players: list[Player]) -> None:
        is_free = screens.current is screens.play and not (
            shell.dialogs or screens.play.session.clock.running
        )
        if is_free and any(player.is_me is None for player in players):
            shell.open(NamesDialog(services.database, players, only_new=True))

    services.worker.submit(partial(read_players, services.database), ask, lambda cause: None)
