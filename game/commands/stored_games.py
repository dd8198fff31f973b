"""What can be done with stored games: watch, review, continue and delete them."""

from collections.abc import Callable
from functools import partial

from ..core.errors import GameError
from ..core.playback import Playback
from ..core.record import Record
from ..screens.background import SMALL_BOARD, SMALL_RECORD, Background
from ..screens.dialogs.confirm import ConfirmDialog
from ..screens.dialogs.history import HistoryDialog
from ..screens.play.resuming import take_up_in_time
from ..screens.replay.screen import ReplayScreen
from ..screens.services import Services
from ..screens.shell import Shell
from ..screens.switcher import Switcher
from ..storage import loading
from ..storage.games import delete_game, last_finished_game, last_unsaved_game, require_saved, stored_size
from ..storage.history import Summary
from ..storage.saved_game import SavedGame


class StoredGameCommands:
    def __init__(self, shell: Shell, services: Services, screens: Switcher) -> None:
        self._shell, self._services, self._screens = shell, services, screens
        self._play, self._database = screens.play, services.database
        self._background = Background(shell, services.worker)

    def open_history(self) -> None:
        self._play.save_if_changed()
        self._shell.open(
            HistoryDialog(self._database, self._shell.open, self._watch, self._continue, self._delete)
        )

    def watch_last(self, *, review: bool = False) -> None:
        if self._play.board.over:
            self._watch_record(self._play.session.record, review=review)
        elif record := last_unsaved_game(self._database):
            self._watch_record(record, review=review)
        elif game_id := last_finished_game(self._database):
            self._watch_stored(game_id, review=review)
        else:
            raise GameError("No game has been finished yet.")

    def _watch_record(self, record: Record, *, review: bool = False) -> None:
        if record.layout is None:
            raise GameError("That game has not begun, so there is nothing to watch.")
        work, short = partial(Playback, record.snapshot()), record.rules.squares <= SMALL_BOARD
        self._background.run("Opening", work, partial(self._show, review=review), may_be_short=short)

    def _watch_stored(self, game_id: int, *, review: bool = False) -> None:
        require_saved(self._database, game_id)
        short = stored_size(self._database, game_id) <= SMALL_RECORD
        work = partial(loading.stored_playback, self._database, game_id)
        self._background.run("Opening", work, partial(self._show, review=review), may_be_short=short)

    def _show(self, playback: Playback, *, review: bool) -> None:
        self._screens.show(viewer := ReplayScreen(self._shell, self._services, playback))
        if review:
            viewer.toggle()
            viewer.review()

    def _watch(self, game: Summary) -> None:
        """Watching a game that is still to be played shows its board with the clock stopped: an aid."""

        def watch_as_aid(saved: SavedGame) -> None:
            if saved.session.record.layout is not None:
                saved.session.note_aid(self._services.now)
                saved.save(self._services.now, in_play=saved is self._play.saved)
            self._watch_record(saved.session.record)

        if game.outcome == "unfinished":
            question = "This game is not finished. Watching it counts as an aid, and makes it unranked."
            self._shell.open(ConfirmDialog(question, "Watch", partial(self._take_up, game, watch_as_aid)))
        else:
            self._watch_stored(game.id)

    def _continue(self, game: Summary) -> None:
        def resume(saved: SavedGame) -> None:
            if saved is not self._screens.show_game().saved:
                self._play.resume(saved)

        self._take_up(game, resume)

    def _delete(self, game: Summary) -> None:
        if game.id != self._play.saved.id:
            self._services.locks.require(game.id)
            delete_game(self._database, game.id)
        elif self._play.board.over:
            self._play.saved.delete()
        else:
            raise GameError("That is the game you are playing.")

    def _take_up(self, game: Summary, then: Callable[[SavedGame], None]) -> None:
        if game.id == self._play.saved.id:
            then(self._play.saved)
        else:
            take_up_in_time(self._background, self._services, game.id, then)
