"""The classic game's menus: Game, which is the original's with its letters, Board and Coach."""

from functools import partial

from ..core.board import Outcome
from ..core.highlights import Highlights
from ..core.moves import Action, Move
from ..core.rules import Grade, Level
from ..core.session import Session
from ..core.text import sentences, tr, tr_in
from ..core.timeline import start_square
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
    None: tr("Boards may need a guess."),
    Grade.GENTLE: tr("Gentle boards need no guess: one number at a time solves them."),
    Grade.STANDARD: tr("Standard boards need no guess: one or two numbers at a time solve them."),
    Grade.HARD: tr("Hard boards need no guess, but take three or more numbers at once, or the mine count."),
}
_LEVEL_LABELS = {
    Level.BEGINNER: tr("&Beginner"),
    Level.INTERMEDIATE: tr("&Intermediate"),
    Level.EXPERT: tr("&Expert"),
}
_ALSO_KNOWN = {"beginner": tr("&Beginner (Easy)"), "intermediate": tr("&Intermediate (Normal)")}
_GRADE_LABELS = {
    None: tr_in("a grade of no-guess boards", "&Off"),
    Grade.GENTLE: tr_in("a grade of no-guess boards", "&Gentle"),
    Grade.STANDARD: tr_in("a grade of no-guess boards", "&Standard"),
    Grade.HARD: tr_in("a grade of no-guess boards", "&Hard"),
}
_KINDS = tr("A board shows where the mines are. A position shows only what you can see.")
_FROM_NEXT_GAME = tr("This starts with the next game.")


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
        return Command(
            level.name.lower(), _LEVEL_LABELS[level], start, keys, checked=partial(is_level, level)
        )

    def grade_item(grade: Grade | None) -> Command:
        label, choose = _GRADE_LABELS[grade], partial(_choose_grade, play, grade)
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
        named = [each._replace(label=_ALSO_KNOWN.get(each.id, each.label)) for each in levels]
        shell.menu_bar.drop(Menu(tr("&Level"), *named), play.strip.level, play.form.shows_focus)

    levels = [
        *map(level_item, Level),
        Command("custom", tr("&Custom…"), custom, checked=partial(is_level, None)),
    ]
    return Menu(
        tr("&Game"),
        Command("new", tr("&New"), new_game, ["F2"]),
        Command("resume", tr("Continue"), lambda game_id: play.go_on_with(int(game_id)), listed=False),
        Command("name", tr("Name"), play.ask_name, listed=False),
        Command("levels", tr("Level"), drop_levels, listed=False),
        SEPARATOR,
        *levels,
        Menu(tr("No G&uessing"), *map(grade_item, [None, *Grade])),
        SEPARATOR,
        toggle(settings, "marks", tr("&Marks (?)")),
        toggle(settings, "color", tr("Co&lor")),
        toggle(settings, "sound", tr("&Sound")),
        Command("settings", tr("Settin&gs…"), show_settings),
        SEPARATOR,
        Command("best_times", tr("Best &Times…"), best_times),
        *offered(shell, "game.records"),
        SEPARATOR,
        Command("exit", tr("E&xit"), partial(exit_or_ask, shell)),
    )


