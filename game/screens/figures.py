"""A game's figures, in words."""

from ..core.measures import Performance


def seconds(time_ms: float) -> str:
    return f"{time_ms / 1000:.3f}\u00a0s"


def figures(performance: Performance) -> str:
    """3BV, speed and efficiency. No-break spaces keep each figure on one line."""
    bbbv, solved = performance.bbbv, performance.solved_bbbv
    parts = [f"3BV {bbbv}" if solved == bbbv else f"3BV {solved}/{bbbv}"]
    if performance.speed is not None:
        parts.append(f"{performance.speed:.2f} 3BV/s")
    if performance.efficiency is not None:
        parts.append(f"efficiency {performance.efficiency:.0%}")
    return ", ".join(part.replace(" ", "\u00a0") for part in parts)
