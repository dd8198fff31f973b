"""The ways into the study board, and out of it into a game."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ...core.board import Board
from ...core.errors import GameError
from ...core.position import Draft, Position, Tile
from ...core.session import Session
from ...shell.background import Background
from ...shell.services import Services
from ...shell.shell import Shell
from ...shell.switcher import Switcher
from ...ui.command import Command, Menu
from ...ui.widgets.message_area import Link
from . import assessment as study
from . import screen as study_screen

UNRANKS = "The study board shows the odds and gives hints, so this game will be unranked."
SAME_GAME_UNRANKS = "This position is from your game in progress, so studying it will make that unranked."
PLAYING_OUT = (
    "The mines are in one of the layouts that fit. This game is unranked, and not in your statistics."
)
_AS_SEEN = np.array(
    [*range(9), *(Tile.FLAG if "FLAG" in tile.name else Tile.COVERED for tile in Tile)], np.uint8
)


class StudyCommands:
    def __init__(
        self, shell: Shell, services: Services, screens: Switcher, file_items: Sequence[Command | Menu]
    ) -> None:
        """`file_items` are for the study board's own menu."""
        self._shell, self._services, self._screens, self._file_items = shell, services, screens, file_items

    def menu(self) -> Menu:
        play, services = self._screens.play, self._services

        def blank() -> None:
            rules = play.board.rules
            self.open(Draft(np.full(rules.shape, Tile.COVERED, np.uint8), rules.mines))

        def this() -> None:
            self._as_aid(UNRANKS, _draft_of(play.board))

        def last() -> None:
            assert services.studied
            self.open(services.studied)

        return Menu(
            "&Study a Position",
            Command("study", "&This Position", this, ["Ctrl+E"]),
            Command("study_blank", "&Blank Board", blank, ["Ctrl+Shift+E"]),
            Command("study_last", "&Last Studied", last, (), lambda: services.studied),
        )

    def item_for(self, board: Board) -> Command:
        """For another screen's menu."""
        return Command("study", "St&udy This Position", lambda: self.open(_draft_of(board)), ["Ctrl+E"])

    def open(self, draft: Draft) -> None:
        if self._screens.play.session.under_way and _is_from(draft, self._screens.play.board):
            self._as_aid(SAME_GAME_UNRANKS, draft)
        else:
            self._show(draft)

    def _as_aid(self, cost: str, draft: Draft) -> None:
        session = self._screens.play.session

        def go_ahead() -> None:
            if session.record.layout is not None:  # before the deal there is nothing to give away
                session.note_aid(self._services.now)
            self._show(draft)

        self._screens.play.ask_before_aid("Study", go_ahead, cost)

    def _show(self, draft: Draft) -> None:
        if isinstance(screen := self._screens.current, study_screen.StudyScreen):
            self._shell.close_dialogs()
            screen.load(draft)
        else:
            items = [Command("play_out", "&Play It Out", self._play_out, ["P"]), *self._file_items]
            self._screens.show(screen := study_screen.StudyScreen(self._shell, self._services, draft, items))
        if not draft.settled:
            screen.ask_size()

    def _play_out(self) -> None:
        def begin(session: Session) -> None:
            play = self._screens.show_game()
            play.begin(session, abandon=False)
            play.say(PLAYING_OUT, [Link("Back to study", "study_last")])

        work = partial(
            study.deal, studied_position(self._services), int(self._services.random.integers(2**63))
        )
        # Counting the layouts reports no progress, so even a small board could outlast a frame.
        Background(self._shell, self._services.worker).run("Dealing", work, begin, may_be_short=False)


def studied_position(services: Services) -> Position:
    assert services.studied
    if services.studied.unseen:
        raise GameError("Confirm the board's size and mines first.")
    if services.studied.mines is None:
        raise GameError("Set the number of mines first.")
    if services.studied.doubtful:
        raise GameError("Set or accept the doubtful squares first.")
    return Position(services.studied.tiles, services.studied.mines)


def _draft_of(board: Board) -> Draft:
    """What a loss gives away is left out."""
    return Draft(_AS_SEEN[board.tiles], board.rules.mines)


def _is_from(draft: Draft, board: Board) -> bool:
    """Whether it shows the board as it is or as it was, give or take flags and doubtful squares."""
    if draft.tiles.shape != board.tiles.shape:
        return False
    numbers = draft.tiles < Tile.COVERED.value
    for square in draft.doubtful:
        numbers[square] = False
    return bool(numbers.any()) and np.array_equal(draft.tiles[numbers], board.tiles[numbers])
