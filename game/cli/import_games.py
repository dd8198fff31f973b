"""`import`: add replays, folders of them, or another data folder's database to the history."""

import argparse
import json
from contextlib import closing
from functools import partial

from ..core.plural import fill
from ..importing.sources import REPLAYS
from ..importing.tasks import Task, new_batch, run_import
from ..importing.totals import Refusal
from ..storage.database import Database
from ..storage.folder import data_folder
from .console import complain, progress_bar
from .wildcards import NO_MATCH, matches

_TOTALS = "{added:,} {added:game|games} added, {duplicates:,} already there, {refused:,} refused."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = f"a replay ({' '.join(REPLAYS)}), a folder of them, or another data folder's minesweeper.db"
    parser.add_argument("paths", nargs="+", metavar="PATH", help=kinds)
    parser.add_argument("--json", action="store_true", help="print the totals as one JSON object")


def run(options: argparse.Namespace) -> int:
    found = [(given, matches(given)) for given in options.paths]
    paths = [path for _, each in found for path in each]
    with closing(Database(data_folder(options.data_dir))) as database:
        database.query("SELECT count(*), max(identity) FROM games")  # which repairs a damaged file first
        for notice in database.take_notices():
            complain(notice)
        task = Task(
            partial(run_import, database, new_batch(paths or options.paths), paths), in_background=False
        )
        with progress_bar() as report:
            task.run(report)
    totals = task.totals
    totals.refused += [Refusal(given, NO_MATCH) for given, each in found if not each]
    for path, cause in totals.refused:
        complain(f"{path}: {cause}")
    if task.failure:
        raise task.failure
    counts = {"added": totals.added, "duplicates": totals.duplicates, "refused": len(totals.refused)}
    print(json.dumps(counts) if options.json else fill(_TOTALS, **counts))
    return 1 if totals.refused else 0
