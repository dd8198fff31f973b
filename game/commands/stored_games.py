"""What can be done with stored games: watch, review, continue and delete them."""

from functools import partial

from ..core.errors import GameError
from ..screens.dialogs.confirm import ConfirmDialog
from ..screens.dialogs.history import HistoryDialog
from ..screens.keeper import claim, take_up
from ..screens.play.screen import PlayScreen
from ..screens.replay.screen import ReplayScreen
from ..storage.games import delete_game, last_finished_game, load_game
from ..storage.history import Summary
from .files import watch


def open_history(play: PlayScreen) -> None:
    play.keeper.catch_up()
    actions = (partial(action, play) for action in (_watch, _continue, _delete))
    play.stage.open(HistoryDialog(play.stage, *actions))


def watch_last(play: PlayScreen) -> ReplayScreen:
    if play.board.over:
        return watch(play, play.session.record.snapshot())
    if (game_id := last_finished_game(play.stage.database)) is None:
        raise GameError("No game has been finished yet.")
    return watch(play, load_game(play.stage.database, game_id).record)


def review_last(play: PlayScreen) -> None:
    viewer = watch_last(play)
    viewer.playing = False
    viewer.commentary.summarise()


def _watch(play: PlayScreen, game: Summary) -> None:
    """Watching a game that is still to be played shows its board with the clock stopped, which is an aid."""

    def watch_as_aid() -> None:
        current = game.id == play.keeper.game_id
        keeper = play.keeper if current else take_up(stage, game.id)
        keeper.note_aid()
        keeper.save(in_play=current)
        watch(play, keeper.session.record.snapshot())

    stage = play.stage
    record = load_game(stage.database, game.id).record
    if game.outcome == "unfinished" and record.layout is not None:
        question = "This game is not finished. Watching it counts as an aid, and makes it unranked."
        stage.open(ConfirmDialog(question, "Watch", watch_as_aid))
    else:
        watch(play, record)


def _continue(play: PlayScreen, game: Summary) -> None:
    if game.id == play.keeper.game_id:
        play.stage.visit(None)
    else:
        play.resume(take_up(play.stage, game.id))


def _delete(play: PlayScreen, game: Summary) -> None:
    if game.id == play.keeper.game_id:
        if not play.board.over:
            raise GameError("That is the game you are playing.")
        play.keeper.note_deleted()
    else:
        claim(play.stage, game.id)
    delete_game(play.stage.database, game.id)
