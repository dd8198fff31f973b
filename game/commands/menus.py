"""Every command, in one table that feeds the menus, the shortcuts and Help."""

from collections.abc import Callable
from datetime import date
from functools import partial

from ..core.board import Outcome
from ..core.moves import Action, Move
from ..core.rules import Level
from ..screens.base import Screen
from ..screens.dialogs.about import AboutDialog
from ..screens.dialogs.best_times import BestTimesDialog
from ..screens.dialogs.custom import CustomDialog
from ..screens.dialogs.help import USING_HELP, HelpDialog
from ..screens.dialogs.settings import SettingsDialog
from ..screens.dialogs.statistics import StatisticsDialog
from ..screens.lesson import LessonScreen
from ..screens.play.screen import PlayScreen
from ..screens.practice.progress_dialog import ProgressDialog
from ..screens.practice.screen import TITLES, PracticeScreen
from ..screens.replay.screen import ReplayScreen
from ..ui.widgets.menus import SEPARATOR, Command, Menu
from . import files as exchange
from . import stored_games as archive

SKIP_MS = 5000
_PUZZLE_LABELS = (
    "&Single Clue",
    "&1-1 Pattern",
    "1-&2 Pattern",
    "1-2-1 P&attern",
    "1-2-2-1 Pa&ttern",
    "Co&unting Mines",
    "M&y Mistakes",
)


def menus_for(play: PlayScreen, screen: Screen) -> list[Menu]:
    """Game and Help are always there. What stands between them belongs to the screen."""
    match screen:
        case ReplayScreen():
            middle = [_replay_menu(play, screen)]
        case PracticeScreen():
            middle = [_practice_menu(screen)]
        case LessonScreen():
            middle = [_lesson_menu(screen)]
        case _:
            middle = [_board_menu(play), _coach_menu(play)]
    return [_game_menu(play), *middle, _help_menu(play, screen)]


def _game_menu(play: PlayScreen) -> Menu:
    stage = play.stage

    def is_level(level: Level | None) -> Callable[[], bool]:
        return lambda: play.board.rules.level is level

    def toggle(label: str, name: str) -> Command:
        is_on = partial(getattr, stage.settings, name)
        return Command(label, lambda: stage.change(name, not is_on()), checked=is_on)

    return Menu.of(
        "&Game",
        Command("&New", play.new_game, ["F2"]),
        SEPARATOR,
        *(
            Command(f"&{each.title}", partial(play.new_game, each.value), checked=is_level(each))
            for each in Level
        ),
        Command(
            "&Custom…", lambda: stage.open(CustomDialog(play.size, play.new_game)), checked=is_level(None)
        ),
        SEPARATOR,
        toggle("&Marks (?)", "marks"),
        toggle("Co&lor", "color"),
        toggle("&Sound", "sound"),
        Command("Settin&gs…", lambda: stage.open(SettingsDialog(stage, play.adopt_rules))),
        SEPARATOR,
        Command("Best &Times…", lambda: stage.open(BestTimesDialog(stage, play.board.rules.no_guess))),
        SEPARATOR,
        Command("E&xit", stage.quit),
    )


def _board_menu(play: PlayScreen) -> Menu:
    def dealt() -> bool:
        return play.session.record.layout is not None

    return Menu.of(
        "&Board",
        Command("&Undo", play.undo, ["Ctrl+Z"], lambda: play.session.timeline.can_undo),
        Command(
            "Re&do",
            lambda: play.make(Move(Action.REDO)),
            ["Ctrl+Y", "Ctrl+Shift+Z"],
            lambda: play.session.timeline.can_redo,
        ),
        Command("&Retry", play.retry, ["Ctrl+R"], dealt),
        Command(
            "&Pause",
            lambda: play.pause(not play.paused),
            ["P", "Pause"],
            lambda: play.session.under_way,
            lambda: play.paused,
        ),
        Command(
            "&Flag Mode",
            lambda: play.set_flag_mode(not play.mode.value),
            ["M"],
            checked=lambda: play.mode.value,
        ),
        SEPARATOR,
        Command("&Open…", partial(exchange.choose_file, play), ["Ctrl+O"]),
        Command("&Save Board…", partial(exchange.save_board, play), ["Ctrl+S"], dealt),
        Command("S&ave Position…", partial(exchange.save_position, play)),
        Command(
            "Save Repla&y…",
            lambda: exchange.save_replay(play, play.session.record),
            (),
            lambda: play.board.over,
        ),
        Command("&Copy Board", partial(exchange.copy_board, play), ["Ctrl+C"], dealt),
        Command("Copy Positio&n", partial(exchange.copy_position, play), ["Ctrl+Shift+C"]),
        Command("Paste &Board", partial(exchange.paste_board, play), ["Ctrl+V"]),
        SEPARATOR,
        Command("&Watch Last Game", partial(archive.watch_last, play), ["Ctrl+L"]),
        Command("&History…", partial(archive.open_history, play), ["F3"]),
        Command(
            "S&tatistics…", lambda: play.stage.open(StatisticsDialog(play.stage, play.board.rules)), ["F4"]
        ),
        *_zoom_items(play),
    )


