"""The classic game's menus: Game, which is the original's with its letters, Board and Coach."""

from functools import partial

from ..core.board import Outcome
from ..core.highlights import Highlights
from ..core.moves import Action, Move
from ..core.rules import Grade, Level
from ..core.session import Session
from ..shell.dialogs.common import CommandsDialog
from ..shell.dialogs.exit import exit_or_ask
from ..shell.dialogs.settings import SettingsDialog
from ..shell.files import open_command, paste
from ..shell.menus import offered, toggle, view_menu
from ..ui.command import SEPARATOR, Command, Menu
from . import files
from .best_times import BestTimesDialog
from .custom import CustomDialog
from .screen import PlayScreen

LEVEL_KEYS = {Level.BEGINNER: "F5", Level.INTERMEDIATE: "F6", Level.EXPERT: "F7"}
_GRADE_NEWS = {
    None: "Boards may need a guess.",
    Grade.GENTLE: "Gentle boards need no guess: one number at a time solves them.",
    Grade.STANDARD: "Standard boards need no guess: one or two numbers at a time solve them.",
    Grade.HARD: "Hard boards need no guess, but take three or more numbers at once, or the mine count.",
}
_ALSO_KNOWN = {"beginner": " (Easy)", "intermediate": " (Normal)"}
_KINDS = "A board shows where the mines are. A position shows only what you can see."
_FROM_NEXT_GAME = "This starts with the next game."


def classic_menus(play: PlayScreen) -> list[Menu]:
    return [_game_menu(play), _board_menu(play), _coach_menu(play)]


def _game_menu(play: PlayScreen) -> Menu:
    shell, settings, database = play.shell, play.settings, play.services.database

    def new_game(size: tuple[int, int, int] | None = None) -> None:
        play.come_forward().new_game(size)

    def is_level(level: Level | None) -> bool:
        return play.board.rules.level is level

    def level_item(level: Level) -> Command:
        start, keys = partial(new_game, level.value), [LEVEL_KEYS[level]]
        return Command(level.name.lower(), f"&{level.title}", start, keys, checked=partial(is_level, level))

    def grade_item(grade: Grade | None) -> Command:
        label, choose = f"&{grade.label}" if grade else "&Off", partial(_choose_grade, play, grade)
        return Command(
            f"no_guess_{grade or 'off'}", label, choose, checked=lambda: settings.no_guess is grade
        )

    def custom() -> None:
        shell.open(CustomDialog(play.size, new_game))

    def show_settings() -> None:
        shell.open(SettingsDialog(settings, shell.play_sound, play.adopt_rules))

    def best_times() -> None:
        shell.open(BestTimesDialog(database, shell.open, play.board.rules.grade, play.ask_name))

    def drop_levels() -> None:
        named = [each._replace(label=f"{each.label}{_ALSO_KNOWN.get(each.id, '')}") for each in levels]
        shell.menu_bar.drop(Menu("&Level", *named), play.strip.level, play.form.shows_focus)

    levels = [*map(level_item, Level), Command("custom", "&Custom…", custom, checked=partial(is_level, None))]
    return Menu(
        "&Game",
        Command("new", "&New", new_game, ["F2"]),
        Command("resume", "Continue", lambda game_id: play.go_on_with(int(game_id)), listed=False),
        Command("name", "Name", play.ask_name, listed=False),
        Command("levels", "Level", drop_levels, listed=False),
        SEPARATOR,
        *levels,
        Menu("No G&uessing", *map(grade_item, [None, *Grade])),
        SEPARATOR,
        toggle(settings, "marks", "&Marks (?)"),
        toggle(settings, "color", "Co&lor"),
        toggle(settings, "sound", "&Sound"),
        Command("settings", "Settin&gs…", show_settings),
        SEPARATOR,
        Command("best_times", "Best &Times…", best_times),
        *offered(shell, "game.records"),
        SEPARATOR,
        Command("exit", "E&xit", partial(exit_or_ask, shell)),
    )


