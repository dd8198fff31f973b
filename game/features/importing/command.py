"""`import`: add replays, folders and zips of them, or another data folder's database to the history."""

import argparse
import json
from contextlib import closing

from ...console import NO_MATCH, complain, matches, progress_bar
from ...jobs.pool import Pool
from ...storage.database import Database
from ...storage.folder import data_folder
from .sources import REPLAYS, Refusal, Totals, histories_among
from .tasks import run_import

_TOTALS = "{added:,} {noun} added, {duplicates:,} already there, {refused:,} refused."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = (
        f"a replay ({' '.join(REPLAYS)}), a folder or zip of them, or another data folder's minesweeper.db"
    )
    parser.add_argument("paths", nargs="+", metavar="PATH", help=kinds)
    parser.add_argument("--json", action="store_true", help="print the totals as one JSON object")


def run(options: argparse.Namespace) -> int:
    found = [(given, matches(given)) for given in options.paths]
    paths = [path for _, each in found for path in each]
    with closing(Database(data_folder(options.data_dir))) as database:
        with progress_bar() as report:
            database.start(report).query("SELECT count(*) FROM games")  # which finds most damage
        for notice in database.take_notices():
            complain(notice)
        for history in histories_among(paths, database):
            complain(f"merging {history} into this history; a merge cannot be undone")
        with progress_bar() as report:
            totals = run_import(database, paths, Pool(always_elsewhere=False), report) if paths else Totals()
    totals.refused += [Refusal(given, NO_MATCH) for given, each in found if not each]
    for path, cause in totals.refused:
        complain(f"{path}: {cause}")
    if totals.ended_by:
        raise totals.ended_by
    counts = {"added": totals.added, "duplicates": totals.duplicates, "refused": len(totals.refused)}
    noun = "game" if totals.added == 1 else "games"
    print(json.dumps(counts) if options.json else _TOTALS.format(**counts, noun=noun))
    return 1 if totals.refused else 0
