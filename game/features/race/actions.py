"""The ways into a race, and out of one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...core.board import Outcome
from ...core.progress import Report
from ...core.record import NO_NAME, Origin, Record
from ...core.text import tr, tr_in
from ...formats.boards import challenge
from ...formats.registry import CHALLENGE_EXTENSION, REPLAY_EXTENSIONS
from ...lazy import at_first_use
from ...play.screen import the_game
from ...shell import files
from ...shell.background import OPENING, SMALL_BOARD, SMALL_RECORD, in_background
from ...shell.dialogs.common import CommandsDialog
from ...shell.shell import Shell
from ...storage.one_game.games import require_saved, stored_size
from ...storage.one_game.records import size
from ...ui.command import Command
from ...ui.system.clipboard import copy_text
from ..replay.screen import ReplayScreen
from . import stored, work

with at_first_use():
    from ..my_games import screen as my_games
    from . import differences, screen

# Translators: to race a game is to play its board against its recorded pace.
ABOUT = tr("Race a won game on its own board. A challenge is a line of text that lets a friend race yours.")
ASK_NAME = tr("What name should your challenges and best times carry?")
COPIED = tr("The challenge is copied. Send it to a friend.")


def offer(shell: Shell) -> None:
    record, won = _in_view(shell)

    def race_file(path: Path) -> None:
        _begin(shell, partial(work.against_file, path.absolute()), short=False)

    race = partial(_begin, shell, partial(work.against_record, record), short=_is_short(record))
    choose = partial(
        files.ask_for_file, shell, tr("Race"), (*REPLAY_EXTENSIONS, CHALLENGE_EXTENSION), race_file
    )
    of_win = [
        Command("race.this", tr("Race This Game"), race),
        Command("race.copy", tr("Copy Challenge"), partial(copy_challenge, shell)),
    ]
    others = [
        Command("race.paste", tr("Paste a Challenge"), partial(files.paste, shell)),
        Command("race.file", tr("Race a File…"), choose),
    ]
    shell.open(CommandsDialog(tr("Race"), ABOUT, of_win * won + others))


def race_stored(shell: Shell, game_id: int | str) -> None:
    database, game_id = shell.services.database, int(game_id)
    require_saved(database, game_id)
    short = stored_size(database, game_id) <= SMALL_RECORD
    _begin(shell, partial(work.against_stored, database, game_id), short=short)


def lists_a_win(shell: Shell) -> bool:
    return _listed_win(shell) is not None


def race_listed(shell: Shell) -> None:
    if (game_id := _listed_win(shell)) is not None:
        race_stored(shell, game_id)


def race_again(shell: Shell) -> None:
    record, database = _in_view(shell)[0], shell.services.database
    if record.rival:
        _begin(shell, partial(work.once_more, database, record, record.rival), short=_is_short(record))


def copy_challenge(shell: Shell) -> None:
    def copy(race: Record) -> None:
        if unnamed and race.rival:
            race.rival = race.rival._replace(name=settings.name)
        copy_text(challenge.write(race))
        shell.screens.current.tell(COPIED)

    def sign(race: Record) -> None:
        if unnamed and settings.name == NO_NAME:
            the_game(shell).ask_name(partial(copy, race), ASK_NAME)
        else:
            copy(race)

    record, settings = _in_view(shell)[0], shell.services.settings
    unnamed = record.player == NO_NAME and record.origin is not Origin.REPLAY
    title, task = tr_in("work under way", "Copying"), partial(work.challenge_of, record)
    in_background(shell, title, task, sign, may_be_short=_is_short(record))


def can_compare(shell: Shell) -> bool:
    return _in_view(shell)[0].rival is not None


def compare(shell: Shell) -> None:
    def show(found: "differences.Comparison") -> None:
        shell.screens.show(screen.ComparisonScreen(shell, found))

    record, database = _in_view(shell)[0], shell.services.database
    the_game(shell).save()
    task = partial(differences.compare, database, record)
    in_background(shell, tr("Comparing"), task, show, may_be_short=_is_short(record))


def say_gap(shell: Shell) -> None:
    """For a screen reader, to which a bar that spoke by itself would leave no time for the squares."""
    for bar in (play := the_game(shell)).companion.bars:
        play.tell(bar.name)


def _in_view(shell: Shell) -> tuple[Record, bool]:
    """The game that is watched or else played, and whether it was won."""
    if isinstance(viewer := shell.screens.current, ReplayScreen):
        return viewer.playback.record, viewer.playback.outcome is Outcome.WON
    session = the_game(shell).session
    return session.record.snapshot(), session.result is Outcome.WON


def _listed_win(shell: Shell) -> int | None:
    current = shell.screens.current
    game = current.tab.game if isinstance(current, my_games.MyGamesScreen) else None
    return game.id if game and game.outcome == "won" else None


def _is_short(record: Record) -> bool:
    squares = record.rules.squares
    return squares <= SMALL_BOARD and size(len(record.entries), len(record.track), squares) <= SMALL_RECORD


def _begin(shell: Shell, prepare: Callable[[Report], work.Race], *, short: bool) -> None:
    """The game that was on the board can be continued later."""

    def begin(race: work.Race) -> None:
        database, play = shell.services.database, the_game(shell).come_forward()
        stored.forget_if_only_imported(database, race.session.record)
        play.begin(race.session, abandon=False)
        if race.rival:
            stored.save_rival(database, play.saved.id, race.rival)

    in_background(shell, OPENING, prepare, begin, may_be_short=short)