def _board_menu(play: PlayScreen) -> Menu:
    shell, mode, settings = play.shell, play.strip.mode, play.settings

    def dealt() -> bool:
        return play.session.record.layout is not None

    def pause() -> None:
        play.pause(not play.paused)

    def switch_mode() -> None:
        play.set_flag_mode(not mode.value)

    undo, redo = partial(play.ask_before_aid, tr("Undo"), play.undo), partial(play.make, Move(Action.REDO))
    saves = [
        Command("save_board", tr("Save Board…"), partial(files.save_board, play), ["Ctrl+S"], dealt),
        Command("save_position", tr("Save Position…"), partial(files.save_position, play)),
        *offered(shell, "board.save"),
    ]
    copies = [
        Command("copy_board", tr("Copy Board"), partial(files.copy_board, play), ["Ctrl+C"], dealt),
        Command("copy_position", tr("Copy Position"), partial(files.copy_position, play), ["Ctrl+Shift+C"]),
    ]
    return Menu(
        tr("&Board"),
        Command("undo", tr("&Undo"), undo, ["Ctrl+Z"], lambda: play.session.timeline.can_undo),
        Command(
            "redo", tr("Re&do"), redo, ["Ctrl+Y", "Ctrl+Shift+Z"], lambda: play.session.timeline.can_redo
        ),
        Command(
            "retry",
            tr("&Retry"),
            partial(play.ask_before_giving_up, partial(_retry, play)),
            ["Ctrl+R"],
            dealt,
        ),
        Command(
            "pause", tr("&Pause"), pause, ["P", "Pause"], lambda: play.session.under_way, lambda: play.paused
        ),
        Command("flag_mode", tr("Flag Mode"), switch_mode, ["M"], checked=lambda: mode.value, listed=False),
        SEPARATOR,
        Menu(
            tr("&File"),
            open_command(shell),
            *offered(shell, "board.open"),
            Command("save", tr("&Save…"), lambda: shell.open(CommandsDialog(tr("Save"), _KINDS, saves))),
            Command("copy", tr("&Copy…"), lambda: shell.open(CommandsDialog(tr("Copy"), _KINDS, copies))),
            Command("paste", tr("&Paste"), partial(paste, shell), ["Ctrl+V"]),
            *(each._replace(listed=False) for each in (*saves, *copies)),
        ),
        view_menu(
            shell,
            play,
            toggle(settings, "figures", tr("Fi&gures")),
            # Translators: hides all that the Minesweeper of Windows XP did not have.
            toggle(settings, "just_xp", tr("Just the &XP Game")),
        ),
    )


def _coach_menu(play: PlayScreen) -> Menu:
    def unfinished() -> bool:
        return not play.board.over

    def lost() -> bool:
        return play.board.outcome is Outcome.LOST

    hint = partial(play.ask_before_aid, tr("Hint"), play.hint)
    must_guess = partial(play.ask_before_aid, tr("Hint"), partial(play.hint, afresh=True))
    odds = partial(play.ask_before_aid, tr("Show Odds"), play.toggle_odds, lasting=True)
    play_for_me = partial(play.ask_before_aid, tr("Play for Me"), play.toggle_playing, lasting=True)
    return Menu(
        tr("&Coach"),
        Command("hint", tr("&Hint"), hint, ["H"], unfinished),
        Command("must_guess", tr("Must I Guess?"), must_guess, ["Ctrl+G"], unfinished, listed=False),
        Command("odds", tr("&Odds"), odds, ["Shift+O"], unfinished, lambda: play.aids.shows_odds),
        Command(
            "play_for_me", tr("Play for &Me"), play_for_me, ["Ctrl+P"], unfinished, lambda: play.aids.playing
        ),
        SEPARATOR,
        Command(
            "why", tr("Why?"), lambda: play.ending.explain(), ["W"], lambda: play.ending.loss, listed=False
        ),
        Command("try_again", tr("Try Again from Here"), play.undo, ["T"], lost, listed=False),
        *offered(play.shell, "coach.review"),
        SEPARATOR,
        *offered(play.shell, "coach.learn"),
    )


def _retry(play: PlayScreen) -> None:
    record = play.session.record
    start, given_start = start_square(record), record.given == 1
    again = record.restarted([Move(Action.REVEAL, start)] if start and given_start else [])
    play.begin(Session(again), abandon=True)
    if start and not given_start:
        play.input.cursor = start
        play.say(tr("The same board again. You began at the marked square."), (), Highlights(noted=[start]))


def _choose_grade(play: PlayScreen, grade: Grade | None) -> None:
    play.come_forward().settings.change("no_guess", grade)
    play.say(_GRADE_NEWS[grade] if play.adopt_rules() else sentences(_GRADE_NEWS[grade], _FROM_NEXT_GAME))
