"""The ways into the viewer."""

from collections.abc import Callable
from functools import partial

from ...core.errors import GameError
from ...core.playback import Playback
from ...core.record import Record
from ...core.text import tr
from ...play.screen import the_game
from ...shell.background import OPENING, SMALL_BOARD, SMALL_RECORD, in_background
from ...shell.shell import Shell
from ...storage.one_game.games import last_finished_game, last_unsaved_game, require_saved, stored_size
from ...storage.one_game.saved_game import SavedGame
from .saving import save_replay
from .screen import ReplayScreen
from .work import NOT_BEGUN, stored_playback

_WATCHING_UNRANKS = tr("This game is not finished. Watching it counts as an aid, and makes it unranked.")
_WATCHING_DAILY = tr(
    "This daily board is not finished. Watching it counts as an aid, so it cannot count as solved."
)
InViewer = Callable[[ReplayScreen], object]


def show(shell: Shell, playback: Playback, then: InViewer | None = None) -> None:
    shell.screens.show(viewer := ReplayScreen(shell, playback))
    if then:
        then(viewer)


def save_own(shell: Shell) -> None:
    session = the_game(shell).session
    save_replay(shell, session.record, session.board.outcome, session.terrain.bbbv)


def watch_last(shell: Shell, then: InViewer | None = None) -> None:
    play, database = the_game(shell), shell.services.database
    if record := play.session.record if play.board.over else last_unsaved_game(database):
        _watch_record(shell, record, then)
    elif game_id := last_finished_game(database):
        watch_stored(shell, game_id, then)
    else:
        raise GameError(tr("No game has been finished yet."))


def review_last(shell: Shell) -> None:
    watch_last(shell, ReplayScreen.toggle_review)


def watch_stored(shell: Shell, game_id: int, then: InViewer | None = None) -> None:
    database = shell.services.database
    require_saved(database, game_id)
    work, short = partial(stored_playback, database, game_id), stored_size(database, game_id) <= SMALL_RECORD
    in_background(shell, OPENING, work, partial(show, shell, then=then), may_be_short=short)


def watch_unfinished(shell: Shell, game_id: int, *, daily: bool) -> None:
    """That shows a board that is still to be played, with its clock stopped: an aid."""
    play = the_game(shell)

    def watch(saved: SavedGame) -> None:
        if saved.session.record.layout is not None:
            saved.session.note_aid(play.now)
            saved.save(play.now, in_play=saved is play.saved)
        _watch_record(shell, saved.session.record, None)

    shell.confirm(
        _WATCHING_DAILY if daily else _WATCHING_UNRANKS, tr("Watch"), partial(play.take_up, game_id, watch)
    )


def _watch_record(shell: Shell, record: Record, then: InViewer | None) -> None:
    if record.layout is None:
        raise GameError(NOT_BEGUN)
    work, short = partial(Playback, record.snapshot()), record.rules.squares <= SMALL_BOARD
    in_background(shell, OPENING, work, partial(show, shell, then=then), may_be_short=short)
