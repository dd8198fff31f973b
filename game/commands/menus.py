"""The commands of the game, in the menus that feed the shortcuts, the links and Help too."""

from collections.abc import Callable
from datetime import date
from functools import partial

from ..core.board import Outcome
from ..core.moves import Action, Move
from ..core.rules import Level
from ..screens.background import SMALL_BOARD, SMALL_RECORD, Background
from ..screens.base import Screen
from ..screens.dialogs.about import AboutDialog
from ..screens.dialogs.best_times import BestTimesDialog
from ..screens.dialogs.custom import CustomDialog
from ..screens.dialogs.help import USING_HELP, HelpDialog
from ..screens.dialogs.settings import SettingsDialog
from ..screens.dialogs.statistics import StatisticsDialog
from ..screens.lesson import LessonScreen
from ..screens.practice.screen import PracticeScreen
from ..screens.replay.screen import ReplayScreen
from ..screens.services import Services
from ..screens.shell import Shell
from ..screens.switcher import Switcher
from ..storage import loading
from ..ui.command import SEPARATOR, Command, Menu
from . import new_games
from .exit import exit_or_ask
from .files import FileCommands
from .stored_games import StoredGameCommands


class Menus:
    def __init__(self, shell: Shell, services: Services, screens: Switcher) -> None:
        self.files = FileCommands(shell, services, screens)
        self._stored = StoredGameCommands(shell, services, screens)
        self._shell, self._services, self._screens = shell, services, screens
        self._play, self._settings, self._database = screens.play, services.settings, services.database

    def current(self) -> list[Menu]:
        """Game and Help are always there. What stands between them belongs to the screen."""
        screen = self._screens.current
        middle = [self._board(), self._coach()] if screen is self._play else [self._own_menu(screen)]
        return [self._game(), *middle, self._help()]

    def _game(self) -> Menu:
        shell, play, settings = self._shell, self._play, self._settings

        def new_game(size: tuple[int, int, int] | None = None) -> None:
            self._screens.show_game().new_game(size)

        def level(each: Level) -> Command:
            start = partial(new_game, each.value)
            return Command(
                each.name.lower(), f"&{each.title}", start, checked=lambda: play.board.rules.level is each
            )

        def toggle(name: str, label: str) -> Command:
            is_on = partial(getattr, settings, name)
            return Command(name, label, lambda: settings.change(name, not is_on()), checked=is_on)

        def custom() -> None:
            shell.open(CustomDialog(play.size, new_game))

        def show_settings() -> None:
            shell.open(SettingsDialog(settings, shell.square_size, shell.play_sound, play.adopt_rules))

        def best_times() -> None:
            shell.open(BestTimesDialog(self._database, shell.open, play.board.rules.no_guess))

        return Menu(
            "&Game",
            Command("new", "&New", new_game, ["F2"]),
            SEPARATOR,
            *map(level, Level),
            Command("custom", "&Custom…", custom, checked=lambda: not play.board.rules.level),
            SEPARATOR,
            toggle("marks", "&Marks (?)"),
            toggle("color", "Co&lor"),
            toggle("sound", "&Sound"),
            Command("settings", "Settin&gs…", show_settings),
            SEPARATOR,
            Command("best_times", "Best &Times…", best_times),
            SEPARATOR,
            Command("exit", "E&xit", partial(exit_or_ask, shell, self._database, play)),
        )

    def _board(self) -> Menu:
        play, files, mode = self._play, self.files, self._play.mode

        def dealt() -> bool:
            return play.session.record.layout is not None

        def pause() -> None:
            play.pause(not play.paused)

        def save_replay() -> None:
            files.save_replay(play.session.record)

        def statistics() -> None:
            self._shell.open(StatisticsDialog(self._database, play.board.rules))

        redo = partial(play.make, Move(Action.REDO))
        return Menu(
            "&Board",
            Command("undo", "&Undo", play.undo, ["Ctrl+Z"], lambda: play.session.timeline.can_undo),
            Command(
                "redo", "Re&do", redo, ["Ctrl+Y", "Ctrl+Shift+Z"], lambda: play.session.timeline.can_redo
            ),
            Command("retry", "&Retry", partial(new_games.retry, play), ["Ctrl+R"], dealt),
            Command(
                "pause", "&Pause", pause, ["P", "Pause"], lambda: play.session.under_way, lambda: play.paused
            ),
            Command(
                "flag_mode",
                "&Flag Mode",
                lambda: play.set_flag_mode(not mode.value),
                ["M"],
                checked=lambda: mode.value,
            ),
            SEPARATOR,
            Command("open", "&Open…", files.choose, ["Ctrl+O"]),
            Command("save_board", "&Save Board…", files.save_board, ["Ctrl+S"], dealt),
            Command("save_position", "S&ave Position…", files.save_position),
            Command("save_replay", "Save Repla&y…", save_replay, (), lambda: play.board.over),
            Command("copy_board", "&Copy Board", files.copy_board, ["Ctrl+C"], dealt),
            Command("copy_position", "Copy Positio&n", files.copy_position, ["Ctrl+Shift+C"]),
            Command("paste", "Paste &Board", files.paste, ["Ctrl+V"]),
            SEPARATOR,
            Command("watch_last", "&Watch Last Game", self._stored.watch_last, ["Ctrl+L"]),
            Command("history", "&History…", self._stored.open_history, ["F3"]),
            Command("statistics", "S&tatistics…", statistics, ["F4"]),
            *self._zoom_items(play),
        )

    def _coach(self) -> Menu:
        play = self._play

        def unfinished() -> bool:
            return not play.board.over

        no_guess = partial(new_games.toggle_no_guess, play)
        return Menu(
            "&Coach",
            Command("hint", "&Hint", play.hint, ["H"], unfinished),
            Command(
                "must_guess",
                "Must I &Guess?",
                play.must_guess,
                ["Ctrl+G"],
                unfinished,
            ),
            Command("odds", "&Odds", play.toggle_odds, ["Shift+O"], unfinished, lambda: play.aids.shows_odds),
            Command(
                "play_for_me",
                "Play for &Me",
                play.toggle_playing,
                ["Ctrl+P"],
                unfinished,
                lambda: play.aids.playing,
            ),
            SEPARATOR,
            Command("no_guess", "&No Guessing", no_guess, checked=lambda: self._settings.no_guess),
            Command("daily", "&Daily Board", lambda: new_games.play_daily(play, date.today()), ["Ctrl+D"]),
            SEPARATOR,
            Command("why", "&Why?", lambda: play.ending.explain(), ["W"], lambda: play.ending.loss),
            Command(
                "try_again",
                "&Try Again from Here",
                play.undo,
                ["T"],
                lambda: play.board.outcome is Outcome.LOST,
            ),
            Command("review", "&Review Last Game", partial(self._stored.watch_last, review=True), ["R"]),
            Command("practice", "&Practice", partial(self._show, PracticeScreen)),
        )

    def _own_menu(self, screen: Screen) -> Menu:
        menu = screen.menu()
        items = [*menu.items, *(self._replay_items(screen) if isinstance(screen, ReplayScreen) else ())]
        close = Command("close", "&Close", self._screens.show_game, ["Escape"])
        return Menu(menu.label, *items, *self._zoom_items(screen), SEPARATOR, close)

    def _replay_items(self, viewer: ReplayScreen) -> list[Command | None]:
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
            Command("open", "&Open…", self.files.choose, ["Ctrl+O"]),
            Command("save_replay", "&Save Replay…", save, ["Ctrl+S"]),
        ]

    def _zoom_items(self, screen: Screen) -> list[Command | None]:
        normal = partial(self._settings.change, "square_size", self._shell.comfortable_size)
        return [
            SEPARATOR,
            Command("zoom_in", "Zoom &In", partial(screen.zoom, 1), ["Ctrl++"]),
            Command("zoom_out", "&Zoom Out", partial(screen.zoom, -1), ["Ctrl+-"]),
            Command("normal_size", "Nor&mal Size", normal, ["Ctrl+0"]),
        ]

    def _help(self) -> Menu:
        def show_help(title: str = "", searching: bool = False) -> None:
            self._shell.open(HelpDialog(self.current(), title=title, searching=searching))

        return Menu(
            "&Help",
            Command("help", "&Contents", show_help, ["F1"]),
            Command("search_help", "&Search for Help on…", partial(show_help, searching=True)),
            Command("using_help", "Using &Help", partial(show_help, USING_HELP)),
            Command("learn", "&Learn to Play", partial(self._show, LessonScreen)),
            SEPARATOR,
            Command("about", "&About Minesweeper", lambda: self._shell.open(AboutDialog())),
        )

    def _show(self, screen: Callable[[Shell, Services], Screen]) -> None:
        self._screens.show(screen(self._shell, self._services))
