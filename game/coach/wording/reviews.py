"""The lines that sum up a reviewed game."""

from ...core.text import tr, tr_n
from . import percent


def totals(counts: dict[str, int], survival: float, given_up: float) -> list[str]:
    if not (moves := sum(counts.values())):
        return [tr("Nothing to review: no square was opened after the first click.")]
    lines = [
        tr("Safe moves: {safe} of {moves}"),
        tr("Forced guesses (no square was safe): {forced}"),
        tr("Needless guesses (a square was safe): {needless}"),
        tr("Blunders (the numbers showed a mine): {blunder}"),
    ]
    if counts["unknown"]:
        lines.append(tr("Too complex to judge: {unknown}"))
    if counts["forced"] or counts["needless"]:
        lines.append(tr("Chance of surviving the guesses: {survival}"))
    if given_up:
        lines.append(tr("Share of the chance to win that guesses gave up: {given_up}"))
    return [
        line.fill(moves=moves, survival=percent(survival), given_up=percent(given_up), **counts)
        for line in lines
    ]


def verdict_on_win(counts: dict[str, int], survival: float) -> str:
    if counts["unknown"] or not sum(counts.values()):
        return ""
    if counts["needless"]:
        return tr_n(
            "You got away with a guess while a square was safe.",
            "You got away with {n:,} guesses while a square was safe.",
            counts["needless"],
        )
    if counts["forced"]:
        return tr(
            "You guessed only when you had to, and came through with a chance of {chance}.",
            chance=percent(survival),
        )
    return tr("Every move was proven: no luck was needed.")
