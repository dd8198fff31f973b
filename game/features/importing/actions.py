"""Importing from the window, and undoing an import. Both go on while the player plays."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...core.errors import GameError
from ...core.printable import printable
from ...core.progress import Report
from ...core.record import Record
from ...core.session import Session
from ...core.text import sentences, tr, tr_in, tr_n
from ...jobs.jobs import Job, Result, Then
from ...jobs.pool import Pool
from ...play.screen import the_game
from ...shell.background import in_background
from ...shell.dialogs.common import ProgressDialog
from ...shell.dialogs.files import FileDialog
from ...shell.shell import Shell
from ...ui.widgets.message import Link
from ..my_games.names import ask_about_new_names
from .batches import PastImport, are_few, list_imports
from .dialogs import PastImportsDialog
from .sources import IMPORTED_EXTENSIONS, Refusal, Totals, histories_among, is_for_importing
from .tasks import run_import, run_undo

SAVE_PATIENCE_S = 1.0
_MERGE_WARNING = tr(
    "Games, course progress and settings that you have not chosen here come along. A merge cannot be undone."
)
_UNDO_CANCELED = tr("The undo was canceled. Past Imports lists whatever is left of that import.")
_FAILED = tr("The import stopped: {cause}.")


@dataclass
class Latest:
    """The import or the undo that was last begun in this run."""

    job: Job | None = None
    title: str = ""
    refused: Sequence[Refusal] = ()

    @property
    def running(self) -> Job | None:
        return self.job if self.job and self.job.pending else None


def choose(shell: Shell) -> None:
    """While an import runs, this shows its progress again."""
    if job := _latest(shell).running:
        shell.open(ProgressDialog(_latest(shell).title, job, during_play=True))
    else:
        settings, use = shell.services.settings, lambda path: start(shell, [path])
        title = tr_in("the title of the dialog that chooses files", "Import")
        shell.open(FileDialog(settings, shell.open, title, IMPORTED_EXTENSIONS, use, folders=True))


def take_paths(shell: Shell, paths: Sequence[Path]) -> bool:
    if many_games := len(paths) > 1 or is_for_importing(paths[0]):
        start(shell, paths)
    return many_games


def start(shell: Shell, paths: Sequence[Path]) -> None:
    _require_idle(shell)
    names = [str(path.absolute()) for path in paths]
    if histories := histories_among(names, shell.services.database):
        question = tr("Merge the history in {path} with yours?", path=printable(histories[0]))
        if len(histories) > 1:
            question = tr_n(
                "Merge {n} history with yours?", "Merge these {n} histories with yours?", len(histories)
            )
        shell.confirm(sentences(question, _MERGE_WARNING), tr("Merge"), partial(_merge, shell, names))
    else:
        the_game(shell).save()
        _import(shell, names, partial(_report, shell))


def has_past(shell: Shell) -> bool:
    return bool(
        _latest(shell).refused or shell.services.database.query("SELECT 1 FROM brought LIMIT 1", fresh=False)
    )


def show_past(shell: Shell) -> None:
    database = shell.services.database

    def undo(batch_id: int) -> None:
        _run(shell, tr_in("work under way", "Undoing"), partial(run_undo, database, batch_id), report)

    def report(finished: bool) -> None:
        shell.screens.current.tell(tr("The import is undone.") if finished else _UNDO_CANCELED)

    def show(imports: list[PastImport]) -> None:
        shell.open(PastImportsDialog(imports, _latest(shell).refused, shell.open, undo))

    _require_idle(shell)
    in_background(
        shell, tr("Past Imports"), partial(list_imports, database), show, may_be_short=are_few(database)
    )


def _latest(shell: Shell) -> Latest:
    latest: Latest = shell.services.kept.setdefault("importing", Latest())
    return latest


def _require_idle(shell: Shell) -> None:
    if _latest(shell).running:
        raise GameError(tr("An import is still being made or undone. Try again when it has finished."))


def _run(shell: Shell, title: str, work: Callable[[Pool, Report], Result], then: Then[Result]) -> None:
    latest = _latest(shell)
    latest.title, latest.job = title, shell.services.jobs.on_pool(work, then, _fail)
    choose(shell)


def _import(shell: Shell, names: list[str], then: Then[Totals]) -> None:
    _run(
        shell, tr_in("work under way", "Importing"), partial(run_import, shell.services.database, names), then
    )


def _fail(cause: str) -> None:
    raise GameError(_FAILED.fill(cause=cause))


def _merge(shell: Shell, names: list[str]) -> None:
    """The game on the board is put away meanwhile, since the other history may have taken it further."""
    play, settings, database = the_game(shell), shell.services.settings, shell.services.database

    def clear_board() -> None:
        play.begin(Session(Record(settings.rules(settings.board))), abandon=False)

    def finish(totals: Totals) -> None:
        settings.take_merged()
        if play.session is cleared and not cleared.record.entries:
            clear_board()
            if was_playing or settings.resume:
                play.resume_latest()
        _report(shell, totals, merged=True)

    was_playing = play.session.under_way
    clear_board()
    cleared = play.session
    database.writer.wait(SAVE_PATIENCE_S)
    play.after_frame()  # which lets go of the game that was put away
    _import(shell, names, finish)


def _report(shell: Shell, totals: Totals, merged: bool = False) -> None:
    play, added, refused = the_game(shell), totals.added, totals.refused
    failure = totals.ended_by if isinstance(totals.ended_by, GameError) else None
    _latest(shell).refused = refused
    text = printable(sentences(*_outcome(totals, merged)))
    links = [Link(tr("Undo the import"), "past_imports")] * bool(added and not merged)
    links += [Link(tr("Refused files"), "past_imports")] * (len(refused) > 1)
    if (failure or refused) and play.session.under_way:
        shell.notice.add(text)  # since the next click clears a message
        text = _imported(added)
    play.say(text, links, warning=bool(failure or (refused and not added)))
    if added:
        ask_about_new_names(shell)
    if shell.screens.current is not play:
        shell.screens.current.tell(text)


def _outcome(totals: Totals, merged: bool) -> Iterator[str]:
    added, duplicates, refused = totals.added, totals.duplicates, totals.refused
    if isinstance(totals.ended_by, GameError):
        yield _FAILED.fill(cause=str(totals.ended_by))
    elif totals.ended_by:
        yield tr("The import was canceled.")
    if merged and not (refused and not added):
        yield tr_n("The merge brought {n:,} game.", "The merge brought {n:,} games.", added)
    elif totals.ended_by or added or duplicates or refused:
        yield _imported(added)
    else:
        yield tr("There are no replays there.")
    if duplicates:
        # Translators: games that the history had before the import.
        yield tr_n("{n:,} was already there.", "{n:,} were already there.", duplicates)
    if refused:
        first = {"name": Path(refused[0].path).name, "cause": refused[0].cause}
        if len(refused) == 1:
            yield tr("Refused {name}: {cause}.", **first)
        else:
            yield tr_n(
                "Refused {n:,} file, among them {name}: {cause}.",
                "Refused {n:,} files, among them {name}: {cause}.",
                len(refused),
                **first,
            )


def _imported(games: int) -> str:
    return tr_n("Imported {n:,} game.", "Imported {n:,} games.", games)
