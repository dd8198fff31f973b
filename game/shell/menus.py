"""The menus of the screen that is shown. They feed the shortcuts, the links and Help too."""

from functools import partial

from ..features.course.actions import CourseCommands
from ..features.importing.actions import ImportCommands
from ..features.replay.screen import ReplayScreen
from ..play import menus as new_games
from ..play.files import FileCommands
from ..play.menus import board_menu, coach_menu, game_menu
from ..ui.command import SEPARATOR, Command, Menu
from . import opening as loading
from .background import SMALL_BOARD, SMALL_RECORD, Background
from .board_screen import BoardScreen
from .dialogs.about import AboutDialog
from .dialogs.help import USING_HELP, HelpDialog
from .screen import Screen
from .services import Services
from .shell import Shell
from .switcher import Switcher
from .view_menu import view_menu


class Menus:
    def __init__(self, shell: Shell, services: Services, screens: Switcher) -> None:
        self.files = FileCommands(shell, services, screens)
        self._shell, self._services, self._screens = shell, services, screens

    def current(self) -> list[Menu]:
        """Game and Help are always there. What stands between them belongs to the screen."""
        parts, screen = (self._shell, self._services, self._screens), self._screens.current
        middle = (
            [board_menu(*parts), coach_menu(*parts)]
            if screen is self._screens.play
            else [self._own_menu(screen)]
        )
        return [game_menu(*parts), *middle, self._help()]

    def _own_menu(self, screen: Screen) -> Menu:
        menu = screen.menu()
        items = [*menu.items, *(self._replay_items(screen) if isinstance(screen, ReplayScreen) else ())]
        views = [screen.figures_command()] if isinstance(screen, ReplayScreen) else []
        if not isinstance(screen, BoardScreen):  # My Games
            items += [SEPARATOR, *ImportCommands(self._shell, self._services, self._screens).items()]
        close = Command("close", "&Close", self._screens.close, ["Escape"])
        return Menu(
            menu.label,
            *items,
            SEPARATOR,
            view_menu(self._shell, self._services.settings, screen, *views),
            close,
        )

    def _replay_items(self, viewer: ReplayScreen) -> list[Command | Menu | None]:
        def play_from_here() -> None:
            short = viewer.board.rules.squares <= SMALL_BOARD and viewer.playback.made <= SMALL_RECORD
            Background(self._shell, self._services.worker).run(
                "Opening",
                partial(loading.branched, viewer.playback),
                lambda session: new_games.play_on(self._screens.show_game(), session),
                may_be_short=short,
            )

        save = partial(self.files.save_replay, viewer.playback.record)
        return [
            SEPARATOR,
            Command("play_from_here", "Play from &Here", play_from_here, ["T"]),
            self.files.study.item_for(viewer.board),
            Menu(
                "&File",
                Command("open", "&Open…", self.files.choose, ["Ctrl+O"]),
                Command("save_replay", "&Save Replay…", save, ["Ctrl+S"]),
            ),
        ]

    def _help(self) -> Menu:
        def show_help(title: str = "", searching: bool = False) -> None:
            self._shell.open(HelpDialog(self.current(), title=title, searching=searching))

        return Menu(
            "&Help",
            Command("help", "&Contents", show_help, ["F1"]),
            Command("search_help", "&Search for Help on…", partial(show_help, searching=True)),
            Command("using_help", "Using &Help", partial(show_help, USING_HELP)),
            Command(
                "learn", "&Learn to Play", CourseCommands(self._shell, self._services, self._screens).go_on
            ),
            SEPARATOR,
            Command("about", "&About Minesweeper", lambda: self._shell.open(AboutDialog())),
        )
