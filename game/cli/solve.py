"""`solve`: the odds and a hint for positions."""

import argparse
import json
import math
from collections.abc import Sequence

from ..coach.hint import Hint, hint
from ..coach.wording import Step, percent
from ..coach.wording.winning import chance_to_win
from ..core.grid import Square, squares_of
from ..core.highlights import Highlights
from ..core.position import Position
from ..core.printable import printable
from ..formats.boards.text import write_position
from ..solver.guess.win_chance import win_chances
from ..solver.odds import Odds, odds
from .arguments import whole_number
from .input_files import for_each_file, position_in, read_input

SQUARES_PER_LINE = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a position as text or a screenshot, or - for standard input"
    )
    parser.add_argument(
        "--mines",
        type=whole_number(0),
        metavar="N",
        help="the mine count, for a screenshot or a text with no header",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object per file")


def run(options: argparse.Namespace) -> int:
    def serve(name: str) -> None:
        position = position_in(read_input(name), options.mines)
        known = odds(position)
        advice = hint(position, known=known)
        print((_as_json if options.json else _as_text)(name, position, known, advice))

    return for_each_file(options.files, serve)


def _as_json(name: str, position: Position, known: Odds, advice: Hint) -> str:
    wins = win_chances(position, known)
    chances = [[None if math.isnan(each) else each for each in row] for row in known.probabilities.tolist()]
    fields = ("text", "clues", "uses_mine_count", "safe", "mines")
    return json.dumps(
        {
            "file": name,
            "exact": known.exact,
            "probabilities": chances,
            "safe": squares_of(known.safe),
            "mines": squares_of(known.mines),
            "best": advice.steps[-1].safe[0] if advice.steps else advice.guess,
            "win_chance": wins.best if wins else None,
            "hint": [{field: getattr(step, field) for field in fields} for step in advice.steps],
            "position": write_position(position).split()[1:],
        }
    )


def _as_text(name: str, position: Position, known: Odds, advice: Hint) -> str:
    kind = "the chance of a mine" if known.exact else "an estimate of the chance of a mine"
    lines = [f"{printable(name)}: {kind} on each covered square", ""]
    lines.append(" " * 4 + "".join(f"{column:>6}" for column in range(position.tiles.shape[1])))
    for row, (tiles, chances) in enumerate(zip(position.tiles.tolist(), known.probabilities, strict=True)):
        lines.append(f"{row:>3}:" + "".join(f"{each:>6}" for each in map(_shown, tiles, chances.tolist())))
    lines.append("")
    for number, step in enumerate(advice.steps, 1):
        lines += [f"{number}. {step.text}", *_evidence(step)]
        for stage in step.stages if any(stage.marks.supposed for stage in step.stages) else ():
            lines += [f"   - {stage.text}", *(f"  {line}" for line in _supposed(stage.marks))]
    if advice.wrong_flags:
        lines.append(f"Wrongly flagged: {_listed(advice.wrong_flags)}")
    if advice.guess:
        none = "No square is certainly safe" if advice.exact else "No safe square was found"
        lines.append(f"{none}. Best guess: {_listed([advice.guess])}, with a {percent(advice.chance)} risk.")
        lines += [advice.why] if advice.why else []
    elif not advice.steps:
        lines.append("Nothing is left to open.")
    elif wins := win_chances(position, known):
        lines.append(chance_to_win(wins.best))
    return "\n".join(lines) + "\n"


def _shown(tile: int, chance: float) -> str:
    if math.isnan(chance):
        return str(tile or ".")
    return {0.0: "safe", 1.0: "mine"}.get(chance) or percent(chance)


def _evidence(step: Step) -> list[str]:
    """The squares that a step speaks of, under the names of the marks that the window gives them."""
    parts = {
        "outlined numbers:": step.clues,
        "dotted squares:": step.dotted,
        "crossed (mines):": step.mines,
        "ticked (safe):": step.safe,
    }
    return _titled(parts)


def _supposed(marks: Highlights) -> list[str]:
    return _titled(
        {
            "outlined numbers:": marks.clues,
            "dotted squares:": marks.dotted,
            "would be mines:": [square for square, mine in marks.supposed if mine],
            "would be safe:": [square for square, mine in marks.supposed if not mine],
        }
    )


def _titled(parts: dict[str, Sequence[Square]]) -> list[str]:
    return [
        f"   {'' if start else title:18}{_listed(squares[start : start + SQUARES_PER_LINE])}"
        for title, squares in parts.items()
        for start in range(0, len(squares), SQUARES_PER_LINE)
    ]


def _listed(squares: Sequence[Square]) -> str:
    return " ".join(f"[{row}, {column}]" for row, column in squares)
