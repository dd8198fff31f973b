"""The Game menu, which is the original's, with its letters."""

from functools import partial

from ..core.rules import Grade, Level
from ..screens.dialogs.best_times import BestTimesDialog
from ..screens.dialogs.custom import CustomDialog
from ..screens.dialogs.settings import SettingsDialog
from ..screens.services import Services
from ..screens.shell import Shell
from ..screens.switcher import Switcher
from ..ui.command import SEPARATOR, Command, Menu
from . import daily, my_games, new_games
from .exit import exit_or_ask
from .view_menu import toggle

LEVEL_KEYS = {Level.BEGINNER: "F5", Level.INTERMEDIATE: "F6", Level.EXPERT: "F7"}


def game_menu(shell: Shell, services: Services, screens: Switcher) -> Menu:
    play, settings, database = screens.play, services.settings, services.database

    def new_game(size: tuple[int, int, int] | None = None) -> None:
        screens.show_game().new_game(size)

    def is_level(level: Level | None) -> bool:
        return play.board.rules.level is level

    def level_item(level: Level) -> Command:
        start, keys = partial(new_game, level.value), [LEVEL_KEYS[level]]
        return Command(level.name.lower(), f"&{level.title}", start, keys, checked=partial(is_level, level))

    def custom() -> None:
        shell.open(CustomDialog(play.size, new_game))

    def dailies() -> "daily.DailyCommands":
        return daily.DailyCommands(shell, services, screens)

    def grade_item(grade: Grade | None) -> Command:
        return Command(
            f"no_guess_{grade or 'off'}",
            f"&{grade.label}" if grade else "&Off",
            lambda: new_games.choose_grade(screens.show_game(), grade),
            checked=lambda: settings.no_guess is grade,
        )

    def show_settings() -> None:
        shell.open(SettingsDialog(settings, shell.play_sound, play.adopt_rules))

    def best_times() -> None:
        shell.open(BestTimesDialog(database, shell.open, play.board.rules.grade))

    def show_my_games(tab: str) -> None:
        my_games.MyGamesCommands(shell, services, screens).open(tab)

    return Menu(
        "&Game",
        Command("new", "&New", new_game, ["F2"]),
        SEPARATOR,
        *map(level_item, Level),
        Command("custom", "&Custom…", custom, checked=partial(is_level, None)),
        SEPARATOR,
        Menu(
            "&Daily Board",
            Command("daily", "&Today's Board", lambda: dailies().play_today(), ["Ctrl+D"]),
            Command("calendar", "&Calendar…", lambda: dailies().open_calendar(), ["Ctrl+Shift+D"]),
            Command("copy_result", "Copy &Result", lambda: dailies().copy_result()),
        ),
        Menu("No G&uessing", *map(grade_item, [None, *Grade])),
        SEPARATOR,
        toggle(settings, "marks", "&Marks (?)"),
        toggle(settings, "color", "Co&lor"),
        toggle(settings, "sound", "&Sound"),
        Command("settings", "Settin&gs…", show_settings),
        SEPARATOR,
        Command("best_times", "Best &Times…", best_times),
        Command("my_games", "M&y Games", partial(show_my_games, "Overview"), ["F4"]),
        SEPARATOR,
        Command("exit", "E&xit", partial(exit_or_ask, shell, database, play)),
        unlisted=[Command("history", "My Games: History", partial(show_my_games, "History"), ["F3"])],
    )
