"""What can be done with stored games: watch, review and continue them."""

from collections.abc import Callable
from functools import partial

from ...core.errors import GameError
from ...core.playback import Playback
from ...core.record import Record
from ...play.resuming import take_up_in_time
from ...shell import opening as loading
from ...shell.background import SMALL_BOARD, SMALL_RECORD, Background
from ...shell.dialogs.confirm import ConfirmDialog
from ...shell.services import Services
from ...shell.shell import Shell
from ...shell.switcher import Switcher
from ...storage.one_game.games import last_finished_game, last_unsaved_game, require_saved, stored_size
from ...storage.one_game.saved_game import SavedGame
from .screen import ReplayScreen

_WATCHING_UNRANKS = "This game is not finished. Watching it counts as an aid, and makes it unranked."
_WATCHING_DAILY = (
    "This daily board is not finished. Watching it counts as an aid, so it cannot count as solved."
)


class StoredGameCommands:
    def __init__(self, shell: Shell, services: Services, screens: Switcher) -> None:
        self._shell, self._services, self._screens = shell, services, screens
        self._play, self._database = screens.play, services.database
        self._background = Background(shell, services.worker)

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
        self._load(game_id, partial(self._show, review=review))

    def _load(self, game_id: int, then: Callable[[Playback], object]) -> None:
        require_saved(self._database, game_id)
        short = stored_size(self._database, game_id) <= SMALL_RECORD
        work = partial(loading.stored_playback, self._database, game_id)
        self._background.run("Opening", work, then, may_be_short=short)

    def watch_and(self, game_id: int, then: Callable[[ReplayScreen], object]) -> None:
        """Open a finished game, and then do something with its viewer."""

        def show(playback: Playback) -> None:
            self._screens.show(viewer := ReplayScreen(self._shell, self._services, playback))
            then(viewer)

        self._load(game_id, show)

    def _show(self, playback: Playback, *, review: bool) -> None:
        self._screens.show(viewer := ReplayScreen(self._shell, self._services, playback))
        if review:
            viewer.toggle()
            viewer.review()

    def watch(self, game_id: int, *, unfinished: bool, daily: bool) -> None:
        """Watching a game that is still to be played shows its board with the clock stopped: an aid."""

        def watch_as_aid(saved: SavedGame) -> None:
            if saved.session.record.layout is not None:
                saved.session.note_aid(self._services.now)
                saved.save(self._services.now, in_play=saved is self._play.saved)
            self._watch_record(saved.session.record)

        if unfinished:
            question = _WATCHING_DAILY if daily else _WATCHING_UNRANKS
            self._shell.open(ConfirmDialog(question, "Watch", partial(self._take_up, game_id, watch_as_aid)))
        else:
            self._watch_stored(game_id)

    def go_on(self, game_id: int) -> None:
        def resume(saved: SavedGame) -> None:
            if saved is not self._screens.show_game().saved:
                self._play.resume(saved)

        self._take_up(game_id, resume)

    def _take_up(self, game_id: int, then: Callable[[SavedGame], None]) -> None:
        if game_id == self._play.saved.id:
            then(self._play.saved)
        else:
            take_up_in_time(self._background, self._services, game_id, then)
