"""The Board and Coach menus, which belong to the game itself."""

from functools import partial

from ..core.board import Outcome
from ..core.moves import Action, Move
from ..screens.services import Services
from ..screens.shell import Shell
from ..screens.switcher import Switcher
from ..ui.command import SEPARATOR, Command, Menu
from . import new_games
from .course import CourseCommands
from .files import FileCommands
from .imports import ImportCommands
from .stored_games import StoredGameCommands
from .view_menu import toggle, view_menu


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
