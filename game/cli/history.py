"""`history`: the games played, oldest first."""

import argparse
import csv
import io
import itertools
import json
import sys
from collections.abc import Iterable
from contextlib import closing

from ..console import complain, progress_bar
from ..core.printable import printable
from ..storage.database import Database
from ..storage.folder import data_folder
from ..storage.history import Summary, stream_played_games

FIELDS = (
    *("rows", "columns", "mines", "outcome", "time_ms", "bbbv"),
    *("ranked", "name", "finished_at", "aided", "no_guess"),
    *("imported", "solved_bbbv", "clicks", "effective", "no_flag"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON object per game")
    form.add_argument("--csv", action="store_true", help="print CSV for a spreadsheet")


def run(options: argparse.Namespace) -> int:
    with closing(Database(data_folder(options.data_dir))) as database:
        if database.path.exists():
            with progress_bar() as report:
                database.start(report)
        stream = stream_played_games(database) if database.path.exists() else iter(())
        first = list(itertools.islice(stream, 1))
        if (_pass_on_notices(database) and not first) or database.uses_spare:
            return 1
        games = itertools.chain(first, stream)
        if options.json:
            for game in games:
                print(json.dumps(_fields(game)))
        elif options.csv:
            _print_csv(games)
        elif first:
            _print_table(games)
        else:
            print("No games yet.")
        _pass_on_notices(database)
        return int(database.uses_spare)


def _pass_on_notices(database: Database) -> bool:
    """Return whether there were any."""
    notices = database.take_notices()
    for notice in notices:
        complain(notice)
    return bool(notices)


def _fields(game: Summary) -> dict[str, object]:
    finished_at = game.played_at.isoformat(timespec="seconds")
    figures = (game.rows, game.columns, game.mines, game.outcome, game.time_ms, game.bbbv)
    others = (bool(game.ranked), game.name, finished_at, bool(game.aided), game.grade)
    no_flag = None if game.no_flag is None else bool(game.no_flag)
    clicks = (bool(game.imported), game.solved_bbbv, game.clicks, game.effective, no_flag)
    return dict(zip(FIELDS, (*figures, *others, *clicks), strict=True))


def _print_csv(games: Iterable[Summary]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # or Windows doubles the CSV's line ends
    writer = csv.DictWriter(sys.stdout, FIELDS)
    writer.writeheader()
    for game in games:
        fields = _fields(game)
        truths = {name: json.dumps(value) for name, value in fields.items() if isinstance(value, bool)}
        writer.writerow(fields | truths | {"name": _as_text(game.name)})


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    name = printable(name)
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def _print_table(games: Iterable[Summary]) -> None:
    print(
        f"{'Date':18}{'Board':18}{'Outcome':10}{'Seconds':>9}{'3BV':>7}  "
        f"{'Ranked':8}{'Aided':7}{'No guess':10}Name"
    )
    for game in games:
        print(
            f"{game.played_at:%Y-%m-%d %H:%M}  {game.board:18}{game.outcome:10}{game.time_ms / 1000:9.3f}"
            f"{game.bbbv:7}  {'yes' if game.ranked else 'no':8}{'yes' if game.aided else 'no':7}"
            f"{game.grade or '':10}{printable(game.name)}"
        )
