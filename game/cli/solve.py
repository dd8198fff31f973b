"""`solve`: the odds and a hint for positions."""

import argparse
import json
import math
from collections.abc import Sequence
from typing import NamedTuple

from ..coach.hint import Hint, hint, hint_by_numbers
from ..coach.last_click import LastClick, judge_last_click
from ..coach.review import MoveKind
from ..coach.winning import advised_guess
from ..coach.wording import Step, percent
from ..coach.wording.winning import chance_to_win
from ..core.errors import GameError
from ..core.grid import Square, squares_of
from ..core.highlights import LETTERS, Highlights
from ..core.position import Draft, Position
from ..core.printable import printable
from ..formats.boards.text import write_position
from ..solver.guess.win_chance import win_chances
from ..solver.odds import Odds, odds
from ..solver.odds.errors import ImpossibleMineCount, ImpossibleNumbers
from ..solver.odds.probabilities import proven_by_numbers
from .arguments import add_position_options
from .input_files import draft_in, for_each_file, read_input

SQUARES_PER_LINE = 8
COUNT_ASSUMED = (
    "The chances assume the usual {mines} mines. Only what the numbers prove is called safe or a mine.\n"
    "Give the count with --mines."
)
EDGES_ASSUMED = (
    "No frame shows that the board ends on {sides}: {names}. The chances assume so.\n"
    "Nothing is called safe or a mine by the numbers there, or by the mine count.\n"
    "If the picture shows the whole board, add --whole-board."
)
LOST = "This game is lost. It is shown as it stood before the last click."
ASSUMING = "If what is assumed above is true:"


class Solution(NamedTuple):
    draft: Draft
    position: Position  # the draft with its assumptions
    likely: Odds  # which rest on those
    proven: Odds  # whose certain squares do not
    advice: Hint
    win_chance: float | None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a position as text or a screenshot, or - for standard input"
    )
    add_position_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object per file")


def run(options: argparse.Namespace) -> int:
    def serve(name: str) -> None:
        draft = draft_in(name, read_input(name), options.mines, options.whole_board)
        print((_as_json if options.json else _as_text)(name, _solve(draft)))

    return for_each_file(options.files, serve)


def _solve(draft: Draft) -> Solution:
    position = Position(draft.tiles, draft.likely_mines or 0)
    try:
        likely = odds(position)
    except ImpossibleMineCount as error:
        if draft.mines is None:
            raise GameError(f"{error}; give the true count with --mines") from error
        raise
    except ImpossibleNumbers as error:
        if draft.unseen:
            raise GameError(
                f"it is cut from a larger board: {error}; take a screenshot of all of it"
            ) from error
        raise
    if draft.settled:
        wins = win_chances(position, likely)
        return Solution(
            draft, position, likely, likely, hint(position, known=likely), wins.best if wins else None
        )
    proven = proven_by_numbers(draft.tiles, draft.in_full_view)
    advice = hint_by_numbers(position, proven, draft.in_full_view)
    if not advice.steps and (guess := _best_guess(position, likely, proven)):
        advice = advice._replace(guess=guess, chance=likely.probabilities.item(guess))
    return Solution(draft, position, likely, proven, advice, None)


def _best_guess(position: Position, likely: Odds, proven: Odds) -> Square | None:
    """Where the assumptions leave only mines, a square that is not proven one may still be to open."""
    if likely.safe.any():
        return squares_of(likely.safe)[0]
    guess = advised_guess(position, likely)
    return guess.square if guess else next(iter(squares_of(position.covered & ~proven.mines)), None)


def _last_click(solution: Solution) -> LastClick | str:
    """Or why there is no verdict, which is nothing for a game that goes on."""
    lost = solution.draft.lost
    return judge_last_click(solution.position, solution.likely, lost.hit) if lost else ""


def _is_proven(click: LastClick, solution: Solution) -> bool:
    """Whether the verdict holds without the assumptions."""
    if solution.draft.settled:
        return True
    is_blunder = click.verdict.kind is MoveKind.BLUNDER and not click.verdict.misled
    return is_blunder and any(solution.proven.mines[square] for square in click.hit)


def _last_click_as_json(solution: Solution) -> dict[str, object] | None:
    if isinstance(click := _last_click(solution), str):
        return None
    return {
        "squares": click.hit,
        "risk": click.risk,
        "verdict": click.verdict.kind.name.lower(),
        "text": click.text,
        "proven": _is_proven(click, solution),
    }


def _last_click_as_text(click: LastClick, solution: Solution) -> list[str]:
    proven, verdict = _is_proven(click, solution), click.verdict
    risk = percent(click.risk) if proven else _unproven(click.risk)
    return [
        *[ASSUMING] * (not proven),
        f"The last click hit {_listed(click.hit)}, at a risk of {risk}.",
        click.text,
        *_titled({"outlined numbers:": [verdict.misled] if verdict.misled else []}),
        "",
    ]


