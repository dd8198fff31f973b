"""The lines that sum up a reviewed game."""

from ...core.grid import Square
from ...core.plural import fill
from . import percent

SLOWEST_MOVES = "Slowest moves (rows and columns count from 0):"


def totals(counts: dict[str, int], survival: float, given_up: float) -> list[str]:
    if not (moves := sum(counts.values())):
        return ["Nothing to review: no square was opened after the first click."]
    lines = [
        "Safe moves: {safe} of {moves}",
        "Forced guesses (no square was safe): {forced}",
        "Needless guesses (a square was safe): {needless}",
        "Blunders (the numbers showed a mine): {blunder}",
    ]
    if counts["unknown"]:
        lines.append("Too complex to judge: {unknown}")
    if counts["forced"] or counts["needless"]:
        lines.append("Chance of surviving the guesses: {survival}")
    if given_up:
        lines.append("Share of the chance to win that guesses gave up: {given_up}")
    return [
        fill(line, moves=moves, survival=percent(survival), given_up=percent(given_up), **counts)
        for line in lines
    ]


def verdict_on_win(counts: dict[str, int], survival: float) -> str:
    if counts["unknown"] or not sum(counts.values()):
        return ""
    if counts["needless"]:
        text = "You got away with {needless:a guess|{needless:,} guesses} while a square was safe."
    elif counts["forced"]:
        text = "You guessed only when you had to, and came through with a chance of {survival}."
    else:
        text = "Every move was proven: no luck was needed."
    return fill(text, survival=percent(survival), **counts)


def slow_move(square: Square, thought_ms: int, time_ms: int) -> str:
    line = "  {thought:.1f} s on row {row}, column {column} (at {time:.1f} s)"
    return fill(line, thought=thought_ms / 1000, row=square[0], column=square[1], time=time_ms / 1000)