def _coach_menu(play: PlayScreen) -> Menu:
    stage = play.stage

    def unfinished() -> bool:
        return not play.board.over

    return Menu.of(
        "&Coach",
        Command("&Hint", lambda: play.coach.hint(), ["H"], unfinished),
        Command("Must I &Guess?", lambda: play.coach.must_guess(), ["Ctrl+G"], unfinished),
        Command(
            "&Odds", lambda: play.coach.toggle_odds(), ["Shift+O"], unfinished, lambda: play.coach.shows_odds
        ),
        Command(
            "Play for &Me",
            lambda: play.coach.toggle_playing(),
            ["Ctrl+P"],
            unfinished,
            lambda: play.coach.playing,
        ),
        SEPARATOR,
        Command("&No Guessing", play.toggle_no_guess, checked=lambda: stage.settings.no_guess),
        Command("&Daily Board", lambda: play.daily(date.today()), ["Ctrl+D"]),
        SEPARATOR,
        Command("&Why?", lambda: play.debrief.explain(), ["W"], lambda: play.debrief.verdict),
        Command("&Try Again from Here", play.undo, ["T"], lambda: play.board.outcome is Outcome.LOST),
        Command("&Review Last Game", partial(archive.review_last, play), ["R"]),
        Command("&Practice", lambda: stage.visit(PracticeScreen(stage))),
    )


def _replay_menu(play: PlayScreen, viewer: ReplayScreen) -> Menu:
    record, commentary = viewer.playback.record, viewer.commentary

    return Menu.of(
        "&Replay",
        Command("&Play", viewer.toggle, ["Space", "P"], checked=lambda: viewer.playing),
        Command("Step &Back", partial(viewer.step_by, -1), ["Left"]),
        Command("Step &Forward", partial(viewer.step_by, 1), ["Right"]),
        Command("Bac&k 5 Seconds", partial(viewer.skip, -SKIP_MS), ["Shift+Left"]),
        Command("For&ward 5 Seconds", partial(viewer.skip, SKIP_MS), ["Shift+Right"]),
        Command("S&tart", partial(viewer.step_by, -len(record.entries) - 1), ["Home"]),
        Command("&End", partial(viewer.seek, record.time_ms), ["End"]),
        Command("F&aster", partial(viewer.change_speed, 1), ["Up"]),
        Command("S&lower", partial(viewer.change_speed, -1), ["Down"]),
        SEPARATOR,
        Command("&Review…", commentary.summarise, ["R"]),
        Command("&Next Mark", partial(commentary.jump, 1), ["PageDown"], lambda: commentary.notable),
        Command("Pre&vious Mark", partial(commentary.jump, -1), ["PageUp"], lambda: commentary.notable),
        Command("Wh&y?", commentary.explain, ["W"], lambda: viewer.playback.openings),
        SEPARATOR,
        Command("Play from &Here", viewer.play_from_here, ["T"]),
        Command("&Open…", partial(exchange.choose_file, play), ["Ctrl+O"]),
        Command("&Save Replay…", partial(exchange.save_replay, play, record), ["Ctrl+S"]),
        *_visitor_items(viewer),
    )


def _practice_menu(practice: PracticeScreen) -> Menu:
    def kind_item(label: str, kind: str | None) -> Command:
        return Command(label, partial(practice.choose, kind), checked=lambda: practice.kind == kind)

    return Menu.of(
        "&Practice",
        Command("&Next Puzzle", practice.next_puzzle, ["N"]),
        Command("Sho&w Me", practice.explain, ["W", "H"], lambda: practice.puzzle),
        Command("&Progress…", lambda: practice.stage.open(ProgressDialog(practice.progress, TITLES))),
        SEPARATOR,
        kind_item("Mi&xed", None),
        *(kind_item(label, kind) for label, kind in zip(_PUZZLE_LABELS, TITLES, strict=True)),
        *_visitor_items(practice),
    )


def _lesson_menu(lesson: LessonScreen) -> Menu:
    return Menu.of(
        "&Lesson",
        Command("&Hint", lesson.explain, ["H"], lambda: not lesson.task and not lesson.board.over),
        Command("&Start Again", lesson.start_again),
        *_visitor_items(lesson),
    )


def _zoom_items(screen: Screen) -> list[Command | None]:
    stage = screen.stage
    return [
        SEPARATOR,
        Command("Zoom &In", partial(screen.zoom, 1), ["Ctrl++"]),
        Command("&Zoom Out", partial(screen.zoom, -1), ["Ctrl+-"]),
        Command("Nor&mal Size", lambda: stage.change("square_size", stage.comfortable_size), ["Ctrl+0"]),
    ]


def _visitor_items(screen: Screen) -> list[Command | None]:
    return [*_zoom_items(screen), SEPARATOR, Command("&Close", lambda: screen.stage.visit(None), ["Escape"])]


def _help_menu(play: PlayScreen, screen: Screen) -> Menu:
    stage = play.stage

    def show_help(title: str = "", searching: bool = False) -> None:
        stage.open(HelpDialog(menus_for(play, screen), title=title, searching=searching))

    return Menu.of(
        "&Help",
        Command("&Contents", show_help, ["F1"]),
        Command("&Search for Help on…", partial(show_help, searching=True)),
        Command("Using &Help", partial(show_help, USING_HELP)),
        Command("&Learn to Play", lambda: stage.visit(LessonScreen(stage))),
        SEPARATOR,
        Command("&About Minesweeper", lambda: stage.open(AboutDialog())),
    )