def _as_json(name: str, solution: Solution) -> str:
    draft, position, likely, proven, advice, win_chance = solution
    chances = [[None if math.isnan(each) else each for each in row] for row in likely.probabilities.tolist()]
    fields = ("text", "clues", "uses_mine_count", "safe", "mines")
    return json.dumps(
        {
            "file": name,
            "exact": likely.exact and proven.exact,
            "probabilities": chances,
            "safe": squares_of(proven.safe),
            "mines": squares_of(proven.mines),
            "best": advice.steps[-1].safe[0] if advice.steps else advice.guess,
            "win_chance": win_chance,
            "hint": [{field: getattr(step, field) for field in fields} for step in advice.steps],
            "position": write_position(position).split()[1:],
            "mine_count_assumed": draft.mines is None,
            "unseen_edges": draft.unseen,
            "lost": draft.lost is not None,
            "last_click": _last_click_as_json(solution),
        }
    )


def _as_text(name: str, solution: Solution) -> str:
    draft, position, likely, proven, advice, win_chance = solution
    kind = "the chance of a mine" if likely.exact else "an estimate of the chance of a mine"
    lines = [f"{printable(name)}: {kind} on each covered square"]
    click = _last_click(solution)
    lines += [click if isinstance(click, str) else LOST, ""] if click else [""]
    lines.append(" " * 4 + "".join(f"{column:>6}" for column in range(position.tiles.shape[1])))
    grids = position.tiles.tolist(), likely.probabilities.tolist(), (proven.safe | proven.mines).tolist()
    for row, squares in enumerate(zip(*grids, strict=True)):
        lines.append(f"{row:>3}:" + "".join(f"{each:>6}" for each in map(_shown, *squares)))
    lines.append("")
    if draft.mines is None:
        lines += [COUNT_ASSUMED.format(mines=position.mines), ""]
    if draft.unseen:
        sides = "this side" if len(draft.unseen) == 1 else "these sides"
        lines += [EDGES_ASSUMED.format(sides=sides, names=", ".join(draft.unseen)), ""]
    if isinstance(click, LastClick):
        lines += _last_click_as_text(click, solution)
    for number, step in enumerate(advice.steps, 1):
        lines += [f"{number}. {step.text}", *_evidence(step)]
        for stage in step.stages if any(stage.marks.supposed for stage in step.stages) else ():
            lines += [f"   - {stage.text}", *(f"  {line}" for line in _supposed(stage.marks))]
    if advice.wrong_flags:
        lines.append(f"Wrongly flagged: {_listed(advice.wrong_flags)}")
    if advice.guess:
        none = "No square is certainly safe" if advice.exact else "No safe square was found"
        risk = _unproven(advice.chance)
        lines.append(f"{none}. Best guess: {_listed([advice.guess])}, with a {risk} risk.")
        lines += [advice.why] if advice.why else []
    elif not advice.steps:
        lines.append("Nothing is left to open.")
    elif win_chance is not None:
        lines.append(chance_to_win(win_chance))
    return "\n".join(lines) + "\n"


def _shown(tile: int, chance: float, proven: bool) -> str:
    if math.isnan(chance):
        return str(tile or ".")
    if proven:
        return "mine" if chance > 0.5 else "safe"
    return _unproven(chance)


def _unproven(chance: float) -> str:
    """An assumption can make a chance 0 or 1, and that must not read as certain."""
    return percent(min(max(chance, 0.001), 0.999))


def _evidence(step: Step) -> list[str]:
    """The squares that a step speaks of, under the names of the marks that the window gives them."""
    parts = {
        **_clues(step.clues, step.lettered),
        "dotted squares:": step.dotted,
        "crossed (mines):": step.mines,
        "ticked (safe):": step.safe,
    }
    return _titled(parts)


def _supposed(marks: Highlights) -> list[str]:
    return _titled(
        {
            **_clues(marks.clues, marks.lettered),
            "dotted squares:": marks.dotted,
            "would be mines:": [square for square, mine in marks.supposed if mine],
            "would be safe:": [square for square, mine in marks.supposed if not mine],
        }
    )


def _clues(clues: Sequence[Square], lettered: Sequence[Square]) -> dict[str, Sequence[Square]]:
    named = zip(LETTERS, lettered, strict=False)
    return {f"number {letter}:": [square] for letter, square in named} or {"outlined numbers:": clues}


def _titled(parts: dict[str, Sequence[Square]]) -> list[str]:
    return [
        f"   {'' if start else title:18}{_listed(squares[start : start + SQUARES_PER_LINE])}"
        for title, squares in parts.items()
        for start in range(0, len(squares), SQUARES_PER_LINE)
    ]


def _listed(squares: Sequence[Square]) -> str:
    return " ".join(f"[{row}, {column}]" for row, column in squares)
