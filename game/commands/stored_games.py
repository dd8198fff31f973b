"""What can be done with stored games: watch, review, continue and delete them."""

from ..core.errors import GameError
from ..core.record import Record
from ..screens.dialogs.confirm import ConfirmDialog
from ..screens.dialogs.history import HistoryDialog
from ..screens.replay.screen import ReplayScreen
from ..screens.services import Services
from ..screens.shell import Shell
from ..screens.switcher import Switcher
from ..storage.games import delete_game, last_finished_game, load_game
from ..storage.history import Summary
from ..storage.saved_game import SavedGame, take_up


class StoredGameCommands:
    def __init__(self, shell: Shell, services: Services, screens: Switcher) -> None:
        self._shell, self._services, self._screens = shell, services, screens
        self._play, self._database = screens.play, services.database

    def open_history(self) -> None:
        self._play.saved.save_if_changed(self._services.now)
        self._shell.open(
            HistoryDialog(self._database, self._shell.open, self._watch, self._continue, self._delete)
        )

    def watch_last(self) -> ReplayScreen:
        if self._play.board.over:
            return self._show(self._play.session.record.snapshot())
        if (game_id := last_finished_game(self._database)) is None:
            raise GameError("No game has been finished yet.")
        return self._show(load_game(self._database, game_id).record)

    def review_last(self) -> None:
        viewer = self.watch_last()
        viewer.toggle()
        viewer.review()

    def _show(self, record: Record) -> ReplayScreen:
        if record.layout is None:
            raise GameError("That game has not begun, so there is nothing to watch.")
        self._screens.show(viewer := ReplayScreen(self._shell, self._services, record))
        return viewer

    def _watch(self, game: Summary) -> None:
        """Watching a game that is still to be played shows its board with the clock stopped: an aid."""

        def watch_as_aid() -> None:
            saved, now = self._take_up(game), self._services.now
            saved.session.note_aid(now)
            saved.save(now, in_play=saved is self._play.saved)
            self._show(saved.session.record.snapshot())

        record = load_game(self._database, game.id).record
        if game.outcome == "unfinished" and record.layout is not None:
            question = "This game is not finished. Watching it counts as an aid, and makes it unranked."
            self._shell.open(ConfirmDialog(question, "Watch", watch_as_aid))
        else:
            self._show(record)

    def _continue(self, game: Summary) -> None:
        saved, play = self._take_up(game), self._screens.show_game()
        if saved is not play.saved:
            play.resume(saved)

    def _delete(self, game: Summary) -> None:
        if game.id != self._play.saved.id:
            self._services.locks.require(game.id)
            delete_game(self._database, game.id)
        elif self._play.board.over:
            self._play.saved.delete()
        else:
            raise GameError("That is the game you are playing.")

    def _take_up(self, game: Summary) -> SavedGame:
        if game.id == self._play.saved.id:
            return self._play.saved
        return take_up(self._database, self._services.locks, game.id, self._services.now)