def _board_menu(play: PlayScreen) -> Menu:
    shell, mode, settings = play.shell, play.strip.mode, play.settings

    def dealt() -> bool:
        return play.session.record.layout is not None

    def pause() -> None:
        play.pause(not play.paused)

    def switch_mode() -> None:
        play.set_flag_mode(not mode.value)

    undo, redo = partial(play.ask_before_aid, "Undo", play.undo), partial(play.make, Move(Action.REDO))
    saves = [
        Command("save_board", "Save Board…", partial(files.save_board, play), ["Ctrl+S"], dealt),
        Command("save_position", "Save Position…", partial(files.save_position, play)),
        *offered(shell, "board.save"),
    ]
    copies = [
        Command("copy_board", "Copy Board", partial(files.copy_board, play), ["Ctrl+C"], dealt),
        Command("copy_position", "Copy Position", partial(files.copy_position, play), ["Ctrl+Shift+C"]),
    ]
    return Menu(
        "&Board",
        Command("undo", "&Undo", undo, ["Ctrl+Z"], lambda: play.session.timeline.can_undo),
        Command("redo", "Re&do", redo, ["Ctrl+Y", "Ctrl+Shift+Z"], lambda: play.session.timeline.can_redo),
        Command(
            "retry", "&Retry", partial(play.ask_before_giving_up, partial(_retry, play)), ["Ctrl+R"], dealt
        ),
        Command(
            "pause", "&Pause", pause, ["P", "Pause"], lambda: play.session.under_way, lambda: play.paused
        ),
        Command("flag_mode", "Flag Mode", switch_mode, ["M"], checked=lambda: mode.value, listed=False),
        SEPARATOR,
        Menu(
            "&File",
            open_command(shell),
            *offered(shell, "board.open"),
            Command("save", "&Save…", lambda: shell.open(CommandsDialog("Save", _KINDS, saves))),
            Command("copy", "&Copy…", lambda: shell.open(CommandsDialog("Copy", _KINDS, copies))),
            Command("paste", "&Paste", partial(paste, shell), ["Ctrl+V"]),
            *(each._replace(listed=False) for each in (*saves, *copies)),
        ),
        view_menu(
            shell,
            play,
            toggle(settings, "figures", "Fi&gures"),
            toggle(settings, "just_xp", "Just the &XP Game"),
        ),
    )


def _coach_menu(play: PlayScreen) -> Menu:
    def unfinished() -> bool:
        return not play.board.over

    def lost() -> bool:
        return play.board.outcome is Outcome.LOST

    hint = partial(play.ask_before_aid, "Hint", play.hint)
    must_guess = partial(play.ask_before_aid, "Hint", partial(play.hint, afresh=True))
    odds = partial(play.ask_before_aid, "Show Odds", play.toggle_odds, lasting=True)
    play_for_me = partial(play.ask_before_aid, "Play for Me", play.toggle_playing, lasting=True)
    return Menu(
        "&Coach",
        Command("hint", "&Hint", hint, ["H"], unfinished),
        Command("must_guess", "Must I Guess?", must_guess, ["Ctrl+G"], unfinished, listed=False),
        Command("odds", "&Odds", odds, ["Shift+O"], unfinished, lambda: play.aids.shows_odds),
        Command(
            "play_for_me", "Play for &Me", play_for_me, ["Ctrl+P"], unfinished, lambda: play.aids.playing
        ),
        SEPARATOR,
        Command("why", "Why?", lambda: play.ending.explain(), ["W"], lambda: play.ending.loss, listed=False),
        Command("try_again", "Try Again from Here", play.undo, ["T"], lost, listed=False),
        *offered(play.shell, "coach.review"),
        SEPARATOR,
        *offered(play.shell, "coach.learn"),
    )


def _retry(play: PlayScreen) -> None:
    record = play.session.record
    start, given_start = play.session.timeline.start_square, record.given == 1
    again = record.restarted([Move(Action.REVEAL, start)] if start and given_start else [])
    play.begin(Session(again), abandon=True)
    if start and not given_start:
        play.input.cursor = start
        play.say("The same board again. You began at the marked square.", (), Highlights(noted=[start]))


def _choose_grade(play: PlayScreen, grade: Grade | None) -> None:
    play.come_forward().settings.change("no_guess", grade)
    play.say(_GRADE_NEWS[grade] if play.adopt_rules() else f"{_GRADE_NEWS[grade]} {_FROM_NEXT_GAME}")
