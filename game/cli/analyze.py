"""`analyze`: the figures of boards, and of the games that replays hold."""

import argparse
import json
from collections import Counter
from typing import Any

from ..coach.review import review
from ..console import progress_bar
from ..core.board import Board
from ..core.errors import GameError
from ..core.measures import Performance, Terrain
from ..core.pointer_path import path_lengths
from ..core.printable import printable
from ..core.record import Origin, Record
from ..core.tally import Tally
from ..core.zini import zini
from ..formats.registry import BOARD_EXTENSIONS, REPLAY_EXTENSIONS, SET_EXTENSION, games_in, load
from ..par.search import find_route
from .input_files import for_each_file, read_input

Figures = dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = (
        f"a replay ({' '.join(REPLAY_EXTENSIONS)} {SET_EXTENSION}), a board ({' '.join(BOARD_EXTENSIONS)})"
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help=f"{kinds}, or - for standard input")
    parser.add_argument(
        "--review", action="store_true", help="judge a replay's moves: safe, guess or blunder"
    )
    parser.add_argument("--par", action="store_true", help="search for the fewest clicks that win the board")
    parser.add_argument("--json", action="store_true", help="print one JSON object per file")


def run(options: argparse.Namespace) -> int:
    def serve(name: str) -> None:
        for game in games_in(name, read_input(name)):
            try:
                record = load(game.name, game.data)
            except GameError as error:
                raise GameError(game.blamed(error)) from error
            show(name, record)

    def show(name: str, record: Record) -> None:
        figures = {"file": name, **measure(record)}
        if options.par:
            figures |= _par(record)
        summary = []
        if options.review and record.origin is Origin.REPLAY:
            reviewed = review(record)
            figures["review"], summary = reviewed.counts(), reviewed.summary()
            figures["reasoning"] = reviewed.reasoning()
        print(json.dumps(figures) if options.json else _describe(figures, record, summary), flush=True)

    return for_each_file(options.files, serve)


def measure(record: Record) -> Figures:
    assert record.layout is not None  # every file holds one
    rules, terrain = record.rules, Terrain(record.layout)
    figures: Figures = {
        "rows": rules.rows,
        "columns": rules.columns,
        "mines": rules.mines,
        "bbbv": terrain.bbbv,
        "openings": terrain.openings,
        "islands": terrain.islands(),
        "zini": zini(record.layout, terrain),
    }
    if record.origin is Origin.REPLAY:
        board = Board(rules, record.layout)  # a file holds no undo, so no history need be kept
        tally = Tally(rules)
        for entry in record.entries:
            tally.add(entry.move, board.play(entry.move), record.layout)
        figures |= {
            "outcome": board.outcome.value,
            "time_ms": record.time_ms,
            "solved_bbbv": terrain.solved_bbbv(board.tiles),
            **tally.clicks()._asdict(),
            "path": round(path_lengths(record).item(-1), 2),
            "played_at": record.played_at and record.played_at.isoformat(timespec="seconds"),
        }
    elif record.rival:
        figures |= {"time_ms": record.rival.time_ms, "name": record.rival.name}
    return figures


def _par(record: Record) -> Figures:
    assert record.layout is not None
    with progress_bar() as report:
        route = find_route(record.layout, report)
    return {"par": len(route), "route": [[action.name.lower(), *(square or ())] for action, square in route]}


def _describe(figures: Figures, record: Record, summary: list[str]) -> str:
    lines = {
        "Board": "rows {rows}, columns {columns}, mines {mines}".format_map(figures),
        "Work": "3BV {bbbv}, openings {openings}, islands {islands}, ZiNi {zini}".format_map(figures),
    }
    if "par" in figures:
        lines["Par"] = _describe_par(figures["route"])
    if record.origin is Origin.REPLAY:
        lines |= _describe_game(figures, record)
    elif record.rival:
        lines |= {"Player": record.rival.name, "Result": f"won after {record.rival.time_ms / 1000:.3f} s"}
    lines["Review"] = f"\n{'':10}".join(summary)
    return "\n".join(
        [printable(figures["file"]), *(f"  {key:8}{text}" for key, text in lines.items() if text)]
    )


def _describe_par(route: list[list[Any]]) -> str:
    actions = Counter(action for action, _, _ in route)
    kinds = f"{actions['reveal']} left, {actions['flag']} right, {actions['chord']} double"
    return f"{len(route)} {'click' if len(route) == 1 else 'clicks'}, the fewest found: {kinds}"


def _describe_game(figures: Figures, record: Record) -> dict[str, str]:
    clicks = figures["left"] + figures["right"] + figures["double"]
    done = Performance(record.time_ms, figures["bbbv"], figures["solved_bbbv"], clicks)
    speed = "" if done.speed is None else f", {done.speed:.2f} 3BV/s"
    efficiency = "" if done.efficiency is None else f", efficiency {done.efficiency * 100:.0f} %"
    return {
        "Player": record.player,
        "Date": (figures["played_at"] or "").replace("T", " "),
        "Result": f"{figures['outcome']} after {record.time_ms / 1000:.3f} s",
        "Solved": f"{done.solved_bbbv} of {done.bbbv} 3BV{speed}",
        "Clicks": "{left} left, {right} right, {double} double, {effective} effective".format_map(figures)
        + efficiency,
        "Path": f"{figures['path']:.2f} pixels, at 16 to a square",
    }
