"""The ways into the study board."""

from functools import partial

import numpy as np

from ...core.board import Board
from ...core.position import AS_KNOWN, Draft, Tile
from ...core.text import tr
from ...play.screen import the_game
from ...shell.board_screen import BoardScreen
from ...shell.shell import Shell
from .questions import WhichBoardDialog
from .screen import StudyScreen

UNRANKS = tr("The study board shows the odds and gives hints, so this game will be unranked.")
SAME_GAME_UNRANKS = tr("This position is from your game in progress, so studying it will make that unranked.")


def study_the_game(shell: Shell) -> None:
    _as_aid(shell, UNRANKS, _draft_of(the_game(shell).board))


def study_blank(shell: Shell) -> None:
    rules = the_game(shell).board.rules
    study(shell, Draft(np.full(rules.shape, Tile.COVERED, np.uint8), rules.mines))


def study_last(shell: Shell, kept_as: str = "study") -> None:
    study(shell, shell.services.kept[kept_as])


def study_screen(shell: Shell) -> None:
    if isinstance(screen := shell.screens.current, BoardScreen):
        study(shell, _draft_of(screen.board))


def study(shell: Shell, draft: Draft) -> None:
    play = the_game(shell)
    if draft.others:
        shell.open(WhichBoardDialog([draft._replace(others=()), *draft.others], partial(study, shell)))
    elif play.session.under_way and _is_from(draft, play.board):
        _as_aid(shell, SAME_GAME_UNRANKS, draft)
    else:
        _show(shell, draft)


def _as_aid(shell: Shell, cost: str, draft: Draft) -> None:
    play = the_game(shell)

    def go_ahead() -> None:
        if play.session.record.layout is not None:  # before the deal there is nothing to give away
            play.session.note_aid(play.now)
        _show(shell, draft)

    play.ask_before_aid(tr("Study"), go_ahead, cost)


def _show(shell: Shell, draft: Draft) -> None:
    if isinstance(screen := shell.screens.current, StudyScreen):
        shell.close_dialogs()
        screen.load(draft)
    else:
        if last := shell.services.kept.get("study"):
            shell.services.kept["studied_before"] = last
        shell.screens.show(screen := StudyScreen(shell, draft))
    screen.ask()


def _draft_of(board: Board) -> Draft:
    """What a loss gives away is left out."""
    return Draft(AS_KNOWN[board.tiles], board.rules.mines)


def _is_from(draft: Draft, board: Board) -> bool:
    """Whether it shows the board as it is or as it was, give or take flags and doubtful squares."""
    if draft.tiles.shape != board.tiles.shape:
        return False
    numbers = draft.tiles < Tile.COVERED.value
    for square in draft.doubtful:
        numbers[square] = False
    return bool(numbers.any()) and np.array_equal(draft.tiles[numbers], board.tiles[numbers])
