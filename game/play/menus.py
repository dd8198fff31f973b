"""The Board and Coach menus, which belong to the game itself."""

from functools import partial

from ..core.board import Outcome
from ..core.highlights import Highlights
from ..core.moves import Action, Move
from ..core.rules import Grade, Level
from ..core.session import Session
from ..features.course.actions import CourseCommands
from ..features.daily import actions as daily
from ..features.importing.actions import ImportCommands
from ..features.my_games import actions as my_games
from ..features.replay.actions import StoredGameCommands
from ..shell.dialogs.exit import exit_or_ask
from ..shell.dialogs.settings import SettingsDialog
from ..shell.services import Services
from ..shell.shell import Shell
from ..shell.switcher import Switcher
from ..shell.view_menu import toggle, view_menu
from ..ui.command import SEPARATOR, Command, Menu
from . import menus as new_games
from .best_times import BestTimesDialog
from .custom import CustomDialog
from .files import FileCommands
from .screen import PlayScreen


def board_menu(shell: Shell, services: Services, screens: Switcher) -> Menu:
    play, mode, settings = screens.play, screens.play.mode, services.settings
    files, stored = FileCommands(shell, services, screens), StoredGameCommands(shell, services, screens)

    def dealt() -> bool:
        return play.session.record.layout is not None

    def pause() -> None:
        play.pause(not play.paused)

    def switch_mode() -> None:
        play.set_flag_mode(not mode.value)

    def save_replay() -> None:
        files.save_replay(play.session.record)

    import_games, past_imports = ImportCommands(shell, services, screens).items()
    undo, retry = partial(play.ask_before_aid, "Undo", play.undo), partial(new_games.retry, play)
    redo = partial(play.make, Move(Action.REDO))
    bands = (
        toggle(settings, "strip", "Reveal / Flag &Strip"),
        toggle(settings, "message_area", "&Message Area"),
        toggle(settings, "figures", "Fi&gures"),
    )
    return Menu(
        "&Board",
        Command("undo", "&Undo", undo, ["Ctrl+Z"], lambda: play.session.timeline.can_undo),
        Command("redo", "Re&do", redo, ["Ctrl+Y", "Ctrl+Shift+Z"], lambda: play.session.timeline.can_redo),
        Command("retry", "&Retry", partial(play.ask_before_giving_up, retry), ["Ctrl+R"], dealt),
        Command(
            "pause", "&Pause", pause, ["P", "Pause"], lambda: play.session.under_way, lambda: play.paused
        ),
        Command("flag_mode", "&Flag Mode", switch_mode, ["M"], checked=lambda: mode.value),
        SEPARATOR,
        Command("open", "&Open…", files.choose, ["Ctrl+O"]),
        import_games,
        Menu(
            "&Save",
            Command("save_board", "Save &Board…", files.save_board, ["Ctrl+S"], dealt),
            Command("save_position", "Save &Position…", files.save_position),
            Command("save_replay", "Save &Replay…", save_replay, (), lambda: play.board.over),
        ),
        Menu(
            "&Copy",
            Command("copy_board", "Copy &Board", files.copy_board, ["Ctrl+C"], dealt),
            Command("copy_position", "Copy &Position", files.copy_position, ["Ctrl+Shift+C"]),
        ),
        Command("paste", "P&aste", files.paste, ["Ctrl+V"]),
        SEPARATOR,
        Command("watch_last", "&Watch Last Game", stored.watch_last, ["Ctrl+L"]),
        SEPARATOR,
        view_menu(shell, settings, play, *bands),
        unlisted=[past_imports],  # for the links that follow an import
    )


def coach_menu(shell: Shell, services: Services, screens: Switcher) -> Menu:
    play = screens.play

    def unfinished() -> bool:
        return not play.board.over

    def lost() -> bool:
        return play.board.outcome is Outcome.LOST

    def playing() -> bool:
        return play.aids.playing

    hint = partial(play.ask_before_aid, "Hint", play.hint)
    must_guess = partial(play.ask_before_aid, "Tell Me", play.must_guess)
    odds = partial(play.ask_before_aid, "Show Odds", play.toggle_odds, lasting=True)
    play_for_me = partial(play.ask_before_aid, "Play for Me", play.toggle_playing, lasting=True)
    review = partial(StoredGameCommands(shell, services, screens).watch_last, review=True)
    return Menu(
        "&Coach",
        Command("hint", "&Hint", hint, ["H"], unfinished),
        Command("must_guess", "Must I &Guess?", must_guess, ["Ctrl+G"], unfinished),
        Command("odds", "&Odds", odds, ["Shift+O"], unfinished, lambda: play.aids.shows_odds),
        Command("play_for_me", "Play for &Me", play_for_me, ["Ctrl+P"], unfinished, playing),
        SEPARATOR,
        Command("why", "&Why?", lambda: play.ending.explain(), ["W"], lambda: play.ending.loss),
        Command("try_again", "&Try Again from Here", play.undo, ["T"], lost),
        Command("review", "&Review Last Game", review, ["R"]),
        SEPARATOR,
        FileCommands(shell, services, screens).study.menu(),
        *CourseCommands(shell, services, screens).items(),
    )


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


_GRADE_NEWS = {
    None: "Boards may need a guess.",
    Grade.GENTLE: "Gentle boards need no guess: one number at a time solves them.",
    Grade.STANDARD: "Standard boards need no guess: one or two numbers at a time solve them.",
    Grade.HARD: "Hard boards need no guess, but take three or more numbers at once, or the mine count.",
}
_FROM_NEXT_GAME = "This starts with the next game."


def retry(play: PlayScreen) -> None:
    record = play.session.record
    start, given_start = play.session.timeline.start_square, record.given == 1
    again = record.restarted([Move(Action.REVEAL, start)] if start and given_start else [])
    play.begin(Session(again), abandon=True)
    if start and not given_start:
        play.input.cursor = start
        play.say("The same board again. You began at the marked square.", (), Highlights(noted=[start]))


def play_on(play: PlayScreen, session: Session) -> None:
    play.begin(session, abandon=False)
    play.say("Play on from here. The game is unranked.")


def choose_grade(play: PlayScreen, grade: Grade | None) -> None:
    play.settings.change("no_guess", grade)
    play.say(_GRADE_NEWS[grade] if play.adopt_rules() else f"{_GRADE_NEWS[grade]} {_FROM_NEXT_GAME}")
