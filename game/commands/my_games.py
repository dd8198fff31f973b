"""Opening My Games, and what it does with the games that it lists."""

from ..screens.my_games.screen import GameActions, MyGamesScreen
from ..screens.services import Services
from ..screens.shell import Shell
from ..screens.switcher import Switcher
from ..storage.all_games.career import Integers
from ..storage.all_games.deletion import Deletion
from .insights import insight_actions
from .stored_games import StoredGameCommands


class MyGamesCommands:
    def __init__(self, shell: Shell, services: Services, screens: Switcher) -> None:
        self._shell, self._services, self._screens = shell, services, screens

    def open(self, tab: str) -> None:
        """History begins with every game, and the other tabs with those on the board that is in play."""
        screens = self._screens
        if isinstance(screen := screens.beneath or screens.current, MyGamesScreen):
            screen.show_tab(tab)
        else:
            screens.play.save_if_changed()
            stored = StoredGameCommands(self._shell, self._services, screens)
            actions = GameActions(
                lambda game: stored.watch(game.id, unfinished=game.outcome == "unfinished"),
                lambda game: stored.go_on(game.id),
                self._delete,
                insight_actions(self._shell, self._services, screens),
            )
            rules = None if tab == "History" else screens.play.board.rules
            screen = MyGamesScreen(self._shell, self._services, actions, tab, rules)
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
