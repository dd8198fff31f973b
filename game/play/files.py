"""Copying and saving the game's board and its position. Either can give the game away, and so is an aid."""

from functools import partial

from ..core.text import sentences, tr
from ..formats import registry
from ..formats.boards.text import write_position
from ..shell import files
from ..storage.one_game.seen import note_seen
from ..ui.system.clipboard import copy_text
from .screen import PlayScreen

BOARD_UNRANKS = tr("A board shows where the mines are, so this game will be unranked.")
POSITION_UNRANKS = tr("A solver could finish this position for you, so this game will be unranked.")
NOW_AIDED = tr("This game now counts as played with help.")


def copy_board(play: PlayScreen) -> None:
    def copy() -> None:
        copy_text(registry.dump("-", play.session.record).decode())
        _board_is_out(play, tr("The board is copied."))

    play.ask_before_aid(tr("Copy"), copy, BOARD_UNRANKS)


def copy_position(play: PlayScreen) -> None:
    def copy() -> None:
        copy_text(write_position(play.board.position()))
        _note_aid(play, tr("The position is copied."))

    play.ask_before_aid(tr("Copy"), copy, POSITION_UNRANKS)


def save_board(play: PlayScreen) -> None:
    record, tell = play.session.record.snapshot(), partial(_board_is_out, play)
    save = partial(files.save, play.shell, "board", (".txt", ".mbf"), record, tell)
    play.ask_before_aid(tr("Save"), save, BOARD_UNRANKS)


def save_position(play: PlayScreen) -> None:
    text, tell = write_position(play.board.position()), partial(_note_aid, play)
    play.ask_before_aid(
        tr("Save"), partial(files.save, play.shell, "position", (".mine",), text, tell), POSITION_UNRANKS
    )


def _board_is_out(play: PlayScreen, done: str) -> None:
    if (layout := play.session.record.layout) is not None:
        note_seen(play.services.database, layout)
    _note_aid(play, done)


def _note_aid(play: PlayScreen, done: str) -> None:
    session, was_aided = play.session, play.session.aided
    if session.record.layout is not None:  # before the deal there is nothing to give away
        session.note_aid(play.now)
    play.tell(sentences(done, NOW_AIDED) if session.aided and not was_aided else done)
